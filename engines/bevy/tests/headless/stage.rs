//! An app with Bevy's own transforms, visibility, layout and picking, and one sprite packed in every way.

use bevy::app::App;
use bevy::asset::AssetPlugin;
use bevy::camera::{Camera, Camera2d, CameraPlugin, Projection, RenderTarget, RenderTargetInfo};
use bevy::ecs::prelude::*;
use bevy::image::ImagePlugin;
use bevy::input::InputPlugin;
use bevy::math::{UVec2, Vec2};
use bevy::mesh::MeshPlugin;
use bevy::picking::hover::HoverMap;
use bevy::picking::mesh_picking::MeshPickingPlugin;
use bevy::picking::pointer::{Location, PointerId, PointerLocation};
use bevy::picking::{InteractionPlugin, PickingPlugin};
use bevy::sprite::SpritePlugin;
use bevy::text::TextPlugin;
use bevy::transform::TransformPlugin;
use bevy::ui::UiPlugin;
use bevy::window::{PrimaryWindow, WindowPlugin};
use spritebake::{Anchor, BakedAtlas, Frame, Packer, Rule};
use spritebake_bevy::SpritebakePlugin;

use crate::art::{baked, block, drawn, veil};

/// The side of the window.
pub const SIDE: u32 = 400;

fn packer(name: &str) -> Packer {
    let pivot = Rule::new("*").pivot(Anchor::Pixels { x: 2.0, y: 5.0 });
    Packer::empty().name(name).rule(pivot)
}

/// Pairs of a plain frame and the same art trimmed, rotated or diced, with their atlases.
pub fn pairs() -> [[BakedAtlas; 2]; 3] {
    fn tall(name: &str) -> Packer {
        packer(name).sprite("tall", block(3, 20, 1))
    }
    fn ring(name: &str) -> Packer {
        // Each pixel has a colour of its own, so that none can stand in for another.
        let shape = veil();
        let alpha = |x, y| shape.rgba()[(y * 128 + x) as usize * 4 + 3];
        let ring = drawn(128, 128, |x, y| [x as u8, y as u8, 9, alpha(x, y)]);
        packer(name).sprite("ring", ring)
    }
    let plain = baked!(tall("tall"));
    let trimmed = baked!(tall("trimmed").trim(true));
    let rotated = baked!(tall("rotated").trim(true).rotate(true).max_size(64, 3));
    let diced = baked!(ring("diced").dice(true).dice_price(30).rotate(true));
    assert!(frame(trimmed).is_trimmed() && frame(rotated).is_rotated() && frame(diced).is_diced());
    [
        [plain, trimmed],
        [plain, rotated],
        [baked!(ring("ring")), diced],
    ]
}

pub fn frame(baked: BakedAtlas) -> Frame<'static> {
    baked.atlas().frames()[0]
}

/// Checks that `game` observes the same with any packing as with plain art, and gives that for each pair.
pub fn assert_alike<T: PartialEq + std::fmt::Debug>(
    game: impl Fn(&mut App, Frame<'static>) -> T,
) -> [T; 3] {
    pairs().map(|pair| {
        let [plain, packed] = pair.map(|baked| game(&mut stage(baked), frame(baked)));
        assert!(
            plain == packed,
            "{} differs",
            pair[1].atlas().pages()[0].file_name()
        );
        plain
    })
}

pub fn stage(baked: BakedAtlas) -> App {
    stage_with(AssetPlugin::default(), SpritebakePlugin::new(baked))
}

pub fn stage_with(assets: AssetPlugin, plugin: SpritebakePlugin) -> App {
    let mut app = crate::unstarted(assets);
    app.add_plugins((
        (TransformPlugin, InputPlugin, WindowPlugin::default()),
        (ImagePlugin::default(), MeshPlugin, CameraPlugin),
        (PickingPlugin, InteractionPlugin, MeshPickingPlugin),
        (SpritePlugin, TextPlugin, UiPlugin),
        plugin,
    ));
    let world = app.world_mut();
    world.spawn(PointerId::Mouse);

    // The renderer would work these out.
    let mut camera = world.spawn(Camera2d);
    let mut projection = camera.get_mut::<Projection>().unwrap();
    projection.update(SIDE as f32, SIDE as f32);
    let clip_from_view = projection.get_clip_from_view();
    let computed = &mut camera.get_mut::<Camera>().unwrap().into_inner().computed;
    computed.clip_from_view = clip_from_view;
    computed.target_info = Some(RenderTargetInfo {
        physical_size: UVec2::splat(SIDE),
        scale_factor: 1.0,
    });
    crate::start(&mut app);
    app
}

/// Moves the mouse to `position` in the window, and gives what it is then over.
#[cfg_attr(not(any(feature = "picking", feature = "ui")), expect(dead_code))]
pub fn hovered(app: &mut App, position: Vec2) -> Vec<Entity> {
    let world = app.world_mut();
    let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
    let target = RenderTarget::default().normalize(windows.single(world).ok());
    let target = target.unwrap();
    let mut pointers = world.query::<&mut PointerLocation>();
    pointers.single_mut(world).unwrap().location = Some(Location { target, position });
    app.update();
    let over = &app.world().resource::<HoverMap>()[&PointerId::Mouse];
    let is_window = |entity: &Entity| app.world().get::<PrimaryWindow>(*entity).is_some();
    over.keys().copied().filter(|it| !is_window(it)).collect()
}
