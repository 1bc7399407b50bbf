//! A model of what Bevy's renderer makes of a `Sprite`, of meshes and of UI images.

use bevy::asset::{Assets, Handle};
use bevy::ecs::prelude::*;
use bevy::image::Image;
use bevy::math::{Mat2, Vec2, Vec3, Vec3Swizzles};
use bevy::mesh::{Mesh, Mesh2d, VertexAttributeValues};
use bevy::sprite::{Anchor, Sprite};
use bevy::transform::components::GlobalTransform;
use spritebake::AtlasId;
use spritebake_bevy::Atlases;

pub const NOTHING: [u8; 4] = [0; 4];

/// What `entity` shows at `point` from its origin. All meshes count as its own, and are
/// drawn from the first page of `atlas`.
pub fn colour_at(world: &World, entity: Entity, atlas: AtlasId, point: Vec2) -> [u8; 4] {
    let (sprite, anchor) = world.entity(entity).components::<(&Sprite, &Anchor)>();
    let (rect, size) = (sprite.rect.unwrap(), sprite.custom_size.unwrap());
    let share = (point / size + anchor.0) * Vec2::new(1.0, -1.0) + 0.5;
    let own = (share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all()).then(|| {
        let flipped = Vec2::select([sprite.flip_x, sprite.flip_y].into(), 1.0 - share, share);
        texel(world, &sprite.image, |_| rect.min + flipped * rect.size())
    });
    let point = (world.get::<GlobalTransform>(entity).unwrap()).transform_point(point.extend(0.0));
    let mut meshes = world.try_query::<(&Mesh2d, &GlobalTransform)>();
    let meshes = meshes.iter_mut().flat_map(|query| query.iter(world));
    let of_meshes = meshes.filter_map(|(mesh, transform)| {
        let uv = uv_at(
            world.resource::<Assets<Mesh>>().get(&mesh.0)?,
            transform.affine().inverse().transform_point3(point).xy(),
        )?;
        Some(texel(
            world,
            world.resource::<Atlases>().page(atlas, 0)?,
            |size| uv * size,
        ))
    });
    let mut layers = own
        .into_iter()
        .chain(of_meshes)
        .filter(|colour| colour[3] > 0);
    let colour = layers.next().unwrap_or(NOTHING);
    assert_eq!(layers.next(), None, "{point} is drawn twice");
    colour
}

/// The meshes that there are.
pub fn meshes(world: &mut World) -> Vec<Entity> {
    let mut meshes = world.query_filtered::<Entity, With<Mesh2d>>();
    meshes.iter(world).collect()
}

/// The top-left `side` pixels of each of the top `side` rows of the UI. It reads the components
/// that Bevy's renderer does.
#[cfg(feature = "ui")]
pub fn ui_picture(world: &mut World, side: u32) -> Vec<Vec<[u8; 4]>> {
    use bevy::camera::visibility::InheritedVisibility;
    use bevy::ui::widget::{ImageNode, ImageNodeSize, NodeImageMode};
    use bevy::ui::{
        CalculatedClip, ComputedNode, ComputedStackIndex, ComputedUiTargetCamera, UiGlobalTransform,
    };

    let mut nodes = world.query::<(
        (
            &ImageNode,
            &ImageNodeSize,
            &ComputedNode,
            &UiGlobalTransform,
        ),
        (Option<&CalculatedClip>, &ComputedStackIndex),
        (&InheritedVisibility, &ComputedUiTargetCamera),
    )>();
    let mut nodes = Vec::from_iter(nodes.iter(world));
    nodes.retain(|((image, ..), _, (visibility, camera))| {
        image.rect.is_some() && visibility.get() && camera.get().is_some()
    });
    nodes.sort_by_key(|(_, (_, index), _)| std::cmp::Reverse(index.0));
    let colour_at = |point: Vec2| {
        let mut layers = nodes.iter().filter_map(|&(drawn, (clip, _), _)| {
            let (image, source, node, transform) = drawn;

            let (room, source) = (node.content_box(), source.size().as_vec2());
            let size = match image.image_mode {
                NodeImageMode::Auto => source * (room.size() / source).min_element(),
                NodeImageMode::Stretch => room.size(),
                _ => panic!("Bevy's slicer shrinks borders"),
            };
            let share = (transform.inverse().transform_point2(point) - room.center()) / size + 0.5;
            let is_inside = share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all();
            let flipped = Vec2::select([image.flip_x, image.flip_y].into(), 1.0 - share, share);
            let rect = image.rect?;
            (is_inside && clip.is_none_or(|it| it.contains_point(point)))
                .then(|| texel(world, &image.image, |_| rect.min + flipped * rect.size()))
        });
        layers.find(|colour| colour[3] > 0).unwrap_or(NOTHING)
    };
    let row = |y: u32| (0..side).map(move |x| Vec2::new(x as f32, y as f32) + 0.5);
    (0..side).map(|y| row(y).map(colour_at).collect()).collect()
}

pub fn texel(world: &World, image: &Handle<Image>, place: impl Fn(Vec2) -> Vec2) -> [u8; 4] {
    let image = world.resource::<Assets<Image>>().get(image).unwrap();
    let at = place(image.size_f32()).as_uvec2();
    image.data.as_ref().unwrap().as_chunks().0[(at.y * image.width() + at.x) as usize]
}

pub fn uv_at(mesh: &Mesh, point: Vec2) -> Option<Vec2> {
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
