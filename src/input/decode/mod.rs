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
mod colour_table;
mod dimensions;
mod document;
mod error;
mod file_type;
mod gif;
mod jpeg;
mod nine_patch;
mod palette;
mod png;
mod profile;
mod reader;
mod recolour;
mod rgba;
mod simple;
mod still;
#[cfg(feature = "svg")]
mod svg;
mod webp;

use self::cause::Cause;
use self::document::ImageFile;
pub(crate) use self::document::{Cel, Document};
pub(crate) use self::error::DecodeError;
use self::file_type::FileType;
pub(crate) use self::file_type::{has_image_signature, is_adobe_swatch, is_image_extension};
pub(crate) use self::nine_patch::nine_patch;
pub(crate) use self::palette::{FilePalette, palette};
use self::simple::SimpleFile;
use crate::host::Limits;
use crate::options::rules::FileRules;
use crate::output::texture::StandIn;
use crate::runtime::Size;

/// How to read one file.
#[derive(Clone, Copy)]
#[cfg_attr(not(all(feature = "aseprite", feature = "svg")), allow(dead_code))]
pub(crate) struct DecodeOptions<'a> {
    /// Each decoder obeys those that are for its type of file.
    pub rules: &'a FileRules,
    /// The factor at which to draw an SVG file. With `None`, such a file is refused.
    pub svg_scale: Option<f32>,
    /// Whether to give [`Cel::in_srgb`].
    pub reads_profile: bool,
    /// Colours to use for some entries of an indexed file's palette.
    pub stand_ins: &'a [StandIn],
    pub limits: Limits,
}

/// Decodes an art file, whose type is told by its content.
pub(crate) fn decode(bytes: &[u8], options: DecodeOptions<'_>) -> Result<Document, DecodeError> {
    let file_type = match FileType::of(bytes) {
        #[cfg(feature = "svg")]
        Err(_) if options.svg_scale.is_some() && file_type::is_svg(bytes) => FileType::Svg,
        found => found?,
    };
    open(file_type, bytes, options)
        .and_then(|mut file| {
            if !options.stand_ins.is_empty() {
                file.use_stand_ins(options.stand_ins);
            }
            file.dimensions().check(options.limits)?;
            let mut document = file.decode(options.limits)?;
            if options.reads_profile {
                recolour::apply_profile(&*file, &mut document, options.limits)?;
            }
            Ok(document)
        })
        .map_err(|cause| DecodeError::new(file_type, cause))
}

/// Decodes an atlas page. An animated file gives its first cel.
pub(crate) fn decode_still(bytes: &[u8], limits: Limits) -> Result<Cel, DecodeError> {
    let rules = &FileRules::default();
    let options = DecodeOptions {
        rules,
        svg_scale: None,
        reads_profile: true,
        stand_ins: &[],
        limits,
    };
    Ok(decode(bytes, options)?.cels.swap_remove(0))
}

/// What a file's headers say.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// The size of the canvas.
    pub size: Size,
    /// The pixels that [`decode`] will give, all cels together.
    pub pixels: u64,
}

impl Header {
    pub(crate) fn still(size: Size) -> Self {
        Self {
            size,
            pixels: size.area(),
        }
    }
}

/// An SVG file is measured at scale 1. `None` means that decoding will fail.
pub(crate) fn header(bytes: &[u8], rules: &FileRules, limits: Limits) -> Option<Header> {
    let options = DecodeOptions {
        rules,
        svg_scale: None,
        reads_profile: false,
        stand_ins: &[],
        limits,
    };
    match FileType::of(bytes) {
        Ok(file_type) => {
            let file = open(file_type, bytes, options).ok()?;
            Some(Header {
                size: file.dimensions().size,
                pixels: file.pixels(),
            })
        }
        #[cfg(feature = "svg")]
        Err(_) if file_type::is_svg(bytes) => {
            let sizes = svg::measure(bytes, rules, limits)?;
            Some(Header {
                size: sizes.iter().copied().max_by_key(|size| size.area())?,
                pixels: sizes
                    .iter()
                    .map(|size| size.area())
                    .fold(0, u64::saturating_add),
            })
        }
        Err(_) => None,
    }
}

#[cfg_attr(
    not(any(feature = "aseprite", feature = "svg")),
    expect(unused_variables)
)]
fn open<'a>(
    file_type: FileType,
    bytes: &'a [u8],
    options: DecodeOptions<'_>,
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
        FileType::Aseprite => Box::new(aseprite::Aseprite::open(bytes, options.rules)?),
        #[cfg(not(feature = "aseprite"))]
        FileType::Aseprite => return Err(Cause::NeedsAsepriteFeature),
        #[cfg(feature = "svg")]
        FileType::Svg => {
            let scale = options.svg_scale.unwrap_or(1.0);
            Box::new(svg::Svg::open(bytes, options.rules, scale, options.limits)?)
        }
    })
}
