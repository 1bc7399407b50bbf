//! Draws a scene from the constants and the bundle, and saves it as an animated PNG.

mod canvas;
mod scene;
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use std::error::Error;
use std::time::Duration;

use spritebake::Bundle;

use crate::canvas::Canvas;
use crate::scene::{HEIGHT, WIDTH, ZOOM};

static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sprites.bin"));
const PICTURES_PER_SECOND: u16 = 10;

fn draw(bundle: &Bundle, time: Duration) -> Canvas {
    let mut canvas = Canvas::new(WIDTH.into(), HEIGHT.into(), scene::SKY);
    for (frame, place) in scene::sprites_at(time) {
        // A nine-slice comes in nine pieces, anything else in one.
        for (piece, transform) in frame.pieces(place.into()) {
            canvas.draw(&bundle.pages()[piece.page()], &piece.quad(transform));
        }
    }
    canvas
}

/// One loop of the scene. A viewer that cannot play it shows the first picture.
fn film(bundle: &Bundle) -> Result<Vec<u8>, png::EncodingError> {
    let step = Duration::from_secs(1) / PICTURES_PER_SECOND.into();
    let pictures = (scene::LOOP.as_millis() / step.as_millis()) as u32;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (WIDTH * ZOOM).into(), (HEIGHT * ZOOM).into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_animated(pictures, 0)?;
    encoder.set_frame_delay(1, PICTURES_PER_SECOND)?;
    let mut writer = encoder.write_header()?;
    for picture in 0..pictures {
        writer.write_image_data(&draw(bundle, step * picture).enlarged(ZOOM.into()))?;
    }
    writer.finish()?;
    Ok(file)
}

fn main() -> Result<(), Box<dyn Error>> {
    let bundle = Bundle::decode(PACKED)?;
    let (idle, walk) = (sprites::hero::IDLE, sprites::hero::WALK_ANIM);
    println!(
        "{} sprites on {} pages, in a bundle of {} bytes",
        sprites::atlas().frames().len(),
        bundle.pages().len(),
        PACKED.len()
    );
    println!(
        "{} is {}, trimmed to {}",
        idle.name(),
        idle.source_size(),
        idle.size()
    );
    println!(
        "after 250 ms, {} shows {}",
        walk.name(),
        walk.frame_at(Duration::from_millis(250)).name()
    );

    let path = std::env::current_exe()?.with_file_name("scene.png");
    std::fs::write(&path, film(&bundle)?)?;
    println!("The scene plays in a web browser:\n{}", path.display());
    Ok(())
}
