//! Decides which part of each sprite is worth keeping.

use super::visible::visible_on_pages;
use crate::atlas::CollectVec;
use crate::input::load::{SourcePixels, Sprite, SpriteAnimation};
use crate::options::settings::Plan;
use crate::runtime::{Point, Rect, Size};

/// The rectangle to keep of each sprite.
pub(super) fn kept_rects(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    sources: &[Option<SourcePixels<'_>>],
    plan: &Plan,
) -> Vec<Rect> {
    let visible = |sprite: &Sprite<'_>| visible_on_pages(sprite, sources, &plan.page_sets);
    let shared = shared_boxes(sprites, animations, visible);
    let kept = |(index, sprite): (usize, &Sprite<'_>)| {
        let shared = shared.get(index).copied().flatten();
        // Sharing a box turns trimming on, unless the sprite's own rule declines to share.
        let is_asked = shared.is_some() && sprite.rules.sprite.shared_trim.is_none();
        let stays_whole = sprite.meta.nine_slice.is_some()
            || sprite.origin.holds_data()
            || sprite.rules.sprite.standalone == Some(true);
        if !stays_whole && sprite.rules.trims(plan.cut.trim || is_asked) {
            let kept = with_margin(
                shared.unwrap_or_else(|| visible(sprite)),
                plan.cut.trim_margin,
                sprite.size,
            );
            on_grid(kept, plan.page_sets.unit)
        } else {
            Rect::at(Point::default(), sprite.size)
        }
    };
    sprites.iter().enumerate().map(kept).collect_vec()
}

/// A blank sprite keeps one pixel, since engines divide by its size.
fn with_margin(visible: Option<Rect>, margin: u32, sprite: Size) -> Rect {
    let one_pixel = Rect::new(0, 0, 1, 1);
    let Some(visible) = visible else {
        return one_pixel;
    };
    let (x, y) = (
        visible.x.saturating_sub(margin),
        visible.y.saturating_sub(margin),
    );
    let right = visible.right().saturating_add(margin).min(sprite.width);
    let bottom = visible.bottom().saturating_add(margin).min(sprite.height);
    if x < right && y < bottom {
        Rect::new(x, y, right - x, bottom - y)
    } else {
        one_pixel
    }
}

/// Rounded outward to multiples of `unit`, as the sprite's size is already.
fn on_grid(rect: Rect, unit: u32) -> Rect {
    let (x, y) = (rect.x - rect.x % unit, rect.y - rect.y % unit);
    Rect::new(
        x,
        y,
        (rect.x + rect.width).next_multiple_of(unit) - x,
        (rect.y + rect.height).next_multiple_of(unit) - y,
    )
}

/// The box round what is visible, or `None` if nothing is.
type VisibleBox = Option<Rect>;

/// For each sprite of an animation with `shared_trim`, the box round all that animation's frames.
/// Animations that share a sprite get the same box. It is empty if no animation shares.
fn shared_boxes(
    sprites: &[Sprite<'_>],
    animations: &[SpriteAnimation<'_>],
    visible: impl Fn(&Sprite<'_>) -> VisibleBox,
) -> Vec<Option<VisibleBox>> {
    let sharing = animations
        .iter()
        .filter(|animation| animation.shares_trim());
    let mut unvisited = sharing
        .map(|animation| Some(&animation.data.frames))
        .collect_vec();
    if unvisited.is_empty() {
        return Vec::new();
    }
    let mut animations_of = vec![Vec::new(); sprites.len()];
    for (animation, frames) in unvisited.iter().flatten().enumerate() {
        frames
            .iter()
            .for_each(|&sprite| animations_of[sprite].push(animation));
    }
    let mut boxes = vec![None; sprites.len()];
    for first in 0..unvisited.len() {
        let (mut pending, mut members) = (vec![first], Vec::new());
        while let Some(animation) = pending.pop() {
            for &sprite in unvisited[animation].take().into_iter().flatten() {
                members.push(sprite);
                pending.append(&mut animations_of[sprite]);
            }
        }
        let shared = members
            .iter()
            .filter_map(|&sprite| visible(&sprites[sprite]))
            .reduce(Rect::union);
        members
            .iter()
            .for_each(|&sprite| boxes[sprite] = Some(shared));
    }
    boxes
}
