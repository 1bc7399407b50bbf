//! Sprites and text on UI nodes.
//!
//! An `ImageNode` has no anchor, so it can show only a whole, upright sprite by itself, and Bevy's
//! slicer shrinks borders that would fit. Anything else goes onto pieces. The node is then measured
//! as its image would have been, and the pieces are placed once it has been laid out.

mod placement;

use bevy_app::{App, PostUpdate};
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ROQueryItem;
use bevy_image::TRANSPARENT_IMAGE_HANDLE;
use bevy_math::Vec2;
use bevy_ui::widget::{
    ImageMeasure, ImageNode, NodeImageMode, Text, update_image_content_size_system,
};
use bevy_ui::{ComputedUiRenderTargetInfo, ContentSize, FixedMeasure, NodeMeasure, UiSystems};
use spritebake::{BitmapFont, Frame};

use crate::atlases::{Atlases, vec2};
use crate::components::{BakedSprite, BakedText, BakedTiling};
use crate::{canvas, pieces};

/// What a node shows, in the latest art.
enum Content<'a> {
    Frame {
        frame: Frame<'a>,
        /// The size that it asks for, in logical pixels.
        size: Vec2,
        tiling: Option<BakedTiling>,
    },
    Text {
        font: BitmapFont<'a>,
        text: &'a str,
    },
}

type Baked = (
    AnyOf<(&'static BakedSprite, &'static BakedText)>,
    Option<&'static BakedTiling>,
);

type Outdated = Or<(Changed<BakedSprite>, Changed<BakedText>, Changed<ImageNode>)>;

type Unmeasured = (
    Or<(Changed<ImageNode>, Changed<ComputedUiRenderTargetInfo>)>,
    Without<Text>,
);

/// Adds all but [`show`], which runs with the playheads.
pub(crate) fn add_systems(app: &mut App) {
    let measure = (measure.in_set(UiSystems::Content))
        .after(show)
        .after(update_image_content_size_system);
    let place = (placement::place, pieces::follow_visibility::<ImageNode>)
        .chain()
        .after(show)
        .after(UiSystems::PostLayout)
        .after(UiSystems::Stack)
        .after(VisibilitySystems::VisibilityPropagate);
    app.add_observer(canvas::remove::<ImageNode>)
        .add_systems(PostUpdate, (measure, place));
}

/// Gives each node the frame that it can show itself, or else no image. Either way the `ImageNode`
/// counts as changed, which is what the later systems go by.
pub(crate) fn show(atlases: Res<Atlases>, mut nodes: Query<(Baked, &mut ImageNode), Outdated>) {
    for (baked, mut image) in &mut nodes {
        clear(&mut image);
        if let Some(Content::Frame { frame, size, tiling: None }) = Content::of(&atlases, baked)
            && !(frame.is_trimmed() || frame.is_rotated() || frame.is_diced())
            && frame.nine_slice().is_none()
            && let Some(page) = atlases.page_image(frame.atlas_id(), frame.page())
            // Bevy gives the node the size of the rectangle.
            && page.rect(&frame).size() == size
        {
            (image.image, image.rect) = (page.handle.clone(), Some(page.rect(&frame)));
        }
    }
}

pub(crate) fn clear(image: &mut ImageNode) {
    (image.image, image.rect, image.image_mode) =
        (TRANSPARENT_IMAGE_HANDLE, None, NodeImageMode::Auto);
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
        let size = content.size() * target.scale_factor();
        content_size.set(match content.keeps_its_shape() {
            true => NodeMeasure::Image(ImageMeasure {
                size,
                visual_box: image.visual_box,
            }),
            false => NodeMeasure::Fixed(FixedMeasure { size }),
        });
    }
}

impl<'a> Content<'a> {
    /// It is `None` if the sprite or the font is gone.
    fn of(
        atlases: &'a Atlases,
        ((sprite, text), tiling): ROQueryItem<'a, '_, Baked>,
    ) -> Option<Self> {
        if let Some(BakedText { font, text }) = text {
            let font = atlases.font(*font)?;
            return Some(Self::Text { font, text });
        }
        let frame = atlases.frame(sprite?.frame())?;
        let size = sprite?.size.unwrap_or(vec2(frame.source_size().to_vec2()));
        Some(Self::Frame {
            frame,
            size,
            tiling: tiling.copied(),
        })
    }

    fn size(&self) -> Vec2 {
        match self {
            Self::Frame { size, .. } => *size,
            Self::Text { font, text } => vec2(font.measure(text).to_vec2()),
        }
    }

    /// Whether it is fitted into its node, as an image is.
    fn keeps_its_shape(&self) -> bool {
        match self {
            Self::Frame {
                frame,
                size,
                tiling,
            } => frame.nine_slice().is_none() && tiling.is_none() && size.min_element() > 0.0,
            Self::Text { .. } => false,
        }
    }
}
