//! Sprites and text on UI nodes.
//!
//! An `ImageNode` has no anchor, so it can show only a whole, upright sprite by itself. Anything
//! else goes onto children, which are placed where the node's own image would have those pixels.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_image::TRANSPARENT_IMAGE_HANDLE;
use bevy_math::{Rect, Rot2, Vec2};
use bevy_sprite::{BorderRect, TextureSlicer};
use bevy_ui::widget::{ImageNode, NodeImageMode};
use bevy_ui::{ComputedNode, Node, PositionType, UiTransform, Val, VisualBox, px};
use spritebake::{Frame, Insets, RectF, Transform};

use crate::atlases::{Atlases, vec2};
use crate::components::{BakedSprite, BakedText};
use crate::pieces::{Pieces, set_pieces};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Canvas {
    entity: Entity,
    image: &'static mut ImageNode,
    node: &'static Node,
    computed: &'static ComputedNode,
    children: Option<&'static Children>,
    pieces: Option<&'static Pieces>,
}

type Outdated<T> = Or<(
    Changed<T>,
    Changed<ImageNode>,
    Changed<Node>,
    Changed<ComputedNode>,
    Changed<Children>,
)>;

type Piece = (Node, ImageNode, UiTransform);

pub(crate) fn show_sprites(
    mut commands: Commands,
    atlases: Res<Atlases>,
    mut sprites: Query<(&BakedSprite, Canvas), Outdated<BakedSprite>>,
) {
    for (baked, mut canvas) in &mut sprites {
        canvas.clear();
        let frame = atlases.frame(baked.frame());
        let pieces = frame.map(|frame| canvas.show_frame(&atlases, frame, baked.size));
        set_pieces(
            &mut commands,
            canvas.entity,
            canvas.pieces,
            pieces.unwrap_or_default(),
        );
    }
}

/// Text keeps its size whatever the node's, and starts at the top-left of its content.
pub(crate) fn show_texts(
    mut commands: Commands,
    atlases: Res<Atlases>,
    mut texts: Query<(&BakedText, Canvas), Outdated<BakedText>>,
) {
    for (baked, mut canvas) in &mut texts {
        canvas.clear();
        let corner = canvas.area(canvas.computed.content_box()).min;
        let pieces = atlases.font(baked.font).map(|font| {
            let glyphs = font.pieces(&baked.text, Transform::at(corner.x, corner.y));
            let spacer = canvas.spacer(vec2(font.measure(&baked.text).to_vec2()));
            Vec::from_iter(
                spacer
                    .into_iter()
                    .chain(glyphs.filter_map(|glyph| canvas.piece(&atlases, glyph))),
            )
        });
        set_pieces(
            &mut commands,
            canvas.entity,
            canvas.pieces,
            pieces.unwrap_or_default(),
        );
    }
}

impl CanvasItem<'_, '_> {
    fn clear(&mut self) {
        let image = &mut *self.image;
        (image.image, image.rect, image.image_mode) =
            (TRANSPARENT_IMAGE_HANDLE, None, NodeImageMode::Auto);
    }

    /// A nine-slice fills the node, padding and all. Anything else fits inside and keeps its shape.
    fn show_frame(
        &mut self,
        atlases: &Atlases,
        frame: Frame<'static>,
        size: Option<Vec2>,
    ) -> Vec<Piece> {
        let natural = size.unwrap_or(vec2(frame.source_size().to_vec2()));
        let mut pieces = Vec::from_iter(self.spacer(natural));
        let is_whole = !(frame.is_trimmed() || frame.is_rotated() || frame.is_diced());
        let page = atlases
            .page_image(frame.atlas_id(), frame.page())
            .filter(|_| is_whole);
        match (page, frame.nine_slice()) {
            (Some(page), Some(nine_slice)) => {
                (self.image.image, self.image.rect) =
                    (page.handle.clone(), Some(page.rect(&frame)));
                self.image.image_mode = sliced(nine_slice.borders(), page.density(&frame));
                self.image.visual_box = VisualBox::BorderBox;
            }
            // Bevy then gives the node the size of the rectangle.
            (Some(page), None) if page.rect(&frame).size() == natural => {
                (self.image.image, self.image.rect) =
                    (page.handle.clone(), Some(page.rect(&frame)));
                pieces.clear();
            }
            (_, nine_slice) => {
                let content = self.area(self.computed.content_box());
                let target = match nine_slice {
                    _ if self.computed.is_empty() => {
                        Rect::from_corners(content.min, content.min + natural)
                    }
                    Some(_) => self.area(self.computed.border_box()),
                    None => Rect::from_center_size(
                        content.center(),
                        natural * (content.size() / natural).min_element(),
                    ),
                };
                let target =
                    RectF::new(target.min.x, target.min.y, target.width(), target.height());
                let transform = Transform::filling(target)
                    .flip_x(self.image.flip_x)
                    .flip_y(self.image.flip_y);
                pieces.extend(
                    frame
                        .pieces(transform)
                        .filter_map(|piece| self.piece(atlases, piece)),
                );
            }
        }
        pieces
    }

    /// One of the node's boxes at its last layout, in the units and from the corner that place a child.
    fn area(&self, physical: Rect) -> Rect {
        let (corner, scale) = (
            self.computed.padding_box().min,
            self.computed.inverse_scale_factor,
        );
        Rect {
            min: (physical.min - corner) * scale,
            max: (physical.max - corner) * scale,
        }
    }

    /// Bevy measures the image only of a node without children. So an empty child gives the node
    /// its size, unless the game does so with children of its own.
    fn spacer(&self, natural: Vec2) -> Option<Piece> {
        let size = match (self.node.width, self.node.height) {
            (Val::Px(width), Val::Auto) => natural * (width / natural.x.max(1.0)),
            (Val::Auto, Val::Px(height)) => natural * (height / natural.y.max(1.0)),
            (Val::Auto, _) | (_, Val::Auto) => natural,
            _ => return None,
        };
        let has_own_children =
            self.children.map_or(0, |all| all.len()) > self.pieces.map_or(0, Pieces::len);
        let node = Node {
            width: px(size.x),
            height: px(size.y),
            ..Node::default()
        };
        (!has_own_children).then_some((node, ImageNode::default(), UiTransform::IDENTITY))
    }

    fn piece(
        &self,
        atlases: &Atlases,
        (frame, transform): (Frame<'_>, Transform),
    ) -> Option<Piece> {
        let page = atlases.page_image(frame.atlas_id(), frame.page())?;
        let (params, [corner, _, opposite, _]) = (
            frame.sprite_batch(transform),
            frame.quad(transform).positions,
        );
        let area = Rect::from_corners(vec2(corner), vec2(opposite));
        // A rotated frame is laid out as it lies on the page, and then turned into its area.
        let (size, turn) = match frame.is_rotated() {
            true => {
                let shift = (area.width() - area.height()) / 2.0;
                let rotation = Rot2::from_sin_cos(params.rotation.signum(), 0.0);
                let turn = UiTransform {
                    rotation,
                    ..UiTransform::from_xy(px(shift), px(-shift))
                };
                (Vec2::new(area.height(), area.width()), turn)
            }
            false => (area.size(), UiTransform::IDENTITY),
        };
        let node = Node {
            position_type: PositionType::Absolute,
            left: px(area.min.x),
            top: px(area.min.y),
            width: px(size.x),
            height: px(size.y),
            ..Node::default()
        };
        let image = ImageNode {
            color: self.image.color,
            rect: Some(page.rect(&frame)),
            flip_x: params.flip.x,
            flip_y: params.flip.y,
            image_mode: NodeImageMode::Stretch,
            ..ImageNode::new(page.handle.clone())
        };
        (!area.is_empty()).then_some((node, image, turn))
    }
}

fn sliced(borders: Insets, density: Vec2) -> NodeImageMode {
    let texels = |x: u32, y: u32| Vec2::new(x as f32, y as f32) * density;
    NodeImageMode::Sliced(TextureSlicer {
        border: BorderRect {
            min_inset: texels(borders.left, borders.top),
            max_inset: texels(borders.right, borders.bottom),
        },
        max_corner_scale: density.x.recip(),
        ..TextureSlicer::default()
    })
}
