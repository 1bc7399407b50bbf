//! Gives an animation the timing, the cues and the way of playing that rules ask for.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use super::numbering::animations_suggested_by;
use crate::atlas::{AnimationEntry, CollectVec, CueData, cost_of_name, name};
use crate::host::{Error, ErrorKind, Result, counted};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::budget::Budget;
use crate::input::load::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::options::rules::{MatchedRules, RuleBook, Said, Subject, Timing};

pub(super) fn apply_rules<'a>(
    mut animation: SpriteAnimation<'a>,
    sprites: &[Sprite<'a>],
    book: &RuleBook,
    budget: &Budget,
) -> Result<SpriteAnimation<'a>> {
    let first = &sprites[animation.data.frames[0]];
    let mut rules = rules_for(&animation, first, book);
    if let Some(entry) = animation.entry {
        rules = rules.with_entry(entry);
    }
    if rules.is_empty() {
        return Ok(animation);
    }
    let data = &mut animation.data;
    let (timing, retiming) = (rules.timing(), rules.retiming());
    for (index, &is_timed) in animation.is_timed.iter().enumerate() {
        if let Some(timing) = if is_timed { retiming } else { timing } {
            data.durations[index] = duration(timing, index, data)?;
        }
    }
    add_cues(data, &rules, first.path(), budget)?;
    data.direction = rules.animation.direction.unwrap_or(data.direction);
    data.repeat = rules.animation.repeat.unwrap_or(data.repeat);
    Ok(SpriteAnimation { rules, ..animation })
}

/// `first` is the animation's first frame.
fn rules_for(animation: &SpriteAnimation<'_>, first: &Sprite<'_>, book: &RuleBook) -> MatchedRules {
    if book.is_empty() {
        return MatchedRules::default();
    }
    let file = first.origin.file_names();
    // The entry `walk` is a name for `walk_down` and its other lanes too.
    let of_entry = (animation.entry).map(|entry| name::join(&first.origin.name, &entry.name));
    let names = [&*animation.data.name]
        .into_iter()
        .chain(of_entry.as_deref())
        .collect_vec();
    let by_name = Subject {
        input: Some(first.origin.source.input),
        file: &[],
        sprite: None,
        animations: &names,
    };
    match animation.origin {
        AnimationOrigin::Rule => {
            let name = animation.data.name.as_str();
            let is_numbered = animations_suggested_by(&first.name).contains(&name.into());
            let is_in_file = name::split(name).0 == first.origin.name;
            let list = Subject {
                input: None,
                ..by_name
            };
            book.values_for_list(
                list,
                Subject {
                    file: if is_numbered || is_in_file {
                        &file
                    } else {
                        &[]
                    },
                    sprite: is_numbered.then_some(&first.name),
                    ..by_name
                },
            )
        }
        AnimationOrigin::Sheet(frame) if !is_cut_from_image(frame) => book.values_for(by_name),
        AnimationOrigin::File(_) | AnimationOrigin::Sheet(_) | AnimationOrigin::Timeline => book
            .values_for(Subject {
                file: &file,
                ..by_name
            }),
        // Rules for the first of some numbered sprites reach their animation too.
        AnimationOrigin::Numbering => {
            let names = animations_suggested_by(&first.name);
            book.values_for(Subject {
                file: &file,
                sprite: Some(&first.name),
                animations: &names.iter().map(AsRef::as_ref).collect_vec(),
                ..by_name
            })
        }
    }
}

/// Whether a sheet's frame goes by the file names of an image in a sprite folder. A frame of a sheet
/// that the builder was given goes by its own name, which says nothing of the other frames.
fn is_cut_from_image(frame: &NamedSource) -> bool {
    matches!(&frame.source.content, Content::Frame { folder, .. } if !folder.is_empty())
}

/// How long the frame at `index` shows under `timing`.
fn duration(
    timing: Said<'_, &Timing>,
    index: usize,
    animation: &AnimationEntry,
) -> Result<Duration> {
    let count = animation.frames.len();
    match timing.value {
        Timing::FramesPerSecond(rate) => Ok(Duration::from_secs_f64(1.0 / rate)),
        Timing::Durations(all) if all.len() == count => Ok(all[index]),
        Timing::Durations(all) => Err(Error::options(format_args!(
            "the animation {:?} has {}, but {} gives {} `durations`; give one for each frame",
            animation.name,
            counted(count, "frame"),
            timing.rule.describe(),
            all.len()
        ))),
    }
}

/// Adds those that the animation does not have already. Errors name `file`.
fn add_cues(
    animation: &mut AnimationEntry,
    rules: &MatchedRules,
    file: &Path,
    budget: &Budget,
) -> Result<()> {
    let count = animation.frames.len();
    let mut known: HashSet<&CueData> = animation.cues.iter().collect();
    let mut added = Vec::new();
    for Said { value: cue, rule } in rules.cues() {
        if cue.index >= count {
            let message = format!(
                "the animation {:?} has {}, counted from 0, but {} puts the cue {:?} on frame {}; the last is {}",
                animation.name,
                counted(count, "frame"),
                rule.describe(),
                cue.name,
                cue.index,
                count - 1
            );
            return Err(Error::at(ErrorKind::Options, file, message));
        }
        budget.spend(cost_of_name(&cue.name), file)?;
        if known.insert(cue) {
            added.push(cue.clone());
        }
    }
    animation.cues.extend(added);
    Ok(())
}
