//! The pieces of a node that has been laid out.
//!
//! Lengths are in physical pixels. A node's own are measured from its centre, as Bevy's are.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Affine2;
use bevy_ui::widget::ImageNode;
use bevy_ui::{
    CalculatedClip, ComputedNode, ComputedStackIndex, ComputedUiTargetCamera, UiGlobalTransform,
};

use super::glyphs::Glyphs;
use super::patches::Placer;
use super::{Baked, Content};
use crate::atlases::Atlases;
use crate::material::{FrameTexture, Unpacker, Unpacking};
use crate::picture::mirror;
use crate::pieces::{Piece, Pieces, remove_pieces, set_pieces};

#[derive(QueryData)]
pub(super) struct PlacedNode {
    entity: Entity,
    image: Ref<'static, ImageNode>,
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    clip: Option<&'static CalculatedClip>,
    stack_index: &'static ComputedStackIndex,
    camera: &'static ComputedUiTargetCamera,
    unpacking: Unpacking,
    placed_for: Option<&'static NodeLayout>,
    has_pieces: Has<Pieces>,
}

/// What Bevy has computed for a node. Some of that escapes change detection, so a node keeps the
/// one that its pieces were placed for.
#[derive(Component, Clone, PartialEq)]
pub(super) struct NodeLayout {
    pub node: ComputedNode,
    pub transform: Affine2,
    pub clip: Option<CalculatedClip>,
    pub stack_index: u32,
    pub camera: ComputedUiTargetCamera,
}

/// A piece that one component says all about: [`Glyphs`], or the [`FrameTexture`] for a material.
struct SinglePiece<Look> {
    look: Look,
    layout: NodeLayout,
}

pub(super) fn place(
    mut commands: Commands,
    mut unpacker: Unpacker,
    atlases: Res<Atlases>,
    nodes: Query<(Baked, PlacedNode)>,
) {
    for (baked, canvas) in &nodes {
        if canvas.image.rect.is_some() {
            if canvas.has_pieces {
                remove_pieces(&mut commands, canvas.entity);
            }
            continue;
        }
        let layout = NodeLayout {
            node: *canvas.node,
            transform: canvas.transform.into(),
            clip: canvas.clip.cloned(),
            stack_index: canvas.stack_index.0,
            camera: *canvas.camera,
        };
        if !canvas.image.is_changed() && canvas.placed_for == Some(&layout) {
            continue;
        }
        let (entity, image) = (canvas.entity, &*canvas.image);
        commands.entity(entity).try_insert(layout.clone());
        let Some(content) = Content::of(&atlases, baked) else {
            remove_pieces(&mut commands, entity);
            continue;
        };
        let picture = content.picture(&layout.node, image);
        if let Some(margin) = canvas.unpacking.margin() {
            let texture = unpacker.texture(&atlases, &picture, margin, image.color);
            let piece = texture.map(|(look, area)| SinglePiece::<FrameTexture> {
                look,
                layout: NodeLayout {
                    node: ComputedNode {
                        size: area.size(),
                        border_radius: layout.node.border_radius,
                        ..ComputedNode::DEFAULT
                    },
                    transform: layout.transform
                        * Affine2::from_translation(area.center())
                        * Affine2::from_scale(mirror(image.flip_x, image.flip_y)),
                    ..layout
                },
            });
            set_pieces(&mut commands, entity, Vec::from_iter(piece));
        } else if let Some(frame) = picture.frame() {
            let placer = Placer {
                atlases: &atlases,
                image,
                layout: &layout,
                rounded: (!content.fills_node()).then_some(picture.area),
                has_seams: frame.is_diced() || content.fills_node(),
            };
            set_pieces(&mut commands, entity, placer.place_all(picture));
        } else {
            let look = Glyphs::of(&picture, image.color, &atlases);
            set_pieces(&mut commands, entity, vec![SinglePiece { look, layout }]);
        }
    }
}

impl NodeLayout {
    /// Gives a piece what Bevy's renderer asks of a node.
    pub(super) fn write(self, piece: &mut EntityWorldMut) {
        piece.insert((
            self.node,
            UiGlobalTransform::from(self.transform),
            ComputedStackIndex(self.stack_index),
            self.camera,
        ));
        match self.clip {
            Some(clip) => piece.insert(clip),
            None => piece.remove::<CalculatedClip>(),
        };
    }
}

impl<Look: Component> Piece for SinglePiece<Look> {
    fn prepare(_: &mut EntityWorldMut) {}

    fn write(self, entity: &mut EntityWorldMut) {
        self.layout.write(entity.insert(self.look));
    }
}
