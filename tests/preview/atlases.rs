//! The atlases that the tests look at.

use spritebake::{Format, Image, Packed, Packer, Rect, Size};

/// Markup, an end of script, a comment that would hide one, and properties of every object.
pub const HOSTILE_NAMES: [&str; 6] = [
    "a</script><script>window.hacked=1</script>",
    "b<!--<script>",
    "c<img src=x onerror='window.hacked=1'>",
    "d &amp; \"quoted\" ${e} 狐",
    "__proto__",
    "constructor",
];

pub fn pack(packer: Packer) -> Packed {
    packer
        .name("sprites")
        .format(Format::Preview)
        .pack()
        .unwrap()
}

pub fn html(packed: &Packed) -> &str {
    str::from_utf8(packed.file("sprites.html").unwrap()).unwrap()
}

/// An opaque image whose colour is `number`.
pub fn plain(width: u32, height: u32, number: u32) -> Image {
    let [red, green, blue, _] = number.to_le_bytes();
    let rgba = [red, green, blue, 255].repeat((width * height) as usize);
    Image::from_rgba(Size::new(width, height), rgba).unwrap()
}

/// An image that is opaque, and of the colour `number`, only within `blocks`.
pub fn blocks(width: u32, height: u32, blocks: &[Rect], number: u32) -> Image {
    let [red, green, blue, _] = number.to_le_bytes();
    let mut rgba = vec![[0; 4]; (width * height) as usize];
    for block in blocks {
        for row in block.y..block.bottom() {
            let start = (row * width + block.x) as usize;
            rgba[start..][..block.width as usize].fill([red, green, blue, 255]);
        }
    }
    Image::from_rgba(Size::new(width, height), rgba.into_flattened()).unwrap()
}

/// The examples' art and one pair of duplicates, on pages so low that the tree must be rotated.
pub fn art() -> Packer {
    Packer::new(concat!(env!("CARGO_MANIFEST_DIR"), "/test-assets/sprites"))
        .sprite("twins/castor", plain(9, 5, 77))
        .sprite("twins/pollux", plain(9, 5, 77))
        .trim(true)
        .rotate(true)
        .max_size(96, 48)
}

pub fn hostile() -> Packer {
    let add = |packer: Packer, name| packer.sprite(name, plain(4, 4, 1));
    HOSTILE_NAMES.into_iter().fold(Packer::empty(), add)
}
