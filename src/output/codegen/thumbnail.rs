//! Small pictures for doc comments.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::atlas::Compression;
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::output::texture::png;
use crate::pixels::{Image, compose};
use crate::runtime::{Atlas, Frame, Rotation, Size};

/// Editors drop an image's styling, so small sprites are enlarged here, towards this side.
const SMALL_SIDE: u32 = 64;
/// Editors also cut long hover texts, so large sprites shrink to this side.
const LARGEST_SIDE: u32 = 96;

/// A base64 PNG of each frame.
pub(crate) fn thumbnails(atlas: Atlas<'_>, pages: &[Image], cache: &Cache) -> Vec<String> {
    let thumbnail = |sprite: Image| {
        let key = Digest::of("thumbnail").value(&sprite);
        BASE64_STANDARD.encode(cache.get_or(key, || {
            png::encode(&scaled(&sprite), Compression::Small, &Cache::default())
        }))
    };
    parallel::map(atlas.frames(), |frame| thumbnail(pixels_of(frame, pages)))
}

/// The trimmed sprite, or for a diced one its pieces put together in the untrimmed sprite.
fn pixels_of(frame: &Frame<'_>, pages: &[Image]) -> Image {
    let cut = |piece: &Frame<'_>| pages[piece.page()].cut(piece.rect(), piece.rotation());
    if !frame.is_diced() {
        return cut(frame);
    }
    let mut sprite = Image::blank(frame.source_size());
    for piece in frame.stored_pieces() {
        compose::place(&mut sprite, &cut(&piece), piece.offset(), Rotation::None, 0);
    }
    sprite
}

/// Nearest neighbour, which keeps pixel art crisp.
fn scaled(sprite: &Image) -> Image {
    let Size { width, height } = sprite.size();
    if width == 0 || height == 0 {
        return Image::blank(Size::new(1, 1));
    }
    let longest = width.max(height);
    let target = if longest <= SMALL_SIDE {
        SMALL_SIDE / longest * longest
    } else {
        longest.min(LARGEST_SIDE)
    };
    let scale =
        |side: u32| (u64::from(side) * u64::from(target) / u64::from(longest)).max(1) as usize;
    let (columns, rows) = (scale(width), scale(height));
    let mut scaled = Image::blank(Size::new(columns as u32, rows as u32));
    let (from, to) = (
        sprite.rgba().as_chunks::<4>().0,
        scaled.rgba_mut().as_chunks_mut::<4>().0,
    );
    let (width, height) = (width as usize, height as usize);
    let mut at = 0;
    while at < columns * rows {
        to[at] = from[(at / columns * height / rows) * width + at % columns * width / columns];
        at += 1;
    }
    scaled
}
