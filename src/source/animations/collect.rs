//! Puts the animations of every origin together, and applies the rules to them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::infer::{Candidate, infer};
use crate::atlas::{AnimationEntry, DEFAULT_DURATION};
use crate::error::{Error, ErrorKind, Result, counted};
use crate::limits::Limits;
use crate::name;
use crate::rules::{Cues, ListFault, RuleBook, Speed, Subject, Timing};
use crate::runtime::natural_order;
use crate::sort;
use crate::source::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::warnings::Warnings;

/// `sprites` are in natural order, and so is the result.
pub(crate) fn collect<'a>(
    sprites: &[Sprite<'a>],
    of_files: Vec<SpriteAnimation<'a>>,
    rules: &RuleBook,
    limits: &Limits,
    warnings: &mut Warnings,
) -> Result<Vec<SpriteAnimation<'a>>> {
    let (mut by_name, mut errors) = (HashMap::new(), Vec::new());
    for animation in of_files {
        let origin = animation.origin;
        if let Some(earlier) = by_name.insert(animation.data.name.clone(), animation) {
            errors.extend(same_name(&earlier, origin));
        }
    }
    // A rule's frame list replaces any earlier animation of its name.
    for data in listed_by_rules(sprites, rules, limits, &mut errors) {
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
            is_quiet: sprite.rules.is_quiet(),
            may_animate: sprite.may_animate && sprite.rules.sprite.animate != Some(false),
        })
        .collect();
    let declared: Vec<_> = by_name.keys().map(String::as_str).collect();
    let guessed = infer(&candidates, &declared, warnings).into_iter();
    let guessed = guessed.map(|data| SpriteAnimation::new(data, AnimationOrigin::Numbering));

    // No two have one name, so the order of the map does not show.
    let mut all: Vec<_> = by_name.into_values().chain(guessed).collect();
    sort::by(&mut all, |a, b| natural_order(&a.data.name, &b.data.name));
    Error::all(
        all.into_iter()
            .map(|animation| apply_rules(animation, sprites, rules, warnings)),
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
    limits: &Limits,
    errors: &mut Vec<Error>,
) -> Vec<AnimationEntry> {
    let names: Vec<_> = sprites.iter().map(|sprite| sprite.name.as_str()).collect();
    let limit = limits.max_sprites.saturating_mul(10);
    let mut animations = Vec::new();
    for (list, frames) in rules.frame_lists.resolve(&names, limit) {
        let name = &list.name;
        let cause = match (frames, name::fault(name)) {
            (Err(_), _) if rules.is_left_out(&list.scope) => continue,
            (_, Some(fault)) => format!("{name:?} cannot name an animation, since {fault}"),
            (Ok(frames), None) => {
                animations.push(AnimationEntry::new(name.clone(), frames));
                continue;
            }
            (Err(ListFault::Missing(frame)), None) => {
                format!("the `frames` of {name:?} include {frame:?}, but no sprite has that name")
            }
            (Err(ListFault::TooLong), None) => {
                let cause = format!(
                    "the `frames` of all rules come to more than {limit}; raise `max_sprites`"
                );
                errors.push(list.scope.error(cause));
                break;
            }
        };
        errors.push(list.scope.error(cause));
    }
    animations
}

fn apply_rules<'a>(
    animation: SpriteAnimation<'a>,
    sprites: &[Sprite<'a>],
    book: &RuleBook,
    warnings: &mut Warnings,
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
        is_animation: true,
    });
    if let Some(timing) = &rules.timing {
        let durations = durations(timing, &data)?;
        let has_own = data.durations.iter().any(|&own| own != DEFAULT_DURATION);
        let own_names = file.iter().flatten().copied().chain([data.name.as_str()]);
        if let Some(source) = source
            && has_own
            && data.durations != durations
            && !rules.is_quiet()
            && is_broad(timing, own_names)
        {
            source.warn(warnings, format_args!(
                "has its own timing for {:?}, which {} replaces; narrow that rule, or name the animation in one",
                data.name, timing.rule
            ));
        }
        data.durations = durations;
    }
    if let Some(cues) = &rules.animation.cues {
        add_cues(&mut data, cues).map_err(|cause| {
            Error::at(ErrorKind::Options, sprites[data.frames[0]].path(), cause)
        })?;
    }
    data.direction = rules.animation.direction.unwrap_or(data.direction);
    data.repeat = rules.animation.repeat.unwrap_or(data.repeat);
    Ok(SpriteAnimation {
        data,
        origin,
        shares_trim: rules.sprite.shared_trim == Some(true),
    })
}

/// Adds those that the animation's file has not given it already.
fn add_cues(animation: &mut AnimationEntry, cues: &Cues) -> Result<(), String> {
    let count = animation.frames.len();
    if let Some(late) = cues.all.iter().find(|cue| cue.index >= count) {
        return Err(format!(
            "the animation {:?} has {}, counted from 0, but {} puts the cue {:?} on frame {}; the last is {}",
            animation.name,
            counted(count, "frame"),
            cues.rule,
            late.name,
            late.index,
            count - 1
        ));
    }
    let own: HashSet<_> = animation.cues.iter().cloned().collect();
    let new = cues.all.iter().filter(|cue| !own.contains(cue));
    animation.cues.extend(new.cloned());
    Ok(())
}

fn durations(timing: &Timing, animation: &AnimationEntry) -> Result<Vec<Duration>> {
    let count = animation.frames.len();
    match &timing.speed {
        Speed::FramesPerSecond(rate) => Ok(vec![Duration::from_secs_f64(1.0 / rate); count]),
        Speed::Durations(all) if all.len() == count => Ok(all.clone()),
        Speed::Durations(all) => Err(Error::options(format_args!(
            "the animation {:?} has {}, but {} gives {} `durations`; give one for each frame",
            animation.name,
            counted(count, "frame"),
            timing.rule,
            all.len()
        ))),
    }
}

/// Whether the rule reaches an animation through a folder or a wildcard, and not by one of its
/// `names`. Its author may then not have had this animation in mind.
fn is_broad<'n>(timing: &Timing, mut names: impl Iterator<Item = &'n str>) -> bool {
    let last_part = name::split(&timing.pattern).1;
    matches!(timing.speed, Speed::FramesPerSecond(_))
        && !names.any(|name| name::split(name).1 == last_part)
}
