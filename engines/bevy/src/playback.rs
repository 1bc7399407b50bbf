//! Playheads on Bevy's clocks, and the events that they give.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_log::error;
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Real, Time, Virtual};
use spritebake::{Animation, PlayEvent, PlayEvents};

use crate::atlases::Atlases;
use crate::sprite::BakedSprite;

/// The time that an entity's [`BakedSprite`] follows. A UI node gets `Real` unless it has another.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum SpriteClock {
    /// `Time<Virtual>`, which pauses and slows down with the game.
    #[default]
    Virtual,
    /// `Time<Real>`, which goes on while the game is paused.
    Real,
    /// `Time<Fixed>`. It advances in `FixedPostUpdate`, so each step of `FixedUpdate` sees the same
    /// frames at any frame rate.
    Fixed,
    /// None. Trigger [`AdvanceSprite`] to move it.
    Manual,
}

/// Trigger this to move an entity's sprite or map on, with the events that a clock would give.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct AdvanceSprite {
    /// The entity with the [`BakedSprite`].
    pub entity: Entity,
    /// How far, before its speed is applied.
    pub tick: Duration,
}

/// An animation began again on this entity. For a ping-pong, that is once it has been there and back.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteLooped {
    /// The entity with the [`BakedSprite`].
    pub entity: Entity,
    /// The animation's name, to compare with a constant's `name()`.
    pub name: &'static str,
}

/// A frame with a cue began to show on this entity. Observe it there, or for the whole app.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteCue {
    /// The entity with the [`BakedSprite`].
    pub entity: Entity,
    /// The cue's name, such as `step`.
    pub name: &'static str,
}

/// An animation finished on this entity. Whatever was queued after it is playing by now.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpriteFinished {
    /// The entity with the [`BakedSprite`].
    pub entity: Entity,
    /// The animation's name, to compare with a constant's `name()`.
    pub name: &'static str,
}

/// What one run of a system needs to move sprites on.
struct Ticker<'a, 'w, 's> {
    commands: Commands<'w, 's>,
    atlases: &'a Atlases,
    are_atlases_new: bool,
    is_reloaded: bool,
}

pub(crate) fn advance(
    commands: Commands,
    (virtual_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    atlases: Res<Atlases>,
    mut sprites: Query<(Entity, &mut BakedSprite, Option<&SpriteClock>)>,
) {
    let mut ticker = Ticker::new(commands, &atlases);
    let (virtual_tick, real_tick) = (virtual_time.delta(), real_time.delta());
    sprites.iter_mut().for_each(|(entity, sprite, clock)| {
        let tick = match clock {
            None | Some(SpriteClock::Virtual) => Some(virtual_tick),
            Some(SpriteClock::Real) => Some(real_tick),
            // These still take up edits and reloads here.
            Some(SpriteClock::Fixed | SpriteClock::Manual) => None,
        };
        ticker.tick(entity, sprite, tick);
    });
}

pub(crate) fn advance_fixed(
    commands: Commands,
    time: Res<Time<Fixed>>,
    atlases: Res<Atlases>,
    mut sprites: Query<(Entity, &mut BakedSprite, &SpriteClock)>,
) {
    let mut ticker = Ticker::new(commands, &atlases);
    for (entity, sprite, &clock) in &mut sprites {
        if clock == SpriteClock::Fixed {
            ticker.tick(entity, sprite, Some(time.delta()));
        }
    }
}

pub(crate) fn advance_by_hand(
    asked: On<AdvanceSprite>,
    commands: Commands,
    atlases: Res<Atlases>,
    mut sprites: Query<&mut BakedSprite>,
) {
    if let Ok(sprite) = sprites.get_mut(asked.entity) {
        Ticker::new(commands, &atlases).tick(asked.entity, sprite, Some(asked.tick));
    }
}

impl<'a, 'w, 's> Ticker<'a, 'w, 's> {
    fn new(commands: Commands<'w, 's>, atlases: &'a Res<Atlases>) -> Self {
        Self {
            commands,
            atlases,
            are_atlases_new: atlases.is_changed(),
            is_reloaded: atlases.is_any_replaced(),
        }
    }

    /// A sprite counts as changed only when its frame may have, so that most ticks touch nothing else.
    #[inline]
    fn tick(&mut self, entity: Entity, mut sprite: Mut<BakedSprite>, tick: Option<Duration>) {
        let playing = &mut sprite.bypass_change_detection().playhead;
        let is_edited = playing.take_edit(self.atlases, self.are_atlases_new);
        let playhead = playing.head_mut();
        let index = playhead.index();
        if self.is_reloaded {
            self.atlases.follow(playhead);
        }
        let has_finished = tick.is_some_and(|tick| {
            !playhead.advance_quietly(tick)
                && trigger(&mut self.commands, entity, playhead.advance(tick))
        });
        if is_edited || has_finished || playhead.index() != index {
            sprite.set_changed();
        }
    }
}

/// Gives whether an animation finished.
fn trigger(commands: &mut Commands, entity: Entity, mut events: PlayEvents<'static>) -> bool {
    let mut has_finished = false;
    while let Some(event) = events.next() {
        let name = events.animation().as_ref().map_or("", Animation::name);
        match event {
            PlayEvent::Cue(name) => commands.trigger(SpriteCue { entity, name }),
            PlayEvent::Looped => commands.trigger(SpriteLooped { entity, name }),
            PlayEvent::Finished => {
                commands.trigger(SpriteFinished { entity, name });
                has_finished = true;
            }
            PlayEvent::QueueFull(count) => {
                error!("the queue of {entity} was full, so `then` refused {count} more");
            }
            _ => {}
        }
    }
    has_finished
}
