//! Collects the animations: those that files declare, those that rules spell out,
//! and those that numbered names suggest.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::{Clip, Origin, Sprite, Step, numbering};
use crate::error::{Error, ErrorKind, Result, warning};
use crate::identifier::{self, ANIMATION_SUFFIX};
use crate::name;
use crate::owned::AnimationPart;
use crate::rules::{RuleBook, Subject, Timing};
use crate::runtime::{Direction, Repeat, natural_order};

/// Ten frames a second.
const DEFAULT_DURATION: Duration = Duration::from_millis(100);

pub(super) struct Animated {
    pub part: AnimationPart,
    pub shares_trim: bool,
}

/// An animation before the rules apply.
struct Draft<'a> {
    part: AnimationPart,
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
    let inferred = inferred(sprites, &drafts, warnings);
    drafts.extend(without_clashes(inferred, &drafts, sprites, warnings));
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
            part: AnimationPart {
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

fn inferred<'a>(
    sprites: &'a [Sprite<'a>],
    declared: &[Draft<'_>],
    warnings: &mut Vec<String>,
) -> Vec<Draft<'a>> {
    struct Member<'a> {
        digits: &'a str,
        sprite: usize,
    }
    let mut groups = BTreeMap::<&str, Vec<Member<'_>>>::new();
    for (index, sprite) in sprites.iter().enumerate() {
        if !sprite.is_cel
            && sprite.effects.animate != Some(false)
            && let Some(numbered) = numbering::split(&sprite.name)
        {
            groups.entry(numbered.animation).or_default().push(Member {
                digits: numbered.digits,
                sprite: index,
            });
        }
    }
    for draft in declared {
        groups.remove(draft.part.name.as_str());
    }

    let mut drafts = Vec::new();
    for (name, mut members) in groups {
        members.sort_by_key(|member| (member.digits.len(), member.digits));
        let first = &sprites[members[0].sprite];
        if let Some(pair) = members
            .windows(2)
            .find(|pair| pair[0].digits == pair[1].digits)
        {
            let other = sprites[pair[1].sprite].origin.path.display();
            let cause = format!("has the same number as {other}");
            warnings.push(no_animation(name, sprites[pair[0].sprite].origin, &cause));
            continue;
        }
        let part = AnimationPart {
            name: name.to_owned(),
            frames: members.iter().map(|member| member.sprite).collect(),
            durations: vec![DEFAULT_DURATION; members.len()],
            direction: Direction::Forward,
            repeat: Repeat::Forever,
        };
        drafts.push(Draft {
            part,
            origin: Some(first.origin),
            first_sprite: Some(&first.name),
        });
    }
    drafts
}

/// Drops each guess whose constant something else wants too, since a guess must not break a build.
fn without_clashes<'a>(
    inferred: Vec<Draft<'a>>,
    declared: &[Draft<'_>],
    sprites: &[Sprite<'_>],
    warnings: &mut Vec<String>,
) -> Vec<Draft<'a>> {
    // Clashing folders are an error elsewhere, so the folder's name stands for its module.
    fn constant<'a>(name: &'a str, suffix: &str) -> (&'a str, String) {
        let (folder, last) = name::split(name);
        (folder, identifier::constant(last) + suffix)
    }
    let wanted: Vec<_> = inferred
        .iter()
        .map(|draft| constant(&draft.part.name, ANIMATION_SUFFIX))
        .collect();
    let others: Vec<_> = (sprites
        .iter()
        .filter(|sprite| may_end_in_anim(&sprite.name)))
    .map(|sprite| constant(&sprite.name, ""))
    .chain(
        declared
            .iter()
            .map(|draft| constant(&draft.part.name, ANIMATION_SUFFIX)),
    )
    .collect();
    let mut claims = HashMap::<_, usize>::with_capacity(wanted.len());
    for constant in wanted.iter().chain(&others) {
        *claims.entry(constant).or_default() += 1;
    }
    let is_free: Vec<_> = wanted
        .iter()
        .map(|constant| claims[constant] == 1)
        .collect();

    let mut kept = Vec::new();
    for (draft, is_free) in inferred.into_iter().zip(is_free) {
        if is_free {
            kept.push(draft);
        } else if let Some(origin) = draft.origin {
            let cause = format!(
                "would share the constant {}",
                identifier::animation_path(&draft.part.name)
            );
            warnings.push(no_animation(&draft.part.name, origin, &cause));
        }
    }
    kept
}

/// A quick test that spares most names from being made into identifiers.
fn may_end_in_anim(name: &str) -> bool {
    !matches!(
        name.as_bytes(),
        [.., b'0'..=b'9' | b'a'..=b'l' | b'n'..=b'z']
    )
}

fn no_animation(name: &str, origin: Origin<'_>, cause: &str) -> String {
    let message = format!(
        "{cause}, so there is no animation {name:?}; rename it, or add a rule with `animate` off"
    );
    warning(origin.path, message)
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
            derived: &[&part.name, first_sprite.unwrap_or(&part.name)],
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
                    "the animation {:?} has {} frames, but a rule gives {} `durations`; give one for each frame",
                    part.name,
                    part.frames.len(),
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
