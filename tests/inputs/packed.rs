//! Packs one file and reads its sprites back.

use std::path::{Path, PathBuf};

use spritebake::{Frame, Packed, Packer};

pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];

pub fn packer(file_name: &str, bytes: &[u8]) -> Packer {
    Packer::empty().file_bytes(file_name, bytes)
}

/// The name says PNG whatever the bytes are, since only the content may count.
#[track_caller]
pub fn pack(bytes: &[u8]) -> Packed {
    packer("art.png", bytes).pack().unwrap()
}

#[track_caller]
pub fn failure(packer: Packer) -> String {
    packer.pack().map(drop).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_refused(bytes: &[u8], words: &[&str]) {
    let message = failure(packer("art.png", bytes));
    assert_says(&message, &["art.png"]);
    assert_says(&message, words);
}

#[track_caller]
pub fn assert_says(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in {message:?}");
    }
}

/// The pixels of each frame, in order.
pub fn cels(packed: &Packed) -> Vec<Vec<Rgba>> {
    let atlas = packed.atlas();
    let frames = atlas.frames().iter();
    frames.map(|frame| pixels(packed, frame)).collect()
}

/// The pixels of a file with one frame.
#[track_caller]
pub fn still(bytes: &[u8]) -> Vec<Rgba> {
    let [only] = cels(&pack(bytes)).try_into().unwrap();
    only
}

fn pixels(packed: &Packed, frame: &Frame<'_>) -> Vec<Rgba> {
    let (page, rect) = (&packed.pages()[frame.page()], frame.rect());
    let rows = page.rgba().chunks(page.size().width as usize * 4);
    rows.skip(rect.y as usize)
        .take(rect.height as usize)
        .flat_map(|row| visible(&row[rect.x as usize * 4..rect.right() as usize * 4]))
        .collect()
}

/// Pixels without the colour that alpha 0 hides.
pub fn visible(rgba: &[u8]) -> Vec<Rgba> {
    let pixels = rgba.as_chunks::<4>().0.iter();
    pixels
        .map(|&pixel| if pixel[3] == 0 { CLEAR } else { pixel })
        .collect()
}

/// The largest difference in any channel.
#[track_caller]
pub fn distance(a: &[Rgba], b: &[Rgba]) -> u8 {
    assert_eq!(a.len(), b.len());
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

pub fn milliseconds(packed: &Packed, animation: &str) -> Vec<u128> {
    let atlas = packed.atlas();
    let durations = atlas.animation(animation).unwrap().durations();
    durations.iter().map(|time| time.as_millis()).collect()
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(in_project("test-assets/inputs").join(name)).unwrap()
}
