//! Art for the engine crates' tests, packed as they run.

#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "each test uses a part"
)]

use spritebake::{Image, Size};

/// What a generated module's `baked()` gives, for a packer.
macro_rules! baked {
    ($packer:expr) => {{
        use std::sync::LazyLock;

        use spritebake::{BakedAtlas, Packed};
        static PACKED: LazyLock<Packed> = LazyLock::new(|| $packer.pack().unwrap());
        BakedAtlas::new(
            "test",
            PACKED.atlas(),
            |page| &PACKED.files()[page].bytes,
            None,
        )
    }};
}
pub(crate) use baked;

pub fn drawn(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let pixels = (0..width * height).flat_map(|at| paint(at % width, at / width));
    Image::from_rgba(Size::new(width, height), pixels.collect()).unwrap()
}

/// An opaque block of distinct colours, off centre in a transparent margin.
pub fn block(width: u32, height: u32, seed: u8) -> Image {
    drawn(width + 5, height + 3, |x, y| {
        match (1..=width).contains(&x) && (2..height + 2).contains(&y) {
            true => [(x * 9) as u8, (y * 9) as u8, seed, 255],
            false => [0; 4],
        }
    })
}

/// A half-transparent ring with a bar across it. Its colours change slowly, so that a crack or a
/// double blend stands out from what rounding does.
pub fn veil() -> Image {
    drawn(128, 128, |x, y| {
        let (across, down) = (x as f32 - 63.5, y as f32 - 63.5);
        let radius = across.hypot(down);
        match radius < 60.0 && (radius > 42.0 || (across - 2.0 * down).abs() < 14.0) {
            true => [255 - (x / 2) as u8, 190 + (y / 2) as u8, 255, 128],
            false => [0; 4],
        }
    })
}

/// An atlas with the given pages of scale 1 or 2, and a sprite of 8x8 logical pixels. It has black and white
/// stripes at 2, and so is grey at 1.
macro_rules! scaled {
    ($name:literal, $($scale:literal => $file:literal),+) => {{
        use spritebake::{BakedAtlas, Packed, Packer, PageSet};
        use std::sync::LazyLock;
        fn pack() -> Packed {
            let stripes = crate::art::drawn(16, 16, |x, _| [[0, 0, 0, 255], [255; 4]][x as usize % 2]);
            let packer = Packer::empty().name($name).sprite("stripes", stripes);
            packer.art_scale(2.0).scales([1.0, 2.0]).pack().unwrap()
        }
        static PACKED: LazyLock<Packed> = LazyLock::new(pack);
        static SETS: &[PageSet] = &[$(PageSet::new($scale, None, &[], |_| PACKED.file($file).unwrap())),+];
        BakedAtlas::new($name, PACKED.atlas(), |_| &[], None).with_page_sets(SETS)
    }};
}
pub(crate) use scaled;
