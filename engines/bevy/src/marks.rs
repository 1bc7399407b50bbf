//! Named boxes and points in the world.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Rect, Vec2, Vec3};
use bevy_shape::Aabb2d;
use bevy_transform::components::GlobalTransform;

use crate::atlases::Atlases;
use crate::picture::{Pose, vec2};

/// Gives the named boxes and points of the frames that sprites in the world show now, under their
/// size, their flips and their `GlobalTransform`.
///
/// It reads `BakedSprite` and `Sprite`. A system that also changes those needs a `ParamSet`.
#[derive(SystemParam)]
pub struct SpriteMarks<'w, 's> {
    atlases: Res<'w, Atlases>,
    sprites: Query<'w, 's, (Pose, &'static GlobalTransform)>,
}

/// A named box in the world. It may be turned or slanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldBox {
    corners: [Vec3; 4],
}

impl SpriteMarks<'_, '_> {
    /// Where the entity's point called `name` is, if its frame has one.
    pub fn named_point(&self, entity: Entity, name: &str) -> Option<Vec3> {
        let (pose, global) = self.sprites.get(entity).ok()?;
        let picture = pose.picture(&self.atlases)?;
        let point = picture.frame()?.placed_point(picture.transform, name)?;
        Some(global.transform_point((vec2(point) * pose.axes()).extend(0.0)))
    }

    /// Where the entity's box called `name` is, if its frame has one.
    pub fn named_box(&self, entity: Entity, name: &str) -> Option<WorldBox> {
        let (pose, global) = self.sprites.get(entity).ok()?;
        let picture = pose.picture(&self.atlases)?;
        let placed = picture.frame()?.placed_box(picture.transform, name)?;
        let to_world = |corner| global.transform_point((vec2(corner) * pose.axes()).extend(0.0));
        let corners = placed.corners().map(to_world);
        Some(WorldBox { corners })
    }

    /// Whether both entities have the box that is named beside them, and the two overlap.
    pub fn overlap(&self, one: (Entity, &str), other: (Entity, &str)) -> bool {
        let boxes = (self.named_box(one.0, one.1)).zip(self.named_box(other.0, other.1));
        boxes.is_some_and(|(one, other)| one.overlaps(&other))
    }
}

impl WorldBox {
    /// Where the box's own top-left, top-right, bottom-right and bottom-left are.
    pub fn corners(&self) -> [Vec3; 4] {
        self.corners
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        self.corners[0].midpoint(self.corners[2])
    }

    /// The smallest upright rectangle round it in x and y, which is the box itself unless it is turned.
    pub fn rect(&self) -> Rect {
        let corners = self.corners.iter();
        corners.fold(Rect::EMPTY, |rect, it| rect.union_point(it.truncate()))
    }

    /// [`rect`](Self::rect) as a bounding volume.
    pub fn aabb(&self) -> Aabb2d {
        let Rect { min, max } = self.rect();
        Aabb2d { min, max }
    }

    /// Whether `point` lies in it, or on its edge, in x and y.
    pub fn contains(&self, point: Vec2) -> bool {
        self.normals().iter().all(|&normal| {
            let [least, most] = self.extent_along(normal);
            least < most && (least..=most).contains(&point.dot(normal))
        })
    }

    /// Whether the two share more than an edge, in x and y.
    pub fn overlaps(&self, other: &Self) -> bool {
        // Two boxes that are apart are so across a side of one of them.
        let mut normals = self.normals().into_iter().chain(other.normals());
        normals.all(|normal| {
            let (ours, theirs) = (self.extent_along(normal), other.extent_along(normal));
            ours[0] < theirs[1] && theirs[0] < ours[1]
        })
    }

    fn normals(&self) -> [Vec2; 2] {
        let [origin, across, _, down] = self.corners;
        [across, down].map(|end| (end - origin).truncate().perp())
    }

    /// The least and the most that its corners reach in `direction`.
    fn extent_along(&self, direction: Vec2) -> [f32; 2] {
        let reaches = self.corners.map(|at| at.truncate().dot(direction));
        [f32::min, f32::max].map(|pick| reaches.into_iter().fold(reaches[0], pick))
    }
}
