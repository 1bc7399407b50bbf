//! Times a screen of tiles through `draw_frame`, `draw_map` and macroquad's `draw_texture_ex`, and as
//! many lookups. It needs a display.

#[path = "../../tests/art.rs"]
mod art;
#[path = "../tests/level/mod.rs"]
mod level;

use std::hint::black_box;
use std::time::{Duration, Instant};

use macroquad::prelude::*;
use spritebake::{Atlas, Packer, PageContent, PageSupply, RectF, Transform};
use spritebake_macroquad::{draw_frame, draw_map, load_atlas};

use crate::art::{baked, block};

const CALLS: usize = 3000;
const SPRITES: usize = 1600;
const ROUNDS: usize = 60;

/// The time of `CALLS` calls.
fn time(mut call: impl FnMut(usize)) -> Duration {
    let start = Instant::now();
    (0..CALLS).for_each(&mut call);
    start.elapsed()
}

fn name(number: usize) -> String {
    format!("level_{}/tiles/{}", number % 16, number % SPRITES / 16)
}

fn time_lookups(atlas: Atlas<'_>) {
    let names = Vec::from_iter((0..CALLS).map(name));
    let paths = Vec::from_iter(names.iter().map(|name| format!("../assets/{name}.png")));
    let sheets =
        Vec::from_iter((0..CALLS).map(|at| format!("../assets/level_{}/tiles.png", at % 16)));
    let best = |call: &dyn Fn(usize) -> bool| {
        let rounds = (0..5).map(|_| time(|at| assert!(black_box(call(at)))));
        rounds.min().unwrap_or_default()
    };
    println!(
        "{CALLS} lookups among {SPRITES} frames: get {:.1?}, get_by_path {:.1?}, grid_by_path {:.1?}",
        best(&|at| atlas.get(&names[at]).is_some()),
        best(&|at| atlas.get_by_path(&paths[at]).is_some()),
        best(&|at| atlas.grid_by_path(&sheets[at]).is_some()),
    );
}

#[macroquad::main("draw")]
async fn main() {
    let baked = baked!(
        (0..SPRITES).fold(Packer::empty().trim(true), |packer, number| {
            packer.sprite(name(number), block(4, 4, number as u8))
        })
    );
    load_atlas(baked, FilterMode::Nearest).unwrap();
    let mut supply = PageSupply::new(baked);
    let PageContent::File { bytes, .. } = supply.poll(1.0, |_, _| {}).unwrap().pages[0] else {
        unreachable!("this atlas embeds its files");
    };
    let texture = Texture2D::from_file_with_format(bytes, None);
    let frames = baked.atlas().frames();
    let sources = Vec::from_iter(frames.iter().map(|frame| {
        let rect = frame.rect().to_f32();
        Rect::new(rect.x, rect.y, rect.width, rect.height)
    }));
    let field = baked!(level::field("field", 500, 500));
    load_atlas(field, FilterMode::Nearest).unwrap();
    let (map, view) = (
        field.atlas().tile_maps()[0],
        RectF::new(0.0, 0.0, 60.0 * 8.0, 50.0 * 8.0),
    );
    assert_eq!(map.tiles(view, Duration::ZERO).count(), CALLS);
    // The quickest round is the one that no other process disturbed.
    let [mut theirs, mut ours, mut as_map] = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        theirs = theirs.min(time(|at| {
            let params = DrawTextureParams {
                source: Some(sources[at % SPRITES]),
                ..DrawTextureParams::default()
            };
            draw_texture_ex(&texture, (at % 60) as f32, (at / 60) as f32, WHITE, params);
        }));
        next_frame().await;
        ours = ours.min(time(|at| {
            let transform = Transform::at((at % 60) as f32, (at / 60) as f32);
            draw_frame(frames[at % SPRITES], transform, WHITE);
        }));
        next_frame().await;
        let start = Instant::now();
        draw_map(map, view, Duration::ZERO);
        as_map = as_map.min(start.elapsed());
        next_frame().await;
    }
    let times = ours.div_duration_f64(theirs);
    println!(
        "{CALLS} calls: draw_texture_ex {theirs:.2?}, draw_frame {ours:.2?}, {times:.2} times"
    );
    println!(
        "{CALLS} tiles: draw_map {as_map:.2?}, {:.2} times",
        as_map.div_duration_f64(theirs)
    );
    time_lookups(baked.atlas());
}
