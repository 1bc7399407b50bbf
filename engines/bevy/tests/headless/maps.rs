//! The meshes of maps. `tests/renderer` checks their colours and seams.

use bevy::prelude::*;
use spritebake::BakedAtlas;
use spritebake_bevy::{Atlases, BakedMap, SpriteClock, SpritebakePlugin};

use crate::art::baked;
use crate::field::{BLUE, GREEN, field, layer};
use crate::screen::{meshes, uv_at};
use crate::stage::{stage, stage_with};
use crate::update_until;

const SIDE: u32 = 300;

/// Green ground with one animated cell, a hidden layer, and one cell that scrolls at half the speed.
fn large() -> BakedAtlas {
    baked!({
        let layers = [
            layer(r#"name="ground""#, SIDE, |at| if at == 1 { 6 } else { 2 }),
            layer(r#"name="hidden" visible="0""#, SIDE, |_| 1),
            layer(r#"name="far" parallaxx="0.5""#, SIDE, |at| {
                7 * u32::from(at == 3)
            }),
        ];
        field("large", SIDE, &layers.concat())
    })
}

fn spawn(app: &mut App, baked: BakedAtlas) -> Entity {
    let entity = app
        .world_mut()
        .spawn(BakedMap::new(baked.atlas().tile_maps()[0]))
        .id();
    app.update();
    entity
}

fn look_at(app: &mut App, x: f32, y: f32) {
    let world = app.world_mut();
    let mut cameras = world.query_filtered::<&mut Transform, With<Camera>>();
    cameras.single_mut(world).unwrap().translation = Vec3::new(x, y, 0.0);
    app.update();
}

/// The colours at a point of the world, from back to front, for an atlas of one page.
fn colours_at(app: &App, baked: BakedAtlas, x: f32, y: f32) -> Vec<[u8; 4]> {
    let world = app.world();
    let Some(mut all) = world.try_query::<(&Mesh2d, &GlobalTransform)>() else {
        return Vec::new();
    };
    let mut all = Vec::from_iter(all.iter(world));
    all.sort_by(|a, b| a.1.translation().z.total_cmp(&b.1.translation().z));
    let colour = |(mesh, place): (&Mesh2d, &GlobalTransform)| {
        let mesh = world.resource::<Assets<Mesh>>().get(mesh)?;
        let uv = uv_at(mesh, Vec2::new(x, y) - place.translation().xy())?;
        let page = world.resource::<Atlases>().page(baked.atlas().id(), 0)?;
        Some(crate::screen::texel(world, page, |size| uv * size))
    };
    all.into_iter().filter_map(colour).collect()
}

fn mesh_ids(app: &mut App) -> Vec<AssetId<Mesh>> {
    let world = app.world_mut();
    world
        .query::<&Mesh2d>()
        .iter(world)
        .map(|it| it.id())
        .collect()
}

#[test]
fn only_what_is_in_view_is_drawn_and_a_small_move_makes_no_new_mesh() {
    let mut app = stage(large());
    let entity = spawn(&mut app, large());
    look_at(&mut app, 1500.0, -1500.0);
    for (x, is_drawn) in [
        (1301.0, true),
        (1699.0, true),
        (1201.0, false),
        (1799.0, false),
    ] {
        assert_eq!(
            colours_at(&app, large(), x, -1301.0) == [GREEN],
            is_drawn,
            "{x}"
        );
    }
    let before = mesh_ids(&mut app);
    look_at(&mut app, 1520.0, -1490.0);
    assert_eq!((before.len(), mesh_ids(&mut app)), (1, before));
    app.world_mut().entity_mut(entity).remove::<BakedMap>();
    app.update();
    assert_eq!(meshes(app.world_mut()), []);
}

#[test]
fn tiles_are_animated_by_the_maps_clock() {
    let mut app = stage(large());
    let entity = spawn(&mut app, large());
    let seen = [false, false, true, true, false].map(|is_stopped| {
        let clock = if is_stopped {
            SpriteClock::Manual
        } else {
            SpriteClock::Virtual
        };
        app.world_mut().entity_mut(entity).insert(clock);
        app.update();
        colours_at(&app, large(), 12.0, -4.0)[0]
    });
    assert_eq!(seen, [BLUE, BLUE, BLUE, BLUE, GREEN]);
}

#[test]
fn layers_have_their_order_and_parallax_and_can_be_chosen() {
    let mut app = stage(large());
    let entity = spawn(&mut app, large());
    assert_eq!(colours_at(&app, large(), 28.0, -4.0), [GREEN, BLUE]);
    look_at(&mut app, 40.0, 0.0);
    assert_eq!(colours_at(&app, large(), 28.0, -4.0), [GREEN]);
    assert_eq!(colours_at(&app, large(), 49.0, -4.0), [GREEN, BLUE]);
    app.world_mut().get_mut::<BakedMap>(entity).unwrap().layers = vec!["hidden".into()];
    app.update();
    assert_eq!(colours_at(&app, large(), 49.0, -4.5), [[255, 0, 4, 255]]);
}

#[test]
fn tiles_of_several_pages_share_a_mesh_for_each_unless_they_overlap() {
    let spread = baked!({
        let object = |gid| format!(r#"<object gid="{gid}" x="{gid}" y="8" width="8" height="8"/>"#);
        let pile = format!(
            "<objectgroup draworder=\"index\">{}</objectgroup>",
            [2, 7, 2].map(object).concat()
        );
        let layers = layer("", 40, |at| [2, 7][(at + at / 40) as usize % 2]) + &pile;
        field("spread", 40, &layers).max_size(16, 16).max_pages(9)
    });
    let mut app = stage(spread);
    spawn(&mut app, spread);
    assert_eq!(meshes(app.world_mut()).len(), 2 + 3);
}

#[test]
fn a_reloaded_map_shows() {
    fn packer(tile: u32) -> spritebake::Packer {
        field("reloaded", 2, &layer("", 2, |_| tile))
    }
    let file_path = concat!(env!("CARGO_TARGET_TMPDIR"), "/reloaded-map");
    let _ = std::fs::remove_dir_all(file_path);
    let baked = baked!(packer(2));
    packer(2).pack_to(file_path).unwrap();
    let assets = AssetPlugin {
        file_path: file_path.into(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = stage_with(
        assets,
        SpritebakePlugin::from_asset(baked.atlas(), "reloaded.bin"),
    );
    spawn(&mut app, baked);
    update_until(&mut app, |app| colours_at(app, baked, 3.0, -4.0) == [GREEN]);
    packer(7).pack_to(file_path).unwrap();
    app.world().resource::<AssetServer>().reload("reloaded.bin");
    update_until(&mut app, |app| colours_at(app, baked, 3.0, -4.0) == [BLUE]);
}
