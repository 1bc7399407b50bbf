//! The scenery behind the game.

use std::time::Duration;

use crate::sprites::{Frame, RectF, Transform, coin, props, tiles, ui};

/// The scene's size in the art's pixels, with y down.
pub const WIDTH: u16 = 224;
pub const HEIGHT: u16 = 128;
/// Screen pixels to each of the art's.
pub const ZOOM: u16 = 3;
pub const SKY: [u8; 3] = [143, 205, 240];
/// The scene repeats after this long.
pub const LOOP: Duration = Duration::from_millis(4800);

pub const GROUND: f32 = 104.0;
const TILE: f32 = 16.0;

/// All of it that shows `time` after the start, from back to front.
pub fn backdrop(time: Duration) -> Vec<(Frame<'static>, Transform)> {
    let mut scene = vec![
        (props::CLOUD, Transform::at(104.0, 30.0)),
        (props::CLOUD, Transform::at(146.0, 42.0)),
        (props::TREE, Transform::at(28.0, GROUND)),
        (props::BUSH, Transform::at(54.0, GROUND)),
        (props::MUSHROOM, Transform::at(12.0, GROUND)),
        (props::FLOWER, Transform::at(82.0, GROUND)),
        (props::ROCK, Transform::at(104.0, GROUND)),
        (props::SIGN, Transform::at(132.0, GROUND)),
        (props::CRATE, Transform::at(166.0, GROUND)),
        (props::CHEST, Transform::at(166.0, GROUND - TILE)),
        (
            ui::PANEL,
            Transform::filling(RectF::new(6.0, 6.0, 54.0, 26.0)),
        ),
        (ui::HEART, Transform::at(21.0, 19.0)),
        (ui::HEART, Transform::at(33.0, 19.0)),
        (ui::HEART_EMPTY, Transform::at(45.0, 19.0)),
    ];
    scene.extend(level());
    for (step, y) in (0_u8..).zip([66.0, 58.0, 55.0, 58.0, 66.0]) {
        let spin = coin::SPIN_ANIM.frame_at(time + Duration::from_millis(100) * step.into());
        scene.push((spin, Transform::at(72.0 + 15.0 * f32::from(step), y)));
    }
    scene
}

/// The tiles. The sprite folder's `spritebake.json` puts their pivots on their bottom edges.
fn level() -> impl Iterator<Item = (Frame<'static>, Transform)> {
    const MAP: [&str; 7] = [
        "           # #",
        "           ###",
        "           #o#",
        "           # #",
        "           #D#",
        "==============",
        "..............",
    ];
    (0_u8..).zip(MAP).flat_map(|(row, line)| {
        (0_u8..)
            .zip(line.chars())
            .filter_map(move |(column, symbol)| {
                let frame = match symbol {
                    '#' => tiles::WALL,
                    'o' => tiles::WINDOW,
                    'D' => tiles::DOOR,
                    '=' => tiles::GRASS,
                    '.' => tiles::DIRT,
                    _ => return None,
                };
                let x = (f32::from(column) + 0.5) * TILE;
                Some((
                    frame,
                    Transform::at(x, GROUND + (f32::from(row) - 4.0) * TILE),
                ))
            })
    })
}
