//! What an image file holds, whatever its type.

use std::time::Duration;

use super::cause::Cause;
use super::dimensions::Dimensions;
use super::profile::{Conversion, Profile};
use crate::atlas::{AnimationEntry, CollectVec, FontData, FrameMeta};
use crate::host::{Limits, Warning};
use crate::output::texture::{ArtPalette, StandIn};
use crate::pixels::Image;
use crate::runtime::Repeat;

/// A file whose headers have been read, and whose pixels have not.
pub(super) trait ImageFile {
    fn dimensions(&self) -> Dimensions;

    /// The pixels in all that it decodes to.
    fn pixels(&self) -> u64 {
        self.dimensions().pixels()
    }

    /// The caller has checked [`dimensions`](Self::dimensions) against `limits`.
    fn decode(&self, limits: Limits) -> Result<Document, Cause>;

    /// `None` unless its pixels are indexes into one palette.
    fn palette(&self) -> Option<ArtPalette> {
        None
    }

    /// Makes `decode` put these into the palette.
    fn use_stand_ins(&mut self, _: &[StandIn]) {}

    fn profile(&self) -> Option<Profile> {
        None
    }

    /// Each cel in sRGB, if that must be made from samples that 8-bit RGBA does not hold.
    fn convert_samples(&self, _: &Conversion, _: Limits) -> Result<Option<Vec<Image>>, Cause> {
        Ok(None)
    }
}

/// Everything in one art file.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// Never empty. A still has one.
    pub cels: Vec<Cel>,
    /// Each is named after its tag, and two may share a name. Their frames are indexes into `cels`.
    /// A still has none, and an animated file without tags has one with an empty name.
    pub animations: Vec<AnimationEntry>,
    /// The frames that no tag covers, with their durations and cues, for a rule's `frames` to keep.
    pub timelines: Vec<AnimationEntry>,
    /// The font whose glyphs the cels are. It has no name, and its frames are indexes into `cels`.
    pub font: Option<FontData>,
    /// What the artist should know, without the file's name.
    pub warnings: Vec<Warning>,
}

/// The whole canvas at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Cel {
    /// With the values that the file stores.
    pub image: Image,
    /// The same picture as the artist saw it, if a colour profile makes that differ.
    pub in_srgb: Option<Image>,
    pub meta: FrameMeta,
    /// Its name below the file's, such as `hat/0`, if the file was split into layers or slices.
    pub name: Option<String>,
}

impl Document {
    pub(crate) fn still(cel: impl Into<Cel>) -> Self {
        Self {
            cels: vec![cel.into()],
            animations: Vec::new(),
            timelines: Vec::new(),
            font: None,
            warnings: Vec::new(),
        }
    }

    /// A file that plays all its cels in order. With only one, it is a still.
    pub(super) fn untagged(cels: Vec<Cel>, durations: Vec<Duration>, repeat: Repeat) -> Self {
        let whole = (cels.len() > 1).then(|| AnimationEntry {
            durations,
            repeat,
            ..AnimationEntry::new(String::new(), (0..cels.len()).collect_vec())
        });
        Self {
            cels,
            animations: whole.into_iter().collect_vec(),
            timelines: Vec::new(),
            font: None,
            warnings: Vec::new(),
        }
    }
}

impl From<Image> for Cel {
    fn from(image: Image) -> Self {
        Self {
            image,
            in_srgb: None,
            meta: FrameMeta::default(),
            name: None,
        }
    }
}

/// Reads a count of plays as APNG, WebP and Aseprite store it, where zero means for ever.
pub(super) fn repeat_from_count(count: u32) -> Repeat {
    match count {
        0 => Repeat::Forever,
        _ => Repeat::Times(count),
    }
}
