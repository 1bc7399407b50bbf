//! Tilesets, and the pixels of a tilemap.

use super::header::ColourMode;
use super::stored::StoredBytes;
use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;
use crate::pixels::Image;
use crate::runtime::{Rect, Size};

pub(super) struct Tileset<'a> {
    pub tile: Size,
    /// The tiles from top to bottom, or `None` if they are in another file.
    pub stored: Option<StoredBytes<'a>>,
}

impl<'a> Tileset<'a> {
    pub(super) fn read(mut chunk: Reader<'a>, mode: ColourMode) -> Result<Self, Cause> {
        const LINKED: u32 = 1;
        const EMBEDDED: u32 = 2;
        let (flags, count, tile) = (chunk.u32()?, chunk.u32()?, chunk.size()?);
        chunk.take(16)?;
        chunk.text()?;
        if flags & LINKED != 0 {
            chunk.take(8)?;
        }
        let mut stored = None;
        if flags & EMBEDDED != 0 {
            let packed_length = chunk.u32()? as usize;
            let length = (tile.area() * mode.bytes_per_pixel()).saturating_mul(count.into());
            stored = Some(StoredBytes::compressed(chunk.take(packed_length)?, length));
        }
        Ok(Self { tile, stored })
    }
}

/// The bits of an entry in a tilemap.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bytes: usize,
    number: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

impl TileFormat {
    pub(super) fn read(chunk: &mut Reader<'_>) -> Result<Self, Cause> {
        let bits = chunk.u16()?;
        if !matches!(bits, 8 | 16 | 32) {
            return Err(Cause::Unsupported(format!("its tiles have {bits} bits")));
        }
        let format = Self {
            bytes: usize::from(bits / 8),
            number: chunk.u32()?,
            flip_x: chunk.u32()?,
            flip_y: chunk.u32()?,
            flip_diagonal: chunk.u32()?,
        };
        chunk.take(10)?;
        Ok(format)
    }
}

/// A tilemap cel, decompressed.
pub(super) struct Tilemap<'a> {
    pub format: TileFormat,
    pub entries: &'a [u8],
    pub columns: u32,
    pub tile: Size,
    /// The tileset as RGBA.
    pub tiles: &'a [u8],
}

impl Tilemap<'_> {
    /// The pixels of `part`, which is inside the map and not empty.
    pub(super) fn draw(&self, part: Rect) -> Image {
        let mut image = Image::blank(part.size());
        let to = image.rgba_mut().as_chunks_mut::<4>().0;
        let Size { width, height } = self.tile;
        for row in part.y / height..part.bottom().div_ceil(height) {
            for column in part.x / width..part.right().div_ceil(width) {
                let entry = self.entry(column, row);
                let Some(tile) = self.tile_pixels(entry) else {
                    continue;
                };
                let [flip_x, flip_y, flip_diagonal] = [
                    self.format.flip_x,
                    self.format.flip_y,
                    self.format.flip_diagonal,
                ]
                .map(|bit| entry & bit != 0);
                let (left, top) = (column * width, row * height);
                let (right, bottom) = (left + width, top + height);
                for y in top.max(part.y)..bottom.min(part.bottom()) {
                    let line = (y - part.y) as usize * part.width as usize;
                    let v = if flip_y { bottom - 1 - y } else { y - top };
                    for x in left.max(part.x)..right.min(part.right()) {
                        let u = if flip_x { right - 1 - x } else { x - left };
                        let (u, v) = if flip_diagonal { (v, u) } else { (u, v) };
                        // The diagonal flip of an oblong tile leaves a part of it empty.
                        if u < width && v < height {
                            to[line + (x - part.x) as usize] = tile[(v * width + u) as usize];
                        }
                    }
                }
            }
        }
        image
    }

    fn entry(&self, column: u32, row: u32) -> u32 {
        let length = self.format.bytes;
        let start = (row as usize * self.columns as usize + column as usize) * length;
        let mut entry = [0; 4];
        entry[..length].copy_from_slice(&self.entries[start..start + length]);
        u32::from_le_bytes(entry)
    }

    /// `None` for a number past the end of the tileset, which is how old files say "no tile".
    fn tile_pixels(&self, entry: u32) -> Option<&[[u8; 4]]> {
        let mask = self.format.number;
        let number = (entry & mask).checked_shr(mask.trailing_zeros())?;
        let pixels = self.tiles.as_chunks::<4>().0;
        (pixels.chunks_exact(self.tile.area() as usize)).nth(number as usize)
    }
}
