//! What to draw at each moment. The engine examples show the same scene.

use std::time::Duration;

use crate::sprites::{Frame, RectF, Transform, coin, hero, props, tiles, ui};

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

#[derive(Clone, Copy)]
pub enum Place {
    /// With the sprite's pivot on a point.
    At { x: f32, y: f32, is_mirrored: bool },
    /// Stretched over a rectangle.
    Filling(RectF),
}

impl From<Place> for Transform {
    fn from(place: Place) -> Self {
        match place {
            Place::At { x, y, is_mirrored } => Self::at(x, y).flip_x(is_mirrored),
            Place::Filling(target) => Self::filling(target),
        }
    }
}

fn at(x: f32, y: f32) -> Place {
    let is_mirrored = false;
    Place::At { x, y, is_mirrored }
}

/// Everything that shows `time` after the start, from back to front.
pub fn sprites_at(time: Duration) -> Vec<(Frame<'static>, Place)> {
    let mut scene = backdrop(time);
    scene.push(walker(time));
    scene
}

/// The scene without its hero.
pub fn backdrop(time: Duration) -> Vec<(Frame<'static>, Place)> {
    let mut scene = vec![
        (props::CLOUD, at(104.0, 30.0)),
        (props::CLOUD, at(146.0, 42.0)),
        (props::TREE, at(28.0, GROUND)),
        (props::BUSH, at(54.0, GROUND)),
        (props::MUSHROOM, at(12.0, GROUND)),
        (props::FLOWER, at(82.0, GROUND)),
        (props::ROCK, at(104.0, GROUND)),
        (props::SIGN, at(132.0, GROUND)),
        (props::CRATE, at(166.0, GROUND)),
        (props::CHEST, at(166.0, GROUND - TILE)),
        (ui::PANEL, Place::Filling(RectF::new(6.0, 6.0, 54.0, 26.0))),
        (ui::HEART, at(21.0, 19.0)),
        (ui::HEART, at(33.0, 19.0)),
        (ui::HEART_EMPTY, at(45.0, 19.0)),
    ];
    scene.extend(level());
    for (step, y) in (0_u8..).zip([66.0, 58.0, 55.0, 58.0, 66.0]) {
        let spin = coin::SPIN_ANIM.frame_at(time + Duration::from_millis(100) * step.into());
        scene.push((spin, at(72.0 + 15.0 * f32::from(step), y)));
    }
    scene
}

/// The tiles. The sprite folder's `spritebake.json` puts their pivots on their bottom edges.
fn level() -> impl Iterator<Item = (Frame<'static>, Place)> {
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
                Some((frame, at(x, GROUND + (f32::from(row) - 4.0) * TILE)))
            })
    })
}

/// The hero walks to the right and back, and turns round on the spot.
fn walker(time: Duration) -> (Frame<'static>, Place) {
    const MILLISECONDS_PER_PIXEL: u128 = 30;
    let lap = LOOP.as_millis();
    let into_lap = time.as_millis() % lap;
    let walked = into_lap.min(lap - into_lap) / MILLISECONDS_PER_PIXEL;
    let place = Place::At {
        x: 66.0 + walked as f32,
        y: GROUND,
        is_mirrored: into_lap >= lap / 2,
    };
    (hero::WALK_ANIM.frame_at(time), place)
}
