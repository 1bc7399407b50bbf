//! A model of what Bevy's renderer makes of a `Sprite`, and of the meshes on its children.

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Mat2, Vec2, Vec3, Vec3Swizzles};
use bevy_mesh::{Mesh, Mesh2d, VertexAttributeValues};
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::Transform;
use spritebake::AtlasId;
use spritebake_bevy::Atlases;

pub const NOTHING: [u8; 4] = [0; 4];

/// What `entity` shows at `point` from its origin. Meshes are drawn from the first page of `atlas`.
pub fn colour_at(world: &World, entity: Entity, atlas: AtlasId, point: Vec2) -> [u8; 4] {
    let (sprite, anchor) = world.entity(entity).components::<(&Sprite, &Anchor)>();
    let (rect, size) = (sprite.rect.unwrap(), sprite.custom_size.unwrap());
    let share = (point / size + anchor.0) * Vec2::new(1.0, -1.0) + 0.5;
    let own = (share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all()).then(|| {
        let flipped = Vec2::select([sprite.flip_x, sprite.flip_y].into(), 1.0 - share, share);
        texel(world, &sprite.image, |_| rect.min + flipped * rect.size())
    });
    let children = world.get::<Children>(entity).into_iter().flatten();
    let of_children = children.filter_map(|&child| {
        let (mesh, transform) = world.entity(child).components::<(&Mesh2d, &Transform)>();
        let uv = uv_at(
            world.resource::<Assets<Mesh>>().get(&mesh.0)?,
            point / transform.scale.xy(),
        )?;
        Some(texel(
            world,
            world.resource::<Atlases>().page(atlas, 0)?,
            |size| uv * size,
        ))
    });
    let mut layers = own
        .into_iter()
        .chain(of_children)
        .filter(|colour| colour[3] > 0);
    let colour = layers.next().unwrap_or(NOTHING);
    assert_eq!(layers.next(), None, "{point} is drawn twice");
    colour
}

fn texel(world: &World, image: &Handle<Image>, place: impl Fn(Vec2) -> Vec2) -> [u8; 4] {
    let image = world.resource::<Assets<Image>>().get(image).unwrap();
    let at = place(image.size_f32()).as_uvec2();
    image.data.as_ref().unwrap().as_chunks().0[(at.y * image.width() + at.x) as usize]
}

fn uv_at(mesh: &Mesh, point: Vec2) -> Option<Vec2> {
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    let VertexAttributeValues::Float32x2(uvs) = mesh.attribute(Mesh::ATTRIBUTE_UV_0)? else {
        return None;
    };
    let indices = Vec::from_iter(mesh.indices()?.iter());
    indices.as_chunks::<3>().0.iter().find_map(|corners| {
        let [a, b, c] = corners.map(|at| Vec3::from(positions[at]).xy());
        let share = Mat2::from_cols(b - a, c - a).inverse() * (point - a);
        let [a, b, c] = corners.map(|at| Vec2::from(uvs[at]));
        (share.min_element() > -1e-5 && share.element_sum() < 1.00001)
            .then(|| a + Mat2::from_cols(b - a, c - a) * share)
    })
}
