//! Sprites to pack.

use spritebake::{Image, Packer, Size, Texture};

pub type Pixel = [u8; 4];

pub fn paint(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Pixel) -> Image {
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    Image::from_rgba(Size::new(width, height), rgba.collect()).unwrap()
}

pub fn solid(width: u32, height: u32, pixel: Pixel) -> Image {
    paint(width, height, |_, _| pixel)
}

/// A shaded disc with a soft edge.
pub fn ball(side: u32, tint: [u8; 3]) -> Image {
    paint(side, side, |x, y| {
        let radius = side as f32 / 2.0;
        let inside = radius - (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius);
        let [red, green, blue] =
            tint.map(|value| (u32::from(value) * (3 * side - x - y) / (3 * side)) as u8);
        [red, green, blue, (inside * 128.0) as u8]
    })
}

/// A packer of `sprites`, named `0`, `1` and so on, whose files are called `sheet`.
pub fn packer(texture: Texture, sprites: impl IntoIterator<Item = Image>) -> Packer {
    let empty = Packer::empty().name("sheet").texture(texture);
    sprites
        .into_iter()
        .enumerate()
        .fold(empty, |packer, (index, sprite)| {
            packer.sprite(index.to_string(), sprite)
        })
}

/// Three sprites that make a page that is not square.
pub fn balls(texture: Texture) -> Packer {
    packer(
        texture,
        [
            ball(21, [250, 60, 20]),
            ball(14, [30, 220, 90]),
            ball(9, [40, 90, 255]),
        ],
    )
}

/// Whether the encoder of its blocks, if they are ASTC or ETC2, is compiled in.
pub fn has_encoder(texture: Texture) -> bool {
    let lacks = |blocks, is_on: bool| texture.name().contains(blocks) && !is_on;
    !lacks("astc", cfg!(feature = "astc")) && !lacks("etc2", cfg!(feature = "etc2"))
}

/// Every DDS, KTX and KTX2 texture that this build can write.
pub fn gpu_textures() -> impl Iterator<Item = Texture> {
    let is_gpu = |texture: &Texture| matches!(texture.extension(), "dds" | "ktx" | "ktx2");
    let all = Texture::ALL.iter().copied();
    all.filter(is_gpu).filter(|&texture| has_encoder(texture))
}

pub fn is_exact(texture: Texture) -> bool {
    texture.name().ends_with("rgba8")
}

/// The side of its blocks, or 4 if it has none.
pub fn block_side(texture: Texture) -> u32 {
    if texture.name().ends_with("6x6") {
        6
    } else {
        4
    }
}
