#[path = "../timed.rs"]
mod timed;

use spritebake::{Packer, Texture};

fn main() {
    let texture = if cfg!(feature = "gpu") {
        Texture::DdsBc3
    } else {
        Texture::Png
    };
    timed::run(|sprites, _| {
        Packer::new(sprites)
            .trim(true)
            .max_size(4096, 4096)
            .texture(texture)
            .dice(cfg!(feature = "dice"))
            .build()
    });
}
