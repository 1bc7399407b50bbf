//! Image files to pixels.
//!
//! Containers are read here, so that every size is known and checked before a pixel is decoded.
//! Each picture in them then goes to `image` as a still.

mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
mod error;
mod gif;
mod jpeg;
mod kind;
mod limits;
mod nine_patch;
mod png;
mod reader;
mod still;
mod webp;
mod widen;

use std::time::Duration;

use self::error::Cause;
pub(crate) use self::error::DecodeError;
use self::kind::Kind;
pub(crate) use self::kind::{has_image_signature, is_image_extension};
use self::limits::Extent;
pub(crate) use self::nine_patch::nine_patch;
use crate::atlas::{AnimationData, DEFAULT_DURATION, FrameMeta};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::Repeat;

/// Everything in one art file.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// Never empty, and all of one size. A still has one.
    pub cels: Vec<Cel>,
    /// Each is named after its tag, and two may share a name. Their frames are places in `cels`.
    /// A still has none, and an animated file without tags has one with an empty name.
    pub animations: Vec<AnimationData>,
    /// What the artist should know, without the file's name.
    pub warnings: Vec<String>,
}

/// The whole canvas at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Cel {
    pub image: Image,
    pub meta: FrameMeta,
}

impl Document {
    pub(crate) fn still(cel: impl Into<Cel>) -> Self {
        Self {
            cels: vec![cel.into()],
            animations: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// A file that plays all its cels in order. With only one, it is a still.
    fn untagged(cels: Vec<Cel>, durations: Vec<Duration>, repeat: Repeat) -> Self {
        let whole = (cels.len() > 1).then(|| AnimationData {
            durations,
            repeat,
            ..AnimationData::looping(String::new(), (0..cels.len()).collect())
        });
        Self {
            cels,
            animations: whole.into_iter().collect(),
            warnings: Vec::new(),
        }
    }
}

impl From<Image> for Cel {
    fn from(image: Image) -> Self {
        Self {
            image,
            meta: FrameMeta::default(),
        }
    }
}

/// A file whose headers have been read.
trait Opened {
    fn extent(&self) -> Extent;

    /// The caller has checked [`extent`](Self::extent) against `limits`.
    fn decode(&self, limits: Limits) -> Result<Document, Cause>;
}

fn open(kind: Kind, bytes: &[u8]) -> Result<Box<dyn Opened + '_>, Cause> {
    Ok(match kind {
        Kind::Png => Box::new(png::Png::open(bytes)?),
        Kind::Gif => Box::new(gif::Gif::open(bytes)?),
        Kind::WebP => Box::new(webp::WebP::open(bytes)?),
        Kind::Jpeg => Box::new(jpeg::Jpeg::open(bytes)?),
        Kind::Bmp => Box::new(still::Plain::open(image::ImageFormat::Bmp, bytes)?),
        Kind::Qoi => Box::new(still::Plain::open(image::ImageFormat::Qoi, bytes)?),
        Kind::Tga => Box::new(still::Plain::open(image::ImageFormat::Tga, bytes)?),
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => Box::new(aseprite::Aseprite::open(bytes)?),
        #[cfg(not(feature = "aseprite"))]
        Kind::Aseprite => return Err(Cause::NeedsAsepriteFeature),
    })
}

/// Decodes an art file, whose format is told by its content.
pub(crate) fn decode(bytes: &[u8], limits: Limits) -> Result<Document, DecodeError> {
    let kind = Kind::of(bytes)?;
    open(kind, bytes)
        .and_then(|file| {
            file.extent().check(limits)?;
            file.decode(limits)
        })
        .map_err(|cause| DecodeError::new(kind, cause))
}

/// Decodes an atlas page. An animated file gives its first cel.
pub(crate) fn decode_still(bytes: &[u8], limits: Limits) -> Result<Image, DecodeError> {
    Ok(decode(bytes, limits)?.cels.swap_remove(0).image)
}

/// The pixels that [`decode`] will give for a whole file, all cels together, from headers alone.
/// `None` means that it will fail.
pub(crate) fn measure(bytes: &[u8]) -> Option<u64> {
    let file = open(Kind::of(bytes).ok()?, bytes).ok()?;
    Some(file.extent().pixels())
}
