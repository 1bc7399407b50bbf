//! Sprites of several kinds of art, and bundles of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use spritebake::{Bundle, Compression, Format, Image, Packer, Size};

pub fn asset(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn draw(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    Image::from_rgba(Size::new(width, height), rgba.collect()).unwrap()
}

/// Noise, pixel art, a painting, a pattern or a flat colour, often with holes that hide colours.
pub fn art(rng: &mut Rng, width: u32, height: u32) -> Image {
    let palette: Vec<_> = (0..rng.usize(1..400))
        .map(|_| rng.u32(..).to_le_bytes())
        .collect();
    let (kind, hole) = (rng.u8(..5), rng.u32(..12));
    draw(width, height, |x, y| {
        let [red, green, blue, alpha] = match kind {
            0 => rng.u32(..).to_le_bytes(),
            1 => palette[rng.usize(..palette.len().min(6))],
            2 => [x * 3, y * 5, x + y, 300 - x % 60].map(|ramp| ramp as u8 ^ rng.u8(..3)),
            3 => palette[(x % 13 + y % 7 * 13) as usize % palette.len()],
            _ => palette[0],
        };
        [
            red,
            green,
            blue,
            if (x + 2 * y) % 23 < hole { 0 } else { alpha },
        ]
    })
}

pub fn random_sprites(rng: &mut Rng, count: usize, longest: u32) -> Packer {
    (0..count).fold(Packer::empty(), |packer, number| {
        // Some share a size, so that they can be each other's references.
        let [width, height] = if rng.bool() {
            [longest / 2; 2]
        } else {
            [(); 2].map(|()| rng.u32(1..=longest))
        };
        packer.sprite(format!("art/sprite_{number}"), art(rng, width, height))
    })
}

/// The bundle that `packer` writes, once it is seen to hold exactly what was packed.
#[track_caller]
pub fn exact_bundle(packer: Packer, compression: Compression) -> Vec<u8> {
    let packer = packer.name("atlas").formats([Format::Bundle]);
    let packed = packer.compression(compression).pack().unwrap();
    let bytes = packed.file("atlas.bin").unwrap();
    let bundle = Bundle::decode(bytes).unwrap();
    assert_eq!(bundle.compression(), compression);
    assert_eq!(bundle.atlas(), packed.atlas());
    assert!(
        bundle.pages() == packed.pages(),
        "{compression:?} changed the pixels"
    );
    let last = bundle.pages().len() - 1;
    for page in BTreeSet::from([last / 2, last]) {
        assert!(Bundle::decode_page(bytes, page).unwrap() == bundle.pages()[page]);
    }
    bytes.to_vec()
}
