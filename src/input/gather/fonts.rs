//! Finds the fonts among a folder's files.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::font_source::FontSource;
use super::job::{Content, Source};
use crate::atlas::name;
use crate::format::FontFile;
use crate::host::{Error, Limits, Result, WarningKind, Warnings};
use crate::options::rules::{RuleBook, Subject};

/// The extensions of fonts that cannot be read.
const TYPEFACES: &[&str] = &[
    "bdf", "dfont", "fon", "otb", "otc", "otf", "pcf", "pfb", "psf", "ttc", "ttf", "woff", "woff2",
];

/// Adds to `sources` each of the `candidates` that a rule makes a font, and takes its pages out.
/// Gives the files that were read.
pub(super) fn add_fonts(
    candidates: Vec<Source>,
    sources: &mut Vec<Source>,
    book: &RuleBook,
    limits: &Limits,
    warnings: &mut Warnings,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    // Without a rule for fonts, other files are of no interest.
    let has_rule = book.any(|values| values.file.font.is_some());
    let candidates = (candidates.into_iter()).filter(|it| has_rule || ends_in(it, &["fnt"]));
    let wanted = candidates.filter(|it| is_wanted(it, book, limits, warnings));
    let fonts = Error::all(wanted.map(|mut source| {
        let font = FontSource::open(&source.path, limits)?;
        files.push(source.path.clone());
        files.extend(font.pages.iter().map(|page| page.path.clone()));
        source.content = Content::Font(Arc::new(font));
        Ok(source)
    }))?;
    if !fonts.is_empty() {
        // A font may reach its page through `..`, or spell it in another case where that works.
        let lower_name = |path: &PathBuf| path.file_name().map(|name| name.to_ascii_lowercase());
        let names: HashSet<_> = files.iter().map(lower_name).collect();
        let real: HashSet<_> = files.iter().flat_map(|path| path.canonicalize()).collect();
        sources.retain(|Source { path, .. }| {
            !names.contains(&lower_name(path))
                || !path.canonicalize().is_ok_and(|it| real.contains(&it))
        });
    }
    sources.extend(fonts);
    Ok(files)
}

fn ends_in(source: &Source, extensions: &[&str]) -> bool {
    let extension = name::split_extension(&source.full_name).1;
    (extensions.iter()).any(|known| known.eq_ignore_ascii_case(extension))
}

fn is_wanted(source: &Source, book: &RuleBook, limits: &Limits, warnings: &mut Warnings) -> bool {
    let names = [
        &source.full_name,
        name::split_extension(&source.full_name).0,
    ];
    let Some(rules) = book.values_if_packed(Subject::file(Some(source.input), &names)) else {
        return false;
    };
    let warning = match rules.file.font {
        None if ends_in(source, &["fnt"]) => WarningKind::UnruledFont
            .says("is passed over; give it a rule with `font` on to pack its glyphs, or off"),
        None | Some(false) => return false,
        Some(true) if ends_in(source, &["fnt", "xml"]) => return true,
        Some(true) if ends_in(source, TYPEFACES) => WarningKind::UnreadableFont.says(
            "has `font` on, but cannot be read, since only BMFont's text and XML forms can; \
             export it as one of those, or `exclude` it",
        ),
        // A rule for a whole folder also matches the licence in it.
        Some(true) => {
            let bytes = limits.read(&source.path);
            return bytes.is_ok_and(|bytes| FontFile::read(&bytes).is_ok());
        }
    };
    if !rules.is_quiet() {
        warnings.push(warning.at(&source.path));
    }
    false
}
