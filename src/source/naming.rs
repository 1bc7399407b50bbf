//! Names a file's sprites and the animations that it declares.

use std::collections::{HashMap, HashSet};

use super::art::{Art, Kind};
use super::catalogue::Entry;
use super::{Catalogue, Content};
use crate::atlas::AnimationData;
use crate::error::{Error, ErrorKind, Result, warning};
use crate::name;
use crate::rules::{Effects, RuleBook, Subject};
use crate::sprite::{self, Clip, Finish, Origin, Sprite, Step};

#[derive(Default)]
pub(super) struct FileSprites<'a> {
    pub sprites: Vec<Sprite<'a>>,
    pub clips: Vec<Clip<'a>>,
    pub warnings: Vec<String>,
}

pub(super) struct Namer<'a> {
    rules: &'a RuleBook,
    /// The animations that rules put each sprite in.
    listed_in: HashMap<String, Vec<String>>,
}

impl<'r> Namer<'r> {
    pub(super) fn new(rules: &'r RuleBook) -> Self {
        let mut listed_in = HashMap::<_, Vec<_>>::new();
        for list in rules.frame_lists() {
            for frame in list.frames {
                listed_in.entry(frame).or_default().push(list.name.clone());
            }
        }
        Self { rules, listed_in }
    }

    pub(super) fn name_pieces<'a>(
        &self,
        entry: &'a Entry,
        art: Art,
        finish: Finish,
    ) -> Result<FileSprites<'a>> {
        let (origin, is_cel) = (origin(entry), art.kind == Kind::Timeline);
        let sprites = Vec::with_capacity(art.pieces.len());
        let mut file = FileSprites {
            sprites,
            ..FileSprites::default()
        };
        file.warnings.extend(
            art.warnings
                .iter()
                .map(|message| warning(origin.path, message)),
        );
        let tags = if is_cel {
            full_tags(entry, &art, &mut file.warnings)?
        } else {
            Vec::new()
        };

        let mut steps = Vec::new();
        for piece in art.pieces {
            let name = match art.kind {
                Kind::Still => entry.name.clone(),
                Kind::GridCells | Kind::Timeline => format!("{}/{}", entry.name, piece.number),
            };
            let covering = tags
                .iter()
                .filter(|tag| tag.frames.contains(&(piece.number as usize)));
            let effects = self.effects_on(&name, origin, covering);
            let is_kept = effects.exclude != Some(true);
            if is_cel {
                steps.push(is_kept.then(|| name.clone()));
            }
            if is_kept {
                file.sprites.push(Sprite {
                    name,
                    origin,
                    picture: piece.picture,
                    finish,
                    effects,
                    is_cel,
                });
            }
        }
        for AnimationData {
            name,
            frames,
            durations,
            direction,
            repeat,
        } in tags
        {
            let step = |(cel, duration): (usize, _)| {
                Some(Step {
                    sprite: steps[cel].clone()?,
                    duration,
                })
            };
            let steps: Vec<_> = frames.into_iter().zip(durations).filter_map(step).collect();
            if !steps.is_empty() {
                file.clips.push(Clip {
                    name,
                    origin: Some(origin),
                    steps,
                    direction,
                    repeat,
                });
            }
        }
        Ok(file)
    }

    /// A rule for an animation reaches its frames too.
    fn effects_on<'t>(
        &self,
        name: &str,
        origin: Origin<'_>,
        tags: impl Iterator<Item = &'t AnimationData>,
    ) -> Effects {
        if self.rules.is_empty() {
            return Effects::default();
        }
        let mut animations: Vec<&str> = tags.map(|tag| tag.name.as_str()).collect();
        animations.extend(sprite::animation_suggested_by(name));
        animations.extend(
            self.listed_in
                .get(name)
                .into_iter()
                .flatten()
                .map(String::as_str),
        );
        let (input, file) = (Some(origin.input), &origin.file_names);
        self.rules.effects_on(Subject {
            input,
            file,
            sprite: Some(name),
            animations: &animations,
        })
    }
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

/// A timeline's tags under their animations' names. Without any, the whole is one animation.
fn full_tags(entry: &Entry, art: &Art, warnings: &mut Vec<String>) -> Result<Vec<AnimationData>> {
    if let [whole] = &art.tags[..]
        && whole.name.is_empty()
    {
        return Ok(vec![AnimationData {
            name: entry.name.clone(),
            ..whole.clone()
        }]);
    }
    let path = &entry.source.path;
    Error::all(
        art.tags
            .iter()
            .zip(tag_names(&art.tags))
            .map(|(tag, name)| {
                if let Some(fault) = name::fault(&name) {
                    let message = format!(
                        "the tag {:?} cannot name an animation, since {fault}; rename it",
                        tag.name
                    );
                    return Err(Error::at(ErrorKind::Name, path, message));
                }
                if name != name::normalise(&tag.name) {
                    let message = format!(
                        "has several tags called {:?}, so a later one becomes {name:?}",
                        tag.name
                    );
                    warnings.push(warning(path, message));
                }
                Ok(AnimationData {
                    name: name::join(&entry.name, &name),
                    ..tag.clone()
                })
            }),
    )
}

/// Aseprite lets tags share a name. The later ones get `_2`, `_3` and so on.
fn tag_names(tags: &[AnimationData]) -> Vec<String> {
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
pub(super) fn clips_of_sheets(catalogue: &Catalogue) -> Vec<Clip<'_>> {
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
        for (part, name) in sheet.data().animations.iter().zip(sheet.animation_names()) {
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
