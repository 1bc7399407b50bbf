//! A playhead as names and a time.

use std::time::Duration;

use bevy_math::URect;
use bevy_reflect::prelude::*;
use spritebake::{Atlas, FrameOrAnimation, Playhead, Rect, Repeat};

use super::ArtName;
use crate::atlases::Atlases;

#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Default)]
pub(super) struct SavedPlayhead {
    pub current: Clip,
    time: Duration,
    speed: f32,
    is_paused: bool,
    queue: Vec<Clip>,
}

/// A frame or an animation, with what games commonly change about one.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Default)]
pub(super) struct Clip {
    /// As in an [`ArtName`].
    atlas: u32,
    pub name: String,
    /// Which to take if a frame and an animation both have the name.
    is_still: bool,
    /// How often an animation plays. Without it, that is up to the art.
    passes: Option<u32>,
    /// What a frame shows of its sprite.
    part: Option<URect>,
}

impl Default for SavedPlayhead {
    fn default() -> Self {
        Self {
            current: Clip::default(),
            time: Duration::ZERO,
            speed: 1.0,
            is_paused: false,
            queue: Vec::new(),
        }
    }
}

impl SavedPlayhead {
    pub(super) fn of(head: &Playhead<'_>) -> Self {
        Self {
            current: Clip::of(head.current()),
            time: head.elapsed(),
            speed: head.speed(),
            is_paused: head.is_paused(),
            queue: queue_of(head).map(Clip::of).collect(),
        }
    }

    /// Gives `head` whatever differs from `before`, so that what the game did meanwhile stays. If a
    /// name cannot be found, it changes nothing and gives `None`.
    pub(super) fn apply(
        &self,
        before: &Self,
        head: &mut Playhead<'static>,
        atlases: &Atlases,
    ) -> Option<()> {
        if (&self.current, &self.queue) != (&before.current, &before.queue) {
            let mut new = Playhead::new(match self.current == before.current {
                true => head.current(),
                false => self.clip_after(before).find(atlases)?,
            });
            let queue: Vec<_> = match self.queue == before.queue {
                true => queue_of(head).collect(),
                false => (self.queue.iter().map(|it| it.find(atlases))).collect::<Option<_>>()?,
            };
            for queued in queue {
                new.then(queued);
            }
            new.seek(self.time).set_speed(head.speed());
            if head.is_paused() {
                new.pause();
            }
            *head = new;
        } else if self.time != before.time {
            head.seek(self.time);
        }
        if self.speed != before.speed {
            head.set_speed(self.speed);
        }
        match (before.is_paused, self.is_paused) {
            (false, true) => _ = head.pause(),
            (true, false) => _ = head.resume(),
            _ => {}
        }
        Some(())
    }

    /// The current clip. If only its name was edited, the count and the part were the old art's.
    fn clip_after(&self, before: &Self) -> Clip {
        let mut renamed = before.clone();
        renamed.current.name.clone_from(&self.current.name);
        match *self == renamed {
            true => Clip {
                passes: None,
                part: None,
                ..renamed.current
            },
            false => self.current.clone(),
        }
    }
}

fn queue_of<'a>(head: &Playhead<'a>) -> impl Iterator<Item = FrameOrAnimation<'a>> + use<'a> {
    let mut items = Vec::new();
    let _ = head.map(|item| {
        items.push(item);
        item
    });
    items.into_iter().skip(1)
}

impl Clip {
    pub(super) fn of(item: FrameOrAnimation<'_>) -> Self {
        let mut clip = Self {
            atlas: item.atlas_id().to_bits(),
            name: item.name().into(),
            ..Self::default()
        };
        match item {
            FrameOrAnimation::Animation(animation) => {
                if let Repeat::Times(passes) = animation.repeat() {
                    clip.passes = Some(passes);
                }
            }
            FrameOrAnimation::Frame(frame) if !clip.name.is_empty() => {
                clip.is_still = true;
                clip.part =
                    (frame.sub_rect()).map(|it| URect::new(it.x, it.y, it.right(), it.bottom()));
            }
            _ => {}
        }
        clip
    }

    fn find(&self, atlases: &Atlases) -> Option<FrameOrAnimation<'static>> {
        let (atlas, name) = (self.atlas, self.name.clone());
        ArtName { atlas, name }.find(atlases, |atlas, _| self.find_in(atlas))
    }

    fn find_in(&self, atlas: Atlas<'static>) -> Option<FrameOrAnimation<'static>> {
        let still = atlas.get(&self.name).map(|frame| match self.part {
            Some(URect { min, max }) => {
                let size = max.saturating_sub(min);
                frame.sub(Rect::new(min.x, min.y, size.x, size.y)).into()
            }
            None => frame.into(),
        });
        let animation = atlas.animation(&self.name).map(|it| {
            let repeat = self.passes.map_or(it.repeat(), Repeat::Times);
            it.with_playback(it.direction(), repeat).into()
        });
        match self.is_still {
            true => still.or(animation),
            false => animation.or(still),
        }
    }
}
