//! The pixels of a page that is a JPEG file.

extern crate std;

use std::panic::catch_unwind;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::pixels::Image;
use crate::runtime::Size;

#[cfg(feature = "build")]
pub(crate) const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// The stored pixels, with no regard to orientation or colour profile. It is `None` if the file is
/// no sound JPEG, or lacks the `expected` size. That is checked before any pixels are allocated.
pub(crate) fn decode_jpeg(file: &[u8], expected: Option<Size>) -> Option<Image> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGBA);
    let decode = || {
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
        decoder.decode_headers().ok()?;
        let (width, height) = decoder.dimensions()?;
        let size = Size::new(width as u32, height as u32);
        if expected.is_some_and(|expected| expected != size) {
            return None;
        }
        Image::from_rgba(size, decoder.decode().ok()?)
    };
    // The decoder can panic on a damaged file.
    catch_unwind(decode).ok()?
}
