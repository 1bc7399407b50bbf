//! Sprites and text in the 2D world.
//!
//! An upright rectangle of a page is shown by the entity's own `Sprite`, which is the quickest way.
//! Anything else is a mesh on a child, and the `Sprite` is then empty. A `Sprite` cannot turn its
//! pixels, several of them crack where they meet, and Bevy's slicer shrinks borders that would fit.

use bevy_asset::{Assets, Handle};
use bevy_camera::visibility::RenderLayers;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite::{Anchor, Sprite};
use spritebake::{AtlasId, Flip, Frame, RectF, Transform};

use crate::atlases::{Atlases, vec2};
use crate::components::{BakedSprite, BakedText};
use crate::meshes::{self, MeshCache, PageMesh};
use crate::pieces::{Pieces, set_pieces};

/// What a mesh is to be drawn with, once there is a renderer.
#[derive(Component)]
#[cfg_attr(not(feature = "render"), expect(dead_code))]
pub(crate) struct Paint {
    pub image: Handle<Image>,
    pub color: Color,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Canvas {
    entity: Entity,
    sprite: &'static mut Sprite,
    anchor: &'static mut Anchor,
    layers: Option<&'static RenderLayers>,
    pieces: Option<&'static Pieces>,
}

type Outdated<T> = Or<(Changed<T>, Changed<Sprite>, Changed<RenderLayers>)>;

#[derive(SystemParam)]
pub(crate) struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    atlases: Res<'w, Atlases>,
    meshes: ResMut<'w, Assets<Mesh>>,
    cache: ResMut<'w, MeshCache>,
}

pub(crate) fn show_sprites(
    mut painter: Painter,
    mut sprites: Query<(&BakedSprite, Canvas), Outdated<BakedSprite>>,
) {
    for (baked, mut canvas) in &mut sprites {
        match painter.atlases.frame(baked.frame()) {
            Some(frame) => painter.show_frame(&mut canvas, frame, baked.size),
            None => painter.show_meshes(&mut canvas, AtlasId::NONE, Vec::new(), Vec2::ONE),
        }
    }
}

pub(crate) fn show_texts(
    mut painter: Painter,
    mut texts: Query<(&BakedText, Canvas), Outdated<BakedText>>,
) {
    for (baked, mut canvas) in &mut texts {
        let font = painter.atlases.font(baked.font).into_iter();
        let glyphs = font.flat_map(|font| font.pieces(&baked.text, Transform::at(0.0, 0.0).y_up()));
        let pieces = glyphs.flat_map(|(glyph, transform)| glyph.piece_meshes(transform));
        let meshes = meshes::by_page(pieces, &mut painter.meshes);
        painter.show_meshes(&mut canvas, baked.font.atlas_id(), meshes, Vec2::ONE);
    }
}

/// After a reload, everything is drawn anew.
pub(crate) fn redraw(
    mut cache: ResMut<MeshCache>,
    mut sprites: Query<&mut BakedSprite>,
    mut texts: Query<&mut BakedText>,
) {
    cache.clear();
    sprites
        .iter_mut()
        .for_each(|mut sprite| sprite.set_changed());
    texts.iter_mut().for_each(|mut text| text.set_changed());
}

impl Painter<'_, '_> {
    fn show_frame(&mut self, canvas: &mut CanvasItem, frame: Frame<'_>, size: Option<Vec2>) {
        let id = frame.atlas_id();
        let stretch = size.map_or(Vec2::ONE, |size| {
            size / vec2(frame.source_size().to_vec2()).max(Vec2::ONE)
        });
        if let Some(size) = size.filter(|_| frame.nine_slice().is_some()) {
            let pivot = vec2(frame.pivot()) * stretch;
            let target = RectF::new(-pivot.x, pivot.y - size.y, size.x, size.y);
            let meshes = meshes::by_page(
                frame.piece_meshes(Transform::filling(target).y_up()),
                &mut self.meshes,
            );
            return self.show_meshes(canvas, id, meshes, Vec2::ONE);
        }
        let page = self.atlases.page_image(id, frame.page());
        let Some(page) = page.filter(|_| !frame.is_rotated() && !frame.is_diced()) else {
            let meshes = self.cache.get(frame, &mut self.meshes);
            return self.show_meshes(canvas, id, meshes, stretch);
        };
        let sprite = &mut *canvas.sprite;
        if sprite.image != page.handle {
            sprite.image = page.handle.clone();
        }
        sprite.rect = Some(page.rect(&frame));
        sprite.custom_size = Some(vec2(frame.size().to_vec2()) * stretch);
        let flip = Flip {
            x: sprite.flip_x,
            y: sprite.flip_y,
        };
        canvas.anchor.0 = vec2(frame.bevy(flip).anchor);
        if canvas.pieces.is_some() {
            self.commands
                .entity(canvas.entity)
                .despawn_related::<Pieces>();
        }
    }

    fn show_meshes(
        &mut self,
        canvas: &mut CanvasItem,
        id: AtlasId,
        meshes: Vec<PageMesh>,
        stretch: Vec2,
    ) {
        let sprite = &mut *canvas.sprite;
        (sprite.rect, sprite.custom_size) = (Some(Rect::default()), Some(Vec2::ZERO));
        sprite.image = Handle::default();
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let scale = stretch * Vec2::new(sign(sprite.flip_x), sign(sprite.flip_y));
        let pieces = meshes.into_iter().filter_map(|PageMesh { page, mesh }| {
            Some((
                Mesh2d(mesh),
                Paint {
                    image: self.atlases.page(id, page)?.clone(),
                    color: sprite.color,
                },
                bevy_transform::components::Transform::from_scale(scale.extend(1.0)),
                canvas.layers.cloned().unwrap_or_default(),
            ))
        });
        set_pieces(&mut self.commands, canvas.entity, canvas.pieces, pieces);
    }
}
