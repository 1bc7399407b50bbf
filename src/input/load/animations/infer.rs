//! The animations that numbered names suggest.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::numbering::{self, Numbered};
use crate::atlas::{AnimationEntry, CollectVec, Scale, name, sort};
use crate::host::{WarningKind, Warnings};
use crate::output::identifier;
use crate::output::identifier::ANIMATION_SUFFIX;
use crate::runtime::Size;

/// What guessing needs to know of a sprite.
pub(crate) struct Candidate<'a> {
    pub name: &'a str,
    pub path: &'a Path,
    pub numbers: Numbers,
    pub is_quiet: bool,
}

/// What is known of a number at the end of a sprite's name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Numbers {
    Frames,
    NoFrames,
    /// It may also be the `size` of the image, which was drawn at `scale`.
    Unsure {
        size: Size,
        scale: Option<Scale>,
    },
}

struct Member<'a> {
    name: Numbered<'a>,
    sprite: usize,
}

/// The members of each animation, in the order of their numbers.
type Guesses<'a> = BTreeMap<Cow<'a, str>, Vec<Member<'a>>>;

/// Guesses at all but the `declared` animations. A guess must never break a build, so one that
/// is ambiguous or wants a taken constant becomes a warning.
pub(crate) fn infer(
    sprites: &[Candidate<'_>],
    declared: &[&str],
    warnings: &mut Warnings,
) -> Vec<AnimationEntry> {
    let mut groups = guesses(sprites);
    for name in declared {
        groups.remove(*name);
    }
    let is_free = constants_are_free(&groups, declared, sprites);

    let mut animations = Vec::new();
    for ((name, members), is_free) in groups.into_iter().zip(is_free) {
        let mut give_up = |member: &Member<'_>, cause: String| {
            let advice = "rename it, or add a rule with `animate` off";
            let sprite = &sprites[member.sprite];
            if !sprite.is_quiet {
                warnings.push(
                    WarningKind::AmbiguousNumbers
                        .says(format_args!(
                            "{cause}, so there is no animation {name:?}; {advice}"
                        ))
                        .about(&name)
                        .at(sprite.path),
                );
            }
        };
        if let Some(pair) = members
            .windows(2)
            .find(|pair| pair[0].name.digits == pair[1].name.digits)
        {
            give_up(
                &pair[0],
                format!("has the same number as {:?}", sprites[pair[1].sprite].name),
            );
        } else if !is_free {
            give_up(
                &members[0],
                format!(
                    "would share the constant {:?}",
                    identifier::animation_path(&name)
                ),
            );
        } else {
            let frames = members.iter().map(|member| member.sprite).collect_vec();
            let mut animation = AnimationEntry::new(name.into_owned(), frames);
            for (duration, member) in animation.durations.iter_mut().zip(&members) {
                *duration = member.name.duration.unwrap_or(*duration);
            }
            animations.push(animation);
        }
    }
    animations
}

fn guesses<'a>(sprites: &[Candidate<'a>]) -> Guesses<'a> {
    let mut by_stem = BTreeMap::<Cow<'a, str>, Vec<Member<'_>>>::new();
    for (index, sprite) in sprites.iter().enumerate() {
        if sprite.numbers != Numbers::NoFrames
            && let Some(name) = numbering::split(sprite.name)
        {
            let members = by_stem.entry(name.animation.clone()).or_default();
            members.push(Member {
                name,
                sprite: index,
            });
        }
    }

    let mut guesses = Guesses::new();
    for (stem, members) in by_stem {
        // Each scale makes an animation of its own, and the smallest has the plain name.
        let smallest = (members.iter().map(|it| it.name.scale.0)).fold(f64::MAX, f64::min);
        for member in members {
            let name = match member.name.scale.0 == smallest {
                true => stem.clone(),
                false => stem.clone() + member.name.suffix,
            };
            guesses.entry(name).or_default().push(member);
        }
    }
    for members in guesses.values_mut() {
        sort::by_key(members, |it| (it.name.digits.len(), it.name.digits));
    }

    let mut names = None;
    let mut has_sprite = |name: &str| {
        let all = || HashSet::<_>::from_iter(sprites.iter().map(|sprite| sprite.name));
        names.get_or_insert_with(all).contains(name)
    };
    guesses.retain(|_, members| match &members[..] {
        all if all
            .iter()
            .any(|it| sprites[it.sprite].numbers == Numbers::Frames) =>
        {
            true
        }
        // A lone `boss2`, or a `boss1` beside `boss`, is a variant.
        [Member { name, .. }] => {
            matches!(name.digits, "" | "1")
                && !has_sprite(&name.animation)
                && !has_sprite(&[&name.animation, name.suffix].concat())
        }
        all => !are_sizes(all, sprites),
    });
    guesses
}

/// Whether the numbers are the sizes of their images, as in `icon_16` and `icon_32`. A few may be
/// off, as `icon_1024` is when it was saved smaller. Numbers that follow each other are frames.
fn are_sizes(members: &[Member<'_>], sprites: &[Candidate<'_>]) -> bool {
    let number = |member: &Member<'_>| member.name.digits.parse::<u32>().map_or(0.0, f64::from);
    let is_size = |member: &&Member<'_>| {
        let Numbers::Unsure { size, scale } = sprites[member.sprite].numbers else {
            return false;
        };
        let sides = [size.width, size.height].map(f64::from);
        let scale = scale.unwrap_or(member.name.scale);
        sides.contains(&number(member)) || sides.contains(&(number(member) * scale.0))
    };
    let mut pairs = members.windows(2);
    !pairs.all(|pair| number(&pair[1]) == number(&pair[0]) + 1.0)
        && members.iter().filter(is_size).count() * 2 > members.len()
}

/// For each guess, whether nothing else wants its constant. Guesses such as `idle` and `Idle` that
/// start at one number do not count against each other: their sprites' constants have to be told
/// apart anyway, and theirs are by the same rule.
fn constants_are_free(
    guesses: &Guesses<'_>,
    declared: &[&str],
    sprites: &[Candidate<'_>],
) -> Vec<bool> {
    // Folders whose names clash get modules of their own, so a folder's name stands for its module.
    fn constant<'a>(name: &'a str, suffix: &str) -> (&'a str, String) {
        let (folder, last) = name::split(name);
        (folder, identifier::constant(last) + suffix)
    }
    let wanted = guesses
        .keys()
        .map(|name| constant(name, ANIMATION_SUFFIX))
        .collect_vec();
    let others = (sprites.iter().filter(|sprite| may_end_in_anim(sprite.name)))
        .map(|sprite| constant(sprite.name, ""))
        .chain(declared.iter().map(|name| constant(name, ANIMATION_SUFFIX)))
        .collect_vec();
    // The number at which all who want a constant start, or `None` if they do not agree.
    let mut start_of: HashMap<_, _> = others.iter().map(|constant| (constant, None)).collect();
    for (constant, members) in wanted.iter().zip(guesses.values()) {
        let start = start_of
            .entry(constant)
            .or_insert(Some(members[0].name.digits));
        *start = start.filter(|&start| start == members[0].name.digits);
    }
    wanted
        .iter()
        .map(|constant| start_of[constant].is_some())
        .collect_vec()
}

/// A quick test that spares most names from being made into identifiers.
fn may_end_in_anim(name: &str) -> bool {
    !matches!(
        name.as_bytes(),
        [.., b'0'..=b'9' | b'a'..=b'l' | b'n'..=b'z']
    )
}
