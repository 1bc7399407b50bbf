//! Looks at every file, and decides what to suggest for each.

use super::advice::Advice;
use super::neighbours::agreed_grids;
use super::numbered::{Look, are_frames};
use super::stills::{Still, numbered_runs, read_still};
use super::suggestions::Suggestions;
use crate::atlas::{CollectVec, name};
use crate::host::{Error, Limits, Result, parallel};
use crate::input::gather::NamedSource;
use crate::runtime::Rect;
use crate::shapes::sheet::{Odds, likely_grids, separate_objects};

/// What one file shows by itself. Its pixels are not kept, so a folder may be of any size.
struct Examined<'a> {
    still: Still<'a>,
    grids: Odds,
    objects: Option<Vec<Rect>>,
    look: Look,
}

pub(crate) fn suggest(sources: &[NamedSource], limits: Limits) -> Result<Suggestions> {
    let examined = Error::all(parallel::map(sources, |source| examine(source, limits)))?;
    let examined = examined.iter().flatten().collect_vec();
    let alone = examined
        .iter()
        .map(|it| (&it.still, &it.grids))
        .collect_vec();

    let (mut advised, mut whole) = (Vec::new(), Vec::new());
    for (file, grid) in examined.into_iter().zip(agreed_grids(&alone)) {
        match (grid, &file.objects) {
            (Some(grid), _) => advised.push((file.still.path, Advice::grid(grid, file.still.size))),
            (None, Some(boxes)) => advised.push((file.still.path, Advice::Regions(boxes.clone()))),
            (None, None) if file.still.has_animate_rule => {}
            (None, None) => whole.push(file),
        }
    }
    for path in numbered_but_no_frames(&whole) {
        advised.push((path, Advice::NoAnimation));
    }
    let all_files = sources
        .iter()
        .map(|it| it.source.full_name.as_str())
        .collect_vec();
    Ok(Suggestions::new(&advised, &all_files))
}

fn examine(source: &NamedSource, limits: Limits) -> Result<Option<Examined<'_>>> {
    let Some((still, image)) = read_still(source, limits)? else {
        return Ok(None);
    };
    let grids = likely_grids(&image, name::split(still.path).1);
    let objects = match grids.best() {
        Some(_) => None,
        None => separate_objects(&image),
    };
    Ok(Some(Examined {
        still,
        grids,
        objects,
        look: Look::of(&image),
    }))
}

fn numbered_but_no_frames<'a>(files: &[&Examined<'a>]) -> Vec<&'a str> {
    let mut paths = Vec::new();
    for (animation, run) in numbered_runs(&files.iter().map(|it| &it.still).collect_vec()) {
        let looks = run.iter().map(|&at| &files[at].look).collect_vec();
        if !are_frames(&animation, &looks) {
            paths.extend(run.iter().map(|&at| files[at].still.path));
        }
    }
    paths
}
