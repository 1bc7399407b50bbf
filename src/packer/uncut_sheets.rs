//! Tells the user of images that are surely sheets, and leaves a file with the rules for them.

use std::fs;
use std::path::Path;

use crate::atlas::CollectVec;
use crate::host::cache::{Cache, Digest};
use crate::host::disk::hidden_folder;
use crate::host::{Result, WarningKind, counted, one_line, some_of};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::Sprite;
use crate::input::suggest::grid_rules;

const FILE: &str = "suggested.json";

pub(super) struct UncutSheets {
    /// The start of the warning.
    line: String,
    /// A `spritebake.json` with a rule for each.
    rules: String,
}

impl UncutSheets {
    pub(super) fn among(
        sprites: &[Sprite<'_>],
        sources: &[NamedSource],
        cache: &Cache,
    ) -> Option<Self> {
        let is_undecided = |sprite: &&Sprite<'_>| {
            sprite.sure_grid.is_some()
                && matches!(sprite.origin.source.content, Content::OnDisk)
                && sprite.rules.file.sheet.is_none()
                && sprite.meta.nine_slice.is_none()
                && !sprite.rules.is_quiet()
        };
        let sheets = sprites.iter().filter(is_undecided);
        let first = sheets.clone().next()?;
        let sheets = sheets
            .filter_map(|it| Some((&*it.origin.source.full_name, it.sure_grid?)))
            .collect_vec();
        let mut message = format!(
            "looks like a sheet, but is packed as one sprite; cut it with the `grid` rule {}, or keep it whole with `sheet` off",
            first.sure_grid?.to_json()
        );
        if let [_, others @ ..] = &sheets[..]
            && !others.is_empty()
        {
            let names = some_of(others.iter().map(|(name, _)| name));
            message += &format!(
                ". The same goes for {}: {names}",
                counted(others.len(), "more image")
            );
        }
        let all_files = sources.iter().map(|it| &*it.source.full_name).collect_vec();
        let key = Digest::of("suggested rules").value(&(&sheets, &all_files));
        let rules = cache.value_or(key, || Result::<_>::Ok(grid_rules(&sheets, &all_files)));
        Some(Self {
            line: WarningKind::UncutSheet
                .says(message)
                .at(first.path())
                .to_string(),
            rules: rules.ok()?,
        })
    }

    /// The warning for a run that writes no files.
    pub(super) fn warning(&self) -> String {
        format!(
            "{}. `spritebake suggest` finds less obvious sheets too",
            self.line
        )
    }

    /// Writes the rules into the hidden folder of the atlas `name`, and has `warnings` say where.
    /// Without any sheets, it removes what an earlier run left.
    pub(super) fn leave(sheets: Option<&Self>, folder: &Path, name: &str, warnings: &mut [String]) {
        let path = hidden_folder(folder, name).join(FILE);
        let Some(sheets) = sheets else {
            let _ = fs::remove_file(path);
            return;
        };
        let without_file = sheets.warning();
        if let Some(warning) = warnings.iter_mut().find(|it| **it == without_file)
            && fs::write(&path, &sheets.rules).is_ok()
        {
            *warning = format!(
                "{without_file}. The rules for these are in {}",
                one_line(&path.to_string_lossy())
            );
        }
    }
}
