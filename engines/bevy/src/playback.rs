//! Playheads on Bevy's clock, and the events that they give.

use bevy_ecs::prelude::*;
use bevy_log::error;
use bevy_time::Time;
use spritebake::{Animation, PlayEvent, PlayEvents, Playhead};

use crate::atlases::Atlases;
use crate::components::BakedSprite;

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

/// A sprite counts as changed only when its frame may have, so that most ticks touch nothing else.
pub(crate) fn advance(
    mut commands: Commands,
    time: Res<Time>,
    atlases: Res<Atlases>,
    mut sprites: Query<(Entity, &mut BakedSprite)>,
) {
    let (tick, is_reloaded) = (time.delta(), atlases.is_any_replaced());
    sprites.iter_mut().for_each(|(entity, mut sprite)| {
        let playhead: &mut Playhead<'static> = sprite.bypass_change_detection();
        let index = playhead.index();
        if is_reloaded {
            atlases.follow(playhead);
        }
        let has_finished = !playhead.advance_quietly(tick)
            && trigger(&mut commands, entity, playhead.advance(tick));
        if has_finished || playhead.index() != index {
            sprite.set_changed();
        }
    });
}

/// Gives whether an animation finished.
fn trigger(commands: &mut Commands, entity: Entity, mut events: PlayEvents<'static>) -> bool {
    let mut has_finished = false;
    while let Some(event) = events.next() {
        match event {
            PlayEvent::Cue(name) => commands.trigger(SpriteCue { entity, name }),
            PlayEvent::Finished => {
                let name = events.animation().as_ref().map_or("", Animation::name);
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
