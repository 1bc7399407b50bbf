fn main() {
    // Unlike the engines' examples, it trims, turns and dices nothing.
    spritebake::Packer::new("../../test-assets/platformer")
        .levels(true)
        .build();
}
