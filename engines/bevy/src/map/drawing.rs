//! Keeps a map's meshes over what the cameras see.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy_asset::{AssetId, Assets, Handle};
use bevy_camera::visibility::RenderLayers;
use bevy_camera::{Camera, Camera2d};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_image::Image;
use bevy_log::warn;
use bevy_math::{Affine3A, Rect, Vec2, Vec3};
use bevy_mesh::Mesh;
use bevy_sprite::SpriteAlphaMode;
use bevy_transform::components::GlobalTransform;
use spritebake::{Animation, MapLayer, RectF, TileMap};

use super::{BakedMap, batches, name_of};
use crate::atlases::Atlases;
use crate::material::tinted;
use crate::picture::vec2;
use crate::pieces::{Piece, Pieces, set_pieces};
use crate::saving::ArtName;
use crate::world::{FlatPiece, Offset, Paint};

/// Meshes reach this share of the view past each of its sides, so that scrolling seldom makes them anew.
const SPARE: f32 = 0.125;

/// The meshes that a map has now.
#[derive(Component, Clone, Default)]
pub(crate) struct Drawn {
    /// The first page that they were made for. Every reload brings a new one.
    page: Option<AssetId<Image>>,
    /// The map and the choice of layers that they were made for.
    made_for: Option<(ArtName, Vec<String>)>,
    /// One for each of the map's layers.
    layers: Vec<DrawnLayer>,
}

#[derive(Clone, Default)]
struct DrawnLayer {
    /// What the meshes cover, in the map's pixels and without parallax.
    region: Rect,
    shift: Vec2,
    meshes: Vec<LayerMesh>,
    /// Each animation that the meshes may show, as its index in the atlas and the step that it is at.
    steps: Vec<(usize, usize)>,
}

#[derive(Clone)]
struct LayerMesh {
    mesh: Handle<Mesh>,
    page: usize,
    colour: [u8; 4],
}

/// Marks a piece of a map, whose mesh needs the material for tiles.
#[derive(Component)]
pub(crate) struct MapMesh;

struct MapPiece(FlatPiece);

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Map {
    entity: Entity,
    baked: Ref<'static, BakedMap>,
    drawn: &'static mut Drawn,
    transform: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
    pieces: Option<&'static Pieces>,
}

type Viewer<'a> = (&'a Camera, &'a GlobalTransform, Option<&'a RenderLayers>);

pub(crate) fn draw(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    atlases: Res<Atlases>,
    cameras: Query<Viewer, With<Camera2d>>,
    mut maps: Query<Map>,
) {
    for mut item in &mut maps {
        let (baked, id) = (&*item.baked, item.baked.map.atlas_id());
        let views = views_of(&cameras, item.transform, item.layers.unwrap_or_default());
        let page = atlases.page(id, 0).map(Handle::id);
        let live = page.and_then(|_| atlases.live(id));
        let map = live.and_then(|live| live.tile_map(baked.map));
        let mut has_changed =
            item.baked.is_changed() || item.drawn.page != page || atlases.is_changed();
        if has_changed {
            let wanted = Some((name_of(baked.map), baked.layers.clone()));
            if item.drawn.page != page || item.drawn.made_for != wanted {
                atlases.check(id, baked.map.name());
                (item.drawn.page, item.drawn.made_for) = (page, wanted);
                item.drawn.layers = blank_layers(map, &baked.layers);
            }
        }
        let animations = live.map_or(&[][..], |live| live.atlas().animations());
        for (layer, drawn) in
            (map.into_iter().flat_map(TileMap::layers)).zip(&mut item.drawn.layers)
        {
            if is_chosen(&layer, &baked.layers) {
                has_changed |= drawn.update(&layer, &views, baked.time, animations, &mut meshes);
            }
        }
        let count: usize = item.drawn.layers.iter().map(|it| it.meshes.len()).sum();
        if has_changed || count != item.pieces.map_or(0, |pieces| pieces.len()) {
            set_pieces(
                &mut commands,
                item.entity,
                item.drawn.pieces(baked, &atlases),
            );
        }
    }
}

fn blank_layers(map: Option<TileMap<'_>>, chosen: &[String]) -> Vec<DrawnLayer> {
    let Some(map) = map else {
        return Vec::new();
    };
    for name in chosen.iter().filter(|name| map.layer(name).is_none()) {
        warn!("the map {:?} has no layer called {name:?}", map.name());
    }
    map.layers().map(|_| DrawnLayer::default()).collect()
}

fn is_chosen(layer: &MapLayer<'_>, chosen: &[String]) -> bool {
    match chosen {
        [] => layer.is_visible(),
        names => (names.iter()).any(|name| name == layer.name() || name == layer.path()),
    }
}

/// What each camera sees of a map, in the map's pixels and in the order of rendering.
fn views_of(
    cameras: &Query<Viewer, With<Camera2d>>,
    map: &GlobalTransform,
    layers: &RenderLayers,
) -> Vec<Rect> {
    let to_map = map.affine().inverse();
    let view = |(camera, transform, _): Viewer| {
        let to_world = transform.to_matrix() * camera.clip_from_view().inverse();
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| {
            let [near, far] = [1.0, 0.5]
                .map(|z| to_map.transform_point3(to_world.project_point3(Vec3::new(x, y, z))));
            let on_map = near.lerp(far, near.z / (near.z - far.z));
            Vec2::new(on_map.x, -on_map.y)
        });
        let rect = (corners.iter()).fold(Rect::EMPTY, |rect, &it| rect.union_point(it));
        (corners.iter().all(|it| it.is_finite()) && !rect.is_empty()).then_some(rect)
    };
    let mut seeing =
        Vec::from_iter(cameras.iter().filter(|(camera, _, own)| {
            camera.is_active && layers.intersects(own.unwrap_or_default())
        }));
    seeing.sort_by_key(|(camera, ..)| camera.order);
    seeing.into_iter().filter_map(view).collect()
}

fn rect_f(rect: Rect) -> RectF {
    RectF::new(rect.min.x, rect.min.y, rect.width(), rect.height())
}

impl DrawnLayer {
    /// Gives whether anything changed.
    fn update(
        &mut self,
        layer: &MapLayer<'_>,
        views: &[Rect],
        time: Duration,
        animations: &[Animation<'_>],
        meshes: &mut Assets<Mesh>,
    ) -> bool {
        let Some(&first) = views.first() else {
            return false;
        };
        let shift = vec2(layer.parallax_shift(rect_f(first)));
        let has_moved = std::mem::replace(&mut self.shift, shift) != shift;
        let Rect { min, max } = views.iter().fold(first, |all, &view| all.union(view));
        let seen = Rect::from_corners(min - shift, max - shift);
        let suits = self.region.union(seen) == self.region
            && self.region.size().cmple(seen.size() * 2.0).all();
        let is_at = |&(index, step): &(usize, usize)| animations[index].index_at(time) == step;
        if suits && self.steps.iter().all(is_at) {
            return has_moved;
        }
        if !suits {
            self.region = Rect::from_center_size(seen.center(), seen.size() * (1.0 + 2.0 * SPARE));
        }

        let tiles = layer.tiles_moved_by(Default::default(), rect_f(self.region), time);
        let tiles = Vec::from_iter(tiles);
        let moving = tiles.iter().filter(|tile| tile.is_animated);
        let moving = BTreeSet::from_iter(moving.map(|tile| tile.frame.index()));
        let watched = animations.iter().enumerate().filter(|(_, animation)| {
            !moving.is_empty() && moving.contains(&animation.frame_at(time).index())
        });
        self.steps = (watched.map(|(index, it)| (index, it.index_at(time)))).collect();
        let batches = batches::join(&tiles, layer, self.region).into_iter();
        let add = |batch: batches::Batch| LayerMesh {
            page: batch.page,
            colour: batch.colour,
            mesh: meshes.add(batch.into_mesh()),
        };
        self.meshes = batches.map(add).collect();
        true
    }
}

impl Drawn {
    fn pieces(&self, baked: &BakedMap, atlases: &Atlases) -> Vec<MapPiece> {
        let mut pieces = Vec::new();
        for (number, layer) in self.layers.iter().enumerate() {
            for (order, drawn) in layer.meshes.iter().enumerate() {
                let Some(page) = atlases.page_image(baked.map.atlas_id(), drawn.page) else {
                    continue;
                };
                // A layer's meshes share the lower half of the room up to the next layer.
                let level = number as f32 + order as f32 / layer.meshes.len() as f32 / 2.0;
                let place = Vec3::new(layer.shift.x, -layer.shift.y, level * baked.layer_spacing);
                let [red, green, blue, alpha] = drawn.colour;
                pieces.push(MapPiece(FlatPiece {
                    mesh: drawn.mesh.clone(),
                    offset: Offset(Affine3A::from_translation(place)),
                    paint: Paint {
                        textures: page.textures.clone(),
                        color: tinted(Color::srgba_u8(red, green, blue, alpha), baked.color),
                        alpha_mode: SpriteAlphaMode::Blend,
                    },
                }));
            }
        }
        pieces
    }
}

impl Piece for MapPiece {
    fn prepare(entity: &mut EntityWorldMut) {
        FlatPiece::prepare(entity.insert(MapMesh));
    }

    fn write(self, entity: &mut EntityWorldMut) {
        self.0.write(entity);
    }
}
