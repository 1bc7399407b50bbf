//! JPEG files to pack.

#![allow(dead_code, reason = "each test program uses a part")]

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

/// A hazy picture with some grain, which suits JPEG and not PNG.
pub fn photo(width: u32, height: u32, seed: u8) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let mut pixel = |at: u32| {
        let (x, y) = ((at % width) as f32, (at / width) as f32);
        let grain = f32::from(random.u8(..24));
        [7.0, 11.0, 17.0]
            .map(|wave| (110.0 + grain + 90.0 * (x / wave).sin() * (y / wave).cos()) as u8)
    };
    let rgb: Vec<u8> = (0..width * height).flat_map(&mut pixel).collect();
    encode(&rgb, width, height, ExtendedColorType::Rgb8)
}

pub fn encode(samples: &[u8], width: u32, height: u32, kind: ExtendedColorType) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 70);
    encoder.encode(samples, width, height, kind).unwrap();
    file
}

pub fn holds(whole: &[u8], part: &[u8]) -> bool {
    whole.windows(part.len()).any(|window| window == part)
}
