//! An entity's `Sprite` or `ImageNode`, as our components come and go.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_sprite::Sprite;
#[cfg(feature = "ui")]
use bevy_ui::{Node, widget::ImageNode};

use crate::material::FrameTexture;
use crate::pieces::{Pieces, remove_pieces};
use crate::plugin::{BakedUpdate, Step};
use crate::sprite::BakedSprite;
use crate::text::BakedText;
use crate::world::{self, Bounds};

/// Matches the entities that have a canvas.
pub(crate) type IsBaked = Or<(With<BakedSprite>, With<BakedText>)>;

/// An entity's art, to mark as changed.
pub(crate) type Art = AnyOf<(&'static mut BakedSprite, &'static mut BakedText)>;

pub(crate) fn add_observers(app: &mut App) {
    app.add_observer(add)
        .add_observer(clear)
        .add_observer(redraw_when_enabled)
        .add_observer(remove::<Sprite>);
    #[cfg(feature = "ui")]
    app.add_observer(move_to_node)
        .add_observer(remove::<ImageNode>);
}

/// Has an entity drawn again when it gains, changes or loses a `C`. This keeps the check out of the
/// loop over all sprites.
pub(crate) fn redraw_with<C: Component>(app: &mut App) {
    let on_change = |mut all: Query<Art, Changed<C>>| all.iter_mut().for_each(redraw);
    app.add_systems(BakedUpdate, on_change.in_set(Step::FindOutdated))
        .add_observer(|removed: On<Remove<C>>, mut all: Query<Art>| {
            all.get_mut(removed.entity).into_iter().for_each(redraw);
        });
}

pub(crate) fn redraw((sprite, text): (Option<Mut<BakedSprite>>, Option<Mut<BakedText>>)) {
    sprite.into_iter().for_each(|mut it| it.set_changed());
    text.into_iter().for_each(|mut it| it.set_changed());
}

/// An atlas may have come or gone meanwhile.
fn redraw_when_enabled(enabled: On<Remove<Disabled>>, mut all: Query<Art, Allow<Disabled>>) {
    all.get_mut(enabled.entity).into_iter().for_each(redraw);
}

/// A required component cannot depend on whether the entity is a UI node.
fn add(
    added: On<Add<(BakedSprite, BakedText)>>,
    mut commands: Commands,
    #[cfg(feature = "ui")] nodes: Query<(), With<Node>>,
) {
    let mut entity = commands.entity(added.entity);
    #[cfg(feature = "ui")]
    if nodes.contains(added.entity) {
        entity.try_insert_if_new(node_canvas());
        return;
    }
    entity.try_insert_if_new((Sprite::default(), Bounds::default()));
}

/// Menus go on moving while the game is paused.
#[cfg(feature = "ui")]
fn node_canvas() -> impl Bundle {
    (ImageNode::default(), crate::playback::SpriteClock::Real)
}

/// A scene inserts components one by one, so the `Node` may come second.
#[cfg(feature = "ui")]
fn move_to_node(
    added: On<Add<Node>>,
    mut commands: Commands,
    sprites: Query<(), (IsBaked, With<Bounds>)>,
) {
    if sprites.contains(added.entity) {
        (commands.entity(added.entity))
            .try_remove::<(Sprite, Bounds, bevy_mesh::Mesh2d)>()
            .try_insert_if_new(node_canvas());
    }
}

/// Every frame goes with its component, whether the canvas or pieces showed it. An image that the
/// game has put on the canvas stays.
fn clear(
    removed: On<Remove<(BakedSprite, BakedText)>>,
    mut commands: Commands,
    atlases: Res<crate::Atlases>,
    mut sprites: Query<(&mut Sprite, Option<&FrameTexture>)>,
    #[cfg(feature = "ui")] mut images: Query<&mut ImageNode>,
) {
    if let Ok((mut sprite, own)) = sprites.get_mut(removed.entity)
        && (atlases.has_page(&sprite.image) || own.is_some_and(|it| *it.image() == sprite.image))
    {
        world::clear(&mut sprite);
    }
    #[cfg(feature = "ui")]
    if let Ok(mut image) = images.get_mut(removed.entity)
        && (image.image == bevy_image::TRANSPARENT_IMAGE_HANDLE || atlases.has_page(&image.image))
    {
        // Even without an image, the change makes Bevy forget the node's measure.
        crate::ui::clear(&mut image);
    }
    commands.entity(removed.entity).try_remove::<FrameTexture>();
    remove_pieces(&mut commands, removed.entity);
}

/// Pieces go with the canvas, since what that shows itself does.
fn remove<Canvas: Component>(
    removed: On<Remove<Canvas>>,
    mut commands: Commands,
    owners: Query<(), With<Pieces>>,
) {
    if owners.contains(removed.entity) {
        remove_pieces(&mut commands, removed.entity);
    }
}
