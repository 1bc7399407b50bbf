//! Puts the animations of every origin together.

use std::collections::HashMap;

use super::infer::{Candidate, Numbers, infer};
use super::listed::listed_by_rules;
use super::ruled::apply_rules;
use crate::atlas::{CollectVec, sort};
use crate::host::{Error, ErrorKind, Result, Warnings};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::budget::Budget;
use crate::input::load::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::options::rules::RuleBook;
use crate::runtime::natural_order;

/// `sprites` are in natural order, and so is the result.
pub(crate) fn collect<'a>(
    sprites: &[Sprite<'a>],
    of_files: Vec<SpriteAnimation<'a>>,
    rules: &RuleBook,
    budget: &Budget,
    warnings: &mut Warnings,
) -> Result<Vec<SpriteAnimation<'a>>> {
    let mut errors = Vec::new();
    let listed = listed_by_rules(sprites, &of_files, rules, budget, &mut errors);
    let mut by_name = HashMap::new();
    for animation in of_files {
        let origin = animation.origin;
        if matches!(origin, AnimationOrigin::Timeline) {
            continue;
        }
        if let Some(earlier) = by_name.insert(animation.data.name.clone(), animation) {
            errors.extend(same_name(&earlier, origin));
        }
    }
    Error::gather(errors)?;
    // A rule's frame list replaces any earlier animation of its name.
    by_name.extend(listed.into_iter().map(|it| (it.data.name.clone(), it)));

    let candidates = sprites.iter().map(candidate).collect_vec();
    let declared = by_name.keys().map(String::as_str).collect_vec();
    let guessed = infer(&candidates, &declared, warnings).into_iter();
    let guessed = guessed.map(|data| SpriteAnimation::new(data, AnimationOrigin::Numbering));

    // No two have one name, so the order of the map does not show.
    let mut all = by_name.into_values().chain(guessed).collect_vec();
    sort::by(&mut all, |a, b| natural_order(&a.data.name, &b.data.name));
    // The animation that exceeds the budget reports it, and the rest need not.
    let within_budget = all.into_iter().take_while(|_| !budget.is_exceeded());
    Error::all(within_budget.map(|animation| apply_rules(animation, sprites, rules, budget)))
}

fn candidate<'s>(sprite: &'s Sprite<'_>) -> Candidate<'s> {
    let origin = sprite.origin;
    Candidate {
        name: &sprite.name,
        path: sprite.path(),
        is_quiet: sprite.rules.is_quiet(),
        numbers: match sprite.rules.sprite.animate {
            _ if !sprite.may_animate => Numbers::NoFrames,
            Some(false) => Numbers::NoFrames,
            Some(true) => Numbers::Frames,
            None if origin.tile_cut.as_ref().is_some_and(|it| it.is_tileset) => Numbers::NoFrames,
            None if origin.grid().is_some() => Numbers::Frames,
            None if is_listed(origin) => Numbers::NoFrames,
            None => Numbers::Unsure {
                // The size of the file, since a scale must not change which animations there are.
                size: origin.header.map_or(sprite.size, |header| header.size),
                scale: origin.source.scale,
            },
        },
    }
}

/// Whether `source` is a frame of a sheet that says which animations there are.
fn is_listed(source: &NamedSource) -> bool {
    matches!(&source.source.content, Content::Frame { sheet, .. } if sheet.lists_its_animations())
}

fn same_name(earlier: &SpriteAnimation<'_>, later: AnimationOrigin<'_>) -> Option<Error> {
    use AnimationOrigin::{File, Sheet};

    let (File(first) | Sheet(first), File(second) | Sheet(second)) = (earlier.origin, later) else {
        return None;
    };
    let (name, other) = (&earlier.data.name, second.source.path.display());
    let message = format!("has an animation called {name:?}, and {other} has another; rename one");
    Some(
        Error::at(ErrorKind::Name, &first.source.path, message)
            .involving(vec![second.source.path.clone()]),
    )
}
