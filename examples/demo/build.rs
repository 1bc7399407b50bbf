fn main() {
    // The pages are tiny only so that this little art needs several.
    spritebake::Packer::new("art")
        .folder("../../test-assets/sprites")
        .name("sprites")
        .trim(true)
        .rotate(true)
        .max_size(96, 96)
        .build();
}
