//! The animations that numbered names suggest.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::numbering;
use crate::atlas::AnimationEntry;
use crate::identifier::{self, ANIMATION_SUFFIX};
use crate::name;
use crate::sort;
use crate::warnings::Warnings;

/// What guessing needs to know of a sprite.
pub(crate) struct Candidate<'a> {
    pub name: &'a str,
    pub path: &'a Path,
    pub may_animate: bool,
    pub is_quiet: bool,
}

struct Member<'a> {
    digits: &'a str,
    sprite: usize,
}

/// The animation that `name` would belong to.
pub(crate) fn animation_suggested_by(name: &str) -> Option<&str> {
    numbering::split(name).map(|numbered| numbered.animation)
}

/// Guesses at all but the `declared` animations. A guess must never break a build, so one that
/// is ambiguous or wants a taken constant becomes a warning.
pub(crate) fn infer(
    sprites: &[Candidate<'_>],
    declared: &[&str],
    warnings: &mut Warnings,
) -> Vec<AnimationEntry> {
    let mut groups = BTreeMap::<&str, Vec<Member<'_>>>::new();
    for (index, sprite) in sprites
        .iter()
        .enumerate()
        .filter(|(_, sprite)| sprite.may_animate)
    {
        if let Some(numbered) = numbering::split(sprite.name) {
            groups.entry(numbered.animation).or_default().push(Member {
                digits: numbered.digits,
                sprite: index,
            });
        }
    }
    for name in declared {
        groups.remove(name);
    }
    for members in groups.values_mut() {
        sort::by_key(members, |member| (member.digits.len(), member.digits));
    }
    let is_free = constants_are_free(&groups, declared, sprites);

    let mut animations = Vec::new();
    for ((name, members), is_free) in groups.into_iter().zip(is_free) {
        let mut give_up = |member: &Member<'_>, cause: String| {
            let advice = "rename it, or add a rule with `animate` off";
            let sprite = &sprites[member.sprite];
            if !sprite.is_quiet {
                warnings.about(
                    sprite.path,
                    format_args!("{cause}, so there is no animation {name:?}; {advice}"),
                );
            }
        };
        if let Some(pair) = members
            .windows(2)
            .find(|pair| pair[0].digits == pair[1].digits)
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
                    identifier::animation_path(name)
                ),
            );
        } else {
            let frames = members.iter().map(|member| member.sprite).collect();
            animations.push(AnimationEntry::new(name.to_owned(), frames));
        }
    }
    animations
}

/// For each guess, whether nothing else wants its constant. Guesses such as `idle` and `Idle` that
/// start at one number do not count against each other: their sprites' constants have to be told
/// apart anyway, and theirs are by the same rule.
fn constants_are_free<'a>(
    guesses: &BTreeMap<&'a str, Vec<Member<'a>>>,
    declared: &[&'a str],
    sprites: &[Candidate<'a>],
) -> Vec<bool> {
    // Folders whose names clash get modules of their own, so a folder's name stands for its module.
    fn constant<'a>(name: &'a str, suffix: &str) -> (&'a str, String) {
        let (folder, last) = name::split(name);
        (folder, identifier::constant(last) + suffix)
    }
    let wanted: Vec<_> = guesses
        .keys()
        .map(|name| constant(name, ANIMATION_SUFFIX))
        .collect();
    let others: Vec<_> = (sprites.iter().filter(|sprite| may_end_in_anim(sprite.name)))
        .map(|sprite| constant(sprite.name, ""))
        .chain(declared.iter().map(|name| constant(name, ANIMATION_SUFFIX)))
        .collect();
    // The number at which all who want a constant start, or `None` if they do not agree.
    let mut start_of: HashMap<_, _> = others.iter().map(|constant| (constant, None)).collect();
    for (constant, members) in wanted.iter().zip(guesses.values()) {
        let start = start_of.entry(constant).or_insert(Some(members[0].digits));
        *start = start.filter(|&start| start == members[0].digits);
    }
    wanted
        .iter()
        .map(|constant| start_of[constant].is_some())
        .collect()
}

/// A quick test that spares most names from being made into identifiers.
fn may_end_in_anim(name: &str) -> bool {
    !matches!(
        name.as_bytes(),
        [.., b'0'..=b'9' | b'a'..=b'l' | b'n'..=b'z']
    )
}
