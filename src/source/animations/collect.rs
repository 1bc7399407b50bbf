//! Puts the animations of every origin together, and applies the rules to them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::infer::{Candidate, infer};
use crate::atlas::AnimationData;
use crate::error::{Error, ErrorKind, Result};
use crate::name;
use crate::rules::{RuleBook, Speed, Subject};
use crate::runtime::natural_order;
use crate::source::sprite::{AnimationOrigin, Sprite, SpriteAnimation};

/// `sprites` are in natural order, and so is the result.
pub(crate) fn collect<'a>(
    sprites: &[Sprite<'a>],
    of_files: Vec<SpriteAnimation<'a>>,
    rules: &RuleBook,
    warnings: &mut Vec<String>,
) -> Result<Vec<SpriteAnimation<'a>>> {
    let (mut by_name, mut errors) = (BTreeMap::new(), Vec::new());
    for animation in of_files {
        let origin = animation.origin;
        if let Some(earlier) = by_name.insert(animation.data.name.clone(), animation) {
            errors.extend(same_name(&earlier, origin));
        }
    }
    // A rule's frame list replaces any earlier animation of its name.
    for data in listed_by_rules(sprites, rules, &mut errors) {
        by_name.insert(
            data.name.clone(),
            SpriteAnimation::new(data, AnimationOrigin::Rule),
        );
    }
    Error::gather(errors)?;

    let candidates: Vec<_> = (sprites.iter())
        .map(|sprite| Candidate {
            name: &sprite.name,
            path: sprite.path(),
            may_animate: !sprite.is_in_animated_file && sprite.rules.sprite.animate != Some(false),
        })
        .collect();
    let declared: Vec<_> = by_name.keys().map(String::as_str).collect();
    let guessed = infer(&candidates, &declared, warnings).into_iter();
    let guessed = guessed.map(|data| SpriteAnimation::new(data, AnimationOrigin::Numbering));

    let mut all: Vec<_> = by_name.into_values().chain(guessed).collect();
    all.sort_by(|a, b| natural_order(&a.data.name, &b.data.name));
    Error::all(
        all.into_iter()
            .map(|animation| apply_rules(animation, sprites, rules)),
    )
}

fn same_name(earlier: &SpriteAnimation<'_>, later: AnimationOrigin<'_>) -> Option<Error> {
    use AnimationOrigin::{File, Sheet};

    let (File(first) | Sheet(first), File(second) | Sheet(second)) = (earlier.origin, later) else {
        return None;
    };
    let (name, other) = (&earlier.data.name, second.source.path.display());
    let message = format!("has an animation called {name:?}, and {other} has another; rename one");
    Some(Error::at(ErrorKind::Name, &first.source.path, message))
}

fn listed_by_rules(
    sprites: &[Sprite<'_>],
    rules: &RuleBook,
    errors: &mut Vec<Error>,
) -> Vec<AnimationData> {
    let find = |name: &String| {
        sprites
            .binary_search_by(|sprite| natural_order(&sprite.name, name))
            .ok()
    };
    let mut animations = Vec::new();
    for list in rules.frame_lists() {
        let name = list.name;
        let missing: Vec<_> = list
            .frames
            .iter()
            .filter(|frame| find(frame).is_none())
            .collect();
        if !missing.is_empty() && rules.is_left_out(list.scope) {
            continue;
        }
        errors.extend(name::fault(&name).map(|fault| {
            list.scope.error(format_args!(
                "{name:?} cannot name an animation, since {fault}"
            ))
        }));
        errors.extend(missing.into_iter().map(|frame| {
            list.scope.error(format_args!(
                "the `frames` of {name:?} include {frame:?}, but no sprite has that name"
            ))
        }));
        animations.push(AnimationData::new(
            name,
            list.frames.iter().filter_map(find).collect(),
        ));
    }
    animations
}

fn apply_rules<'a>(
    animation: SpriteAnimation<'a>,
    sprites: &[Sprite<'a>],
    book: &RuleBook,
) -> Result<SpriteAnimation<'a>> {
    let SpriteAnimation {
        mut data, origin, ..
    } = animation;
    let (source, file, sprite) = match origin {
        AnimationOrigin::File(source) => (Some(source), Some(source.file_names()), None),
        AnimationOrigin::Sheet(source) => (Some(source), None, None),
        AnimationOrigin::Rule => (None, None, None),
        // Rules for the first of some numbered sprites reach their animation too.
        AnimationOrigin::Numbering => {
            let Sprite { name, origin, .. } = &sprites[data.frames[0]];
            (
                Some(*origin),
                Some(origin.file_names()),
                Some(name.as_str()),
            )
        }
    };
    let rules = book.values_for(Subject {
        input: source.map(|source| source.source.input),
        file: file.as_ref().map_or(&[], |names| names),
        sprite,
        animations: &[&data.name],
    });
    if let Some(timing) = &rules.timing {
        match &timing.speed {
            Speed::FramesPerSecond(rate) => {
                data.durations.fill(Duration::from_secs_f64(1.0 / rate))
            }
            Speed::Durations(all) if all.len() == data.frames.len() => {
                data.durations.clone_from(all)
            }
            Speed::Durations(all) => {
                return Err(Error::options(format_args!(
                    "the animation {:?} has {} frames, but {} gives {} `durations`; give one for each frame",
                    data.name,
                    data.frames.len(),
                    timing.rule,
                    all.len()
                )));
            }
        }
    }
    data.direction = rules.animation.direction.unwrap_or(data.direction);
    data.repeat = rules.animation.repeat.unwrap_or(data.repeat);
    Ok(SpriteAnimation {
        data,
        origin,
        shares_trim: rules.sprite.shared_trim == Some(true),
    })
}
