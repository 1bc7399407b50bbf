//! Picks the sources that the rules let in, names them and hashes them, without decoding any.

use std::collections::HashSet;
use std::fmt::Display;

use rayon::prelude::*;

use super::input::{Content, Source};
use crate::cache::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::rules::{MatchedRules, RuleBook, Subject};
use crate::{decode, name};

/// A source that will be packed.
pub(crate) struct NamedSource {
    pub source: Source,
    /// The sprite's name, after any rule.
    pub name: String,
    /// The bytes of `source.full_name` that are not an extension.
    stem_length: usize,
    pub is_nine_patch: bool,
    /// What the rules that match the file say.
    pub rules: MatchedRules,
    /// A hash of the content.
    pub digest: Digest,
    pixels: u64,
    /// Why it cannot be packed. It is reported along with the files that do not decode.
    pub fault: Option<Error>,
}

/// Reads every file, since a file's size and date do not show that it is unchanged.
pub(super) fn select(
    sources: Vec<Source>,
    rules: &RuleBook,
    limits: &Limits,
) -> Result<Vec<NamedSource>> {
    let eighth_frames: HashSet<String> = (sources.iter())
        .filter_map(|source| stem_before_digit(source, b'8'))
        .map(str::to_owned)
        .collect();
    let selected: Vec<_> = sources
        .into_par_iter()
        .filter_map(|source| NamedSource::new(source, rules, &eighth_frames))
        .update(|source| source.fault = source.examine(limits).err())
        .collect();
    if let Some(last) = selected.last() {
        limits.check_sprites(&last.source.path, selected.len())?;
    }
    let pixels = (selected.iter()).fold(0, |sum, source| source.pixels.saturating_add(sum));
    limits.check_pixels("the sprites", pixels)?;
    Ok(selected)
}

/// The `walk` of a file name such as `walk.8.png`, if that has `digit` between its dots.
fn stem_before_digit(source: &Source, digit: u8) -> Option<&str> {
    match source.full_name.as_bytes() {
        [
            start @ ..,
            b'.',
            found,
            b'.',
            b'p' | b'P',
            b'n' | b'N',
            b'g' | b'G',
        ] if *found == digit => source.full_name.get(..start.len()),
        _ => None,
    }
}

impl NamedSource {
    /// Gives `None` if the rules leave the source out.
    fn new(source: Source, book: &RuleBook, eighth_frames: &HashSet<String>) -> Option<Self> {
        let is_file = matches!(source.content, Content::OnDisk | Content::Encoded(_));
        // `walk.9.png` beside `walk.8.png` is a ninth frame, not a nine-patch.
        let nine_patch = stem_before_digit(&source, b'9')
            .filter(|stem| is_file && !eighth_frames.contains(*stem));
        let stem = match nine_patch {
            Some(stem) => stem,
            None if is_file => name::split_extension(&source.full_name).0,
            None => &source.full_name,
        };
        let subject = Subject {
            input: Some(source.input),
            file: &[&source.full_name, stem],
            ..Subject::default()
        };
        let rules = book.values_for(subject);
        if !book.includes(subject) || rules.excludes() {
            return None;
        }
        Some(Self {
            name: match &rules.file.name {
                Some(new_name) => new_name.replace("{}", name::split(stem).1),
                None => stem.to_owned(),
            },
            stem_length: stem.len(),
            is_nine_patch: nine_patch.is_some(),
            source,
            rules,
            digest: Digest(0),
            pixels: 0,
            fault: None,
        })
    }

    /// Checks the name, hashes the content and counts the pixels.
    fn examine(&mut self, limits: &Limits) -> Result<()> {
        let is_garbled = !self.source.label.is_ascii()
            && self.source.label.contains(char::REPLACEMENT_CHARACTER)
            && self.source.path.to_str().is_none();
        if let Some(fault) = name::fault(&self.name).or(is_garbled.then_some("it is not UTF-8")) {
            let message = format!(
                "{:?} cannot be a sprite's name, since {fault}; rename it",
                self.name
            );
            return Err(Error::at(ErrorKind::Name, &self.source.path, message));
        }
        // An image past the limits counts for nothing here, so that decoding names it.
        let measure = |bytes: &[u8]| {
            decode::measure(bytes, &self.rules.file, *limits)
                .filter(|&pixels| pixels <= limits.max_total_pixels)
        };
        let encoded = |bytes: &[u8]| (file_digest(bytes), measure(bytes).unwrap_or(0));
        (self.digest, self.pixels) = match &self.source.content {
            Content::OnDisk => encoded(&limits.read(&self.source.path)?),
            Content::Encoded(bytes) => encoded(bytes),
            Content::Pixels(image) => (Digest::of("pixels").value(&**image), image.size().area()),
            Content::Frame { sheet, index } => (
                sheet.digest().number(*index as u128),
                sheet.atlas().frames()[*index].source_size().area(),
            ),
        };
        Ok(())
    }

    /// The names that patterns for whole files see.
    pub(super) fn file_names(&self) -> [&str; 2] {
        let full_name = &self.source.full_name;
        [full_name, &full_name[..self.stem_length]]
    }

    /// A hash of its content and of all that its names come from.
    pub(super) fn identity(&self) -> Digest {
        let Source {
            input,
            label,
            full_name,
            ..
        } = &self.source;
        self.digest
            .number(*input as u128)
            .number(label.len() as u128)
            .number(self.is_nine_patch.into())
            .bytes(full_name.as_bytes())
    }

    pub(super) fn bad_input(&self, cause: impl Display) -> Error {
        Error::at(ErrorKind::BadInput, &self.source.path, cause)
    }
}

pub(super) fn file_digest(bytes: &[u8]) -> Digest {
    Digest(0).bytes(bytes)
}
