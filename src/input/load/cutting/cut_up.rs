//! From a decoded file to its pictures.

use super::entries::add_animations;
use super::grid::cut_grid;
use super::part::Part;
use super::regions::cut_regions;
use crate::atlas::{AnimationEntry, CollectVec, name};
use crate::host::{Limits, Result};
use crate::input::decode::{Cel, Document};
use crate::input::gather::NamedSource;
use crate::input::load::sprite::{FileAnimation, renumbered};
use crate::pixels::visible_box;

/// What a file holds once it is cut.
#[derive(Default)]
pub(in crate::input::load) struct Pictures {
    /// Each with its number in the file.
    pub cels: Vec<(u32, Cel)>,
    /// Their frames are indexes into `cels`.
    pub animations: Vec<FileAnimation>,
    /// As in [`Document::timelines`].
    pub timelines: Vec<AnimationEntry>,
}

/// The file is `zoom` times as large as the one that its rules were written for, if it is another
/// drawing of that.
pub(in crate::input::load) fn cut_up(
    source: &NamedSource,
    document: Document,
    zoom: Option<f64>,
    limits: &Limits,
) -> Result<Pictures> {
    let is_font = document.font.is_some();
    if is_font && source.is_cut() {
        return Err(source.bad_input("is a font, so `grid` and `regions` cannot cut it"));
    }
    let entries = match source.is_image() && !is_font {
        true => source.rules.sheet_entries(),
        false => &[],
    };
    if !source.is_cut() && entries.is_empty() {
        return Ok(Pictures {
            cels: (0..).zip(document.cels).collect_vec(),
            animations: document
                .animations
                .into_iter()
                .map(FileAnimation::drawn)
                .collect_vec(),
            timelines: document.timelines,
        });
    }
    let mut parts = Part::all_in(document);
    if let Some(regions) = &source.rules.file.regions {
        parts = cut_regions(source, &parts, &regions.0, zoom.unwrap_or(1.0), limits)?;
    }
    let grid =
        (source.grid()).map(|grid| zoom.map_or_else(|| grid.clone(), |zoom| grid.zoomed(zoom)));
    if let Some(grid) = &grid {
        let cut = parts
            .into_iter()
            .map(|part| cut_grid(source, part, grid, limits));
        parts = cut.try_collect_vec()?;
    }
    let mut pictures = Pictures::default();
    for mut part in join_stills(parts) {
        add_animations(source, &mut part, entries, limits)?;
        pictures.add(part, grid.as_ref().is_some_and(|grid| grid.skips_empty()));
        limits.check_sprites(&source.source.path, pictures.cels.len())?;
    }
    Ok(pictures)
}

/// Makes one part of the named stills of a file, so that an entry's `cells` count through them all.
fn join_stills(parts: Vec<Part>) -> Vec<Part> {
    if parts
        .iter()
        .any(|part| part.is_numbered || part.name.is_empty())
    {
        return parts;
    }
    let mut whole = Part::new("", false);
    for Part { name, cels, .. } in parts {
        let name = Some(name);
        (whole.cels).extend(cels.into_iter().map(|cel| Cel {
            name: name.clone(),
            ..cel
        }));
    }
    vec![whole]
}

impl Pictures {
    fn add(&mut self, part: Part, skips_empty: bool) {
        let timeline = (!part.timing.is_empty()).then(|| {
            part.animation(String::new(), (0..part.cels.len()).collect_vec())
                .data
        });
        let mut index_of = Vec::new();
        for (number, mut cel) in (0..).zip(part.cels) {
            let is_kept = !skips_empty || visible_box(&cel.image, 0).is_some();
            index_of.push(is_kept.then_some(self.cels.len()));
            if !part.name.is_empty() {
                cel.name = Some(format!("{}/{number}", part.name));
            }
            self.cels.extend(is_kept.then_some((number, cel)));
        }
        let kept = |data| renumbered(data, |cel| index_of[cel]);
        self.timelines.extend(timeline.and_then(kept));
        for mut animation in part.animations {
            animation.data.name = match animation.data.name.as_str() {
                "" => part.name.clone(),
                own => name::join(&part.name, own),
            };
            let data = kept(animation.data);
            self.animations
                .extend(data.map(|data| FileAnimation { data, ..animation }));
        }
    }
}
