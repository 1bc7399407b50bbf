//! Sprites and text in the 2D world.
//!
//! An upright rectangle of a page is shown by the entity's own `Sprite`, which is the quickest way.
//! Anything else is a mesh on a piece, and the `Sprite` is then empty. A `Sprite` cannot turn its
//! pixels, several of them crack where they meet, and Bevy's slicer shrinks borders that would fit.

use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoAutoAabb, RenderLayers, Visibility};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_image::Image;
use bevy_math::{Affine3A, Rect, Vec2};
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::GlobalTransform;
use spritebake::{AtlasId, Frame, RectF, Transform};

use crate::atlases::{Atlases, vec2};
use crate::components::{BakedSprite, BakedText, BakedTiling, covering};
use crate::meshes::{self, MeshCache, PageMesh};
use crate::pieces::{Piece, PieceOf, Pieces, remove_pieces, set_pieces};

/// What the loose file would cover, from the entity's origin.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Bounds(pub Rect);

/// How a piece's mesh is drawn.
#[derive(Component)]
#[cfg_attr(not(feature = "render"), expect(dead_code))]
pub(crate) struct Paint {
    pub image: Handle<Image>,
    pub color: Color,
    /// Negative along a flipped axis.
    pub scale: Vec2,
}

struct MeshPiece {
    mesh: Handle<Mesh>,
    paint: Paint,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Canvas {
    entity: Entity,
    sprite: &'static mut Sprite,
    anchor: &'static mut Anchor,
    bounds: &'static mut Bounds,
    has_pieces: Has<Pieces>,
}

type Outdated<T> = Or<(Changed<T>, Changed<Sprite>)>;

#[derive(SystemParam)]
pub(crate) struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    cache: ResMut<'w, MeshCache>,
}

/// The meshes of a frame or a text.
#[derive(Default)]
struct Drawing(Vec<(Handle<Mesh>, Handle<Image>)>);

pub(crate) fn show_sprites(
    mut painter: Painter,
    atlases: Res<Atlases>,
    mut sprites: Query<(&BakedSprite, Option<&BakedTiling>, Canvas), Outdated<BakedSprite>>,
) {
    let is_reloaded = atlases.is_any_replaced();
    // Unlike a `for` loop, this checks the filter in one tight loop over each table.
    sprites.iter_mut().for_each(|(baked, tiling, mut canvas)| {
        let frame = baked.frame();
        let reloaded = is_reloaded.then(|| atlases.frame(frame));
        match reloaded.as_ref().map_or(Some(&frame), Option::as_ref) {
            Some(frame) => painter.show_frame(&atlases, &mut canvas, frame, baked.size, tiling),
            None => {
                canvas.set_bounds(Vec2::ZERO, Vec2::ZERO);
                painter.show_meshes(&mut canvas, Drawing::default(), Vec2::ONE);
            }
        }
    });
}

pub(crate) fn show_texts(
    mut painter: Painter,
    atlases: Res<Atlases>,
    mut texts: Query<(&BakedText, Canvas), Outdated<BakedText>>,
) {
    for (baked, mut canvas) in &mut texts {
        let font = atlases.font(baked.font);
        let size = font.map(|font| vec2(font.measure(&baked.text).to_vec2()));
        canvas.set_bounds(size.unwrap_or_default(), Vec2::ZERO);
        let glyphs = (font.into_iter())
            .flat_map(|font| font.pieces(&baked.text, Transform::at(0.0, 0.0).y_up()));
        let pieces = glyphs.flat_map(|(glyph, transform)| glyph.piece_meshes(transform));
        let meshes = meshes::by_page(pieces, &mut painter.meshes);
        let drawing = Drawing::new(&atlases, baked.font.atlas_id(), meshes);
        painter.show_meshes(&mut canvas, drawing, Vec2::ONE);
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

/// Puts each piece where its owner is, and on its layers.
pub(crate) fn follow_owners(
    mut pieces: Query<(&PieceOf, &Paint, &mut GlobalTransform, &mut RenderLayers)>,
    owners: Query<(&GlobalTransform, Option<&RenderLayers>), Without<PieceOf>>,
) {
    for (&PieceOf(owner), paint, mut transform, mut layers) in &mut pieces {
        let Ok((place, owners_layers)) = owners.get(owner) else {
            continue;
        };
        let scale = Affine3A::from_scale(paint.scale.extend(1.0));
        transform.set_if_neq((place.affine() * scale).into());
        let owners_layers = owners_layers.unwrap_or_default();
        if *layers != *owners_layers {
            layers.clone_from(owners_layers);
        }
    }
}

type OutdatedAabb = (
    Or<(Changed<Aabb>, Changed<Bounds>)>,
    Or<(With<BakedSprite>, With<BakedText>)>,
    Without<NoAutoAabb>,
);

/// Bevy measures only the `Sprite`, which may be trimmed or empty. A game that reads the `Aabb`
/// or the `ViewVisibility` must get those of the whole sprite.
pub(crate) fn correct_aabbs(mut sprites: Query<(&Bounds, &mut Aabb), OutdatedAabb>) {
    sprites.iter_mut().for_each(|(Bounds(rect), mut aabb)| {
        aabb.set_if_neq(Aabb::from_min_max(
            rect.min.extend(0.0),
            rect.max.extend(0.0),
        ));
    });
}

pub(crate) fn clear(sprite: &mut Sprite) {
    (sprite.rect, sprite.custom_size) = (Some(Rect::default()), Some(Vec2::ZERO));
    sprite.image = Handle::default();
}

impl Painter<'_, '_> {
    fn show_frame(
        &mut self,
        atlases: &Atlases,
        canvas: &mut CanvasItem,
        frame: &Frame<'_>,
        size: Option<Vec2>,
        tiling: Option<&BakedTiling>,
    ) {
        let (id, source) = (frame.atlas_id(), vec2(frame.source_size().to_vec2()));
        let stretch = size.map_or(Vec2::ONE, |size| size / source.max(Vec2::ONE));
        let pivot = vec2(frame.pivot()) * stretch;
        canvas.set_bounds(source * stretch, pivot);
        if tiling.is_some() || size.is_some() && frame.nine_slice().is_some() {
            let size = size.unwrap_or(source);
            let target = RectF::new(-pivot.x, pivot.y - size.y, size.x, size.y);
            let meshes = meshes::by_page(
                frame.piece_meshes(covering(target, tiling, 1.0).y_up()),
                &mut self.meshes,
            );
            return self.show_meshes(canvas, Drawing::new(atlases, id, meshes), Vec2::ONE);
        }
        let page = atlases.page_image(id, frame.page());
        let Some(page) = page.filter(|_| !frame.is_rotated() && !frame.is_diced()) else {
            let meshes = self.cache.get(*frame, &mut self.meshes);
            return self.show_meshes(canvas, Drawing::new(atlases, id, meshes), stretch);
        };
        let sprite = &mut *canvas.sprite;
        if sprite.image != page.handle {
            sprite.image = page.handle.clone();
        }
        sprite.rect = Some(page.rect(frame));
        sprite.custom_size = Some(vec2(frame.size().to_vec2()) * stretch);
        // This is `frame.bevy(flip).anchor` for a frame that is upright, with far less work.
        let trimmed = Vec2::new(frame.offset().x as f32, frame.offset().y as f32);
        let pivot = (vec2(frame.pivot()) - trimmed) / vec2(frame.size().to_vec2()).max(Vec2::ONE);
        canvas.anchor.0 = (pivot - 0.5) * canvas.mirror() * Vec2::new(1.0, -1.0);
        if canvas.has_pieces {
            remove_pieces(&mut self.commands, canvas.entity);
        }
    }

    fn show_meshes(&mut self, canvas: &mut CanvasItem, drawing: Drawing, stretch: Vec2) {
        clear(&mut canvas.sprite);
        let (color, scale) = (canvas.sprite.color, stretch * canvas.mirror());
        let pieces = drawing.0.into_iter().map(|(mesh, image)| MeshPiece {
            mesh,
            paint: Paint {
                image,
                color,
                scale,
            },
        });
        set_pieces(&mut self.commands, canvas.entity, pieces.collect());
    }
}

impl CanvasItem<'_, '_> {
    /// -1 along a flipped axis, and otherwise 1.
    fn mirror(&self) -> Vec2 {
        let flips = [self.sprite.flip_x, self.sprite.flip_y];
        Vec2::select(flips.into(), Vec2::NEG_ONE, Vec2::ONE)
    }

    /// `pivot` is measured from the top-left, with y down.
    fn set_bounds(&mut self, size: Vec2, pivot: Vec2) {
        let to_world = self.mirror() * Vec2::new(1.0, -1.0);
        let rect = Rect::from_corners(-pivot * to_world, (size - pivot) * to_world);
        self.bounds.set_if_neq(Bounds(rect));
    }
}

impl Drawing {
    /// It leaves out the meshes whose pages are not loaded yet.
    fn new(atlases: &Atlases, id: AtlasId, meshes: Vec<PageMesh>) -> Self {
        let with_page = |PageMesh { page, mesh }| Some((mesh, atlases.page(id, page)?.clone()));
        Self(meshes.into_iter().filter_map(with_page).collect())
    }
}

impl Piece for MeshPiece {
    fn prepare(entity: &mut EntityWorldMut) {
        entity
            .insert((Mesh2d::default(), RenderLayers::default()))
            .remove::<(bevy_transform::components::Transform, Visibility)>();
        // Bevy's mesh picking would otherwise hit it in place of its owner.
        #[cfg(feature = "picking")]
        entity.insert(bevy_picking::Pickable::IGNORE);
    }

    fn write(self, entity: &mut EntityWorldMut) {
        if let Some(mut mesh) = entity.insert(self.paint).get_mut::<Mesh2d>() {
            mesh.set_if_neq(Mesh2d(self.mesh));
        }
    }
}
