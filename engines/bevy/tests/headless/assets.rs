//! Atlases that come and go with their handles.

use bevy::asset::LoadState;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use spritebake::{AlphaMode, Atlas, BakedAtlas, Packer, Page, Size};
use spritebake_bevy::{AtlasAsset, AtlasSource, Atlases, BakedSprite, SpritebakePlugin};

use crate::art::{baked, drawn};
use crate::screen::{NOTHING, colour_at};
use crate::{app_with, update_until};

fn packer(name: &str) -> Packer {
    Packer::empty()
        .name(name)
        .sprite("a", drawn(2, 2, |_, _| [7, 0, 0, 255]))
}

/// An app without an atlas, whose assets are what `packer` writes.
fn app_beside(folder: &str, packer: Packer) -> App {
    let file_path = format!("{}/{folder}", env!("CARGO_TARGET_TMPDIR"));
    let _ = std::fs::remove_dir_all(&file_path);
    packer.pack_to(&file_path).unwrap();
    let assets = AssetPlugin {
        file_path,
        watch_for_changes_override: Some(false),
        ..default()
    };
    app_with(assets, [SpritebakePlugin::default()])
}

fn settle(app: &mut App, handle: &Handle<AtlasAsset>) -> Result<(), String> {
    let state = |app: &App| app.world().resource::<AssetServer>().load_state(handle);
    update_until(app, |app| state(app).is_loaded() || state(app).is_failed());
    match state(app) {
        LoadState::Failed(cause) => Err(cause.to_string()),
        _ => Ok(()),
    }
}

fn load(app: &App, source: impl Into<AtlasSource>) -> Handle<AtlasAsset> {
    app.world().resource::<Atlases>().load(source)
}

#[test]
fn sprites_show_from_when_an_atlas_has_loaded_until_its_last_handle_is_dropped() {
    let baked = baked!(packer("level"));
    let (mut app, atlas) = (app_beside("level", packer("level")), baked.atlas());
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(atlas.frames()[0]))
        .id();
    let colour = |app: &App| colour_at(app.world(), entity, atlas.id(), Vec2::splat(0.5));
    let image_count = |app: &App| app.world().resource::<Assets<Image>>().len();
    for source in [
        baked.into(),
        AtlasSource::file(atlas, "level.bin"),
        baked.into(),
    ] {
        app.update();
        assert_eq!(colour(&app), NOTHING);
        let (first, second) = (load(&app, source.clone()), load(&app, source));
        assert_eq!(settle(&mut app, &first), Ok(()));
        assert_eq!((colour(&app), image_count(&app)), ([7, 0, 0, 255], 1));
        drop(first);
        (0..4).for_each(|_| app.update());
        assert_eq!(colour(&app), [7, 0, 0, 255]);
        drop(second);
        update_until(&mut app, |app| image_count(app) == 0);
        assert!(
            app.world()
                .resource::<Atlases>()
                .atlas(atlas.id())
                .is_none()
        );
    }
}

#[test]
fn a_sprite_that_was_disabled_while_its_atlas_loaded_shows() {
    let (baked, mut app) = (baked!(packer("late")), app_beside("late", packer("late")));
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(baked.atlas().frames()[0]))
        .id();
    app.update();
    app.world_mut().entity_mut(entity).insert(Disabled);
    let handle = load(&app, baked);
    settle(&mut app, &handle).unwrap();
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    app.update();
    assert_eq!(
        colour_at(app.world(), entity, baked.atlas().id(), Vec2::splat(0.5)),
        [7, 0, 0, 255]
    );
}

#[test]
fn a_bundle_without_constants_gives_its_sprites_by_name_and_its_maps() {
    let normals = drawn(2, 2, |_, _| [128, 128, 255, 255]);
    let mut app = app_beside("mod", packer("mod").normal_map("_n").sprite("a_n", normals));
    let entity = app.world_mut().spawn(BakedSprite::named("a")).id();
    let handle = app.world().resource::<AssetServer>().load("mod.bin");
    assert_eq!(settle(&mut app, &handle), Ok(()));
    let world = app.world();
    let id = world
        .resource::<Assets<AtlasAsset>>()
        .get(&handle)
        .unwrap()
        .id();
    assert_eq!(
        colour_at(world, entity, id, Vec2::splat(0.5)),
        [7, 0, 0, 255]
    );
    let map = world.resource::<Atlases>().page_map(id, 0, "_n").unwrap();
    let map = world.resource::<Assets<Image>>().get(map).unwrap();
    assert!(!map.texture_descriptor.format.is_srgb());
}

#[test]
fn a_failure_is_the_handles_load_state_and_says_why() {
    let mut app = app_beside("failing", packer("other"));
    let atlas = baked!(packer("wanted")).atlas();
    const DDS: &[Page] = &[Page::new("a.dds", Size::new(2, 2), &[])];
    let needs_dds = Atlas::new(DDS, &[], &[], AlphaMode::Straight);
    let needs_dds = BakedAtlas::new("a", needs_dds, |_| b"DDS ", None);
    for (source, words) in [
        (AtlasSource::file(atlas, "gone.bin"), "gone.bin"),
        (AtlasSource::file(atlas, "other.bin"), "another name"),
        (AtlasSource::file(atlas, "other.png"), "other.png"),
        (needs_dds.into(), "turn on Bevy's feature `dds`"),
    ] {
        let handle = load(&app, source);
        let cause = settle(&mut app, &handle).unwrap_err();
        assert!(cause.contains(words), "{cause}");
    }
}
