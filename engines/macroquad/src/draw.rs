//! What a game calls on every tick.

use std::time::Duration;

use macroquad::color::Color;
use macroquad::texture::Texture2D;
use spritebake::{
    Atlas, BitmapFont, BitmapText, Frame, PlayEvent, PlayEvents, Playhead, TileMap, Transform,
};

use crate::loaded::with_atlas;
use crate::texture::PageTexture;

/// Draws a frame as `transform` would draw its loose file, be it trimmed, rotated or diced.
/// Under [`Transform::filling`] a nine-slice keeps its borders, and under
/// [`Transform::tiling`] any frame repeats.
#[inline]
pub fn draw_frame(frame: Frame<'static>, transform: Transform, color: Color) {
    with_atlas(frame.atlas_id(), |atlas| {
        match atlas.live.is_replaced() {
            true => draw(
                &mut atlas.pages,
                &atlas.live.frame(frame)?,
                transform,
                color,
            ),
            false => draw(&mut atlas.pages, &frame, transform, color),
        }
        Some(())
    });
}

/// Draws `text` in a bitmap font, as a sprite whose pivot is its top-left.
pub fn draw_string(font: BitmapFont<'static>, text: &str, transform: Transform, color: Color) {
    draw_bitmap_text(font.text(text), transform, color);
}

/// Draws text that may be wrapped, aligned and anchored, as a sprite whose pivot is its anchor.
pub fn draw_bitmap_text(text: BitmapText<'static, '_>, transform: Transform, color: Color) {
    with_atlas(text.font().atlas_id(), |atlas| {
        let latest = text.with_font(atlas.live.font(text.font())?);
        for (glyph, transform) in latest.pieces(transform) {
            draw(&mut atlas.pages, &glyph, transform, color);
        }
        Some(())
    });
}

/// Moves `playhead` on by `seconds`, such as `get_frame_time()`, and gives its cues and finishes.
/// Unlike [`Playhead::advance`], it takes up the new frames and timing of reloaded art.
pub fn animate(playhead: &mut Playhead<'static>, seconds: f32) -> PlayEvents<'static> {
    with_atlas(playhead.current().atlas_id(), |atlas| {
        atlas.live.follow(playhead);
        Some(())
    });
    // To the microsecond, so that 0.02 five times is all of 0.1.
    let events = playhead.advance(Duration::from_micros((seconds * 1e6).round() as u64));
    if let Some(PlayEvent::QueueFull(count)) = events.clone().next() {
        macroquad::logging::error!("a queue was full, so `then` refused {} more", count);
    }
    events
}

/// What `frame` stands for since the last reload, for its size and its hit boxes.
/// It is `None` if its sprite is gone.
pub fn latest_frame(frame: Frame<'static>) -> Option<Frame<'static>> {
    with_atlas(frame.atlas_id(), |atlas| atlas.live.keep_frame(frame))
}

/// What `atlas`, which is the generated module's `atlas()`, has become since the last reload. It has
/// the sprites that were added since the build.
///
/// Its frames and animations can be stored and played, as constants can, so a version that the game
/// asks for stays in memory for good.
pub fn latest_atlas(atlas: Atlas<'static>) -> Atlas<'static> {
    with_atlas(atlas.id(), |loaded| Some(loaded.latest())).unwrap_or(atlas)
}

/// What `map` has become since the last reload, for its walls and its objects. As with
/// [`latest_atlas`], a version that the game asks for stays in memory for good.
pub fn latest_map(map: TileMap<'static>) -> TileMap<'static> {
    with_atlas(map.atlas_id(), |loaded| {
        loaded.latest().tile_map(map.name())
    })
    .unwrap_or(map)
}

/// The texture of the page that holds `frame`, for a material or a mesh of your own. That of a
/// `standalone` sprite is the sprite alone. A reload brings a new one, so ask each time you draw.
pub fn page_texture(frame: Frame<'_>) -> Option<Texture2D> {
    with_atlas(frame.atlas_id(), |atlas| {
        atlas.pages.get(atlas.live.frame(frame)?.page())?.texture()
    })
}

/// It goes by UVs, so a page may have any resolution.
#[inline]
fn draw(pages: &mut [PageTexture], frame: &Frame<'_>, transform: Transform, color: Color) {
    let page = frame.page();
    if frame.is_one_quad(&transform) && page < pages.len() {
        return pages[page].draw_quad(&frame.quad(transform), color);
    }
    draw_pieces(pages, frame, transform, color);
}

pub(crate) fn draw_pieces(
    pages: &[PageTexture],
    frame: &Frame<'_>,
    transform: Transform,
    color: Color,
) {
    for piece in frame.piece_meshes(transform) {
        if let Some(page) = pages.get(piece.page) {
            page.draw_piece(piece, color);
        }
    }
}
