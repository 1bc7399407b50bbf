//! Turns the catalogue into named sprites and the animations that their files declare.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::art::{Art, Kind, Recipe};
use super::catalogue::Entry;
use super::{Catalogue, Content, Treatment};
use crate::cache::{Cache, Digest};
use crate::decode::Tag;
use crate::error::{Error, ErrorKind, Result, warning};
use crate::limits::Limits;
use crate::name;
use crate::rules::{RuleBook, Subject};
use crate::runtime::Direction;
use crate::sprite::{Clip, Origin, PixelPool, Sprite, SpriteSet, Step};

/// What loading needs besides the catalogue.
pub(crate) struct Loader<'a> {
    pub treatment: Treatment,
    pub rules: &'a RuleBook,
    pub limits: &'a Limits,
    pub cache: &'a Cache,
    /// Told how many files are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// Decodes in parallel, and reports every bad file.
pub(crate) fn load<'a>(catalogue: &'a Catalogue, loader: &Loader<'_>) -> Result<SpriteSet<'a>> {
    let (pool, files, sprites) = (
        PixelPool::default(),
        AtomicUsize::new(0),
        AtomicUsize::new(0),
    );
    let key = Digest::of("art").value(loader.limits);
    let loaded: Vec<_> = catalogue
        .entries
        .par_iter()
        .filter(|_| sprites.load(Ordering::Relaxed) <= loader.limits.max_sprites)
        .map(|entry| {
            let recipe = Recipe::new(entry, loader.treatment);
            let key = key.number(entry.digest.0).value(&recipe);
            let mut art = loader
                .cache
                .value_or(key, || Art::make(entry, &recipe, loader.limits))?;
            let count = sprites.fetch_add(art.pieces.len(), Ordering::Relaxed) + art.pieces.len();
            loader.limits.check_sprites(&entry.source.path, count)?;
            for piece in &mut art.pieces {
                pool.share(&mut piece.picture);
            }
            (loader.progress)(files.fetch_add(1, Ordering::Relaxed) + 1);
            name_pieces(entry, art, &recipe, loader.rules)
        })
        .collect();

    let mut set = SpriteSet {
        pool,
        ..SpriteSet::default()
    };
    for file in Error::all(loaded)? {
        set.sprites.extend(file.sprites);
        set.clips.extend(file.clips);
        set.warnings.extend(file.warnings);
    }
    set.clips.extend(clips_of_sheets(catalogue));
    Ok(set)
}

#[derive(Default)]
struct FileSprites<'a> {
    sprites: Vec<Sprite<'a>>,
    clips: Vec<Clip<'a>>,
    warnings: Vec<String>,
}

fn origin(entry: &Entry) -> Origin<'_> {
    let source = &entry.source;
    Origin {
        input: source.input,
        path: &source.path,
        label: &source.label,
        file_names: entry.file_names(),
    }
}

fn name_pieces<'a>(
    entry: &'a Entry,
    art: Art,
    recipe: &Recipe,
    rules: &RuleBook,
) -> Result<FileSprites<'a>> {
    let origin = origin(entry);
    let mut file = FileSprites::default();
    file.warnings.extend(
        art.warnings
            .iter()
            .map(|message| warning(origin.path, message)),
    );
    let mut steps = Vec::new();
    for piece in art.pieces {
        let name = match art.kind {
            Kind::Still => entry.name.clone(),
            Kind::GridCells | Kind::Timeline => format!("{}/{}", entry.name, piece.number),
        };
        let effects = if art.kind == Kind::Still && entry.effects.name.is_none() {
            entry.effects.clone()
        } else {
            rules.effects_on(Subject {
                input: Some(origin.input),
                file: &origin.file_names,
                derived: &[&name],
            })
        };
        let is_kept = effects.exclude != Some(true);
        if art.kind == Kind::Timeline {
            steps.push(is_kept.then(|| Step {
                sprite: name.clone(),
                duration: piece.duration,
            }));
        }
        if is_kept {
            let (picture, finish) = (piece.picture, recipe.treatment.finish);
            file.sprites.push(Sprite {
                name,
                origin,
                picture,
                finish,
                effects,
                is_cel: art.kind == Kind::Timeline,
            });
        }
    }
    if art.kind != Kind::Timeline {
        return Ok(file);
    }

    let clip = |name, tag: &Tag| Clip {
        name,
        origin: Some(origin),
        steps: steps[tag.cels.clone()].iter().flatten().cloned().collect(),
        direction: tag.direction,
        repeat: tag.repeat,
    };
    if art.tags.is_empty() {
        let whole = Tag {
            name: String::new(),
            cels: 0..steps.len(),
            direction: Direction::Forward,
            repeat: art.repeat,
        };
        file.clips.push(clip(entry.name.clone(), &whole));
    }
    for (tag, name) in art.tags.iter().zip(tag_names(&art.tags)) {
        if let Some(fault) = name::fault(&name) {
            let message = format!(
                "the tag {:?} cannot name an animation, since {fault}; rename it",
                tag.name
            );
            return Err(Error::at(ErrorKind::Name, origin.path, message));
        }
        if name != name::normalise(&tag.name) {
            let message = format!(
                "has several tags called {:?}, so a later one becomes {name:?}",
                tag.name
            );
            file.warnings.push(warning(origin.path, message));
        }
        file.clips.push(clip(name::join(&entry.name, &name), tag));
    }
    file.clips.retain(|clip| !clip.steps.is_empty());
    Ok(file)
}

/// Aseprite lets tags share a name. The later ones get `_2`, `_3` and so on.
fn tag_names(tags: &[Tag]) -> Vec<String> {
    let mut names: Vec<_> = tags.iter().map(|tag| name::normalise(&tag.name)).collect();
    let (mut taken, mut counts): (HashSet<_>, _) =
        (names.iter().cloned().collect(), HashMap::new());
    for name in &mut names {
        let count = counts
            .entry(name.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if *count > 1 {
            while !taken.insert(format!("{name}_{count}")) {
                *count += 1;
            }
            *name = format!("{name}_{count}");
        }
    }
    names
}

/// The animations of sheets that are being repacked, under their frames' new names.
fn clips_of_sheets(catalogue: &Catalogue) -> Vec<Clip<'_>> {
    let mut clips = Vec::new();
    for entries in catalogue
        .entries
        .chunk_by(|a, b| a.source.input == b.source.input)
    {
        let Content::Frame { sheet, .. } = &entries[0].source.content else {
            continue;
        };
        let names: HashMap<usize, &String> = entries
            .iter()
            .filter_map(|entry| match entry.source.content {
                Content::Frame { index, .. } if entry.effects.grid.is_none() => {
                    Some((index, &entry.name))
                }
                _ => None,
            })
            .collect();
        for (part, name) in sheet.parts().animations.iter().zip(sheet.animation_names()) {
            let step = |(frame, &duration)| {
                Some(Step {
                    sprite: (*names.get(frame)?).clone(),
                    duration,
                })
            };
            let steps: Vec<_> = part
                .frames
                .iter()
                .zip(&part.durations)
                .filter_map(step)
                .collect();
            let origin = Some(Origin {
                file_names: ["", ""],
                ..origin(&entries[0])
            });
            if !steps.is_empty() {
                clips.push(Clip {
                    name,
                    origin,
                    steps,
                    direction: part.direction,
                    repeat: part.repeat,
                });
            }
        }
    }
    clips
}
