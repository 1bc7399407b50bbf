//! The entities that show what an entity's own `Sprite` or `ImageNode` cannot.
//!
//! Whether a frame needs pieces depends on how it was packed, so the game must not notice them.
//! They are therefore no children, and have no `Transform`, `Visibility` or `Node`. They have only
//! what Bevy computes from those for its renderer, and that is derived from their owner's.

use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::prelude::*;

use crate::components::{BakedSprite, BakedText};

#[derive(Component)]
#[relationship(relationship_target = Pieces)]
pub(crate) struct PieceOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PieceOf, linked_spawn)]
pub(crate) struct Pieces(Vec<Entity>);

/// What one piece is to show.
pub(crate) trait Piece: Send + 'static {
    /// Gives a new entity what Bevy draws, and takes away what that brings along.
    fn prepare(entity: &mut EntityWorldMut);

    /// It must not insert again what `prepare` did, since that would bring those components back.
    fn write(self, entity: &mut EntityWorldMut);
}

/// Leaves `owner` with one piece for each of `wanted`, using those that it has again.
pub(crate) fn set_pieces<P: Piece>(commands: &mut Commands, owner: Entity, wanted: Vec<P>) {
    commands.queue(move |world: &mut World| {
        if world.get_entity(owner).is_err() {
            return;
        }
        let mut spare = pieces_of(world, owner).into_iter();
        for piece in wanted {
            let mut entity = match spare.next() {
                Some(entity) => world.entity_mut(entity),
                None => {
                    let mut entity = world.spawn((PieceOf(owner), InheritedVisibility::HIDDEN));
                    P::prepare(&mut entity);
                    entity
                }
            };
            piece.write(&mut entity);
        }
        spare.for_each(|piece| dismiss(world, piece));
    });
}

pub(crate) fn remove_pieces(commands: &mut Commands, owner: Entity) {
    commands.queue(move |world: &mut World| {
        for piece in pieces_of(world, owner) {
            dismiss(world, piece);
        }
    });
}

fn pieces_of(world: &World, owner: Entity) -> Vec<Entity> {
    let pieces = world.get::<Pieces>(owner);
    pieces.map_or(Vec::new(), |pieces| pieces.0.clone())
}

/// Despawns a piece without having it [replaced](replace_lost).
fn dismiss(world: &mut World, piece: Entity) {
    if let Ok(mut piece) = world.get_entity_mut(piece) {
        piece.remove::<PieceOf>();
        piece.despawn();
    }
}

/// A game that despawns every mesh, say, does not mean to erase a sprite.
pub(crate) fn replace_lost(
    lost: On<Despawn, PieceOf>,
    pieces: Query<&PieceOf>,
    mut owners: Query<AnyOf<(&mut BakedSprite, &mut BakedText)>>,
) {
    match pieces.get(lost.entity).map(|of| owners.get_mut(of.0)) {
        Ok(Ok((Some(mut sprite), _))) => sprite.set_changed(),
        Ok(Ok((_, Some(mut text)))) => text.set_changed(),
        _ => {}
    }
}

/// Shows the pieces that have a `Kind` whenever their owners show. A disabled owner does not.
pub(crate) fn follow_visibility<Kind: Component>(
    mut pieces: Query<(&PieceOf, &mut InheritedVisibility), With<Kind>>,
    owners: Query<&InheritedVisibility, Without<PieceOf>>,
) {
    for (&PieceOf(owner), mut visibility) in &mut pieces {
        visibility.set_if_neq(*owners.get(owner).unwrap_or(&InheritedVisibility::HIDDEN));
    }
}
