//! Children that follow a named point of their parent's sprite.

use std::borrow::Cow;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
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
pub struct AtPoint {
    /// The point's name.
    pub name: Cow<'static, str>,
    /// A child that the game has hidden itself stays hidden when the point comes back.
    is_hidden_by_us: bool,
}

impl AtPoint {
    /// Follows the point called `name`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self {
            name: name.into(),
            is_hidden_by_us: false,
        }
    }
}

pub(crate) fn follow_points(
    atlases: Res<Atlases>,
    parents: Query<Pose>,
    mut children: Query<(&mut AtPoint, &ChildOf, &mut Transform, &mut Visibility)>,
) {
    for (mut at, child_of, mut transform, mut visibility) in &mut children {
        let Ok(parent) = parents.get(child_of.parent()) else {
            continue;
        };
        let picture = parent.picture(&atlases);
        let point = picture.and_then(|it| it.frame()?.placed_point(it.transform, &at.name));
        let Some(point) = point else {
            if *visibility == Visibility::Inherited {
                (*visibility, at.is_hidden_by_us) = (Visibility::Hidden, true);
            }
            continue;
        };
        if at.is_hidden_by_us {
            (*visibility, at.is_hidden_by_us) = (Visibility::Inherited, false);
        }
        let Transform {
            translation, scale, ..
        } = *transform;
        let signs = mirror(parent.sprite.flip_x, parent.sprite.flip_y);
        transform.set_if_neq(Transform {
            translation: (vec2(point) * parent.axes()).extend(translation.z),
            scale: (scale.truncate().abs() * signs).extend(scale.z),
            ..*transform
        });
    }
}
