//! Samplers, scales, and bundles through the `AssetServer`. `tests/game` checks live reloading.

use bevy::app::App;
use bevy::asset::{AssetPlugin, AssetServer, Assets, UntypedAssetLoadFailedEvent};
use bevy::ecs::message::Messages;
use bevy::image::{Image, ImageSampler};
use bevy::math::Vec2;
use bevy::window::{PrimaryWindow, Window};
use spritebake::{Atlas, Packer, Rect};
use spritebake_bevy::{AtlasAsset, Atlases, BakedSprite, SpritebakePlugin};

use crate::art::{baked, drawn, scaled};
use crate::screen::{NOTHING, colour_at};
use crate::{app, app_with, update_until};

fn packer(frames: u8, green: u8) -> Packer {
    let frame = |number: u8| {
        drawn(2 + u32::from(frames), 2, move |_, _| {
            [number, green, 0, 255]
        })
    };
    (1..=frames).fold(Packer::empty(), |packer, number| {
        packer.sprite(format!("walk_{number}"), frame(number))
    })
}

/// An app that has loaded a bundle for `atlas`.
fn loaded(folder: &str, file: &'static str, atlas: Atlas<'static>) -> App {
    let assets = AssetPlugin {
        file_path: folder.into(),
        watch_for_changes_override: Some(false),
        ..AssetPlugin::default()
    };
    let mut app = app_with(assets, [SpritebakePlugin::from_asset(atlas, file)]);
    update_until(&mut app, |app| {
        app.world().resource::<Atlases>().is_loaded()
    });
    app
}

#[test]
fn each_atlas_has_its_own_sampler() {
    let (plain, crisp) = (baked!(packer(1, 0)), baked!(packer(1, 0).name("crisp")));
    let plugins = [
        SpritebakePlugin::new(plain),
        SpritebakePlugin::new(crisp).with_sampler(ImageSampler::nearest()),
    ];
    let app = app_with(AssetPlugin::default(), plugins);
    let samplers = [plain, crisp].map(|baked| {
        let page = app
            .world()
            .resource::<Atlases>()
            .page(baked.atlas().id(), 0)
            .unwrap();
        app.world()
            .resource::<Assets<Image>>()
            .get(page)
            .unwrap()
            .sampler
            .clone()
    });
    assert_eq!(samplers, [ImageSampler::Default, ImageSampler::nearest()]);
}

#[test]
fn constants_follow_a_bundle_as_it_is_reloaded_unless_it_is_damaged() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/bundle");
    let _ = std::fs::remove_dir_all(folder);
    packer(2, 10).pack_to(folder).unwrap();
    let atlas = baked!(packer(2, 0)).atlas();
    let mut app = loaded(folder, "sprites.bin", atlas);
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(atlas.animations()[0]))
        .id();
    let colour = |app: &App| colour_at(app.world(), entity, atlas.id(), Vec2::splat(0.5));
    app.update();
    assert_eq!(colour(&app)[1], 10);

    packer(3, 20).pack_to(folder).unwrap();
    app.world().resource::<AssetServer>().reload("sprites.bin");
    update_until(&mut app, |app| colour(app) == [3, 20, 0, 255]);

    std::fs::write(format!("{folder}/sprites.bin"), b"half").unwrap();
    app.world().resource::<AssetServer>().reload("sprites.bin");
    update_until(&mut app, |app| {
        !app.world()
            .resource::<Messages<UntypedAssetLoadFailedEvent>>()
            .is_empty()
    });
    update_until(&mut app, |app| colour(app) == [1, 20, 0, 255]);
    assert_eq!(app.world().resource::<Assets<Image>>().len(), 1);
}

#[test]
fn a_bundle_of_another_scale_has_the_size_of_the_constants() {
    fn striped() -> Packer {
        let stripes = drawn(16, 16, |x, _| [x as u8, 0, 0, 255]);
        let packer = Packer::empty().sprite("stripes", stripes);
        packer.art_scale(2.0).scales([1.0, 2.0])
    }
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/scaled");
    let _ = std::fs::remove_dir_all(folder);
    striped().pack_to(folder).unwrap();
    let atlas = baked!(striped()).atlas();
    let (mut app, whole) = (loaded(folder, "sprites@2x.bin", atlas), atlas.frames()[0]);
    assert_eq!(app.world().resource::<Atlases>().frame(whole), Some(whole));
    for (frame, leftmost) in [(whole, 255), (whole.sub(Rect::new(4, 0, 4, 8)), 0)] {
        let entity = app.world_mut().spawn(BakedSprite::new(frame)).id();
        app.update();
        let [left, inner, outer, outside] = [-3.75, 3.25, 3.75, 4.25]
            .map(|x| colour_at(app.world(), entity, atlas.id(), Vec2::new(x, 3.75)));
        assert_eq!((left[3], inner[0], outer[0]), (leftmost, 14, 15));
        assert_eq!(outside, NOTHING);
    }
}

#[test]
fn the_pages_follow_the_windows_scale_and_the_sprite_keeps_its_size() {
    let baked = scaled!("stripes", 1.0 => "stripes.png", 2.0 => "stripes@2x.png");
    let (mut app, frame) = (app([baked]), baked.atlas().frames()[0]);
    let window = app
        .world_mut()
        .spawn((Window::default(), PrimaryWindow))
        .id();
    let entity = app.world_mut().spawn(BakedSprite::new(frame)).id();
    for (scale, has_stripes) in [(1.0, false), (1.5, true), (3.0, true), (0.8, false)] {
        app.world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set_scale_factor(scale);
        app.update();
        let [left, right, outside] = [3.25, 3.75, 4.25]
            .map(|x| colour_at(app.world(), entity, frame.atlas_id(), Vec2::new(x, 3.75)));
        assert_eq!(
            (left != right, right[3], outside),
            (has_stripes, 255, NOTHING),
            "{scale}"
        );
    }
}

#[test]
fn a_bundle_that_is_loaded_again_takes_up_the_tables_that_the_game_has_kept() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/streamed");
    let _ = std::fs::remove_dir_all(folder);
    packer(2, 0).pack_to(folder).unwrap();
    let id = spritebake::AtlasId::from_name("sprites");
    let assets = AssetPlugin {
        file_path: folder.into(),
        watch_for_changes_override: Some(false),
        ..AssetPlugin::default()
    };
    let mut app = app_with(assets, [SpritebakePlugin::default()]);
    let atlas = |app: &App| app.world().resource::<Atlases>().atlas(id);
    let [first, second] = [(); 2].map(|()| {
        let handle = app
            .world()
            .resource::<AssetServer>()
            .load::<AtlasAsset>("sprites.bin");
        update_until(&mut app, |app| atlas(app).is_some());
        let frames = atlas(&app).unwrap().frames();
        drop(handle);
        update_until(&mut app, |app| atlas(app).is_none());
        frames
    });
    assert!(std::ptr::eq(first, second));
}
