fn main() {
    // No rotation, since a Bevy sprite cannot turn its own pixels.
    spritebake::Packer::new("../../test-assets/sprites")
        .trim(true)
        // Tiny, so that this little art needs several pages.
        .max_size(128, 64)
        .build();
}
