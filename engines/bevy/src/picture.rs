//! What an entity shows, in a form that drawing, picking and boxes share.

use bevy_ecs::query::QueryData;
use bevy_math::{Rect, Vec2};
use bevy_sprite::{Anchor, Sprite};
use spritebake::{AtlasId, BitmapText, Frame, PieceMesh, RectF, Transform};

use crate::atlases::Atlases;
use crate::billboard::Billboard;
use crate::sprite::{BakedSprite, BakedTiling};

/// A frame or a text, laid out with y down and not yet flipped.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub subject: Subject<'a>,
    /// What the loose file, or the text's box, covers.
    pub area: Rect,
    /// How large one pixel of the art is drawn.
    pub scale: Vec2,
    pub transform: Transform,
}

#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// A frame that is only scaled.
    Plain(Frame<'a>),
    /// A frame that repeats, or a nine-slice that is stretched.
    Filling(Frame<'a>),
    Text(BitmapText<'a, 'a>),
}

impl<'a> Picture<'a> {
    /// A frame with its pivot at the origin.
    pub(crate) fn around_pivot(
        frame: Frame<'a>,
        size: Option<Vec2>,
        tiling: Option<&BakedTiling>,
    ) -> Self {
        Self::covering(frame, area_around_pivot(&frame, size), tiling, 1.0)
    }

    /// A frame over `area`, where one unit of the game's is `unit` of the area's.
    pub(crate) fn covering(
        frame: Frame<'a>,
        area: Rect,
        tiling: Option<&BakedTiling>,
        unit: f32,
    ) -> Self {
        let target = RectF::new(area.min.x, area.min.y, area.width(), area.height());
        let transform = match tiling {
            Some(BakedTiling { scroll, scale }) => Transform::tiling(target)
                .scroll(scroll.x * unit, scroll.y * unit)
                .tile_scale(scale * unit),
            None => Transform::filling(target).border_scale(unit),
        };
        let stretch = area.size() / source_size(&frame).max(Vec2::ONE);
        let is_sliced = frame.nine_slice().is_some() && stretch != Vec2::splat(unit);
        let (subject, scale) = match tiling.is_some() || is_sliced {
            true => (Subject::Filling(frame), Vec2::splat(unit)),
            false => (Subject::Plain(frame), stretch),
        };
        Self {
            subject,
            area,
            scale,
            transform,
        }
    }

    /// A text whose box has its `anchor` at that of `room`, on a whole pixel of the font.
    pub(crate) fn of_text(text: BitmapText<'a, 'a>, anchor: Anchor, room: Rect, unit: f32) -> Self {
        let size = vec2(text.box_size().to_vec2()) * unit;
        let share = anchor.0 * Vec2::new(1.0, -1.0) + 0.5;
        let min = room.min + ((room.size() - size) * share / unit).ceil() * unit;
        Self {
            subject: Subject::Text(text),
            area: Rect {
                min,
                max: min + size,
            },
            scale: Vec2::splat(unit),
            transform: Transform::at(min.x, min.y).scale(unit),
        }
    }

    pub(crate) fn frame(&self) -> Option<Frame<'a>> {
        match self.subject {
            Subject::Plain(frame) | Subject::Filling(frame) => Some(frame),
            Subject::Text(_) => None,
        }
    }

    pub(crate) fn atlas_id(&self) -> AtlasId {
        match self.subject {
            Subject::Plain(frame) | Subject::Filling(frame) => frame.atlas_id(),
            Subject::Text(text) => text.font().atlas_id(),
        }
    }

    /// Frames that are each one rectangle of a page, with their places.
    pub(crate) fn pieces(&self) -> Vec<(Frame<'a>, Transform)> {
        match self.subject {
            Subject::Plain(frame) | Subject::Filling(frame) => {
                frame.pieces(self.transform).collect()
            }
            Subject::Text(text) => text.pieces(self.transform).collect(),
        }
    }

    pub(crate) fn meshes(&self) -> Vec<PieceMesh> {
        match self.subject {
            Subject::Plain(frame) | Subject::Filling(frame) => frame.piece_meshes(self.transform),
            Subject::Text(text) => (text.pieces(self.transform))
                .flat_map(|(glyph, transform)| glyph.piece_meshes(transform))
                .collect(),
        }
    }

    /// Whether the hit mask covers `point`, if there is one.
    pub(crate) fn mask_covers(&self, point: Vec2) -> Option<bool> {
        let frame = self.frame().filter(Frame::has_hit_mask)?;
        Some(frame.hit(self.transform, point))
    }
}

/// What says where a sprite's pixels are around its entity in the world.
#[derive(QueryData)]
pub(crate) struct Pose {
    pub baked: &'static BakedSprite,
    pub sprite: &'static Sprite,
    tiling: Option<&'static BakedTiling>,
    billboard: Option<&'static Billboard>,
}

impl PoseItem<'_, '_> {
    /// Game logic can use the constant's boxes before its atlas has loaded.
    pub(crate) fn picture<'a>(&self, atlases: &'a Atlases) -> Option<Picture<'a>> {
        let frame = self.baked.frame();
        let live = atlases.live(frame.atlas_id());
        let frame = live.map_or(Some(frame), |live| live.frame(frame))?;
        Some(Picture::around_pivot(frame, self.baked.size, self.tiling))
    }

    pub(crate) fn axes(&self) -> Vec2 {
        axes(self.sprite, self.billboard)
    }
}

/// What takes a picture's lengths into the entity's own space, where y is up.
pub(crate) fn axes(sprite: &Sprite, billboard: Option<&Billboard>) -> Vec2 {
    mirror(sprite.flip_x, !sprite.flip_y) / billboard.map_or(1.0, |it| it.pixels_per_unit)
}

/// -1 along a flipped axis, and otherwise 1.
pub(crate) fn mirror(flip_x: bool, flip_y: bool) -> Vec2 {
    Vec2::select([flip_x, flip_y].into(), Vec2::NEG_ONE, Vec2::ONE)
}

/// What the untrimmed sprite covers when it is stretched to `size`.
pub(crate) fn area_around_pivot(frame: &Frame<'_>, size: Option<Vec2>) -> Rect {
    let source = source_size(frame);
    let stretch = size.map_or(Vec2::ONE, |size| size / source.max(Vec2::ONE));
    let min = -vec2(frame.pivot()) * stretch;
    let max = min + size.unwrap_or(source);
    Rect { min, max }
}

pub(crate) fn source_size(frame: &Frame<'_>) -> Vec2 {
    vec2(frame.source_size().to_vec2())
}

pub(crate) fn vec2(ours: spritebake::Vec2) -> Vec2 {
    Vec2::new(ours.x, ours.y)
}
