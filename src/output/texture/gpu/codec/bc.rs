//! BC1 to BC7 and plain pixels, by the `dds` crate.

use dds::{
    ColorFormat, CompressionQuality, DecodeOptions, EncodeOptions, Format, ImageView, ImageViewMut,
};

use super::interface::Codec;
use crate::output::texture::kind::Encoding;
use crate::runtime::Size;

pub(super) struct Dds(pub Format);

/// The crate's premultiplied formats are never used, since they would multiply a second time.
pub(super) fn format(encoding: Encoding) -> Option<Format> {
    match encoding {
        Encoding::Rgba8 => Some(Format::R8G8B8A8_UNORM),
        Encoding::Bc1 => Some(Format::BC1_UNORM),
        Encoding::Bc2 => Some(Format::BC2_UNORM),
        Encoding::Bc3 => Some(Format::BC3_UNORM),
        Encoding::Bc7 => Some(Format::BC7_UNORM),
        Encoding::Astc4x4 | Encoding::Astc6x6 | Encoding::Etc2 => None,
    }
}

impl Codec for Dds {
    fn encode(&self, column: &[u8]) -> Result<Vec<u8>, String> {
        let size = dds::Size::new(4, column.len() as u32 / 16);
        let view = ImageView::new(column, size, ColorFormat::RGBA_U8)
            .ok_or("the block encoder refused a column of blocks")?;
        let mut options = EncodeOptions::default();
        options.quality = match self.0 {
            Format::BC7_UNORM => CompressionQuality::Fast,
            // This takes twice the time of `Fast` and gains 2 dB, which is within 0.5 dB of the
            // best possible.
            _ => CompressionQuality::Normal,
        };
        options.parallel = false;
        let mut encoded = Vec::with_capacity(column.len() / 4);
        dds::encode(&mut encoded, view, self.0, None, &options)
            .map_err(|error| format!("the block encoder failed: {error}"))?;
        Ok(encoded)
    }

    fn decode(&self, mut blocks: &[u8], size: Size) -> Result<Vec<u8>, String> {
        let mut rgba = vec![0; size.area() as usize * 4];
        let size = dds::Size::new(size.width, size.height);
        let view =
            ImageViewMut::new(&mut rgba, size, ColorFormat::RGBA_U8).ok_or("it has no pixels")?;
        dds::decode(&mut blocks, view, self.0, &DecodeOptions::default())
            .map_err(|error| error.to_string())?;
        Ok(rgba)
    }
}
