//! The plugin with a renderer and a file watcher. Each half of the window shows the same thing in
//! another way, such as from a plain atlas on the left and from a diced one on the right.
//! With `SCREENSHOTS` set to a folder, it saves each picture there.

#[path = "../../../tests/art.rs"]
mod art;
#[path = "../field.rs"]
mod field;
mod frames;
#[path = "../../../tests/halves.rs"]
mod halves;
mod maps;
mod materials;
mod text;
mod watching;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::winit::WinitPlugin;
use spritebake::BakedAtlas;
use spritebake_bevy::{AtlasAsset, AtlasSource, Atlases, SpritebakePlugin};

use crate::halves::{HEIGHT, WIDTH, differences};

/// The middles of the halves, in the world.
const LEFT: Vec3 = Vec3::new(-200.0, 0.0, 0.0);
const RIGHT: Vec3 = Vec3::new(200.0, 0.0, 0.0);

/// An app that draws into an image.
struct Studio {
    app: App,
    target: Handle<Image>,
    atlases: Vec<Handle<AtlasAsset>>,
    count: u32,
}

/// What one case has spawned.
#[derive(Component)]
struct Shown;

#[derive(Resource)]
struct Taken(Image);

fn main() {
    watching::bundles_follow_the_file_watcher_and_free_those_before();
    let mut studio = Studio::new();
    text::check(&mut studio);
    maps::check(&mut studio);
    materials::check(&mut studio);
    frames::check(&mut studio);
    materials::check_billboards(&mut studio);
    println!("{} pictures are right", studio.count);
}

impl Studio {
    fn new() -> Self {
        let assets = AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/tests/renderer/assets").into(),
            watch_for_changes_override: Some(false),
            ..default()
        };
        let renderer = RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let plugins = (DefaultPlugins
            .set(assets)
            .set(renderer)
            .set(ImagePlugin::default_nearest()))
        .disable::<WinitPlugin>()
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, SpritebakePlugin::default(), materials::plugin))
            .insert_resource(ClearColor(Color::BLACK));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        let format = bevy::render::render_resource::TextureFormat::Rgba8UnormSrgb;
        let image = Image::new_target_texture(WIDTH as u32, HEIGHT as u32, format, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let mut studio = Self {
            app,
            target,
            atlases: Vec::new(),
            count: 0,
        };
        studio.set_camera(Camera2d);
        studio
    }

    fn set_camera(&mut self, camera: impl Bundle) {
        let world = self.app.world_mut();
        for old in Vec::from_iter(world.query_filtered::<Entity, With<Camera>>().iter(world)) {
            world.despawn(old);
        }
        let target = bevy::camera::RenderTarget::from(self.target.clone());
        world.spawn((camera, target, IsDefaultUiCamera));
    }

    fn load(&mut self, source: impl Into<AtlasSource>) {
        let handle = self.app.world().resource::<Atlases>().load(source);
        let server = self.app.world().resource::<AssetServer>().clone();
        while !server.is_loaded(&handle) {
            assert!(!server.load_state(&handle).is_failed());
            self.app.update();
        }
        self.atlases.push(handle);
    }

    /// Loads an atlas, and gives its first frame.
    fn frame_of(&mut self, baked: BakedAtlas) -> spritebake::Frame<'static> {
        self.load(baked);
        baked.atlas().frames()[0]
    }

    fn spawn(&mut self, bundle: impl Bundle) -> EntityWorldMut<'_> {
        self.app.world_mut().spawn((Shown, bundle))
    }

    /// Lets shaders load, and meshes and pipelines get ready. Bevy draws nothing that needs one until then.
    fn warm_up(&mut self) {
        for _ in 0..12 {
            self.app.update();
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }

    /// The pixels of the very next update. It then despawns what the case has spawned.
    fn shoot(&mut self) -> Vec<u8> {
        let world = self.app.world_mut();
        world.spawn(Screenshot::image(self.target.clone())).observe(
            |taken: On<ScreenshotCaptured>, mut commands: Commands| {
                commands.insert_resource(Taken(taken.image.clone()));
            },
        );
        let Taken(image) = loop {
            self.app.update();
            if let Some(taken) = self.app.world_mut().remove_resource() {
                break taken;
            }
        };
        let world = self.app.world_mut();
        for shown in Vec::from_iter(world.query_filtered::<Entity, With<Shown>>().iter(world)) {
            world.despawn(shown);
        }
        self.count += 1;
        if let Ok(folder) = std::env::var("SCREENSHOTS") {
            let path = format!("{folder}/{:03}.png", self.count);
            image
                .clone()
                .try_into_dynamic()
                .unwrap()
                .save(path)
                .unwrap();
        }
        image.data.unwrap()
    }

    fn assert_halves_alike(&mut self, tolerance: u8, case: &str) {
        let faults = differences(&self.shoot(), tolerance, false);
        assert_eq!(
            faults.first(),
            None,
            "{} pixels differ in {case}",
            faults.len()
        );
    }
}

/// A node at this many pixels from the top-left of its parent.
fn placed(left: f32, top: f32, width: Val, height: Val) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width,
        height,
        ..default()
    }
}
