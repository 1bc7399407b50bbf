//! Finds the files of level editors, and reads them.

use std::collections::HashSet;
use std::path::PathBuf;

use super::job::{Content, Source};
use super::named_source::NamedSource;
use super::walk::start_of;
use crate::atlas::{CollectVec, name, sort};
use crate::host::{Error, Limits, Result, Warning, WarningKind, Warnings};
use crate::input::level::{Catalogue, Editor, ImageFile, LevelReader, Levels};
use crate::options::rules::{RuleBook, Subject};
use crate::runtime::Size;

pub(super) struct LevelFile {
    source: Source,
    editor: Editor,
    is_quiet: bool,
}

/// Those of `candidates` that are an editor's, and that the rules let in.
pub(super) fn level_files(candidates: &[Source], book: &RuleBook) -> Vec<LevelFile> {
    let file = |source: &Source| {
        let (stem, extension) = name::split_extension(&source.full_name);
        let editor = Editor::of(extension, || start_of(&source.path, 1024))?;
        if editor == Editor::Ldtk && stem.split('/').any(|part| part == "backups") {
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
    let (mut errors, mut baked) = (Vec::new(), HashSet::new());
    for file in files {
        let (path, name) = (
            &file.source.path,
            name::split_extension(&file.source.full_name).0,
        );
        if baked.contains(name) {
            continue;
        }
        let maps = reader.levels.maps.len();
        let warning = match reader.read(file.editor, path, name) {
            Err(error) if bakes_maps => {
                errors.push(error);
                continue;
            }
            Err(error) => Some(WarningKind::UncutSheet.says(format_args!(
                "is passed over, so its tilesets may stay uncut: {}. A rule can `exclude` it",
                error.as_seen_from(path, None)
            ))),
            Ok(()) if reader.omissions.is_empty() => None,
            Ok(()) => Some(Warning::from(format!(
                "is baked without {}",
                reader.omissions.join("; ")
            ))),
        };
        warnings.extend(warning.filter(|_| !file.is_quiet).map(|it| it.at(path)));
        if file.editor == Editor::Tiled && reader.levels.maps.len() > maps {
            baked.insert(name);
        }
    }
    Error::gather(errors)?;
    Ok((reader.levels, reader.files))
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
