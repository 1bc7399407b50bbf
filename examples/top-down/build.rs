fn main() {
    // The hero's atlas stays loaded. Each level has one of its own, with its tiles and its map.
    for folder in ["art/common", "art/meadow", "art/cave"] {
        spritebake::Packer::new(folder)
            .trim(true)
            .rotate(true)
            .levels(true)
            .build();
    }
}
