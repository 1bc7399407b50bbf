//! Finds the files of level editors, and reads them.

use std::collections::HashMap;
use std::path::PathBuf;

use super::job::{Content, Source};
use super::named_source::NamedSource;
use super::walk::start_of;
use crate::atlas::{CollectVec, TileMapData, name, sort};
use crate::host::{Error, Limits, Result, Warning, WarningKind, Warnings};
use crate::input::level::{Catalogue, ImageFile, LevelFormat, LevelReader, Levels};
use crate::options::rules::{RuleBook, Subject};
use crate::runtime::Size;

pub(super) struct LevelFile {
    source: Source,
    editor: LevelFormat,
    is_quiet: bool,
}

/// Those of `candidates` that are an editor's, and that the rules let in.
pub(super) fn level_files(candidates: &[Source], book: &RuleBook) -> Vec<LevelFile> {
    let file = |source: &Source| {
        let (stem, extension) = name::split_extension(&source.full_name);
        let editor = LevelFormat::of(extension, || start_of(&source.path, 1024))?;
        if editor == LevelFormat::Ldtk && stem.split('/').any(|part| part == "backups") {
            return None;
        }
        let rules = book.values_if_packed(Subject::file(
            Some(source.input),
            &[&source.full_name, stem],
        ))?;
        Some(LevelFile {
            source: source.clone(),
            editor,
            is_quiet: rules.is_quiet(),
        })
    };
    let mut files = candidates.iter().filter_map(file).collect_vec();
    // A tileset's own file names its animations, and a map's own file comes before its exports.
    sort::by_key(&mut files, |file| {
        ["tsx", "tsj", "ldtk", "tmx", "tmj"]
            .iter()
            .position(|it| file.extension() == *it)
            .unwrap_or(usize::MAX)
    });
    files
}

/// Gives what the files say of `sources`, and the files that were read.
pub(super) fn read_levels(
    files: &[LevelFile],
    sources: &[NamedSource],
    bakes_maps: bool,
    limits: &Limits,
    warnings: &mut Warnings,
) -> Result<(Levels, Vec<PathBuf>)> {
    if files.is_empty() {
        return Ok(Default::default());
    }
    let mut reader = LevelReader::new(
        Catalogue::new(sources.iter().map(image_file).collect_vec()),
        bakes_maps,
        limits,
    );
    let (mut errors, mut baked) = (Vec::new(), HashMap::new());
    for file in files {
        let path = &file.source.path;
        let name = name::split_extension(&file.source.full_name).0;
        let count = reader.levels.maps.len();
        let outcome = reader.read(file.editor, path, name);
        let mut found = std::mem::take(&mut reader.levels.catalogue.warnings);
        let maps = &mut reader.levels.maps;
        let is_tiled_map = file.editor == LevelFormat::Tiled && maps.len() > count;
        let warning = match (outcome, baked.get(name)) {
            (Ok(()), Some(&first)) if is_tiled_map => drop_export(maps, first),
            (Err(error), None) if bakes_maps => {
                errors.push(error);
                continue;
            }
            (Err(error), _) => Some(WarningKind::UncutSheet.says(format_args!(
                "is passed over, so its tilesets may stay uncut: {}. A rule can `exclude` it",
                error.as_seen_from(path, None)
            ))),
            (Ok(()), _) if reader.omissions.is_empty() => None,
            (Ok(()), _) => Some(Warning::from(format!(
                "is baked without {}. The rule `quiet` hides this",
                reader.omissions.join("; ")
            ))),
        };
        found.extend(warning.map(|it| it.at(path)));
        warnings.extend(found.into_iter().filter(|_| !file.is_quiet));
        if is_tiled_map {
            baked.entry(name).or_insert(count);
        }
    }
    Error::gather(errors)?;
    Ok((reader.levels, reader.files))
}

/// The last of `maps` has the name of the one at `first`, so it should be an export of that.
fn drop_export(maps: &mut Vec<(PathBuf, TileMapData)>, first: usize) -> Option<Warning> {
    let (_, export) = maps.pop()?;
    let (path, map) = &maps[first];
    let file = path.file_name()?.to_string_lossy();
    (export != *map).then(|| {
        format!("differs from {file}, which is baked in its place; rename or `exclude` one").into()
    })
}

impl LevelFile {
    fn extension(&self) -> String {
        name::split_extension(&self.source.full_name)
            .1
            .to_ascii_lowercase()
    }
}

/// One that is damaged, or that is no image file, has no size. Loading reports the damage.
fn image_file(source: &NamedSource) -> ImageFile {
    let is_file = matches!(source.source.content, Content::OnDisk);
    ImageFile {
        path: source.source.path.clone(),
        name: source.name.clone(),
        size: source
            .header
            .filter(|_| is_file)
            .map_or(Size::default(), |it| it.size),
    }
}
