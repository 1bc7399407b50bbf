//! Collects the animations: those that files declare, those that rules spell out,
//! and those that numbered names suggest.

use std::collections::BTreeMap;
use std::time::Duration;

use super::infer::{Candidate, infer};
use super::{Clip, Origin, Sprite, Step};
use crate::atlas::{AnimationData, DEFAULT_DURATION};
use crate::error::{Error, ErrorKind, Result};
use crate::name;
use crate::rules::{RuleBook, Subject, Timing};
use crate::runtime::{Direction, Repeat, natural_order};

pub(super) struct Animated {
    pub part: AnimationData,
    pub shares_trim: bool,
}

/// An animation before the rules apply.
struct Draft<'a> {
    part: AnimationData,
    origin: Option<Origin<'a>>,
    /// Rules for the first of some numbered sprites reach their animation too.
    first_sprite: Option<&'a str>,
}

/// `sprites` are in natural order, and so is the result.
pub(super) fn animate<'a>(
    sprites: &'a [Sprite<'a>],
    clips: Vec<Clip<'a>>,
    rules: &RuleBook,
    warnings: &mut Vec<String>,
) -> Result<Vec<Animated>> {
    let mut drafts = declared(sprites, clips, rules)?;
    let candidate = |sprite: &'a Sprite<'a>| Candidate {
        name: &sprite.name,
        path: sprite.origin.path,
        may_animate: !sprite.is_cel && sprite.effects.animate != Some(false),
    };
    let taken: Vec<_> = drafts
        .iter()
        .map(|draft| draft.part.name.as_str())
        .collect();
    for part in infer(
        &sprites.iter().map(candidate).collect::<Vec<_>>(),
        &taken,
        warnings,
    ) {
        let first = &sprites[part.frames[0]];
        drafts.push(Draft {
            part,
            origin: Some(first.origin),
            first_sprite: Some(&first.name),
        });
    }
    drafts.sort_by(|a, b| natural_order(&a.part.name, &b.part.name));
    Error::all(drafts.into_iter().map(|draft| draft.finish(rules)))
}

/// A rule's frame list replaces any earlier animation of its name.
fn declared<'a>(
    sprites: &[Sprite<'_>],
    clips: Vec<Clip<'a>>,
    rules: &RuleBook,
) -> Result<Vec<Draft<'a>>> {
    let find = |name: &str| {
        sprites
            .binary_search_by(|sprite| natural_order(&sprite.name, name))
            .ok()
    };
    let (mut by_name, mut errors) = (BTreeMap::<String, Clip<'_>>::new(), Vec::new());
    for clip in clips {
        let (name, path) = (clip.name.clone(), clip.origin.map(|origin| origin.path));
        if let Some((first, second)) = by_name
            .insert(name.clone(), clip)
            .and_then(|old| old.origin)
            .zip(path)
        {
            let other = second.display();
            let message =
                format!("has an animation called {name:?}, and {other} has another; rename one");
            errors.push(Error::at(ErrorKind::Name, first.path, message));
        }
    }
    for list in rules.frame_lists() {
        if list.frames.iter().any(|frame| find(frame).is_none()) && rules.is_left_out(list.scope) {
            continue;
        }
        let name = list.name;
        if let Some(fault) = name::fault(&name) {
            errors.push(list.scope.error(format_args!(
                "{name:?} cannot name an animation, since {fault}"
            )));
        }
        for frame in list.frames.iter().filter(|frame| find(frame).is_none()) {
            let message =
                format!("the `frames` of {name:?} include {frame:?}, but no sprite has that name");
            errors.push(list.scope.error(message));
        }
        let steps = list
            .frames
            .into_iter()
            .map(|sprite| Step {
                sprite,
                duration: DEFAULT_DURATION,
            })
            .collect();
        let clip = Clip {
            name,
            origin: None,
            steps,
            direction: Direction::Forward,
            repeat: Repeat::Forever,
        };
        by_name.insert(clip.name.clone(), clip);
    }
    Error::gather(errors)?;

    let draft = |Clip {
                     name,
                     origin,
                     steps,
                     direction,
                     repeat,
                 }| {
        let (frames, durations) = steps
            .iter()
            .filter_map(|step| Some((find(&step.sprite)?, step.duration)))
            .unzip();
        Draft {
            part: AnimationData {
                name,
                frames,
                durations,
                direction,
                repeat,
            },
            origin,
            first_sprite: None,
        }
    };
    Ok(by_name.into_values().map(draft).collect())
}

impl Draft<'_> {
    fn finish(self, rules: &RuleBook) -> Result<Animated> {
        let Self {
            mut part,
            origin,
            first_sprite,
        } = self;
        let effects = rules.effects_on(Subject {
            input: origin.map(|origin| origin.input),
            file: origin.as_ref().map_or(&[], |origin| &origin.file_names),
            sprite: first_sprite,
            animations: &[&part.name],
        });
        match effects.timing {
            Some(Timing::FramesPerSecond(rate)) => {
                part.durations.fill(Duration::from_secs_f64(1.0 / rate))
            }
            Some(Timing::Durations(durations)) if durations.len() == part.frames.len() => {
                part.durations = durations
            }
            Some(Timing::Durations(durations)) => {
                return Err(Error::options(format_args!(
                    "the animation {:?} has {} frames, but {} gives {} `durations`; give one for each frame",
                    part.name,
                    part.frames.len(),
                    effects.timed_by.unwrap_or_default(),
                    durations.len()
                )));
            }
            None => {}
        }
        part.direction = effects.direction.unwrap_or(part.direction);
        part.repeat = effects.repeat.unwrap_or(part.repeat);
        Ok(Animated {
            part,
            shares_trim: effects.shared_trim == Some(true),
        })
    }
}
