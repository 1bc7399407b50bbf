//! The segments of a JPEG: its size, which way up it is, and whether it is all there.

use image::ImageFormat;
use image::metadata::Orientation;

use super::error::Cause;
use super::limits::Extent;
use super::reader::Reader;
use super::{Document, Opened, still};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::{Rotation, Size};

pub(super) struct Jpeg<'a> {
    bytes: &'a [u8],
    /// As stored, before the orientation is applied.
    size: Size,
    orientation: Orientation,
    /// Everything from the first scan on.
    scans: &'a [u8],
}

impl<'a> Jpeg<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        const START_OF_SCAN: u8 = 0xda;
        const EXIF: u8 = 0xe1;
        let mut file = Reader(bytes);
        let (mut size, mut orientation) = (None, None);
        loop {
            let marker = next_marker(&mut file)?;
            if marker == START_OF_SCAN {
                break;
            }
            let length = usize::from(file.u16_be()?).saturating_sub(2);
            let mut segment = Reader(file.take(length)?);
            match marker {
                0xc0..=0xc2 if size.is_none() => {
                    let _precision = segment.u8()?;
                    let (height, width) = (segment.u16_be()?, segment.u16_be()?);
                    size = Some(Size::new(width.into(), height.into()));
                }
                0xc3 | 0xc5..=0xc7 | 0xc9..=0xcf => {
                    let coding = "it is lossless, hierarchical or arithmetic-coded";
                    return Err(Cause::Unsupported(coding.into()));
                }
                EXIF if orientation.is_none() => {
                    let exif = segment.0.strip_prefix(b"Exif\0\0");
                    orientation = exif.and_then(Orientation::from_exif_chunk);
                }
                _ => {}
            }
        }
        Ok(Self {
            bytes,
            size: size.ok_or_else(|| Cause::damaged("it does not give its size"))?,
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            scans: file.0,
        })
    }
}

/// The next marker that begins a segment, past any stray bytes.
fn next_marker(file: &mut Reader<'_>) -> Result<u8, Cause> {
    let mut previous = 0;
    loop {
        let byte = file.u8()?;
        if previous == 0xff && !matches!(byte, 0 | 1 | 0xd0..=0xd8 | 0xff) {
            return Ok(byte);
        }
        previous = byte;
    }
}

impl Opened for Jpeg<'_> {
    fn extent(&self) -> Extent {
        Extent::still(self.size)
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
        // The decoder would fill in what is missing without a word.
        if !self.scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
            return Err(Cause::Truncated);
        }
        let stored = still::picture(ImageFormat::Jpeg, self.bytes, self.size)?;
        Ok(Document::still(upright(stored, self.orientation)))
    }
}

fn upright(stored: Image, orientation: Orientation) -> Image {
    match orientation {
        Orientation::NoTransforms => stored,
        Orientation::FlipHorizontal => mirrored(stored),
        Orientation::Rotate180 => half_turned(stored),
        Orientation::FlipVertical => mirrored(half_turned(stored)),
        Orientation::Rotate90 => stored.turned(Rotation::Clockwise),
        Orientation::Rotate270 => stored.turned(Rotation::CounterClockwise),
        Orientation::Rotate90FlipH => mirrored(stored.turned(Rotation::Clockwise)),
        Orientation::Rotate270FlipH => mirrored(stored.turned(Rotation::CounterClockwise)),
    }
}

fn half_turned(mut image: Image) -> Image {
    image.rgba_mut().as_chunks_mut::<4>().0.reverse();
    image
}

fn mirrored(mut image: Image) -> Image {
    let stride = image.stride();
    for row in image.rgba_mut().chunks_exact_mut(stride) {
        row.as_chunks_mut::<4>().0.reverse();
    }
    image
}
