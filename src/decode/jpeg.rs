//! A JPEG, turned upright as its EXIF orientation says.

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::reader::Reader;
use super::still;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::Size;

pub(super) struct Jpeg<'a> {
    bytes: &'a [u8],
    /// As stored, before the orientation is applied.
    size: Size,
    orientation: Orientation,
}

impl<'a> Jpeg<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        check_complete(bytes)?;
        still::read_header(ImageFormat::Jpeg, bytes, |header| {
            let (width, height) = header.dimensions();
            Ok(Self {
                bytes,
                size: Size::new(width, height),
                orientation: header.orientation()?,
            })
        })
    }
}

impl ImageFile for Jpeg<'_> {
    fn dimensions(&self) -> Dimensions {
        Dimensions::still(self.size)
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        let stored = still::decode(ImageFormat::Jpeg, self.bytes, self.size)?;
        let upright = oriented(stored, self.orientation).ok_or(Cause::Truncated)?;
        Ok(Document::still(upright))
    }
}

fn oriented(stored: Image, orientation: Orientation) -> Option<Image> {
    let Size { width, height } = stored.size();
    let mut image = DynamicImage::from(RgbaImage::from_raw(width, height, stored.into_rgba())?);
    image.apply_orientation(orientation);
    Image::from_rgba(Size::new(image.width(), image.height()), image.into_bytes())
}

/// Refuses a file that is cut short, whose missing rows the decoder would silently fill in.
///
/// The segments before the first scan are skipped, because a thumbnail among them has an end
/// marker of its own.
fn check_complete(bytes: &[u8]) -> Result<(), Cause> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut file = Reader(bytes);
    while next_marker(&mut file)? != START_OF_SCAN {
        let length = usize::from(file.u16_be()?);
        file.take(length.saturating_sub(2))?;
    }
    if file.0.windows(2).rev().any(|pair| pair == END_OF_IMAGE) {
        Ok(())
    } else {
        Err(Cause::Truncated)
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
