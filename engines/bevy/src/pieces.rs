//! The entities that show what an entity's own `Sprite` or `ImageNode` cannot.
//!
//! Whether a frame needs pieces depends on how it was packed, so the game must not notice them.
//! They are therefore no children, and have no `Transform`, `Visibility` or `Node`. They have only
//! what Bevy computes from those for its renderer, and that is derived from their owner's.

use std::any::TypeId;

use bevy_app::App;
use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::canvas::{Art, redraw};
use crate::plugin::{BakedUpdate, Step};

#[derive(Component)]
#[relationship(relationship_target = Pieces)]
pub(crate) struct PieceOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = PieceOf, linked_spawn)]
pub(crate) struct Pieces(Vec<Entity>);

/// Which [`Piece`] an entity was prepared as.
#[derive(Component, PartialEq)]
struct Kind(TypeId);

/// A scene of the whole world saves pieces too, but only this of what ties them to their owners.
#[derive(Component, Default, Reflect)]
#[reflect(Component, Default)]
struct BakedPiece;

pub(crate) fn add_systems(app: &mut App) {
    app.register_type::<BakedPiece>()
        .add_observer(replace_lost)
        .add_systems(BakedUpdate, despawn_loaded.in_set(Step::FindOutdated));
}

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
        let kind = || Kind(TypeId::of::<P>());
        let (spare, unfit): (Vec<_>, Vec<_>) = (pieces_of(world, owner).into_iter())
            .partition(|&piece| world.get(piece) == Some(&kind()));
        let mut spare = spare.into_iter();
        for piece in wanted {
            let mut entity = match spare.next() {
                Some(entity) => world.entity_mut(entity),
                None => {
                    let mut entity = world.spawn((
                        PieceOf(owner),
                        kind(),
                        BakedPiece,
                        InheritedVisibility::HIDDEN,
                    ));
                    P::prepare(&mut entity);
                    entity
                }
            };
            piece.write(&mut entity);
        }
        spare.chain(unfit).for_each(|piece| dismiss(world, piece));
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
fn replace_lost(lost: On<Despawn<PieceOf>>, pieces: Query<&PieceOf>, mut owners: Query<Art>) {
    if let Ok(Ok(art)) = pieces.get(lost.entity).map(|of| owners.get_mut(of.0)) {
        redraw(art);
    }
}

/// The owner of a piece from a scene makes its pieces anew.
fn despawn_loaded(
    mut commands: Commands,
    loaded: Query<Entity, (With<BakedPiece>, Without<PieceOf>)>,
) {
    for piece in &loaded {
        commands.entity(piece).try_despawn();
    }
}

/// Shows pieces whenever their owners show. A disabled owner does not.
pub(crate) fn follow_visibility(
    mut pieces: Query<(&PieceOf, &mut InheritedVisibility)>,
    owners: Query<&InheritedVisibility, Without<PieceOf>>,
) {
    for (&PieceOf(owner), mut visibility) in &mut pieces {
        visibility.set_if_neq(*owners.get(owner).unwrap_or(&InheritedVisibility::HIDDEN));
    }
}
