//! Children that follow a named point of their parent's sprite.

use std::borrow::Cow;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;

use crate::atlases::Atlases;
use crate::picture::{Pose, mirror, vec2};

/// Keeps a child on a named point of its parent's [`BakedSprite`](crate::BakedSprite), such as a
/// weapon in a hand.
///
/// It sets the x and y of the child's translation. It also sets the signs of its scale, so that the
/// child is mirrored with the parent. While the parent's frame lacks the point, the child is hidden.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct AtPoint {
    /// The point's name.
    pub name: Cow<'static, str>,
}

/// The child's own visibility, while it is hidden for lack of its point. A child that the game has
/// hidden has none, and so stays hidden. It is apart from `AtPoint`, which the game may replace.
#[derive(Component, Clone, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub(crate) struct OwnVisibility(Visibility);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Follower {
    entity: Entity,
    at: Option<&'static AtPoint>,
    child_of: Option<&'static ChildOf>,
    transform: &'static mut Transform,
    visibility: &'static mut Visibility,
    own_visibility: Option<&'static OwnVisibility>,
}

type IsOrWasFollower = Or<(With<AtPoint>, With<OwnVisibility>)>;

impl AtPoint {
    /// Follows the point called `name`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into() }
    }
}

pub(crate) fn follow_points(
    mut commands: Commands,
    atlases: Res<Atlases>,
    parents: Query<Pose>,
    mut children: Query<Follower, IsOrWasFollower>,
) {
    for mut child in &mut children {
        let parent = child.child_of.and_then(|it| parents.get(it.parent()).ok());
        if let Some((at, parent)) = child.at.zip(parent) {
            let picture = parent.picture(&atlases);
            let point = picture.and_then(|it| it.frame()?.placed_point(it.transform, &at.name));
            let Some(point) = point else {
                child.hide(&mut commands);
                continue;
            };
            let signs = mirror(parent.sprite.flip_x, parent.sprite.flip_y);
            child.move_to(vec2(point) * parent.axes(), signs);
        }
        child.show_again(&mut commands);
    }
}

impl FollowerItem<'_, '_> {
    fn hide(&mut self, commands: &mut Commands) {
        if let Some(own) = self.visibility.replace_if_neq(Visibility::Hidden) {
            commands.entity(self.entity).try_insert(OwnVisibility(own));
        }
    }

    fn show_again(&mut self, commands: &mut Commands) {
        if let Some(own) = self.own_visibility {
            *self.visibility = own.0;
            commands.entity(self.entity).try_remove::<OwnVisibility>();
        }
    }

    fn move_to(&mut self, point: Vec2, signs: Vec2) {
        let old = *self.transform;
        self.transform.set_if_neq(Transform {
            translation: point.extend(old.translation.z),
            scale: (old.scale.truncate().abs() * signs).extend(old.scale.z),
            ..old
        });
    }
}
