//! A frame on a node, as one image for each rectangle of a page.

use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Mat2, Rect, Vec2, Vec2Swizzles};
use bevy_ui::widget::{ImageNode, NodeImageMode};
use bevy_ui::{ComputedNode, ResolvedBorderRadius};
use spritebake::{Frame, Quad};

use super::insert_without_node;
use super::placement::NodeLayout;
use crate::atlases::Atlases;
use crate::picture::{Picture, vec2};
use crate::pieces::Piece;

const QUARTER_TURN: Mat2 = Mat2::from_cols(Vec2::Y, Vec2::NEG_X);

/// Bevy fades the last unit of each edge of a node, which shows as a seam where pieces meet off the
/// pixel grid. Such pieces are made this much larger and scaled back down, so the unit is too small to see.
const SEAMLESS: f32 = 256.0;

pub(super) struct ImagePiece {
    image: ImageNode,
    layout: NodeLayout,
}

/// Makes the pieces of one node.
pub(super) struct Placer<'a> {
    pub atlases: &'a Atlases,
    pub image: &'a ImageNode,
    pub layout: &'a NodeLayout,
    /// The rectangle whose corners the node's radius rounds, if it rounds any.
    pub rounded: Option<Rect>,
    /// Whether pieces meet inside the art.
    pub has_seams: bool,
}

impl Placer<'_> {
    pub(super) fn place_all(&self, mut picture: Picture<'_>) -> Vec<ImagePiece> {
        picture.transform = (picture.transform.flip_x(self.image.flip_x)).flip_y(self.image.flip_y);
        let place = |(frame, transform): (Frame, _)| self.place(&frame, frame.quad(transform));
        picture.pieces().into_iter().filter_map(place).collect()
    }

    /// Unless the game has turned the node, a piece is worked out on the screen, where it is put on
    /// whole pixels. It then shows those texels that the whole sprite has there.
    fn place(&self, frame: &Frame<'_>, quad: Quad) -> Option<ImagePiece> {
        let page = self.atlases.page_image(frame.atlas_id(), frame.page())?;
        let transform = self.layout.transform;
        let is_upright = transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
        let (before, after) = match is_upright {
            true => (transform, Affine2::IDENTITY),
            false => (Affine2::IDENTITY, transform),
        };
        let [first, _, opposite, _] = quad.positions.map(|at| before.transform_point2(vec2(at)));
        let mut area = Rect::from_corners(first, opposite);
        if is_upright {
            let [min, max] = [area.min, area.max].map(|corner| (corner - 0.5).ceil());
            area = Rect { min, max };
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
            ..ImageNode::new(page.textures.colour.clone())
        };

        let zoom = match self.has_seams && !is_upright {
            true => SEAMLESS,
            false => 1.0,
        };
        let (size, to_area) = (size * zoom, to_area * Affine2::from_scale(Vec2::ONE / zoom));
        let layout = NodeLayout {
            node: ComputedNode {
                size,
                border_radius: self.radius(size, before.inverse() * to_area),
                ..ComputedNode::DEFAULT
            },
            transform: after * to_area,
            ..self.layout.clone()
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
            let radius = if to_node.x_axis.x == 0.0 {
                radius.yx()
            } else {
                radius
            };
            (radius / to_node.x_axis.length()).clamp(Vec2::ZERO, size / 2.0)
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
    fn prepare(entity: &mut EntityWorldMut) {
        insert_without_node(entity, ImageNode::default());
    }

    fn write(self, entity: &mut EntityWorldMut) {
        if let Some(mut shown) = entity.get_mut::<ImageNode>() {
            *shown = self.image;
        }
        self.layout.write(entity);
    }
}
