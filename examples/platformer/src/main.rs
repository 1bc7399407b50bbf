//! Plays the recorded game with the demo's software rasteriser, into the folder `SCREENSHOTS`.
//! The engines' examples must draw the same pictures.

#[path = "../../demo/src/canvas.rs"]
mod canvas;
mod game;
mod replay;
mod sprites {
    spritebake::include_atlas!("platformer");
}

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use spritebake::{Bundle, Frame, PlayEvent, Playhead, RectF, Transform};

use crate::canvas::Canvas;
use crate::game::{Game, HEIGHT, Point, SKY, State, VIEW, WIDTH, ZOOM};
use crate::replay::{Replay, TICK};

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/platformer.bin"));

fn main() -> Result<(), Box<dyn Error>> {
    let mut replay = Replay::from_environment().ok_or("set SCREENSHOTS to a folder")?;
    let (bundle, mut game) = (Bundle::decode(PACKED)?, Game::default());
    let skins = sprites::hero::variants();
    let mut hero = Playhead::new(skins[0].idle_anim);
    let mut coin = Playhead::new(sprites::coin::SPIN_ANIM);
    let mut dust: Vec<(Playhead, Point)> = Vec::new();
    let at = |point: Point| Transform::at(point.x, point.y);

    while let Some(input) = replay.tick() {
        game.step(input, TICK.as_secs_f32());
        let skin = &skins[game.skin % skins.len()];
        match game.state {
            State::Idle => hero.play(skin.idle_anim),
            State::Walking => hero.play(skin.walk_anim),
            State::Jumping => hero.play(skin.jump),
        };
        coin.advance(TICK);
        dust.retain_mut(|(puff, _)| !puff.advance(TICK).any(|event| event == PlayEvent::Finished));
        if hero
            .advance(TICK)
            .any(|event| event == PlayEvent::Cue("step"))
        {
            dust.push((Playhead::new(sprites::dust::PUFF_ANIM), game.hero()));
        }

        let Some(path) = replay.screenshot() else {
            continue;
        };
        let mut scene = vec![(sprites::HILLS, Transform::at(0.0, 112.0))];
        let tiles = sprites::LEVEL_MAP.tiles(VIEW, Duration::ZERO);
        scene.extend(tiles.map(|tile| (tile.frame, tile.transform)));
        scene.extend(
            game.coins
                .iter()
                .flatten()
                .map(|&point| (coin.frame(), at(point))),
        );
        scene.push((hero.frame(), at(game.hero()).flip_x(game.faces_left)));
        scene.extend(dust.iter().map(|(puff, point)| (puff.frame(), at(*point))));
        scene.push((
            sprites::PANEL,
            Transform::filling(RectF::new(4.0, 4.0, 66.0, 20.0)),
        ));
        scene.push((coin.frame(), Transform::at(15.0, 14.0)));
        scene.extend(sprites::fonts::HUD_FONT.pieces(&game.score(), Transform::at(24.0, 11.0)));
        save(&bundle, &scene, &path)?;
    }
    Ok(())
}

fn save(bundle: &Bundle, scene: &[(Frame, Transform)], path: &Path) -> Result<(), Box<dyn Error>> {
    let mut canvas = Canvas::new(WIDTH as usize, HEIGHT as usize, SKY);
    for (piece, transform) in scene
        .iter()
        .flat_map(|(frame, transform)| frame.pieces(*transform))
    {
        canvas.draw(&bundle.pages()[piece.page()], &piece.quad(transform));
    }
    let mut encoder = png::Encoder::new(
        File::create(path)?,
        (WIDTH * ZOOM) as u32,
        (HEIGHT * ZOOM) as u32,
    );
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    Ok(encoder
        .write_header()?
        .write_image_data(&canvas.enlarged(ZOOM as usize))?)
}
