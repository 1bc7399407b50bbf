//! All that suggesting needs from gathering and loading.

use std::borrow::Cow;
use std::path::Path;

use crate::atlas::CollectVec;
use crate::host::{Limits, Result, Warnings};
use crate::input::decode::{DecodeOptions, decode};
use crate::input::file_digest::read_again;
use crate::input::gather::{Content, NamedSource};
use crate::input::load::{Candidate, Numbers, infer};
use crate::pixels::Image;
use crate::runtime::Size;

/// A file that is packed as one sprite, though nobody has said that it should be.
pub(super) struct Still<'a> {
    /// What a pattern must match.
    pub path: &'a str,
    /// The name of its sprite.
    pub name: &'a str,
    pub size: Size,
    /// Whether a rule says if its number is that of a frame.
    pub has_animate_rule: bool,
}

/// It is `None` for a source that says what it is, or that a rule says how to cut.
pub(super) fn read_still<'a>(
    source: &'a NamedSource,
    limits: Limits,
) -> Result<Option<(Still<'a>, Image)>> {
    if let Some(fault) = &source.fault {
        return Err(fault.clone());
    }
    let (rules, path) = (&source.rules, &source.source.path);
    let is_settled = source.is_cut()
        || source.grid_font().is_some()
        || source.tile_cut.is_some()
        || rules.file.sheet.is_some()
        || rules.file.slices.is_some()
        || rules.sprite.nine_slice.is_some()
        || source.is_nine_patch
        || source.is_svg();
    let bytes = match &source.source.content {
        Content::OnDisk if !is_settled => Cow::Owned(read_again(path, source.digest, &limits)?),
        Content::Encoded(bytes) if !is_settled => Cow::Borrowed(&**bytes),
        _ => return Ok(None),
    };
    let options = DecodeOptions {
        rules: &rules.file,
        svg_scale: None,
        reads_profile: false,
        stand_ins: &[],
        limits,
    };
    let mut document = decode(&bytes, options).map_err(|cause| cause.at(path))?;
    let is_still = document.cels.len() == 1 && document.animations.is_empty();
    let cel = document.cels.pop().filter(|_| is_still);
    let cel = cel.filter(|it| it.name.is_none() && it.meta.nine_slice.is_none());
    Ok(cel.map(|cel| {
        let still = Still {
            path: &source.source.full_name,
            name: &source.name,
            size: cel.image.size(),
            has_animate_rule: rules.sprite.animate.is_some(),
        };
        (still, cel.image)
    }))
}

/// The animations that the numbers of `stills` would make: each one's name, and its indexes.
pub(super) fn numbered_runs(stills: &[&Still<'_>]) -> Vec<(String, Vec<usize>)> {
    let candidates = stills
        .iter()
        .map(|still| Candidate {
            name: still.name,
            path: Path::new(still.path),
            numbers: Numbers::Unsure {
                size: still.size,
                scale: None,
            },
            is_quiet: true,
        })
        .collect_vec();
    let animations = infer(&candidates, &[], &mut Warnings::default());
    animations
        .into_iter()
        .map(|it| (it.name, it.frames))
        .collect_vec()
}
