//! Sprites and text in the world.
//!
//! An upright rectangle of a page is shown by the entity's own `Sprite`, which is the quickest way.
//! So is the texture that a frame gets under a material. Anything else is a mesh on a piece, and the
//! `Sprite` is then empty. A `Sprite` cannot turn its pixels, several of them crack where they meet,
//! and Bevy's slicer shrinks borders that would fit.

use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoAutoAabb, RenderLayers, Visibility};
use bevy_color::Color;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Rect, Vec2};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_sprite::{Anchor, Sprite, SpriteAlphaMode};
use bevy_transform::components::{GlobalTransform, Transform};
use spritebake::{Flip, Frame};

use crate::atlases::Atlases;
use crate::billboard::Billboard;
use crate::canvas::{self, Art, IsBaked};
use crate::loading::pages::Textures;
use crate::material::{FrameTexture, Unpacker, Unpacking};
use crate::meshes::{self, MeshCache, PageMesh, Space};
use crate::picture::{self, Picture, Subject, area_around_pivot, mirror, source_size, vec2};
use crate::pieces::{Piece, PieceOf, Pieces, remove_pieces, set_pieces};
use crate::sprite::{BakedSprite, BakedTiling};
use crate::text::{AnchorOverride, BakedText};

/// What the loose file would cover, from the entity's origin.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Bounds(pub Rect);

/// From a piece's mesh to its owner's space.
#[derive(Component)]
pub(crate) struct Offset(pub Affine3A);

/// How a piece's mesh is drawn from a page.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Paint {
    pub textures: Textures,
    pub color: Color,
    pub alpha_mode: SpriteAlphaMode,
}

/// A mesh in 2D.
pub(crate) struct FlatPiece {
    pub mesh: Handle<Mesh>,
    pub offset: Offset,
    pub paint: Paint,
}

/// A mesh in 3D, with a [`Paint`] or a [`FrameTexture`].
struct LitPiece<Look> {
    mesh: Handle<Mesh>,
    offset: Offset,
    look: Look,
}

#[cfg(feature = "picking")]
type Pickable = bevy_picking::Pickable;
/// Nothing has it.
#[cfg(not(feature = "picking"))]
#[derive(Component)]
pub(crate) struct Pickable;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Canvas {
    entity: Entity,
    sprite: &'static mut Sprite,
    anchor: &'static mut Anchor,
    bounds: &'static mut Bounds,
    billboard: Option<&'static Billboard>,
    unpacking: Unpacking,
    has_texture: Has<FrameTexture>,
    has_pieces: Has<Pieces>,
    is_pickable: Has<Pickable>,
}

type OutdatedSprite = Or<(Changed<BakedSprite>, Changed<Sprite>)>;
type OutdatedText = Or<(Changed<BakedText>, Changed<Sprite>, Changed<Anchor>)>;

#[derive(SystemParam)]
pub(crate) struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    cache: ResMut<'w, MeshCache>,
    unpacker: Unpacker<'w>,
}

pub(crate) fn show_sprites(
    mut painter: Painter,
    atlases: Res<Atlases>,
    mut sprites: Query<(&BakedSprite, Option<&BakedTiling>, Canvas), OutdatedSprite>,
) {
    let is_reloaded = atlases.is_any_replaced();
    // Unlike a `for` loop, this checks the filter in one tight loop over each table.
    sprites.iter_mut().for_each(|(baked, tiling, mut canvas)| {
        let frame = baked.frame();
        let reloaded = is_reloaded.then(|| atlases.frame(frame));
        let frame = reloaded.as_ref().map_or(Some(&frame), Option::as_ref);
        let is_shown = tiling.is_none()
            && frame.is_some_and(|frame| canvas.show_rectangle(&atlases, frame, baked.size));
        if is_shown {
            painter.drop_extras(&canvas);
        } else {
            atlases.check(baked.current().atlas_id(), baked.current().name());
            let picture = frame.map(|&frame| Picture::around_pivot(frame, baked.size, tiling));
            painter.show(&atlases, &mut canvas, picture);
        }
    });
}

pub(crate) fn show_texts(
    mut painter: Painter,
    atlases: Res<Atlases>,
    mut texts: Query<(&BakedText, &mut AnchorOverride, Canvas), OutdatedText>,
) {
    for (baked, mut anchor_override, mut canvas) in &mut texts {
        if anchor_override.applied == Some(*canvas.anchor) {
            *canvas.anchor = anchor_override.original;
        }
        anchor_override.original = *canvas.anchor;
        let lines = baked.lines(&atlases);
        let picture = lines.map(|text| {
            Picture::of_text(text, anchor_override.original, Rect::default(), baked.scale)
        });
        painter.show(&atlases, &mut canvas, picture);
        anchor_override.applied =
            Some(*canvas.anchor).filter(|&anchor| anchor != anchor_override.original);
    }
}

/// When an atlas comes, goes or is reloaded, everything is drawn anew.
pub(crate) fn redraw(mut cache: ResMut<MeshCache>, mut unpacker: Unpacker, mut all: Query<Art>) {
    cache.clear();
    unpacker.forget_all();
    all.iter_mut().for_each(canvas::redraw);
}

/// Puts each piece where its owner is, and on its layers.
pub(crate) fn follow_owners(
    mut pieces: Query<(&PieceOf, &Offset, &mut GlobalTransform, &mut RenderLayers)>,
    owners: Query<(&GlobalTransform, Option<&RenderLayers>), Without<PieceOf>>,
) {
    for (&PieceOf(owner), offset, mut transform, mut layers) in &mut pieces {
        let Ok((place, owners_layers)) = owners.get(owner) else {
            continue;
        };
        transform.set_if_neq((place.affine() * offset.0).into());
        let owners_layers = owners_layers.unwrap_or_default();
        if *layers != *owners_layers {
            layers.clone_from(owners_layers);
        }
    }
}

type OutdatedAabb = (
    Or<(Changed<Aabb>, Changed<Bounds>)>,
    IsBaked,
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
    fn show(&mut self, atlases: &Atlases, canvas: &mut CanvasItem, picture: Option<Picture<'_>>) {
        clear(&mut canvas.sprite);
        canvas.set_bounds(picture.map(|it| it.area).unwrap_or_default());
        let Some(picture) = picture else {
            return self.drop_extras(canvas);
        };
        let Some(margin) = canvas.unpacking.margin() else {
            return self.show_meshes(atlases, canvas, &picture);
        };
        let color = canvas.sprite.color;
        match self.unpacker.texture(atlases, &picture, margin, color) {
            Some((texture, area)) => self.show_texture(canvas, texture, area),
            None => self.drop_extras(canvas),
        }
    }

    /// Takes away all that the entity had beside its `Sprite`.
    fn drop_extras(&mut self, canvas: &CanvasItem) {
        self.drop_texture(canvas);
        if canvas.has_pieces {
            remove_pieces(&mut self.commands, canvas.entity);
        }
    }

    fn drop_texture(&mut self, canvas: &CanvasItem) {
        if canvas.has_texture {
            (self.commands.entity(canvas.entity)).try_remove::<FrameTexture>();
        }
    }

    fn show_texture(&mut self, canvas: &mut CanvasItem, texture: FrameTexture, area: Rect) {
        if canvas.billboard.is_some() {
            let axes = canvas.axes();
            let offset = Affine3A::from_translation((area.center() * axes).extend(0.0))
                * Affine3A::from_scale((area.size() * axes.abs()).extend(1.0));
            let piece = LitPiece {
                mesh: self.cache.square(canvas.space(), &mut self.meshes),
                offset: Offset(offset),
                look: texture,
            };
            self.drop_texture(canvas);
            return set_pieces(&mut self.commands, canvas.entity, vec![piece]);
        }
        canvas.sprite.image = texture.image().clone();
        (canvas.sprite.rect, canvas.sprite.custom_size) = (None, Some(area.size()));
        canvas.anchor.0 = -area.center() / area.size() * canvas.axes();
        self.commands.entity(canvas.entity).try_insert(texture);
        if canvas.has_pieces {
            remove_pieces(&mut self.commands, canvas.entity);
        }
    }

    fn show_meshes(&mut self, atlases: &Atlases, canvas: &CanvasItem, picture: &Picture<'_>) {
        let (space, meshes) = (canvas.space(), &mut *self.meshes);
        let id = picture.atlas_id();
        // Until the pages are there, the frame may not be the one that the cache would take it for.
        let (meshes, stretch) = match picture.subject {
            _ if atlases.page(id, 0).is_none() => (Vec::new(), Vec2::ONE),
            Subject::Plain(frame) => (self.cache.frame(frame, space, meshes), picture.scale),
            _ => (meshes::by_page(picture.meshes(), space, meshes), Vec2::ONE),
        };
        let scale = match space {
            Space::Flat => mirror(canvas.sprite.flip_x, canvas.sprite.flip_y),
            Space::Lit(_) => canvas.axes().abs(),
        };
        let pieces = meshes.into_iter().filter_map(|PageMesh { page, mesh }| {
            let paint = Paint {
                textures: atlases.page_image(id, page)?.textures.clone(),
                color: canvas.sprite.color,
                alpha_mode: canvas.sprite.alpha_mode,
            };
            let offset = Offset(Affine3A::from_scale((stretch * scale).extend(1.0)));
            Some(FlatPiece {
                mesh,
                offset,
                paint,
            })
        });
        self.drop_texture(canvas);
        let (commands, entity) = (&mut self.commands, canvas.entity);
        match space {
            Space::Flat => set_pieces(commands, entity, pieces.collect()),
            Space::Lit(_) => set_pieces(commands, entity, pieces.map(FlatPiece::lit).collect()),
        }
    }
}

impl CanvasItem<'_, '_> {
    /// Has the `Sprite` show the frame's rectangle of its page, if that is all it takes.
    fn show_rectangle(&mut self, atlases: &Atlases, frame: &Frame<'_>, size: Option<Vec2>) -> bool {
        let needs_more = frame.is_rotated()
            || frame.is_diced()
            || size.is_some() && frame.nine_slice().is_some()
            || self.billboard.is_some()
            || self.unpacking.margin().is_some()
            // Bevy would pick the `Sprite` by its alpha.
            || self.is_pickable && frame.has_hit_mask();
        let page = atlases.page_image(frame.atlas_id(), frame.page());
        let Some(page) = page.filter(|_| !needs_more) else {
            return false;
        };
        let area = area_around_pivot(frame, size);
        self.set_bounds(area);
        let (sprite, stored) = (&mut *self.sprite, vec2(frame.size().to_vec2()));
        if sprite.image != page.textures.colour {
            sprite.image = page.textures.colour.clone();
        }
        sprite.rect = Some(page.rect(frame));
        let stretch = size.map_or(Vec2::ONE, |it| it / source_size(frame).max(Vec2::ONE));
        sprite.custom_size = Some(stored * stretch);
        // This is `frame.bevy(flip).anchor` for a frame that is upright, with far less work.
        let trimmed = Vec2::new(frame.offset().x as f32, frame.offset().y as f32);
        let pivot = (vec2(frame.pivot()) - trimmed) / stored.max(Vec2::ONE);
        self.anchor.0 = (pivot - 0.5) * self.axes();
        true
    }

    fn axes(&self) -> Vec2 {
        picture::axes(&self.sprite, self.billboard)
    }

    fn space(&self) -> Space {
        let (x, y) = (self.sprite.flip_x, self.sprite.flip_y);
        (self.billboard).map_or(Space::Flat, |_| Space::Lit(Flip { x, y }))
    }

    fn set_bounds(&mut self, area: Rect) {
        let axes = self.axes();
        let rect = Rect::from_corners(area.min * axes, area.max * axes);
        self.bounds.set_if_neq(Bounds(rect));
    }
}

fn prepare_mesh(entity: &mut EntityWorldMut, mesh: impl Component) {
    entity
        .insert((mesh, RenderLayers::default()))
        .remove::<(Transform, Visibility)>();
    // Bevy's mesh picking would otherwise hit it in place of its owner.
    #[cfg(feature = "picking")]
    entity.insert(Pickable::IGNORE);
}

impl FlatPiece {
    fn lit(self) -> LitPiece<Paint> {
        LitPiece {
            mesh: self.mesh,
            offset: self.offset,
            look: self.paint,
        }
    }
}

impl Piece for FlatPiece {
    fn prepare(entity: &mut EntityWorldMut) {
        prepare_mesh(entity, Mesh2d::default());
    }

    fn write(self, entity: &mut EntityWorldMut) {
        if entity.get() != Some(&self.paint) {
            entity.insert(self.paint);
        }
        if let Some(mut mesh) = entity.insert(self.offset).get_mut::<Mesh2d>() {
            mesh.set_if_neq(Mesh2d(self.mesh));
        }
    }
}

impl<Look: Component> Piece for LitPiece<Look> {
    fn prepare(entity: &mut EntityWorldMut) {
        prepare_mesh(entity, Mesh3d::default());
    }

    fn write(self, entity: &mut EntityWorldMut) {
        if let Some(mut mesh) = entity.insert((self.offset, self.look)).get_mut::<Mesh3d>() {
            mesh.set_if_neq(Mesh3d(self.mesh));
        }
    }
}
