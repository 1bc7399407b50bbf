//! Image files to pixels.
//!
//! A file is read in two steps. Opening it reads only headers, so that its size and its number of
//! frames are checked against the limits before any pixel takes memory. Decoding then hands each
//! picture in it to `image`. Each module that reads a container itself says why at its top.

mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
mod bmp;
mod cause;
mod dimensions;
mod document;
mod error;
mod file_type;
mod gif;
mod jpeg;
mod nine_patch;
mod png;
mod reader;
mod rgba;
mod simple;
mod still;
mod webp;

use self::cause::Cause;
use self::document::ImageFile;
pub(crate) use self::document::{Cel, Document};
pub(crate) use self::error::DecodeError;
use self::file_type::FileType;
pub(crate) use self::file_type::{has_image_signature, is_adobe_swatch, is_image_extension};
pub(crate) use self::nine_patch::nine_patch;
use self::simple::SimpleFile;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::rules::FileRules;

#[cfg_attr(not(feature = "aseprite"), expect(unused_variables))]
fn open<'a>(
    file_type: FileType,
    bytes: &'a [u8],
    rules: &FileRules,
) -> Result<Box<dyn ImageFile + 'a>, Cause> {
    Ok(match file_type {
        FileType::Png => Box::new(png::Png::open(bytes)?),
        FileType::Gif => Box::new(gif::Gif::open(bytes)?),
        FileType::WebP => Box::new(webp::WebP::open(bytes)?),
        FileType::Jpeg => Box::new(jpeg::Jpeg::open(bytes)?),
        FileType::Bmp => Box::new(SimpleFile::bmp(bytes)?),
        FileType::Qoi => Box::new(SimpleFile::qoi(bytes)?),
        FileType::Tga => Box::new(SimpleFile::tga(bytes)?),
        #[cfg(feature = "aseprite")]
        FileType::Aseprite => Box::new(aseprite::Aseprite::open(bytes, rules)?),
        #[cfg(not(feature = "aseprite"))]
        FileType::Aseprite => return Err(Cause::NeedsAsepriteFeature),
    })
}

/// Decodes an art file, whose type is told by its content. Of the `rules`, it obeys those that
/// are for that type.
pub(crate) fn decode(
    bytes: &[u8],
    rules: &FileRules,
    limits: Limits,
) -> Result<Document, DecodeError> {
    let file_type = FileType::of(bytes)?;
    open(file_type, bytes, rules)
        .and_then(|file| {
            file.dimensions().check(limits)?;
            file.decode(limits)
        })
        .map_err(|cause| DecodeError::new(file_type, cause))
}

/// Decodes an atlas page. An animated file gives its first cel.
pub(crate) fn decode_still(bytes: &[u8], limits: Limits) -> Result<Image, DecodeError> {
    Ok(decode(bytes, &FileRules::default(), limits)?
        .cels
        .swap_remove(0)
        .image)
}

/// The pixels that [`decode`] will give for a whole file, all cels together, from headers alone.
/// `None` means that it will fail.
pub(crate) fn measure(bytes: &[u8], rules: &FileRules) -> Option<u64> {
    let file = open(FileType::of(bytes).ok()?, bytes, rules).ok()?;
    Some(file.pixels())
}
