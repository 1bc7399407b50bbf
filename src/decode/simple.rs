//! BMP, QOI and TGA, which hold one picture each.

use image::ImageFormat;

use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::reader::Reader;
use super::still;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::Size;

pub(super) struct SimpleFile<'a> {
    format: ImageFormat,
    bytes: &'a [u8],
    size: Size,
}

impl<'a> SimpleFile<'a> {
    pub(super) fn open(format: ImageFormat, bytes: &'a [u8]) -> Result<Self, Cause> {
        let size = if format == ImageFormat::Qoi {
            // The decoder would refuse a huge picture as damaged, without giving its size.
            let mut header = Reader(bytes);
            header.take(4)?;
            Size::new(header.u32_be()?, header.u32_be()?)
        } else {
            let (width, height) =
                still::read_header(format, bytes, |header| Ok(header.dimensions()))?;
            Size::new(width, height)
        };
        Ok(Self {
            format,
            bytes,
            size,
        })
    }

    /// A TGA may declare the fourth byte of its pixels to be padding. Some writers keep alpha
    /// there even so, so the header is believed only if every such byte is zero.
    fn has_padding_for_alpha(&self, image: &Image) -> bool {
        self.format == ImageFormat::Tga
            && matches!(self.bytes.get(16..18), Some([32, flags]) if flags & 15 == 0)
            && image.rgba().chunks_exact(4).all(|pixel| pixel[3] == 0)
    }
}

impl ImageFile for SimpleFile<'_> {
    fn dimensions(&self) -> Dimensions {
        Dimensions::still(self.size)
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        let mut image = still::decode(self.format, self.bytes, self.size)?;
        if self.has_padding_for_alpha(&image) {
            for pixel in image.rgba_mut().chunks_exact_mut(4) {
                pixel[3] = 255;
            }
        }
        Ok(Document::still(image))
    }
}
