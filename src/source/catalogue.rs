//! The sources that will be packed, named and hashed but not yet decoded.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{Content, Source};
use crate::cache::Digest;
use crate::decode;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::name;
use crate::rules::{Effects, RuleBook, Subject};

pub(crate) struct Catalogue {
    pub entries: Vec<Entry>,
}

pub(crate) struct Entry {
    pub source: Source,
    /// The sprite's name, after any rule.
    pub name: String,
    /// The bytes of `source.full_name` that are not an extension.
    stem_length: usize,
    pub is_nine_patch: bool,
    pub effects: Effects,
    /// A hash of the content.
    pub digest: Digest,
    pixels: u64,
    /// Why it cannot be packed. It is reported along with the files that do not decode.
    pub fault: Option<Error>,
}

impl Catalogue {
    /// Reads every file, since a file's size and date do not show that it is unchanged.
    pub(crate) fn new(sources: Vec<Source>, rules: &RuleBook, limits: &Limits) -> Result<Self> {
        let eighth_frames: HashSet<String> = sources
            .iter()
            .filter_map(|source| numbered(source, b'8'))
            .map(str::to_owned)
            .collect();
        let entries: Vec<_> = sources
            .into_par_iter()
            .filter_map(|source| Entry::select(source, rules, &eighth_frames))
            .update(|entry| entry.fault = entry.examine(limits).err())
            .collect();
        if let Some(last) = entries.last() {
            limits.check_sprites(&last.source.path, entries.len())?;
        }
        let pixels = entries
            .iter()
            .fold(0, |sum, entry| entry.pixels.saturating_add(sum));
        limits.check_pixels("the sprites", pixels)?;
        Ok(Self { entries })
    }

    /// A hash of every name and all content.
    pub(crate) fn digest(&self) -> Digest {
        self.entries
            .iter()
            .fold(Digest::of("catalogue"), |digest, entry| {
                digest.number(entry.identity().0)
            })
    }
}

/// The start of a file name such as `walk.8.png`, up to the last dot before `digit`.
fn numbered(source: &Source, digit: u8) -> Option<&str> {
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

impl Entry {
    /// Gives `None` if the rules leave the source out.
    fn select(source: Source, rules: &RuleBook, eighth_frames: &HashSet<String>) -> Option<Self> {
        let is_file = matches!(source.content, Content::OnDisk | Content::Encoded(_));
        // `walk.9.png` beside `walk.8.png` is a ninth frame, not a nine-patch.
        let nine_patch =
            numbered(&source, b'9').filter(|stem| is_file && !eighth_frames.contains(*stem));
        let stem = match nine_patch {
            Some(stem) => stem,
            None if is_file => name::split_extension(&source.full_name).0,
            None => &source.full_name,
        };
        let mut effects = Effects::default();
        if !rules.is_empty() {
            let subject = Subject {
                input: Some(source.input),
                file: &[&source.full_name, stem],
                ..Subject::default()
            };
            effects = rules.effects_on(subject);
            if !rules.includes(subject) || effects.exclude == Some(true) {
                return None;
            }
        }
        let name = match &effects.name {
            Some(new_name) => new_name.replace("{}", name::split(stem).1),
            None => stem.to_owned(),
        };
        let (stem_length, is_nine_patch) = (stem.len(), nine_patch.is_some());
        Some(Self {
            source,
            name,
            stem_length,
            is_nine_patch,
            effects,
            digest: Digest(0),
            pixels: 0,
            fault: None,
        })
    }

    fn examine(&mut self, limits: &Limits) -> Result<()> {
        let garbled = !self.source.label.is_ascii()
            && self.source.label.contains(char::REPLACEMENT_CHARACTER)
            && self.source.path.to_str().is_none();
        if let Some(fault) = name::fault(&self.name).or(garbled.then_some("it is not UTF-8")) {
            let message = format!(
                "{:?} cannot be a sprite's name, since {fault}; rename it",
                self.name
            );
            return Err(Error::at(ErrorKind::Name, &self.source.path, message));
        }
        // An image past the limits counts for nothing here, so that decoding names it.
        let measure = |bytes: &[u8]| {
            decode::measure(bytes).filter(|&pixels| pixels <= limits.max_total_pixels)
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
    pub(crate) fn file_names(&self) -> [&str; 2] {
        [
            &self.source.full_name,
            &self.source.full_name[..self.stem_length],
        ]
    }

    fn identity(&self) -> Digest {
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
}

pub(super) fn file_digest(bytes: &[u8]) -> Digest {
    Digest(0).bytes(bytes)
}
