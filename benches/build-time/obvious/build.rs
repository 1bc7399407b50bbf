//! What a game's author would write in an afternoon.

#[path = "../timed.rs"]
mod timed;

use std::collections::HashSet;
use std::path::Path;

use image::{RgbaImage, imageops};

const PAGE: u32 = 4096;
const GAP: u32 = 2;

fn main() {
    timed::run(pack);
}

fn pack(folder: &Path, out_dir: &Path) {
    let mut sprites = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "png") {
            sprites.push(trim(&image::open(path).unwrap().to_rgba8()));
        }
    }
    let mut seen = HashSet::new();
    let mut distinct: Vec<_> = sprites
        .iter()
        .filter(|sprite| seen.insert((sprite.width(), sprite.as_raw())))
        .collect();
    distinct.sort_by_key(|sprite| std::cmp::Reverse(sprite.height()));

    for (index, shelved) in shelve(&distinct).iter().enumerate() {
        let width = shelved
            .iter()
            .map(|(sprite, x, _)| x + sprite.width())
            .max()
            .unwrap();
        let height = shelved
            .iter()
            .map(|(sprite, _, y)| y + sprite.height())
            .max()
            .unwrap();
        let mut page = RgbaImage::new(width, height);
        for &(sprite, x, y) in shelved {
            imageops::overlay(&mut page, sprite, x.into(), y.into());
        }
        page.save(out_dir.join(format!("sprites-{index}.png")))
            .unwrap();
    }
}

fn trim(image: &RgbaImage) -> RgbaImage {
    let (mut left, mut top, mut right, mut bottom) = (image.width() - 1, image.height() - 1, 0, 0);
    for (x, y, pixel) in image.enumerate_pixels() {
        if pixel[3] > 0 {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
    }
    imageops::crop_imm(
        image,
        left,
        top,
        right.saturating_sub(left) + 1,
        bottom.saturating_sub(top) + 1,
    )
    .to_image()
}

/// Each page's sprites with their x and y.
fn shelve<'a>(tallest_first: &[&'a RgbaImage]) -> Vec<Vec<(&'a RgbaImage, u32, u32)>> {
    let area: f64 = tallest_first
        .iter()
        .map(|sprite| f64::from((sprite.width() + GAP) * (sprite.height() + GAP)))
        .sum();
    let width = (area.sqrt() as u32).min(PAGE);
    let mut pages = vec![Vec::new()];
    let (mut x, mut y, mut next_shelf) = (0, 0, 0);
    for &sprite in tallest_first {
        if x + sprite.width() > width {
            (x, y) = (0, next_shelf);
        }
        if y + sprite.height() > PAGE {
            pages.push(Vec::new());
            (x, y, next_shelf) = (0, 0, 0);
        }
        pages.last_mut().unwrap().push((sprite, x, y));
        x += sprite.width() + GAP;
        next_shelf = next_shelf.max(y + sprite.height() + GAP);
    }
    pages
}
