//! BMP, QOI and TGA, which hold one picture each.

use std::borrow::Cow;

use image::ImageFormat;

use super::cause::Cause;
use super::colour_table::ColourTable;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::profile::Profile;
use super::reader::Reader;
use super::{bmp, still};
use crate::host::Limits;
use crate::output::texture::{ArtPalette, StandIn};
use crate::runtime::Size;

pub(super) struct SimpleFile<'a> {
    format: ImageFormat,
    bytes: Cow<'a, [u8]>,
    size: Size,
    /// Whether the header leaves it open if the pixels have alpha or only padding. It is taken for
    /// padding if it is zero everywhere.
    alpha_may_be_padding: bool,
}

impl<'a> SimpleFile<'a> {
    pub(super) fn bmp(bytes: &'a [u8]) -> Result<Self, Cause> {
        match bmp::with_alpha_mask_declared(bytes) {
            Some(copy) => Self::open(ImageFormat::Bmp, copy.into(), true),
            None => Self::open(ImageFormat::Bmp, bytes.into(), false),
        }
    }

    pub(super) fn tga(bytes: &'a [u8]) -> Result<Self, Cause> {
        // Some writers keep alpha in the fourth byte though they declare no alpha bits.
        let is_undeclared = matches!(bytes.get(16..18), Some([32, flags]) if flags & 15 == 0);
        Self::open(ImageFormat::Tga, bytes.into(), is_undeclared)
    }

    pub(super) fn qoi(bytes: &'a [u8]) -> Result<Self, Cause> {
        // The decoder would refuse a huge picture as damaged, without giving its size.
        let mut header = Reader(bytes);
        header.take(4)?;
        Ok(Self {
            format: ImageFormat::Qoi,
            bytes: bytes.into(),
            size: Size::new(header.u32_be()?, header.u32_be()?),
            alpha_may_be_padding: false,
        })
    }

    fn colour_table(&self) -> Option<ColourTable> {
        match self.format {
            ImageFormat::Bmp => ColourTable::of_bmp(&self.bytes),
            ImageFormat::Tga => ColourTable::of_tga(&self.bytes),
            _ => None,
        }
    }

    fn open(
        format: ImageFormat,
        bytes: Cow<'a, [u8]>,
        alpha_may_be_padding: bool,
    ) -> Result<Self, Cause> {
        let (width, height) = still::read_header(format, &bytes, |header| Ok(header.dimensions()))?;
        Ok(Self {
            format,
            bytes,
            size: Size::new(width, height),
            alpha_may_be_padding,
        })
    }
}

impl ImageFile for SimpleFile<'_> {
    fn dimensions(&self) -> Dimensions {
        Dimensions::still(self.size)
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        let mut image = still::decode(self.format, &self.bytes, self.size)?;
        let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
        if self.alpha_may_be_padding && pixels.iter().all(|pixel| pixel[3] == 0) {
            for pixel in pixels {
                pixel[3] = 255;
            }
        }
        Ok(Document::still(image))
    }

    fn palette(&self) -> Option<ArtPalette> {
        Some(self.colour_table()?.read(&self.bytes))
    }

    fn use_stand_ins(&mut self, stand_ins: &[StandIn]) {
        if let Some(table) = self.colour_table() {
            table.put_in(stand_ins, self.bytes.to_mut());
        }
    }

    fn profile(&self) -> Option<Profile> {
        match self.format {
            ImageFormat::Bmp => bmp::profile(&self.bytes),
            _ => None,
        }
    }
}
