//! An entity's `Sprite` or `ImageNode`, as our components come and go.

use bevy_ecs::prelude::*;
#[cfg(feature = "ui")]
use bevy_image::TRANSPARENT_IMAGE_HANDLE;
use bevy_sprite::Sprite;
#[cfg(feature = "ui")]
use bevy_ui::{Node, widget::ImageNode};

use crate::atlases::Atlases;
use crate::components::{BakedSprite, BakedText};
use crate::pieces::{Pieces, remove_pieces};
use crate::world::{self, Bounds};

/// A required component cannot depend on whether the entity is a UI node.
pub(crate) fn add(
    added: On<Add, (BakedSprite, BakedText)>,
    mut commands: Commands,
    #[cfg(feature = "ui")] nodes: Query<(), With<Node>>,
) {
    let mut entity = commands.entity(added.entity);
    #[cfg(feature = "ui")]
    if nodes.contains(added.entity) {
        entity.try_insert_if_new(ImageNode::default());
        return;
    }
    entity.try_insert_if_new((Sprite::default(), Bounds::default()));
}

/// Every frame goes with its component, whether the canvas or pieces showed it. An image that the
/// game has put on the canvas stays.
pub(crate) fn clear(
    removed: On<Remove, (BakedSprite, BakedText)>,
    mut commands: Commands,
    atlases: Res<Atlases>,
    mut sprites: Query<&mut Sprite>,
    #[cfg(feature = "ui")] mut images: Query<&mut ImageNode>,
) {
    if let Ok(mut sprite) = sprites.get_mut(removed.entity)
        && atlases.has_page(&sprite.image)
    {
        world::clear(&mut sprite);
    }
    #[cfg(feature = "ui")]
    if let Ok(mut image) = images.get_mut(removed.entity)
        && (image.image == TRANSPARENT_IMAGE_HANDLE || atlases.has_page(&image.image))
    {
        // Even without an image, the change makes Bevy forget the node's measure.
        crate::ui::clear(&mut image);
    }
    remove_pieces(&mut commands, removed.entity);
}

/// Pieces go with the canvas, since what that shows itself does.
pub(crate) fn remove<Canvas: Component>(
    removed: On<Remove, Canvas>,
    mut commands: Commands,
    owners: Query<(), With<Pieces>>,
) {
    if owners.contains(removed.entity) {
        remove_pieces(&mut commands, removed.entity);
    }
}
