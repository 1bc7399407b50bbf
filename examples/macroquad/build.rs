fn main() {
    // None of these options is needed, and the game is the same without them.
    spritebake::Packer::new("../../test-assets/platformer")
        .trim(true)
        .rotate(true)
        .dice(true)
        .build();
}
