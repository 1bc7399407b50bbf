//! Sprites and text on UI nodes.
//!
//! An `ImageNode` has no anchor, so it can show only a whole, upright sprite by itself, and Bevy's
//! slicer shrinks borders that would fit. Anything else goes onto pieces. The node is then measured
//! as its image would have been, and the pieces are placed once it has been laid out.

mod glyphs;
mod patches;
mod placement;
mod wrapping;

use bevy_app::{App, PostUpdate};
use bevy_asset::AssetEventSystems;
use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ROQueryItem;
use bevy_image::TRANSPARENT_IMAGE_HANDLE;
use bevy_math::{Rect, Vec2};
use bevy_sprite::Anchor;
use bevy_ui::widget::{
    ImageMeasure, ImageNode, NodeImageMode, Text, update_image_content_size_system,
};
use bevy_ui::{
    ComputedNode, ComputedUiRenderTargetInfo, ContentSize, FixedMeasure, Node, NodeMeasure,
    UiSystems, VisualBox,
};
use spritebake::{BitmapText, Frame};

use self::wrapping::WrappingMeasure;
use crate::atlases::Atlases;
use crate::material::Unpacking;
use crate::picture::{Picture, source_size};
use crate::pieces;
use crate::plugin::{BakedUpdate, Step};
use crate::sprite::{BakedSprite, BakedTiling};
use crate::text::BakedText;

/// What a node shows, in the latest art.
pub(crate) enum Content<'a> {
    Frame {
        frame: Frame<'a>,
        /// The size that it asks for, in logical pixels.
        size: Vec2,
        tiling: Option<BakedTiling>,
    },
    Text {
        baked: &'a BakedText,
        lines: BitmapText<'a, 'a>,
        anchor: Anchor,
    },
}

/// Where the pieces of nodes get their materials.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AfterPlacing;

pub(crate) type Baked = (
    AnyOf<(&'static BakedSprite, &'static BakedText)>,
    Option<&'static BakedTiling>,
    Option<&'static Anchor>,
);

type Outdated = Or<(
    Changed<BakedSprite>,
    Changed<BakedText>,
    Changed<ImageNode>,
    Changed<Anchor>,
)>;

type Unmeasured = (
    Or<(Changed<ImageNode>, Changed<ComputedUiRenderTargetInfo>)>,
    Without<Text>,
);

pub(crate) fn add_systems(app: &mut App) {
    let measure = (measure.in_set(UiSystems::Content)).after(update_image_content_size_system);
    let place = (placement::place.after(UiSystems::PostLayout))
        .after(UiSystems::Stack)
        .before(pieces::follow_visibility)
        .before(AfterPlacing);
    // The renderer takes only those new textures and materials whose events have been sent.
    app.configure_sets(PostUpdate, AfterPlacing.before(AssetEventSystems))
        .add_systems(BakedUpdate, show.in_set(Step::Show))
        .add_systems(PostUpdate, (measure, place));
    glyphs::add_systems(app);
}

/// Gives each node the frame that it can show itself, or else no image. Either way the `ImageNode`
/// counts as changed, which is what the later systems go by.
fn show(atlases: Res<Atlases>, mut nodes: Query<(Baked, Unpacking, &mut ImageNode), Outdated>) {
    for (baked, unpacking, mut image) in &mut nodes {
        clear(&mut image);
        if let Some(Content::Frame { frame, size, tiling: None }) = Content::of(&atlases, baked)
            && !(frame.is_trimmed() || frame.is_rotated() || frame.is_diced())
            && frame.nine_slice().is_none()
            && unpacking.margin().is_none()
            && let Some(page) = atlases.page_image(frame.atlas_id(), frame.page())
            // Bevy gives the node the size of the rectangle.
            && page.rect(&frame).size() == size
        {
            (image.image, image.rect) = (page.textures.colour.clone(), Some(page.rect(&frame)));
        }
    }
}

pub(crate) fn clear(image: &mut ImageNode) {
    (image.image, image.rect, image.image_mode) =
        (TRANSPARENT_IMAGE_HANDLE, None, NodeImageMode::Auto);
}

/// Without a `Node` a piece is drawn, but takes no part in layout, stacking, focus or picking.
pub(crate) fn insert_without_node(piece: &mut EntityWorldMut, drawn: impl Component) {
    piece.insert(drawn).remove::<(Node, Visibility)>();
}

/// Measures the nodes that have no image for Bevy to measure.
fn measure(
    atlases: Res<Atlases>,
    mut nodes: Query<
        (
            Baked,
            &ImageNode,
            &ComputedUiRenderTargetInfo,
            &mut ContentSize,
        ),
        Unmeasured,
    >,
) {
    for (baked, image, target, mut content_size) in &mut nodes {
        let Some(content) = Content::of(&atlases, baked).filter(|_| image.rect.is_none()) else {
            continue;
        };
        let scale = target.scale_factor();
        content_size.set(match content {
            Content::Text { baked, lines, .. } => NodeMeasure::Custom(Box::new(
                WrappingMeasure::new(baked, lines.font(), scale * baked.scale),
            )),
            Content::Frame { size, .. } if content.fills_node() || size.min_element() <= 0.0 => {
                NodeMeasure::Fixed(FixedMeasure { size: size * scale })
            }
            Content::Frame { size, .. } => NodeMeasure::Image(ImageMeasure {
                size: size * scale,
                visual_box: image.visual_box,
            }),
        });
    }
}

impl<'a> Content<'a> {
    /// It is `None` if the sprite or the font is gone.
    pub(crate) fn of(
        atlases: &'a Atlases,
        ((sprite, text), tiling, anchor): ROQueryItem<'a, '_, Baked>,
    ) -> Option<Self> {
        if let Some(baked) = text {
            return Some(Self::Text {
                baked,
                lines: baked.lines(atlases)?,
                anchor: anchor.copied().unwrap_or(Anchor::TOP_LEFT),
            });
        }
        let frame = sprite?.frame();
        atlases.check(frame.atlas_id(), frame.name());
        let frame = atlases.frame(frame)?;
        Some(Self::Frame {
            frame,
            size: sprite?.size.unwrap_or(source_size(&frame)),
            tiling: tiling.copied(),
        })
    }

    /// A nine-slice or a pattern fills the node, padding and all.
    fn fills_node(&self) -> bool {
        matches!(self, Self::Frame { frame, tiling, .. } if frame.nine_slice().is_some() || tiling.is_some())
    }

    /// How it lies in `node`, in physical pixels from the centre. A frame that does not fill the node
    /// fits inside and keeps its shape. Text keeps its size, and wraps in the node's content.
    pub(crate) fn picture(&self, node: &ComputedNode, image: &ImageNode) -> Picture<'a> {
        let scale = node.inverse_scale_factor.recip();
        match *self {
            Self::Text {
                baked,
                lines,
                anchor,
            } => {
                let (room, scale) = (node.content_box(), scale * baked.scale);
                let lines = wrapping::fit(baked, lines, room.width(), scale);
                Picture::of_text(lines, anchor, room, scale)
            }
            Self::Frame { frame, tiling, .. } if self.fills_node() => {
                Picture::covering(frame, node.border_box(), tiling.as_ref(), scale)
            }
            Self::Frame { frame, size, .. } => {
                let room = match image.visual_box {
                    VisualBox::ContentBox => node.content_box(),
                    VisualBox::PaddingBox => node.padding_box(),
                    VisualBox::BorderBox => node.border_box(),
                };
                let fitted = (size * (room.size() / size).min_element()).max(Vec2::ZERO);
                let area = Rect::from_center_half_size(room.center(), fitted / 2.0);
                Picture::covering(frame, area, None, scale)
            }
        }
    }
}
