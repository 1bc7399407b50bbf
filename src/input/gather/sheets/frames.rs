//! Makes a source of each frame that a descriptor lists, with its maps and drawn scales.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::descriptors::Descriptors;
use crate::atlas::CollectVec;
use crate::host::{Limits, Result};
use crate::input::gather::named_source::{Companion, NamedSource};
use crate::input::sheet::Sheet;

/// A sheet for one map or scale, and where it has each frame.
struct Drawn {
    sheet: Arc<Sheet>,
    index_of: HashMap<String, usize>,
}

/// The frames of `sheet`, which are called `names` below the name of `image`. `pages` has the source
/// of each page that is among the sprites.
pub(super) fn frames_of(
    image: &NamedSource,
    sheet: &Arc<Sheet>,
    names: Vec<String>,
    pages: &[Option<&NamedSource>],
    descriptors: &Descriptors<'_>,
    limits: &Limits,
) -> Result<Vec<NamedSource>> {
    let is_unmatched = |it: &&Companion| !image.companions.iter().any(|own| is_alike(own, it));
    if let Some(stray) = pages
        .iter()
        .flatten()
        .flat_map(|it| &it.companions)
        .find(is_unmatched)
    {
        let first = &image.source.label;
        return Err(stray.source.bad_input(format_args!(
            "goes with a page of a sheet, but its page {first:?} has no such file"
        )));
    }
    let drawn = |companion: &Companion| -> Result<Drawn> {
        let sheet = match descriptors.of(&companion.source.source.path) {
            Some(own) => Sheet::open_to_cut(own, limits)?,
            None => sheet.redrawn(&fellows(companion, pages)?)?,
        };
        Ok(Drawn {
            index_of: sheet.sprite_names().names.into_iter().zip(0..).collect(),
            sheet: Arc::new(sheet),
        })
    };
    let drawings = image.companions.iter().map(drawn).try_collect_vec()?;

    let folder: Arc<str> = image.name.as_str().into();
    let frame = |(index, name): (usize, String)| {
        let mut companions = Vec::new();
        for (companion, Drawn { sheet, index_of }) in image.companions.iter().zip(&drawings) {
            let (map, file) = (companion.map, &companion.source);
            let lacking = || {
                file.bad_input(format_args!(
                    "lacks the frame {name:?} of {:?}",
                    image.source.label
                ))
            };
            let source = file.frame(
                sheet,
                *index_of.get(&name).ok_or_else(lacking)?,
                &folder,
                &name,
                limits,
            );
            companions.push(Companion {
                map,
                source,
                spares: Vec::new(),
            });
        }
        let mut frame = image.frame(sheet, index, &folder, &name, limits);
        frame.set_companions(companions);
        Ok(frame)
    };
    names.into_iter().enumerate().map(frame).collect()
}

/// The file that is to each of `pages` what `companion` is to its own.
fn fellows<'a>(companion: &Companion, pages: &[Option<&'a NamedSource>]) -> Result<Vec<&'a Path>> {
    let fellow = |page: &Option<&'a NamedSource>| {
        let found = (*page)?
            .companions
            .iter()
            .find(|it| is_alike(it, companion))?;
        Some(&*found.source.source.path)
    };
    let lacking = || {
        companion
            .source
            .bad_input("goes with a page of a sheet, but another page has no such file")
    };
    pages
        .iter()
        .map(fellow)
        .collect::<Option<_>>()
        .ok_or_else(lacking)
}

fn is_alike(one: &Companion, other: &Companion) -> bool {
    one.map == other.map && one.source.source.scale == other.source.source.scale
}
