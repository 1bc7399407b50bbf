//! Draws a small game from the constants and the bundle, and saves it as an animated PNG.

mod canvas;
mod game;
mod scene;
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use spritebake::Bundle;

use crate::canvas::Canvas;
use crate::game::Game;
use crate::scene::{HEIGHT, WIDTH, ZOOM};
use crate::sprites::{Frame, Transform};

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sprites.bin"));
const PICTURES_PER_SECOND: u16 = 10;
const TICK: Duration = Duration::from_millis(1000 / PICTURES_PER_SECOND as u64);

/// What shows at one moment, from back to front.
type Sprites = Vec<(Frame<'static>, Transform)>;

fn draw(bundle: &Bundle, sprites: Sprites) -> Canvas {
    let mut canvas = Canvas::new(WIDTH.into(), HEIGHT.into(), scene::SKY);
    for (frame, transform) in sprites {
        // A nine-slice comes in nine pieces, a plain frame in one.
        for (piece, transform) in frame.pieces(transform) {
            canvas.draw(&bundle.pages()[piece.page()], &piece.quad(transform));
        }
    }
    canvas
}

/// Saves a picture of each tick beside the program. A viewer that cannot play them shows the first.
fn film(bundle: &Bundle, mut game: Game) -> Result<PathBuf, Box<dyn Error>> {
    let path = std::env::current_exe()?.with_file_name("game.png");
    let pictures = (scene::LOOP.as_millis() / TICK.as_millis()) as u32;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (WIDTH * ZOOM).into(), (HEIGHT * ZOOM).into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_animated(pictures, 0)?;
    encoder.set_frame_delay(1, PICTURES_PER_SECOND)?;
    let mut writer = encoder.write_header()?;
    for _ in 0..pictures {
        game.update(TICK);
        writer.write_image_data(&draw(bundle, game.sprites()).enlarged(ZOOM.into()))?;
    }
    writer.finish()?;
    std::fs::write(&path, file)?;
    Ok(path)
}

fn main() -> Result<(), Box<dyn Error>> {
    let bundle = Bundle::decode(PACKED)?;
    println!(
        "{} sprites on {} pages, in a bundle of {} bytes",
        sprites::atlas().frames().len(),
        bundle.pages().len(),
        PACKED.len()
    );

    let path = film(&bundle, Game::new()?)?;
    println!("The game plays in a web browser:\n{}", path.display());
    Ok(())
}
