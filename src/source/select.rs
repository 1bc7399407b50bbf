//! Picks the sources that the rules let in, names them and hashes them, without decoding any.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;

use super::hashed::file_digest;
use super::input::{Content, Source};
use crate::cache::Digest;
use crate::decode::{self, Header};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::name;
use crate::parallel;
use crate::rules::{MatchedRules, RuleBook, Subject};
use crate::runtime::Size;
use crate::sheet::Sheet;
use crate::warnings::Warnings;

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
    /// What the headers of a file say, or the size of an image in memory.
    pub header: Option<Header>,
    /// Why it cannot be packed. It is reported along with the files that do not decode.
    pub fault: Option<Error>,
    pub companions: Vec<Companion>,
}

/// A source's map, or its drawing at another scale.
pub(crate) struct Companion {
    /// A place among the plan's maps.
    pub map: Option<usize>,
    pub source: NamedSource,
}

/// Tells where the names of files end and their extensions begin.
pub(super) struct Stems {
    eighth_frames: HashSet<String>,
}

impl Stems {
    pub(super) fn new(sources: &[Source]) -> Self {
        let eighth_frames = sources
            .iter()
            .filter_map(|source| stem_before_digit(source, b'8'));
        Self {
            eighth_frames: eighth_frames.map(str::to_owned).collect(),
        }
    }

    pub(super) fn of<'s>(&self, source: &'s Source) -> &'s str {
        if matches!(source.content, Content::Pixels(_) | Content::Frame { .. }) {
            return &source.full_name;
        }
        // `walk.9.png` beside `walk.8.png` is a ninth frame, not a nine-patch.
        let nine_patch =
            stem_before_digit(source, b'9').filter(|stem| !self.eighth_frames.contains(*stem));
        nine_patch.unwrap_or_else(|| name::split_extension(&source.full_name).0)
    }
}

/// Reads every file, since a file's size and date do not show that it is unchanged.
pub(super) fn select(
    sources: Vec<Source>,
    stems: &Stems,
    rules: &RuleBook,
    limits: &Limits,
) -> Vec<NamedSource> {
    let selected = parallel::map(sources, |source| {
        let mut source = NamedSource::new(source, rules, stems)?;
        source.fault = source.examine(limits).err();
        Some(source)
    });
    selected.into_iter().flatten().collect()
}

/// Checks all the sources together against the limits.
pub(super) fn check_limits(sources: &[NamedSource], limits: &Limits) -> Result<()> {
    if let Some(last) = sources.last() {
        limits.check_sprites(&last.source.path, sources.len())?;
    }
    // An image past the limits counts for nothing here, so that decoding names it.
    let each = sources
        .iter()
        .chain(
            sources
                .iter()
                .flat_map(|source| &source.companions)
                .map(|each| &each.source),
        )
        .filter_map(|source| Some(source.header?.pixels));
    let pixels = each
        .filter(|&pixels| pixels <= limits.max_total_pixels)
        .fold(0, u64::saturating_add);
    limits.check_pixels("the sprites", pixels)
}

fn is_nine_patch(source: &Source, stem: &str) -> bool {
    stem_before_digit(source, b'9') == Some(stem)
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
    fn new(source: Source, book: &RuleBook, stems: &Stems) -> Option<Self> {
        let stem = stems.of(&source);
        let names = [&source.full_name, stem];
        let subject = Subject::file(Some(source.input), &names);
        let rules = book.values_if_packed(subject)?;
        Some(Self {
            name: (rules.file.name.as_ref())
                .and_then(|_| book.new_name(subject, stem))
                .unwrap_or_else(|| stem.to_owned()),
            stem_length: stem.len(),
            is_nine_patch: is_nine_patch(&source, stem),
            source,
            rules,
            digest: Digest(0),
            header: None,
            fault: None,
            companions: Vec::new(),
        })
    }

    /// One source for each frame of `sheet`, whose page this is. They are named as a grid's cells
    /// are, below this source's name, and they obey its rules.
    pub(super) fn frames_of(
        &self,
        sheet: &Arc<Sheet>,
        names: Vec<String>,
        limits: &Limits,
    ) -> Vec<Self> {
        let folder: Arc<str> = self.name.as_str().into();
        let frame = |(index, name): (usize, String)| {
            let mut frame = Self {
                source: Source {
                    input: self.source.input,
                    path: self.source.path.clone(),
                    label: self.source.label.clone(),
                    full_name: self.source.full_name.clone(),
                    scale: self.source.scale,
                    content: Content::Frame {
                        sheet: Arc::clone(sheet),
                        index,
                        folder: Arc::clone(&folder),
                    },
                },
                name: name::join(&self.name, &name),
                is_nine_patch: false,
                rules: self.rules.clone(),
                fault: None,
                companions: Vec::new(),
                ..*self
            };
            frame.fault = frame.examine(limits).err();
            frame
        };
        names.into_iter().enumerate().map(frame).collect()
    }

    /// `source` as a companion of this one, under the same name and rules.
    pub(super) fn companion(&self, source: Source, stems: &Stems, limits: &Limits) -> Self {
        let stem = stems.of(&source);
        let mut companion = Self {
            name: self.name.clone(),
            stem_length: stem.len(),
            is_nine_patch: is_nine_patch(&source, stem),
            source,
            rules: self.rules.clone(),
            digest: Digest(0),
            header: None,
            fault: None,
            companions: Vec::new(),
        };
        companion.fault = companion.examine(limits).err();
        companion
    }

    pub(super) fn is_svg(&self) -> bool {
        self.extension().eq_ignore_ascii_case("svg")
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
        let encoded = |bytes: &[u8]| {
            (
                file_digest(bytes),
                decode::header(bytes, &self.rules.file, *limits),
            )
        };
        (self.digest, self.header) = match &self.source.content {
            Content::OnDisk => encoded(&limits.read(&self.source.path)?),
            Content::Encoded(bytes) => encoded(bytes),
            Content::Pixels(image) => (
                Digest::of("pixels").value(&**image),
                Some(Header::still(image.size())),
            ),
            Content::Font(font) => {
                let (size, pixels) = (Size::default(), font.pixels());
                (font.digest, Some(Header { size, pixels }))
            }
            Content::Frame { sheet, index, .. } => (
                sheet.digest().number(*index as u128),
                Some(Header::still(sheet.data().frames[*index].source_size)),
            ),
        };
        Ok(())
    }

    /// The names that patterns for whole files see.
    pub(super) fn file_names(&self) -> [&str; 2] {
        let full_name = &self.source.full_name;
        [full_name, &full_name[..self.stem_length]]
    }

    /// What follows the stem and its dot, such as `png` or `9.png`.
    pub(super) fn extension(&self) -> &str {
        self.source
            .full_name
            .get(self.stem_length + 1..)
            .unwrap_or_default()
    }

    /// Warns about the file, unless a rule has it be quiet.
    pub(super) fn warn(&self, warnings: &mut Warnings, message: impl Display) {
        if !self.rules.is_quiet() {
            warnings.about(&self.source.path, message);
        }
    }

    /// A hash of its content and of all that its names come from.
    pub(super) fn identity(&self) -> Digest {
        let Source {
            input,
            label,
            full_name,
            scale,
            ..
        } = &self.source;
        let mut digest = (self.digest.number(*input as u128))
            .number(label.len() as u128)
            .number(self.is_nine_patch.into())
            .bytes(full_name.as_bytes());
        if scale.is_some() || !self.companions.is_empty() {
            let companions = self.companions.iter().map(|each| each.source.identity().0);
            digest = companions.fold(digest.value(&(scale, label)), Digest::number);
        }
        digest
    }

    pub(super) fn bad_input(&self, cause: impl Display) -> Error {
        Error::at(ErrorKind::BadInput, &self.source.path, cause)
    }
}
