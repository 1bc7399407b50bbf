//! Draws frames with macroquad alone, as the manual shows for an engine that has no crate.

use macroquad::prelude::*;
use spritebake::{Frame, Packer, Transform};

#[rustfmt::skip]
fn draw(pages: &[Texture2D], frame: Frame<'_>, transform: Transform) {
    for (piece, transform) in frame.pieces(transform) {
        let it = piece.macroquad(transform);
        let params = DrawTextureParams {
            source: Some(Rect::new(it.source.x, it.source.y, it.source.width, it.source.height)),
            dest_size: Some(vec2(it.dest_size.x, it.dest_size.y)),
            pivot: Some(vec2(it.pivot.x, it.pivot.y)),
            rotation: it.rotation,
            flip_x: it.flip.x,
            flip_y: it.flip.y,
        };
        draw_texture_ex(&pages[piece.page()], it.corner.x, it.corner.y, WHITE, params);
    }
}

#[macroquad::main("by hand")]
async fn main() {
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test-assets/sprites");
    let packed = Packer::new(art)
        .trim(true)
        .rotate(true)
        .dice(true)
        .pack()
        .unwrap();
    let upload = |page: &spritebake::Image| {
        Texture2D::from_rgba8(
            page.size().width as u16,
            page.size().height as u16,
            page.rgba(),
        )
    };
    let pages = Vec::from_iter(packed.pages().iter().map(upload));
    let walk = packed.atlas().animation("hero/walk").unwrap();
    loop {
        let frame = walk.frame_at(std::time::Duration::from_secs_f64(get_time()));
        draw(&pages, frame, Transform::at(400.0, 300.0).scale(4.0));
        next_frame().await;
    }
}
