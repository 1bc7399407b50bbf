//! The numbers in a layer's cells, in each of Tiled's encodings.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::attributes::Parsed;
use crate::format::syntax::xml::Element;
use crate::runtime::Size;
use crate::runtime::map_lattice::GridPoint;

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub first: GridPoint,
    pub size: Size,
}

impl Region {
    /// That of a chunk, or of a layer that has none.
    fn of(element: &Element) -> Parsed<Self> {
        let (x, y) = (
            element.float_or("x", 0.0)? as i32,
            element.float_or("y", 0.0)? as i32,
        );
        Ok(Self {
            first: GridPoint { x, y },
            size: Size::new(element.whole("width")?, element.whole("height")?),
        })
    }

    /// All that a layer covers. It is `None` for an empty layer of an infinite map.
    pub(super) fn of_layer(layer: &Element, is_infinite: bool) -> Parsed<Option<Self>> {
        let mut all = None;
        for chunk in layer.all("data").flat_map(|data| data.all("chunk")) {
            all = Some(Self::of(chunk)?.with(all));
        }
        match all {
            None if !is_infinite => Self::of(layer).map(Some),
            all => Ok(all),
        }
    }

    /// The rectangle round both.
    pub(super) fn with(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        let first = GridPoint {
            x: self.first.x.min(other.first.x),
            y: self.first.y.min(other.first.y),
        };
        let (right, bottom) = (
            self.end().x.max(other.end().x),
            self.end().y.max(other.end().y),
        );
        Self {
            first,
            size: Size::new((right - first.x) as u32, (bottom - first.y) as u32),
        }
    }

    pub(super) fn end(self) -> GridPoint {
        GridPoint {
            x: self.first.x + self.size.width as i32,
            y: self.first.y + self.size.height as i32,
        }
    }
}

/// The global id in each cell of `region`, which is that of `layer`. `spend` is asked before the
/// cells of the layer or of a chunk take memory.
pub(super) fn read(
    layer: &Element,
    region: Region,
    spend: &mut dyn FnMut(u64) -> Parsed<usize>,
) -> Parsed<Vec<u32>> {
    let count = spend(region.size.area())?;
    let data = layer
        .child("data")
        .ok_or_else(|| layer.error("has no data"))?;
    if data.child("chunk").is_none() {
        return decode(data, data, count);
    }
    let (mut cells, mut unused) = (vec![0; count], count as u64);
    for chunk in data.all("chunk") {
        let Region { first, size } = Region::of(chunk)?;
        // Chunks that overlap cost more than their layer.
        spend(size.area().saturating_sub(unused))?;
        unused = unused.saturating_sub(size.area());
        let (x, y) = (
            (first.x - region.first.x) as usize,
            (first.y - region.first.y) as usize,
        );
        let own = decode(data, chunk, size.area() as usize)?;
        for (row, numbers) in own.chunks(size.width.max(1) as usize).enumerate() {
            cells[(y + row) * region.size.width as usize + x..][..numbers.len()]
                .copy_from_slice(numbers);
        }
    }
    Ok(cells)
}

/// The `count` cells in `content`, which is `data` or one of its chunks.
fn decode(data: &Element, content: &Element, count: usize) -> Parsed<Vec<u32>> {
    let cells = match data.text_of("encoding") {
        "csv" => csv(&content.text)
            .ok_or_else(|| content.error("holds something that is no tile's id"))?,
        "base64" => {
            let bytes = unpacked(&content.text, data.text_of("compression"), count)
                .map_err(|cause| content.error(cause))?;
            let (mut cells, mut rest) = (Vec::with_capacity(bytes.len() / 4), &bytes[..]);
            while let [a, b, c, d, ref later @ ..] = *rest {
                cells.push(u32::from_le_bytes([a, b, c, d]));
                rest = later;
            }
            cells
        }
        "" => content.all("tile").map(gid_of).collect::<Parsed<_>>()?,
        other => return Err(data.error(format!("has the unknown encoding {other:.40?}"))),
    };
    match cells.len() {
        found if found == count => Ok(cells),
        found if found > count => Err(content.error(format!(
            "has more cells than the {count} that its size gives"
        ))),
        found => Err(content.error(format!("has {found} cells, but its size gives {count}"))),
    }
}

pub(super) fn gid_of(element: &Element) -> Parsed<u32> {
    Ok(element
        .number_within("gid", 0.0, u32::MAX.into())?
        .unwrap_or(0.0) as u32)
}

/// A slice pattern, since a map has millions of cells.
fn csv(text: &str) -> Option<Vec<u32>> {
    let (mut cells, mut rest) = (Vec::new(), text.as_bytes());
    let (mut number, mut has_digit) = (0_u64, false);
    while let [byte, ref later @ ..] = *rest {
        match byte {
            b'0'..=b'9' if number >> 32 == 0 => {
                (number, has_digit) = (number * 10 + (byte - b'0') as u64, true)
            }
            b',' | b' ' | b'\n' | b'\t' if number >> 32 == 0 => {
                if has_digit {
                    cells.push(number as u32);
                }
                (number, has_digit) = (0, false);
            }
            _ => return None,
        }
        rest = later;
    }
    cells.extend(has_digit.then_some(u32::try_from(number).ok()?));
    Some(cells)
}

/// It stops just past `count` cells, so a compression bomb costs no more than a sound layer.
fn unpacked(text: &str, compression: &str, count: usize) -> Result<Vec<u8>, String> {
    let digits = text.trim();
    let stored = BASE64_STANDARD
        .decode(digits)
        .or_else(|_| BASE64_STANDARD.decode(String::from_iter(digits.split_whitespace())));
    let stored = stored.map_err(|_| "is not valid base64")?;
    let damaged =
        |cause: &dyn std::fmt::Display| format!("has damaged {compression} data: {cause}");
    let stream: Box<dyn Read> = match compression {
        "" => return Ok(stored),
        "zlib" => Box::new(ZlibDecoder::new(&stored[..])),
        "gzip" => Box::new(GzDecoder::new(&stored[..])),
        "zstd" => Box::new(StreamingDecoder::new(&stored[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("has the unknown compression {other:.40?}")),
    };
    let mut bytes = Vec::new();
    stream
        .take(4 * (count as u64 + 1))
        .read_to_end(&mut bytes)
        .map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}
