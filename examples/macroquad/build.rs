fn main() {
    spritebake::Packer::new("../../test-assets/sprites")
        .trim(true)
        .rotate(true)
        // Tiny, so that this little art needs several pages.
        .max_size(80, 80)
        // The constants and a reloaded bundle then have the same `Frame` type.
        .shared_types(true)
        .build();
}
