//! Finds the fonts among the files that are no images.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::extensions::{FONT_DESCRIPTORS, OTHER_FONTS, TYPEFACES, is_among};
use super::job::{Content, Source};
use super::walk::start_of;
use crate::atlas::{name, sort};
use crate::format::{lists_glyphs, starts_like_a_font};
use crate::host::{Error, Limits, Result, Warning, WarningKind, Warnings};
use crate::input::font::{BmFont, Typeface};
use crate::options::rules::{
    FontKind, MatchedRules, Rule, RuleBook, Scope, Subject, escape_pattern,
};

#[derive(Default)]
pub(super) struct Fonts {
    pub bitmap: Vec<Source>,
    /// One for each size of each file.
    pub typefaces: Vec<Source>,
    /// The files and folders that were read.
    pub files: Vec<PathBuf>,
}

pub(super) struct FontFinder<'a> {
    pub book: &'a mut RuleBook,
    /// Where the builder's paths start.
    pub base: &'a Path,
    pub limits: &'a Limits,
    pub warnings: &'a mut Warnings,
}

impl FontFinder<'_> {
    pub(super) fn among(mut self, mut candidates: Vec<Source>) -> Result<Fonts> {
        // Without a rule, most files need not even be opened.
        if !self.book.any(|values| values.file.font.is_some()) {
            candidates.retain(seems_a_bmfont);
        }
        // Of several forms of one font, the first is used.
        sort::by_key(&mut candidates, |source| !ends_in(source, "fnt"));
        let (mut fonts, mut forms) = (Fonts::default(), HashMap::new());
        Error::all(
            candidates
                .into_iter()
                .map(|source| self.add(source, &mut fonts, &mut forms)),
        )?;
        Ok(fonts)
    }

    /// `forms` has the index in `fonts.bitmap` of each name without its extension.
    fn add(
        &mut self,
        source: Source,
        fonts: &mut Fonts,
        forms: &mut HashMap<String, usize>,
    ) -> Result<()> {
        let stem = name::split_extension(&source.full_name).0;
        let names = [&source.full_name, stem];
        let Some(rules) = self
            .book
            .values_if_packed(Subject::file(Some(source.input), &names))
        else {
            return Ok(());
        };
        let is_typeface = ends_in(&source, TYPEFACES);
        let font = match rules.file.font_kind() {
            Some(FontKind::TrueType(rule)) if is_typeface => {
                let folder = rules
                    .file_of_font_rule()
                    .and_then(Path::parent)
                    .unwrap_or(self.base);
                let sizes =
                    Typeface::open(&source.path, rule, folder, self.limits, &mut fonts.files)?;
                fonts.files.push(source.path.clone());
                fonts
                    .typefaces
                    .extend(sizes.into_iter().map(|typeface| Source {
                        content: Content::Typeface(Arc::new(typeface)),
                        ..source.clone()
                    }));
                return Ok(());
            }
            Some(FontKind::Off) => return Ok(()),
            _ => self.bmfont(&source, &rules)?,
        };
        let Some(font) = font else { return Ok(()) };
        fonts.files.push(source.path.clone());
        fonts
            .files
            .extend(font.pages.iter().map(|page| page.path.clone()));
        let first = forms.get(stem).map(|&index| &fonts.bitmap[index]);
        if let Some(first) = first.filter(|_| rules.file.name.is_none()) {
            if !matches!(&first.content, Content::BmFont(it) if it.file.font == font.file.font) {
                let message = format!(
                    "differs from {:?}, which is packed instead; give it a `name`, or `exclude` it",
                    first.label
                );
                self.warn(&source, &rules, WarningKind::DifferingTwin.says(message));
            }
            return Ok(());
        }
        if font.file.is_distance_field && rules.file.data.is_none() {
            self.treat_as_data(&source)?;
        }
        if rules.file.name.is_none() {
            forms.insert(stem.to_owned(), fonts.bitmap.len());
        }
        let content = Content::BmFont(Arc::new(font));
        fonts.bitmap.push(Source { content, ..source });
        Ok(())
    }

    /// It is `None` if the file is no such font. A rule for a whole folder also matches the licence in it.
    fn bmfont(&mut self, source: &Source, rules: &MatchedRules) -> Result<Option<BmFont>> {
        let is_asked_for = rules.file.font_kind() == Some(&FontKind::BmFont);
        // The raster fonts of Windows end in `.fnt` too.
        let is_windows_font =
            ends_in(source, "fnt") && matches!(start_of(&source.path, 2)[..], [0, 2 | 3]);
        let fault = if is_windows_font || ends_in(source, OTHER_FONTS) && rules.file.font.is_some()
        {
            "is passed over, since only TrueType, OpenType and BMFont fonts can be read; convert it, or `exclude` it".to_owned()
        } else if is_asked_for && ends_in(source, TYPEFACES) {
            r#"is passed over, since its rule gives no size; write "font": { "size": 16 }"#
                .to_owned()
        } else if ends_in(source, "fnt") {
            return BmFont::open(&source.path, self.limits).map(Some);
        } else if (is_asked_for || seems_a_bmfont(source))
            && self
                .limits
                .read(&source.path)
                .is_ok_and(|bytes| lists_glyphs(&bytes))
        {
            match BmFont::open(&source.path, self.limits) {
                Ok(font) => return Ok(Some(font)),
                Err(error) if is_asked_for => return Err(error),
                // It may be a font in a format of the game's own.
                Err(error) => format!(
                    "is passed over, since it cannot be read as a font: {}. With `font` off, a rule hides this warning",
                    error.as_seen_from(&source.path, None)
                ),
            }
        } else {
            return Ok(None);
        };
        self.warn(source, rules, WarningKind::UnreadableFont.says(fault));
        Ok(None)
    }

    /// Bleeding, trimming or premultiplying would change the distances.
    fn treat_as_data(&mut self, source: &Source) -> Result<()> {
        let rule = Rule::new(format!("/{}", escape_pattern(&source.full_name))).data(true);
        let scope = Scope {
            file: Some(source.path.clone()),
            input: Some(source.input),
            folder: String::new(),
        };
        self.book.add(&[], vec![rule], scope)
    }

    fn warn(&mut self, source: &Source, rules: &MatchedRules, warning: Warning) {
        if !rules.is_quiet() {
            self.warnings.push(warning.at(&source.path));
        }
    }
}

impl Fonts {
    /// Takes the fonts' pages out of `images`.
    pub(super) fn remove_pages(&self, images: &mut Vec<Source>) {
        if self.bitmap.is_empty() {
            return;
        }
        // A font may reach its page through `..`, or spell it in another case.
        let lower_name = |path: &PathBuf| {
            path.file_name()
                .map(|name| name.to_string_lossy().to_lowercase())
        };
        let names: HashSet<_> = self.files.iter().map(lower_name).collect();
        let real: HashSet<_> = self
            .files
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        images.retain(|Source { path, .. }| {
            !names.contains(&lower_name(path))
                || !path.canonicalize().is_ok_and(|it| real.contains(&it))
        });
    }
}

fn seems_a_bmfont(source: &Source) -> bool {
    ends_in(source, "fnt")
        || ends_in(source, FONT_DESCRIPTORS) && starts_like_a_font(&start_of(&source.path, 1024))
}

fn ends_in(source: &Source, extensions: &str) -> bool {
    is_among(name::split_extension(&source.full_name).1, extensions)
}
