//! Seeded sprites with something to save: irregular shapes, and families that resemble each other.

use fastrand::Rng;
use spritebake::{Image, Packer};

use crate::support::{CLEAR, Rgba, drawn, pixel};

/// Discs of noise, some cut out again, and stray pixels: so holes, islands and pinches.
pub fn shape(rng: &mut Rng, width: u32, height: u32) -> Image {
    let mut spot =
        |largest: u32| [rng.u32(..width), rng.u32(..height), rng.u32(..=largest)].map(i64::from);
    let size = width.min(height);
    let discs = [size / 2, size / 3, size / 3, size / 6, 0, 0, 0].map(&mut spot);
    let holes = [size / 4, size / 8, 0].map(&mut spot);
    drawn(width, height, |x, y| {
        let holds = |&[cx, cy, radius]: &[i64; 3]| {
            (i64::from(x) - cx).pow(2) + (i64::from(y) - cy).pow(2) <= radius.pow(2)
        };
        if discs.iter().any(holds) && !holes.iter().any(holds) {
            noise(rng)
        } else {
            CLEAR
        }
    })
}

pub fn noise(rng: &mut Rng) -> Rgba {
    [
        rng.u8(..),
        rng.u8(..),
        rng.u8(..),
        [1, 128, 255, 255][rng.usize(..4)],
    ]
}

/// `image`, perhaps moved, with one rectangle repainted or erased.
pub fn variant(rng: &mut Rng, image: &Image) -> Image {
    let (width, height) = (image.size().width, image.size().height);
    let [right, down] = if rng.bool() {
        [0, 0]
    } else {
        [rng.u32(..9), rng.u32(..9)]
    };
    let (left, top, erases) = (rng.u32(..width), rng.u32(..height), rng.bool());
    let (columns, rows) = (left..left + rng.u32(1..16), top..top + rng.u32(1..16));
    drawn(width, height, |x, y| {
        match columns.contains(&x) && rows.contains(&y) {
            true if erases => CLEAR,
            true => noise(rng),
            false if x < right || y < down => CLEAR,
            false => pixel(image, x - right, y - down),
        }
    })
}

/// Three families of six, each member made from the one before, then a duplicate and a blank.
pub fn families(seed: u64) -> Vec<(String, Image)> {
    let (mut rng, mut sprites) = (Rng::with_seed(seed), Vec::new());
    for family in ["ant", "bee", "cat"] {
        let (width, height) = (rng.u32(50..90), rng.u32(50..90));
        let mut image = shape(&mut rng, width, height);
        for member in 0..6 {
            sprites.push((format!("{family}_{member}"), image.clone()));
            image = variant(&mut rng, &image);
        }
    }
    sprites.push(("copy".into(), sprites[2].1.clone()));
    sprites.push(("empty".into(), drawn(9, 7, |_, _| CLEAR)));
    sprites
}

/// Frames that each repaint another band of the one before, so that together they fill many pages.
pub fn long_family(seed: u64) -> Vec<(String, Image)> {
    let mut rng = Rng::with_seed(seed);
    let mut image = drawn(48, 60, |_, _| noise(&mut rng));
    let next = |number: u32| {
        image = drawn(48, 60, |x, y| match y / 20 == number % 3 {
            true => noise(&mut rng),
            false => pixel(&image, x, y),
        });
        (format!("wave_{number}"), image.clone())
    };
    (0..14).map(next).collect()
}

pub fn packer(sprites: &[(String, Image)]) -> Packer {
    crate::support::packer_of(
        sprites
            .iter()
            .map(|(name, image)| (name.as_str(), image.clone())),
    )
}
