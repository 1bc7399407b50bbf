//! A source with its name, its rules and its hash.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use super::job::{Content, Source};
use super::roles::without_scale;
use super::stems::{Stems, is_nine_patch};
use crate::atlas::name;
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result, Warning, Warnings};
use crate::input::decode;
use crate::input::decode::Header;
use crate::input::file_digest::file_digest;
use crate::input::level::TileCut;
use crate::input::sheet::Sheet;
use crate::options::rules::{Colour, Grid, GridFont, MatchedRules, RuleBook};
use crate::runtime::Size;

/// A source that will be packed.
#[derive(Clone)]
pub(crate) struct NamedSource {
    pub source: Source,
    /// The sprite's name, after any rule.
    pub name: String,
    /// The bytes of `source.full_name` that are not an extension.
    stem_length: usize,
    /// Its further names: those without its scale, and for a companion those of its sprite's file.
    aliases: Vec<String>,
    pub is_nine_patch: bool,
    /// What the rules that match the file say.
    pub rules: MatchedRules,
    /// The grid that a tileset gives it, or that its name does, as in `run_strip8`.
    pub declared_grid: Option<Grid>,
    /// What else the files of level editors ask of it.
    pub tile_cut: Option<Arc<TileCut>>,
    /// A hash of the content.
    pub digest: Digest,
    /// What the headers of a file say, or the size of an image in memory.
    pub header: Option<Header>,
    /// Why it cannot be packed. It is reported along with the files that do not decode.
    pub fault: Option<Error>,
    pub companions: Vec<Companion>,
    /// Itself without the companions, if any of them has rules of its own.
    alone: Option<Box<Self>>,
}

/// A source's map, or its drawing at another scale.
#[derive(Clone)]
pub(crate) struct Companion {
    /// An index into the plan's maps.
    pub map: Option<usize>,
    pub source: NamedSource,
    /// Further files for the same map and scale, such as an export beside its drawing.
    pub spares: Vec<NamedSource>,
}

impl NamedSource {
    /// Gives `None` if the rules leave the source out.
    pub(super) fn new(source: Source, book: &RuleBook, stems: &Stems) -> Option<Self> {
        let rules = stems.ask_about(&source, &[], |file| book.values_if_packed(file))?;
        let mut named = Self::unnamed(source, &[], rules, stems);
        let stem = named.unscaled_stem();
        let new_name = (named.rules.file.name.as_ref())
            .and_then(|_| stems.ask_about(&named.source, &[], |file| book.new_name(file, &stem)));
        named.name = new_name.unwrap_or_else(|| stem.into_owned());
        if let Content::Typeface(typeface) = &named.source.content {
            named.name.extend(typeface.suffix());
        }
        Some(named)
    }

    fn unnamed(source: Source, inherited: &[&str], rules: MatchedRules, stems: &Stems) -> Self {
        let stem = stems.of(&source);
        Self {
            name: String::new(),
            stem_length: stem.len(),
            aliases: stems.aliases(&source, inherited),
            is_nine_patch: is_nine_patch(&source, stem),
            source,
            rules,
            declared_grid: None,
            tile_cut: None,
            digest: Digest(0),
            header: None,
            fault: None,
            companions: Vec::new(),
            alone: None,
        }
    }

    fn without_companions(&self) -> Self {
        Self {
            source: self.source.clone(),
            name: self.name.clone(),
            aliases: self.aliases.clone(),
            rules: self.rules.clone(),
            declared_grid: self.declared_grid.clone(),
            tile_cut: self.tile_cut.clone(),
            fault: None,
            companions: Vec::new(),
            alone: None,
            ..*self
        }
    }

    /// The frame at `index` of `sheet`, whose page this is. It is called `name` below `folder`, and
    /// obeys this source's rules.
    pub(super) fn frame(
        &self,
        sheet: &Arc<Sheet>,
        index: usize,
        folder: &Arc<str>,
        name: &str,
        limits: &Limits,
    ) -> Self {
        let mut frame = self.without_companions();
        frame.source.content = Content::Frame {
            sheet: Arc::clone(sheet),
            index,
            folder: Arc::clone(folder),
        };
        (frame.name, frame.is_nine_patch) = (name::join(folder, name), false);
        frame.fault = frame.examine(limits).err();
        frame
    }

    /// Has it and its companions cut in these ways.
    pub(super) fn declare_cut(&mut self, grid: Option<&Grid>, tile_cut: Option<TileCut>) {
        let (tile_cut, mut companions) =
            (tile_cut.map(Arc::new), std::mem::take(&mut self.companions));
        let others = companions
            .iter_mut()
            .flat_map(|it| it.spares.iter_mut().chain([&mut it.source]));
        for file in others.chain([&mut *self]) {
            (file.declared_grid, file.tile_cut) = (grid.cloned(), tile_cut.clone());
        }
        self.set_companions(companions);
    }

    /// The grid that a rule gives, or else the declared one.
    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.rules.file.grid {
            None => self.declared_grid.as_ref(),
            ruled => ruled.as_ref(),
        }
    }

    /// Whether it has a grid or regions.
    pub(crate) fn is_cut(&self) -> bool {
        self.grid().is_some() || self.rules.file.regions.is_some()
    }

    /// How a rule makes it a font, if it is an image.
    pub(crate) fn grid_font(&self) -> Option<&GridFont> {
        self.rules.file.grid_font().filter(|_| self.is_image())
    }

    /// Whether it is neither a font file nor a frame of a sheet.
    pub(crate) fn is_image(&self) -> bool {
        matches!(
            self.source.content,
            Content::OnDisk | Content::Encoded(_) | Content::Pixels(_)
        )
    }

    pub(crate) fn is_typeface(&self) -> bool {
        matches!(self.source.content, Content::Typeface(_))
    }

    /// Whether it is drawn afresh at each scale.
    pub(crate) fn is_vector(&self) -> bool {
        self.is_svg() || self.is_typeface()
    }

    /// `source` as a companion of this one. It obeys the rules for both their names.
    pub(super) fn companion(
        &self,
        source: Source,
        stems: &Stems,
        book: &RuleBook,
        limits: &Limits,
    ) -> Self {
        let inherited = self.file_names();
        let rules = stems.ask_about(&source, &inherited, |file| book.values_for(file));
        let mut companion = Self::unnamed(source, &inherited, rules, stems);
        companion.name.clone_from(&self.name);
        companion.fault = companion.examine(limits).err();
        companion
    }

    pub(super) fn set_companions(&mut self, companions: Vec<Companion>) {
        let is_ruled = |it: &Companion| !it.source.rules.is_within(&self.rules);
        let alone = (companions.iter().any(is_ruled)).then(|| Box::new(self.without_companions()));
        (self.alone, self.companions) = (alone, companions);
    }

    /// Whether a rule says something of a companion that none says of this file.
    pub(crate) fn has_ruled_companions(&self) -> bool {
        self.alone.is_some()
    }

    /// The source as it is without the rules that name only its companions.
    pub(crate) fn alone(&self) -> &Self {
        self.alone.as_deref().unwrap_or(self)
    }

    /// Itself, and then its companions.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Self> {
        let companions = self.companions.iter().map(|each| &each.source);
        [self].into_iter().chain(companions)
    }

    /// Whether any of its files is `data`. They share a layout, so then all of them stay whole.
    pub(crate) fn holds_data(&self) -> bool {
        self.rules.is_data()
            || self.has_ruled_companions() && self.files().any(|it| it.rules.is_data())
    }

    pub(super) fn files_and_spares(&self) -> impl Iterator<Item = &Self> {
        let spares = self.companions.iter().flat_map(|each| &each.spares);
        self.files().chain(spares)
    }

    pub(crate) fn is_svg(&self) -> bool {
        self.extension().eq_ignore_ascii_case("svg")
    }

    /// Checks the name, hashes the content and counts the pixels.
    pub(super) fn examine(&mut self, limits: &Limits) -> Result<()> {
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
            Content::Typeface(typeface) => (typeface.digest(), None),
            Content::BmFont(font) => {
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

    /// The names by which rules reach its sprites and animations. The first two are the file's own,
    /// with and without its extension.
    pub(crate) fn file_names(&self) -> Vec<&str> {
        let mut names = vec![&self.source.full_name, self.stem()];
        names.extend(self.aliases.iter().map(String::as_str));
        if self.has_ruled_companions() {
            names.extend(self.companions.iter().flat_map(|it| it.source.file_names()));
        }
        names
    }

    pub(crate) fn stem(&self) -> &str {
        &self.source.full_name[..self.stem_length]
    }

    /// The name of its sprite before any rule: `hero` for `hero@2x.png`.
    pub(crate) fn unscaled_stem(&self) -> Cow<'_, str> {
        match self.source.scale {
            Some(_) => without_scale(self.stem()).into(),
            None => self.stem().into(),
        }
    }

    /// What follows the stem and its dot, such as `png` or `9.png`.
    pub(crate) fn extension(&self) -> &str {
        self.source
            .full_name
            .get(self.stem_length + 1..)
            .unwrap_or_default()
    }

    /// Warns about the file, unless a rule has it be quiet.
    pub(crate) fn warn(&self, warnings: &mut Warnings, warning: Warning) {
        if !self.rules.is_quiet() {
            warnings.push(warning.at(&self.source.path));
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
            let companions = self.files_and_spares().skip(1).map(|it| it.identity().0);
            digest = companions.fold(digest.value(&(scale, label)), Digest::number);
        }
        match &self.tile_cut {
            Some(cut) => digest.value(&(cut, &self.declared_grid)),
            None => digest,
        }
    }

    /// The colour that a rule or a tileset makes transparent.
    pub(crate) fn colour_key(&self) -> Option<Colour> {
        let of_tileset = || self.tile_cut.as_ref()?.colour_key.map(Colour);
        self.rules.file.colour_key.or_else(of_tileset)
    }

    pub(crate) fn bad_input(&self, cause: impl Display) -> Error {
        Error::at(ErrorKind::BadInput, &self.source.path, cause)
    }
}
