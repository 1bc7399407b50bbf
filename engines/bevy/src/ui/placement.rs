//! The pieces of a node that has been laid out.
//!
//! Lengths are in physical pixels. A node's own are measured from its centre, as Bevy's are.

use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::{Affine2, Mat2, Rect, Vec2, Vec2Swizzles};
use bevy_ui::widget::{ImageNode, NodeImageMode};
use bevy_ui::{
    CalculatedClip, ComputedNode, ComputedStackIndex, ComputedUiTargetCamera, Node,
    ResolvedBorderRadius, UiGlobalTransform, VisualBox,
};
use spritebake::{Frame, Quad, RectF, Transform};

use super::{Baked, Content};
use crate::atlases::{Atlases, vec2};
use crate::components::covering;
use crate::pieces::{Piece, Pieces, remove_pieces, set_pieces};

const QUARTER_TURN: Mat2 = Mat2::from_cols(Vec2::Y, Vec2::NEG_X);

/// Bevy fades the last unit of each edge of a node, which shows as a seam where pieces meet off the
/// pixel grid. Such pieces are made this much larger and scaled back down, so the unit is too small to see.
const SEAMLESS: f32 = 256.0;

#[derive(QueryData)]
pub(super) struct Canvas {
    entity: Entity,
    image: Ref<'static, ImageNode>,
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    clip: Option<&'static CalculatedClip>,
    stack_index: &'static ComputedStackIndex,
    camera: &'static ComputedUiTargetCamera,
    placed_for: Option<&'static Layout>,
    has_pieces: Has<Pieces>,
}

/// What Bevy has computed for a node. Some of that escapes change detection, so a node keeps the
/// one that its pieces were placed for.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Layout {
    node: ComputedNode,
    transform: Affine2,
    clip: Option<Rect>,
    stack_index: u32,
    camera: ComputedUiTargetCamera,
}

struct ImagePiece {
    image: ImageNode,
    layout: Layout,
}

/// Makes the pieces of one node.
struct Placer<'a> {
    atlases: &'a Atlases,
    image: &'a ImageNode,
    layout: Layout,
    /// The rectangle whose corners the node's radius rounds, if it rounds any.
    rounded: Option<Rect>,
    /// Whether pieces meet inside the art.
    has_seams: bool,
}

pub(super) fn place(mut commands: Commands, atlases: Res<Atlases>, nodes: Query<(Baked, Canvas)>) {
    for (baked, canvas) in &nodes {
        if canvas.image.rect.is_some() {
            if canvas.has_pieces {
                remove_pieces(&mut commands, canvas.entity);
            }
            continue;
        }
        let layout = Layout {
            node: *canvas.node,
            transform: canvas.transform.into(),
            clip: canvas.clip.map(|it| it.clip),
            stack_index: canvas.stack_index.0,
            camera: *canvas.camera,
        };
        if canvas.image.is_changed() || canvas.placed_for != Some(&layout) {
            let pieces = Content::of(&atlases, baked)
                .map(|content| pieces_of(content, &atlases, &canvas.image, layout));
            set_pieces(&mut commands, canvas.entity, pieces.unwrap_or_default());
            commands.entity(canvas.entity).try_insert(layout);
        }
    }
}

/// A nine-slice fills the node, padding and all. Another frame fits inside and keeps its shape.
/// Text keeps its size whatever the node's, and starts at the top-left of its content.
fn pieces_of(
    content: Content,
    atlases: &Atlases,
    image: &ImageNode,
    layout: Layout,
) -> Vec<ImagePiece> {
    let (node, scale) = (layout.node, layout.node.inverse_scale_factor.recip());
    let mut placer = Placer {
        atlases,
        image,
        layout,
        rounded: None,
        has_seams: false,
    };
    match content {
        Content::Text { font, text } => {
            let corner = node.content_box().min;
            placer.place_all(font.pieces(text, Transform::at(corner.x, corner.y).scale(scale)))
        }
        Content::Frame {
            frame,
            size,
            tiling,
        } => {
            let fills_node = frame.nine_slice().is_some() || tiling.is_some();
            let room = match image.visual_box {
                VisualBox::ContentBox => node.content_box(),
                VisualBox::PaddingBox => node.padding_box(),
                VisualBox::BorderBox => node.border_box(),
            };
            let fitted = size * (room.size() / size).min_element();
            placer.rounded = (!fills_node)
                .then(|| Rect::from_center_half_size(room.center(), fitted.max(Vec2::ZERO) / 2.0));
            placer.has_seams = frame.is_diced() || fills_node;
            let target = placer.rounded.unwrap_or(node.border_box());
            let target = RectF::new(target.min.x, target.min.y, target.width(), target.height());
            let transform = covering(target, tiling.as_ref(), scale);
            placer.place_all(frame.pieces(transform.flip_x(image.flip_x).flip_y(image.flip_y)))
        }
    }
}

impl Placer<'_> {
    fn place_all<'a>(
        &self,
        parts: impl Iterator<Item = (Frame<'a>, Transform)>,
    ) -> Vec<ImagePiece> {
        let place = |(frame, transform): (Frame, _)| self.place(&frame, frame.quad(transform));
        parts.filter_map(place).collect()
    }

    /// Bevy cannot clip an image that is turned, as a rotated frame must be. So unless the game has
    /// turned the node itself, a piece is worked out on the screen, where it is put on whole pixels
    /// and clipped here. It then shows those texels that the whole sprite has in what is left.
    fn place(&self, frame: &Frame<'_>, quad: Quad) -> Option<ImagePiece> {
        let page = self.atlases.page_image(frame.atlas_id(), frame.page())?;
        let Layout {
            transform, clip, ..
        } = self.layout;
        let is_upright = transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
        let (before, after) = match is_upright {
            true => (transform, Affine2::IDENTITY),
            false => (Affine2::IDENTITY, transform),
        };
        let [first, _, opposite, _] = quad.positions.map(|at| before.transform_point2(vec2(at)));
        let mut area = Rect::from_corners(first, opposite);
        if is_upright {
            let [min, max] = [area.min, area.max].map(|corner| (corner - 0.5).ceil());
            area = Rect { min, max }.intersect(clip.unwrap_or(Rect { min, max }));
        }
        if area.is_empty() || !area.size().is_finite() {
            return None;
        }

        // A rotated frame is laid out as it lies on the page, and then turned into its area.
        let (size, turn) = match frame.is_rotated() {
            true => (area.size().yx(), QUARTER_TURN),
            false => (area.size(), Mat2::IDENTITY),
        };
        let to_area = Affine2::from_mat2_translation(turn, area.center());
        let [origin, across, _, down] = quad.uvs.map(|uv| vec2(uv) * page.size);
        let [start, end] = [-size, size].map(|diagonal| {
            let share = (to_area.transform_point2(diagonal / 2.0) - first) / (opposite - first);
            origin + share.x * (across - origin) + share.y * (down - origin)
        });
        let image = ImageNode {
            color: self.image.color,
            rect: Some(Rect::from_corners(start, end)),
            flip_x: start.x > end.x,
            flip_y: start.y > end.y,
            image_mode: NodeImageMode::Stretch,
            ..ImageNode::new(page.handle.clone())
        };

        let zoom = match self.has_seams && !is_upright {
            true => SEAMLESS,
            false => 1.0,
        };
        let (size, to_area) = (size * zoom, to_area * Affine2::from_scale(Vec2::ONE / zoom));
        let layout = Layout {
            node: ComputedNode {
                size,
                border_radius: self.radius(size, before.inverse() * to_area),
                ..ComputedNode::DEFAULT
            },
            transform: after * to_area,
            clip: clip.filter(|_| !is_upright),
            ..self.layout
        };
        Some(ImagePiece { image, layout })
    }

    /// The radii that cut as deep into the corners of a piece as the node's do. `to_node` takes the
    /// piece's lengths, of which it has `size`, into the node's.
    fn radius(&self, size: Vec2, to_node: Affine2) -> ResolvedBorderRadius {
        let (Some(whole), radii) = (self.rounded, self.layout.node.border_radius) else {
            return ResolvedBorderRadius::ZERO;
        };
        let toward = |x: f32, y: f32| {
            let side = to_node.transform_vector2(Vec2::new(x, y)).signum();
            let radius = match (side.x < 0.0, side.y < 0.0) {
                (true, true) => radii.top_left,
                (false, true) => radii.top_right,
                (false, false) => radii.bottom_right,
                (true, false) => radii.bottom_left,
            };
            let corner = to_node.transform_point2(Vec2::new(x, y) * size / 2.0);
            let inset = (whole.center() + side * whole.half_size() - corner).abs();
            let radius = radius - inset.element_sum() / (2.0 - std::f32::consts::SQRT_2);
            (radius / to_node.x_axis.length()).clamp(0.0, size.min_element() / 2.0)
        };
        ResolvedBorderRadius {
            top_left: toward(-1.0, -1.0),
            top_right: toward(1.0, -1.0),
            bottom_right: toward(1.0, 1.0),
            bottom_left: toward(-1.0, 1.0),
        }
    }
}

impl Piece for ImagePiece {
    /// Without a `Node` it is drawn, but takes no part in layout, stacking, focus or picking.
    fn prepare(entity: &mut EntityWorldMut) {
        entity
            .insert(ImageNode::default())
            .remove_with_requires::<Node>()
            .insert(InheritedVisibility::HIDDEN);
    }

    fn write(self, entity: &mut EntityWorldMut) {
        let Self { image, layout } = self;
        if let Some(mut shown) = entity.get_mut::<ImageNode>() {
            *shown = image;
        }
        entity.insert((
            layout.node,
            UiGlobalTransform::from(layout.transform),
            ComputedStackIndex(layout.stack_index),
            layout.camera,
        ));
        match layout.clip {
            Some(clip) => entity.insert(CalculatedClip { clip }),
            None => entity.remove::<CalculatedClip>(),
        };
    }
}
