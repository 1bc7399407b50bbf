//! The animations that rules spell out with `frames`.

use std::collections::HashMap;
use std::time::Duration;

use crate::atlas::{AnimationEntry, CollectVec, CueData, cost_of_name, name};
use crate::host::{Error, Result};
use crate::input::load::budget::Budget;
use crate::input::load::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::options::rules::{FrameList, ListFault, RuleBook};

/// How a sprite plays in an animation of its own file.
struct Step<'a> {
    /// It is `None` if no artist set it.
    duration: Option<Duration>,
    cues: Vec<&'a str>,
}

/// The first step that shows each sprite, by the sprite's index.
type Steps<'a> = HashMap<usize, Step<'a>>;

/// Each frame keeps the duration and the cues that it has among the animations `of_files`.
/// A list that replaces one of those also keeps its direction and its repeat count.
pub(super) fn listed_by_rules<'a>(
    sprites: &[Sprite<'a>],
    of_files: &[SpriteAnimation<'a>],
    rules: &RuleBook,
    budget: &Budget,
    errors: &mut Vec<Error>,
) -> Vec<SpriteAnimation<'a>> {
    if rules.frame_lists.is_empty() {
        return Vec::new();
    }
    let anywhere = steps_of(of_files);
    let mut by_name: HashMap<_, _> = of_files.iter().map(|it| (&it.data.name, it)).collect();
    let names = sprites
        .iter()
        .map(|sprite| sprite.name.as_str())
        .collect_vec();
    let limit = budget.limit();
    let mut animations = Vec::new();
    for (list, frames) in rules.frame_lists.resolve(&names, limit) {
        let name = &list.name;
        let cause = match (frames, name::fault(name)) {
            (Err(_), _) if rules.is_left_out(&list.scope) => continue,
            (_, Some(fault)) => format!("{name:?} cannot name an animation, since {fault}"),
            (Ok(frames), None) => {
                // A sheet may time one frame differently in each of its animations.
                let earlier = by_name.remove(name);
                let replaced = steps_of(earlier);
                let step_of = |sprite| replaced.get(&sprite).or(anywhere.get(&sprite));
                match animation(list, frames, step_of, sprites, budget) {
                    Ok(mut animation) => {
                        if let Some(SpriteAnimation { data, .. }) = earlier {
                            (animation.data.direction, animation.data.repeat) =
                                (data.direction, data.repeat);
                        }
                        animations.push(animation);
                    }
                    Err(error) => {
                        errors.push(error);
                        break;
                    }
                }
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

fn steps_of<'s>(animations: impl IntoIterator<Item = &'s SpriteAnimation<'s>>) -> Steps<'s> {
    let mut steps = Steps::new();
    for SpriteAnimation { data, is_timed, .. } in animations {
        let mut cues = vec![Vec::new(); data.frames.len()];
        for cue in &data.cues {
            cues[cue.index].push(cue.name.as_str());
        }
        for (index, cues) in cues.into_iter().enumerate() {
            let duration = is_timed[index].then_some(data.durations[index]);
            let step = Step { duration, cues };
            steps.entry(data.frames[index]).or_insert(step);
        }
    }
    steps
}

fn animation<'a, 's>(
    list: &FrameList,
    frames: Vec<usize>,
    step_of: impl Fn(usize) -> Option<&'s Step<'s>>,
    sprites: &[Sprite<'a>],
    budget: &Budget,
) -> Result<SpriteAnimation<'a>> {
    let data = AnimationEntry::new(list.name.clone(), frames);
    let mut animation = SpriteAnimation::new(data, AnimationOrigin::Rule);
    let SpriteAnimation { data, is_timed, .. } = &mut animation;
    for (index, &sprite) in data.frames.iter().enumerate() {
        let Some(step) = step_of(sprite) else {
            continue;
        };
        if let Some(duration) = step.duration {
            data.durations[index] = duration;
            is_timed[index] = true;
        }
        if !list.has_cues {
            for &name in &step.cues {
                budget.spend(cost_of_name(name), sprites[sprite].path())?;
                let name = name.to_owned();
                data.cues.push(CueData { index, name });
            }
        }
    }
    Ok(animation)
}
