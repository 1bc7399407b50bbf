//! The demo's scene in Bevy, from the generated module alone.
//!
//! With `SCREENSHOTS` set to a folder, it saves one for each half second of the scene and ends.

#[path = "../../demo/src/scene.rs"]
mod scene;
mod screenshots;
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::scene::{HEIGHT, Place, WIDTH, ZOOM};
use crate::sprites::{Flip, Frame, Insets};

#[derive(Resource)]
struct Pages(Vec<Handle<Image>>);

#[derive(Resource, Default)]
struct SceneTime(Duration);

/// The entity's place in the scene's list.
#[derive(Component)]
struct Layer(usize);

fn load_page(page: usize) -> Image {
    Image::from_buffer(
        sprites::page_bytes(page),
        ImageType::Extension("png"),
        CompressedImageFormats::NONE,
        true,
        ImageSampler::nearest(),
        RenderAssetUsages::default(),
    )
    .expect("the build script wrote this PNG")
}

fn sprite(pages: &[Handle<Image>], frame: Frame, flip: Flip) -> (Sprite, Anchor) {
    let p = frame.bevy(flip);
    let (x, y) = (p.rect.x, p.rect.y);
    let sprite = Sprite {
        rect: Some(Rect::new(x, y, x + p.rect.width, y + p.rect.height)),
        flip_x: p.flip.x,
        flip_y: p.flip.y,
        ..Sprite::from_image(pages[frame.page()].clone())
    };
    (sprite, Anchor(Vec2::new(p.anchor.x, p.anchor.y)))
}

fn sliced(borders: Insets) -> SpriteImageMode {
    SpriteImageMode::Sliced(TextureSlicer {
        border: BorderRect {
            min_inset: UVec2::new(borders.left, borders.top).as_vec2(),
            max_inset: UVec2::new(borders.right, borders.bottom).as_vec2(),
        },
        ..default()
    })
}

fn setup(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let pages = 0..sprites::atlas().pages().len();
    commands.insert_resource(Pages(
        pages.map(|page| images.add(load_page(page))).collect(),
    ));

    let (width, height) = (WIDTH.into(), HEIGHT.into());
    let projection = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width, height },
        viewport_origin: Vec2::Y,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));
    for layer in 0..scene::sprites_at(Duration::ZERO).len() {
        commands.spawn(Layer(layer));
    }
}

fn show(
    mut commands: Commands,
    pages: Res<Pages>,
    time: Res<SceneTime>,
    layers: Query<(Entity, &Layer)>,
) {
    let scene = scene::sprites_at(time.0);
    for (entity, &Layer(layer)) in &layers {
        let (frame, place) = scene[layer];
        // The scene's y points down and Bevy's up.
        let at = |x: f32, y: f32| Transform::from_xyz(x, -y, layer as f32);
        commands.entity(entity).insert(match place {
            Place::At { x, y, is_mirrored } => {
                let flip = Flip {
                    x: is_mirrored,
                    y: false,
                };
                (sprite(&pages.0, frame, flip), at(x, y))
            }
            Place::Filling(target) => {
                let (mut sprite, _) = sprite(&pages.0, frame, Flip::default());
                sprite.custom_size = Some(Vec2::new(target.width, target.height));
                if let Some(nine_slice) = frame.nine_slice() {
                    sprite.image_mode = sliced(nine_slice.borders());
                }
                ((sprite, Anchor::TOP_LEFT), at(target.x, target.y))
            }
        });
    }
}

fn follow_clock(clock: Res<Time>, mut time: ResMut<SceneTime>) {
    time.0 = clock.elapsed();
}

fn main() -> AppExit {
    let window = Window {
        title: "spritebake in Bevy".into(),
        resolution: (u32::from(WIDTH * ZOOM), u32::from(HEIGHT * ZOOM)).into(),
        resizable: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin {
        primary_window: Some(window),
        ..default()
    }))
    .insert_resource(ClearColor(Srgba::from_u8_array_no_alpha(scene::SKY).into()))
    .init_resource::<SceneTime>()
    .add_systems(Startup, setup)
    .add_systems(Update, show);
    match std::env::var("SCREENSHOTS") {
        Ok(folder) => app
            .insert_resource(screenshots::Folder(folder))
            .add_systems(PreUpdate, screenshots::take),
        Err(_) => app.add_systems(PreUpdate, follow_clock),
    };
    app.run()
}
