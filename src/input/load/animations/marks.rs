//! Puts the boxes and points that rules give an animation on its steps.

use crate::atlas::{CollectVec, MarkList};
use crate::host::{Error, ErrorKind, Result, counted};
use crate::input::load::budget::Budget;
use crate::input::load::drawings::density;
use crate::input::load::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use crate::options::rules::Said;
use crate::options::settings::PageSetPlan;

/// What is given to a whole animation goes on the sprites themselves where they are that
/// animation's alone, as numbered files mostly are. Their constants then have it too.
pub(crate) fn mark_steps(
    sprites: &mut [Sprite<'_>],
    animations: &mut [SpriteAnimation<'_>],
    plan: &PageSetPlan,
    budget: &Budget,
) -> Result<()> {
    if animations
        .iter()
        .all(|it| it.rules.is_empty() && it.data.marks.is_empty())
    {
        return Ok(());
    }
    let owners = owners(animations, sprites.len());
    for (index, animation) in animations.iter_mut().enumerate() {
        let mut steps = std::mem::take(&mut animation.data.marks);
        steps.resize_with(animation.data.frames.len(), MarkList::default);
        let factor = |sprite: &Sprite<'_>| plan.density(0) / density(sprite.origin, plan).0;
        for (step, &frame) in steps.iter_mut().zip(&animation.data.frames) {
            let sprite = &mut sprites[frame];
            let marks = animation.rules.marks_over(&sprite.rules);
            if marks.is_empty() {
                continue;
            }
            budget.spend(marks.cost(), sprite.path())?;
            if owners[frame] == Owner::Only(index) {
                step.remove_namesakes(&marks);
                sprite.meta.marks.overlay(&marks.scaled(factor(sprite)));
            } else {
                step.overlay(&marks);
            }
        }
        add_to_some_steps(
            animation,
            &mut steps,
            &sprites[animation.data.frames[0]],
            budget,
        )?;
        MarkList::drop_empty_at_end(&mut steps);
        let steps = steps.iter().zip(&animation.data.frames);
        animation.data.marks = steps
            .map(|(step, &frame)| step.scaled(factor(&sprites[frame])))
            .collect_vec();
    }
    Ok(())
}

/// Which animation a sprite was drawn for.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    None,
    Only(usize),
    /// Several show it, or one that a rule picked it for.
    Shared,
}

fn owners(animations: &[SpriteAnimation<'_>], sprite_count: usize) -> Vec<Owner> {
    let mut owners = vec![Owner::None; sprite_count];
    for (index, animation) in animations.iter().enumerate() {
        let is_picked =
            animation.entry.is_some() || matches!(animation.origin, AnimationOrigin::Rule);
        for &frame in &animation.data.frames {
            let is_free = [Owner::None, Owner::Only(index)].contains(&owners[frame]);
            owners[frame] = if is_free && !is_picked {
                Owner::Only(index)
            } else {
                Owner::Shared
            };
        }
    }
    owners
}

/// Errors name the file of the animation's `first` sprite.
fn add_to_some_steps(
    animation: &SpriteAnimation<'_>,
    steps: &mut [MarkList],
    first: &Sprite<'_>,
    budget: &Budget,
) -> Result<()> {
    for Said { value, rule } in animation.rules.step_marks() {
        if value.steps.highest() >= steps.len() {
            let message = format!(
                "the animation {:?} has {}, counted from 0, but {} puts {:?} on step {}",
                animation.data.name,
                counted(steps.len(), "step"),
                rule.describe(),
                value.marks.names().next().unwrap_or_default(),
                value.steps.highest(),
            );
            return Err(Error::at(ErrorKind::Options, first.path(), message));
        }
        for step in value.steps.numbers() {
            budget.spend(value.marks.cost(), first.path())?;
            steps[step].overlay(&value.marks);
        }
    }
    Ok(())
}
