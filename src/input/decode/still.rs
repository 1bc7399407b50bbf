//! One picture, through `image`'s decoders.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use image::{ColorType, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::cause::Cause;
use super::rgba;
use crate::pixels::Image;
use crate::runtime::Size;

/// Asks a decoder about a file, without decoding its pixels.
pub(super) fn read_header<T>(
    format: ImageFormat,
    bytes: &[u8],
    read: impl FnOnce(&mut dyn ImageDecoder) -> ImageResult<T>,
) -> Result<T, Cause> {
    catch_panic(|| Ok(read(&mut decoder(format, bytes)?)?))
}

/// Decodes a picture whose `size` the caller has read from its header and checked.
pub(super) fn decode(format: ImageFormat, bytes: &[u8], size: Size) -> Result<Image, Cause> {
    decode_with(format, bytes, size, rgba::from_samples)
}

/// Like [`decode`], for 8-bit greys that stand for entries of `palette`.
pub(super) fn decode_indexed(
    format: ImageFormat,
    bytes: &[u8],
    size: Size,
    palette: &[[u8; 4]; 256],
) -> Result<Image, Cause> {
    decode_with(format, bytes, size, |indices, _| {
        Some(rgba::from_indices(&indices, palette))
    })
}

/// Like [`decode`], with another way from the decoder's samples to RGBA.
pub(super) fn decode_with(
    format: ImageFormat,
    bytes: &[u8],
    size: Size,
    to_rgba: impl FnOnce(Vec<u8>, ColorType) -> Option<Vec<u8>>,
) -> Result<Image, Cause> {
    let (samples, colour) = catch_panic(|| {
        let decoder = decoder(format, bytes)?;
        if decoder.dimensions() != (size.width, size.height) {
            return Err(Cause::damaged("its headers disagree about its size"));
        }
        let colour = decoder.color_type();
        let mut samples = vec![0; size.area() as usize * usize::from(colour.bytes_per_pixel())];
        decoder.read_image(&mut samples)?;
        Ok((samples, colour))
    })?;
    to_rgba(samples, colour)
        .and_then(|rgba| Image::from_rgba(size, rgba))
        .ok_or_else(Cause::unusual_pixels)
}

fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // Our own limits have been checked, and the user can adjust those.
    reader.no_limits();
    Ok(reader.into_decoder()?)
}

/// Turns a decoder's panic on a damaged file into an error.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Cause::invalid_data()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_decoder_means_a_damaged_file() {
        let result = catch_panic::<()>(|| panic!("an index is out of range"));
        assert!(matches!(result, Err(Cause::Damaged(_))));
    }
}
