fn main() {
    spritebake::Packer::new("../../test-assets/platformer")
        .levels(true)
        // None of these three is needed, and the game is the same without them.
        .trim(true)
        .rotate(true)
        .dice(true)
        .build();
}
