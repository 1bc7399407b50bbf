//! The children that show what an entity's own `Sprite` or `ImageNode` cannot.

use bevy_ecs::prelude::*;
use bevy_sprite::Sprite;

use crate::components::{BakedSprite, BakedText};

#[derive(Component)]
#[relationship(relationship_target = Pieces)]
pub(crate) struct PieceOf(Entity);

/// Tells our children from the game's own.
#[derive(Component)]
#[relationship_target(relationship = PieceOf)]
pub(crate) struct Pieces(Vec<Entity>);

/// Leaves `parent` with one child for each of `wanted`, using those that it has again.
pub(crate) fn set_pieces(
    commands: &mut Commands,
    parent: Entity,
    pieces: Option<&Pieces>,
    wanted: impl IntoIterator<Item = impl Bundle>,
) {
    let mut spare = pieces.into_iter().flat_map(Pieces::iter);
    for bundle in wanted {
        match spare.next() {
            Some(piece) => _ = commands.entity(piece).try_insert(bundle),
            None => {
                let piece = commands.spawn((bundle, PieceOf(parent))).id();
                // In UI, later children are drawn over earlier ones, and the game's must be on top.
                commands.entity(parent).insert_child(0, piece);
            }
        }
    }
    for piece in spare {
        commands.entity(piece).try_despawn();
    }
}

/// A required component cannot depend on whether the entity is a UI node.
pub(crate) fn add_canvas(
    added: On<Add, (BakedSprite, BakedText)>,
    mut commands: Commands,
    #[cfg(feature = "ui")] nodes: Query<(), With<bevy_ui::Node>>,
) {
    #[cfg(feature = "ui")]
    if nodes.contains(added.entity) {
        commands
            .entity(added.entity)
            .try_insert_if_new(bevy_ui::widget::ImageNode::default());
        return;
    }
    commands
        .entity(added.entity)
        .try_insert_if_new(Sprite::default());
}

pub(crate) fn remove_pieces(
    removed: On<Remove, (BakedSprite, BakedText)>,
    mut commands: Commands,
    pieces: Query<&Pieces>,
) {
    for piece in pieces
        .get(removed.entity)
        .into_iter()
        .flat_map(Pieces::iter)
    {
        commands.entity(piece).try_despawn();
    }
}
