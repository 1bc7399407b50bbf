//! Groups an export's frames by what their names say.
//!
//! Aseprite calls a frame `{title} ({layer}) #{tag} {frame}.{extension}`, without the parts that
//! it does not need. People choose other forms too, such as `{tag}_{tagframe}`.

use std::collections::{HashMap, HashSet};

use crate::atlas::name::split_extension;
use crate::atlas::sort;

/// What stands between the parts of a name.
pub(super) const SEPARATORS: [char; 6] = [' ', '_', '-', ':', '/', '.'];

/// Frames whose names differ only in their number.
pub(super) struct FrameRun<'a> {
    pub parts: NameParts<'a>,
    /// In the order of their numbers.
    pub frames: Vec<NumberedFrame>,
}

/// A frame's name without its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NameParts<'a> {
    /// The document's title, or in a name of another form all that precedes the number.
    pub title: &'a str,
    pub layer: Option<&'a str>,
    /// What follows `#`.
    pub tag: Option<&'a str>,
    /// Whether the name ends in `.aseprite` or `.ase`, which shows that `title` is a document's.
    pub names_document: bool,
    pub has_number: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NumberedFrame {
    /// The number in its name, or 0 if it has none.
    pub number: usize,
    /// Its index in the sheet.
    pub index: usize,
}

/// The names of the tags and layers that the file lists.
pub(super) struct Listed<'a> {
    pub tags: HashSet<&'a str>,
    pub layers: HashSet<String>,
}

/// The runs, in the order of their first frames.
pub(super) fn runs<'a>(names: &'a [String], listed: &Listed<'_>) -> Vec<FrameRun<'a>> {
    let mut runs: Vec<FrameRun<'a>> = Vec::new();
    let mut latest = HashMap::new();
    let mut seen = HashSet::new();
    for (index, name) in names.iter().enumerate() {
        let (parts, number) = parse(name, listed);
        let run = latest.entry(parts).or_insert(runs.len());
        // A number that comes again belongs to another document whose names look the same.
        if !seen.insert((*run, number)) {
            *run = runs.len();
            seen.insert((*run, number));
        }
        if *run == runs.len() {
            let frames = Vec::new();
            runs.push(FrameRun { parts, frames });
        }
        runs[*run].frames.push(NumberedFrame { number, index });
    }
    for run in &mut runs {
        sort::by(&mut run.frames, Ord::cmp);
    }
    runs
}

fn parse<'a>(name: &'a str, listed: &Listed<'_>) -> (NameParts<'a>, usize) {
    let (stem, extension) = split_extension(name);
    let is = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let names_document = is("aseprite") || is("ase");
    let stem = if names_document || is("png") || is("gif") {
        stem
    } else {
        name
    };

    // The only frame of the tag `attack 2` has no number of its own.
    let ends_in_tag = (stem.split_once(" #")).is_some_and(|(_, tag)| listed.tags.contains(tag));
    let (before, digits) = stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let number = digits.parse::<u32>().ok().filter(|_| !ends_in_tag);
    let stem = number.map_or(stem, |_| before.strip_suffix(SEPARATORS).unwrap_or(before));

    let (stem, tag) = match stem.split_once(" #") {
        Some((before, tag)) => (before, Some(tag)),
        None => (stem, None),
    };
    let (title, layer) = match stem
        .strip_suffix(')')
        .and_then(|open| split_layer(open, listed))
    {
        Some((title, layer)) => (title, Some(layer)),
        // The form `{layer} {frame}`.
        None if !names_document && listed.layers.contains(stem) && !listed.tags.contains(stem) => {
            ("", Some(stem))
        }
        None => (stem, None),
    };
    let parts = NameParts {
        title,
        layer,
        tag,
        names_document,
        has_number: number.is_some(),
    };
    (parts, number.unwrap_or(0) as usize)
}

/// Splits `hero (hat` into a title and a layer, unless the bracket is part of the title.
fn split_layer<'a>(text: &'a str, listed: &Listed<'_>) -> Option<(&'a str, &'a str)> {
    let is_layer = |(_, name): &(&str, &str)| {
        if listed.layers.is_empty() {
            // A copy of a file is often called `hero (2)`.
            name.parse::<u32>().is_err()
        } else {
            listed.layers.contains(*name)
        }
    };
    [text.rsplit_once(" ("), text.split_once(" (")]
        .into_iter()
        .flatten()
        .find(is_layer)
}
