//! The demo's scene in macroquad. Given a bundle's path, it reloads that file whenever it changes.
//!
//! With `SCREENSHOTS` set to a folder, it saves one for each half second of the scene and ends.

mod art;
#[path = "../../demo/src/scene.rs"]
mod scene;
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use std::env;
use std::time::Duration;

use macroquad::prelude::*;
use spritebake::{Frame, Transform};

use crate::art::{Art, Watched};

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sprites.bin"));

fn draw(pages: &[Texture2D], frame: Frame, transform: Transform) {
    let p = frame.macroquad(transform);
    let source = Rect::new(p.source.x, p.source.y, p.source.width, p.source.height);
    let params = DrawTextureParams {
        dest_size: Some(vec2(p.dest_size.x, p.dest_size.y)),
        source: Some(source),
        rotation: p.rotation,
        flip_x: p.flip.x,
        flip_y: p.flip.y,
        pivot: Some(vec2(p.pivot.x, p.pivot.y)),
    };
    draw_texture_ex(&pages[frame.page()], p.corner.x, p.corner.y, WHITE, params);
}

fn draw_scene(art: &Art, time: Duration) {
    let (width, height) = (f32::from(scene::WIDTH), f32::from(scene::HEIGHT));
    set_camera(&Camera2D::from_display_rect(Rect::new(
        0.0, height, width, -height,
    )));
    let [red, green, blue] = scene::SKY;
    clear_background(Color::from_rgba(red, green, blue, 255));
    for (constant, place) in scene::sprites_at(time) {
        let Some(frame) = art.find(constant) else {
            continue;
        };
        for (piece, transform) in frame.pieces(place.into()) {
            draw(&art.pages, piece, transform);
        }
    }
}

async fn save_screenshots(art: &Art, folder: &str) {
    for milliseconds in (0..scene::LOOP.as_millis() as u64).step_by(500) {
        draw_scene(art, Duration::from_millis(milliseconds));
        get_screen_data().export_png(&format!("{folder}/{milliseconds}.png"));
        next_frame().await;
    }
}

fn window() -> Conf {
    Conf {
        window_title: "spritebake in macroquad".into(),
        window_width: (scene::WIDTH * scene::ZOOM).into(),
        window_height: (scene::HEIGHT * scene::ZOOM).into(),
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut art = Art::decode(PACKED).expect("the build script wrote this bundle");
    if let Ok(folder) = env::var("SCREENSHOTS") {
        return save_screenshots(&art, &folder).await;
    }
    let mut watched = env::args_os().nth(1).map(Watched::new);
    loop {
        if let Some(file) = &mut watched {
            file.refresh(&mut art);
        }
        draw_scene(&art, Duration::from_secs_f64(get_time()));
        next_frame().await;
    }
}
