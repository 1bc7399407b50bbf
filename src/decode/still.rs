//! One picture, through `image`'s decoders.

use std::cell::Cell;
use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use image::{ColorType, ImageDecoder, ImageFormat, ImageReader};

use super::error::Cause;
use super::limits::Extent;
use super::reader::Reader;
use super::{Document, Opened, widen};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::Size;

/// Decodes a picture whose `size` the caller has read from its header and checked.
pub(super) fn picture(format: ImageFormat, bytes: &[u8], size: Size) -> Result<Image, Cause> {
    converted(format, bytes, size, widen::to_rgba)
}

/// Like [`picture`], for 8-bit greys that stand for entries of `palette`.
pub(super) fn indexed_picture(
    format: ImageFormat,
    bytes: &[u8],
    size: Size,
    palette: &[[u8; 4]; 256],
) -> Result<Image, Cause> {
    converted(format, bytes, size, |indices, _| {
        Some(widen::from_indices(&indices, palette))
    })
}

fn converted(
    format: ImageFormat,
    bytes: &[u8],
    size: Size,
    to_rgba: impl FnOnce(Vec<u8>, ColorType) -> Option<Vec<u8>>,
) -> Result<Image, Cause> {
    let (samples, colour) = guarded(|| {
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
        .ok_or_else(|| Cause::Unsupported(format!("its pixels are {colour:?}")))
}

fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder, Cause> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // Ours are the limits that the user can adjust.
    reader.no_limits();
    Ok(reader.into_decoder()?)
}

/// A file that is one picture and needs no unwrapping: BMP, QOI or TGA.
pub(super) struct Plain<'a> {
    format: ImageFormat,
    bytes: &'a [u8],
    size: Size,
}

impl<'a> Plain<'a> {
    pub(super) fn open(format: ImageFormat, bytes: &'a [u8]) -> Result<Self, Cause> {
        let size = if format == ImageFormat::Qoi {
            // The decoder would refuse a huge picture as damaged, without giving its size.
            let mut header = Reader(bytes);
            header.take(4)?;
            Size::new(header.u32_be()?, header.u32_be()?)
        } else {
            let (width, height) = guarded(|| Ok(decoder(format, bytes)?.dimensions()))?;
            Size::new(width, height)
        };
        Ok(Self {
            format,
            bytes,
            size,
        })
    }

    /// The fourth byte of a TGA pixel may be mere padding, though some writers that say so
    /// keep alpha in it all the same.
    fn has_padding_for_alpha(&self, image: &Image) -> bool {
        self.format == ImageFormat::Tga
            && matches!(self.bytes.get(16..18), Some([32, flags]) if flags & 15 == 0)
            && image.rgba().chunks_exact(4).all(|pixel| pixel[3] == 0)
    }
}

impl Opened for Plain<'_> {
    fn extent(&self) -> Extent {
        Extent::still(self.size)
    }

    fn decode(&self, _: Limits) -> Result<Document, Cause> {
        let mut image = picture(self.format, self.bytes, self.size)?;
        if self.has_padding_for_alpha(&image) {
            for pixel in image.rgba_mut().chunks_exact_mut(4) {
                pixel[3] = 255;
            }
        }
        Ok(Document::still(image))
    }
}

/// Turns a decoder's panic into an error, and keeps its message off the terminal.
///
/// Damaged files do cause them: a PNG palette that ends within a colour is one. Any other panic
/// still reaches the hook that was there before.
fn guarded<T>(work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    thread_local!(static DECODING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !(cfg!(panic = "unwind") && DECODING.get()) {
                    earlier(info);
                }
            }));
        });
    }
    DECODING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    DECODING.set(false);
    result.unwrap_or_else(|_| Err(Cause::damaged("its pixel data is not valid")))
}
