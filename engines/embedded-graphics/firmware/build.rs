use spritebake::{Packer, Texture};

fn main() {
    Packer::new("../../../test-assets/sprites")
        .texture(Texture::RawRgb565Be)
        .trim(true)
        .shared_types(true)
        .build();
}
