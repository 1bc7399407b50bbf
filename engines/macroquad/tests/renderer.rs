//! Drawing on OpenGL. A process can open only one window, so this is one test.

#[path = "../../tests/art.rs"]
mod art;
#[path = "../../tests/halves.rs"]
mod halves;
mod level;

use std::time::Duration;

use macroquad::prelude::*;
use spritebake::{Packer, RectF, Texture, Transform};
use spritebake_macroquad::{draw_frame, draw_map, latest_frame, load_atlas};

use crate::art::{baked, block, scaled, veil};
use crate::halves::{HEIGHT, WIDTH, assert_alike, poses};

fn packer(name: &str) -> Packer {
    Packer::empty().name(name).sprite("veil", veil())
}

fn diced(name: &str) -> Packer {
    packer(name).dice(true).dice_price(30).rotate(true)
}

/// The two halves come from two atlases, whose frames have one name.
async fn a_diced_sprite_equals_the_whole_one() {
    let crisp = [baked!(packer("a")), baked!(diced("b"))];
    let smooth = [baked!(packer("c")), baked!(diced("d"))];
    for (pair, filter) in [(crisp, FilterMode::Nearest), (smooth, FilterMode::Linear)] {
        pair.into_iter()
            .for_each(|baked| load_atlas(baked, filter).unwrap());
        assert!(pair[1].atlas().frames()[0].stored_pieces().count() > 10);
    }
    for pose in poses() {
        clear_background(BLACK);
        for (baked, x) in if pose.is_smooth { smooth } else { crisp }
            .into_iter()
            .zip([200.0, 600.0])
        {
            let transform = Transform::at(x + pose.shift, 200.0 + pose.shift);
            let transform = transform
                .rotate(pose.radians)
                .scale(pose.scale)
                .flip_x(pose.is_flipped);
            draw_frame(baked.atlas().frames()[0], transform, WHITE);
        }
        assert_alike(&get_screen_data().bytes, pose);
        next_frame().await;
    }
}

async fn a_map_has_no_seam_at_any_zoom() {
    let crisp = baked!(level::field("crisp", 200, 120).rotate(true));
    let smooth = baked!(level::field("smooth", 200, 120).trim(true));
    for (baked, filter) in [(crisp, FilterMode::Nearest), (smooth, FilterMode::Linear)] {
        load_atlas(baked, filter).unwrap();
        for zoom in [0.61, 1.0, 1.5, 2.37, 9.3] {
            let view = RectF::new(3.0 + zoom, 5.5, WIDTH as f32 / zoom, HEIGHT as f32 / zoom);
            set_camera(&Camera2D::from_display_rect(Rect::new(
                view.x,
                view.y,
                view.width,
                view.height,
            )));
            clear_background(BLACK);
            draw_map(baked.atlas().tile_maps()[0], view, Duration::ZERO);
            let screen = get_screen_data().bytes;
            assert!(
                screen.chunks(4).all(|pixel| pixel == level::COLOUR),
                "{filter:?} at {zoom}"
            );
            next_frame().await;
        }
    }
    set_default_camera();
}

/// The window's scale is 1.
fn the_scale_that_suits_is_drawn_at_the_logical_size() {
    let both = scaled!("both", 2.0 => "both@2x.png", 1.0 => "both.png");
    let large = scaled!("large", 2.0 => "large@2x.png");
    for (baked, is_grey) in [(both, true), (large, false)] {
        load_atlas(baked, FilterMode::Nearest).unwrap();
        clear_background(RED);
        draw_frame(
            baked.atlas().frames()[0],
            Transform::at(50.0, 50.0).scale(2.0),
            WHITE,
        );
        let screen = get_screen_data().bytes;
        let drawn = Vec::from_iter(screen.chunks(4).filter(|pixel| pixel[0] == pixel[1]));
        assert_eq!(drawn.len(), 16 * 16);
        assert!(
            drawn
                .iter()
                .all(|pixel| (1..255).contains(&pixel[0]) == is_grey)
        );
    }
}

fn what_cannot_be_loaded_says_why_and_draws_nothing() {
    let again = load_atlas(baked!(packer("a")), FilterMode::Nearest);
    assert!(again.unwrap_err().to_string().contains("its own `name`"));
    let raw = baked!(
        Packer::empty()
            .name("raw")
            .sprite("a", block(2, 2, 0))
            .texture(Texture::RawRgba8)
    );
    assert!(
        load_atlas(raw, FilterMode::Nearest)
            .unwrap_err()
            .to_string()
            .contains("raw.raw is no embedded PNG")
    );

    let frame = raw.atlas().frames()[0];
    clear_background(BLACK);
    draw_frame(frame, Transform::at(100.0, 100.0), WHITE);
    assert!(
        get_screen_data()
            .bytes
            .chunks(4)
            .all(|pixel| pixel[..3] == [0; 3])
    );
    assert_eq!(latest_frame(frame), None);
}

#[test]
#[ignore = "needs a display with OpenGL"]
fn frames_are_drawn_right() {
    let window = Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        ..Conf::default()
    };
    let (done, has_finished) = std::sync::mpsc::channel();
    macroquad::Window::from_config(window, async move {
        a_diced_sprite_equals_the_whole_one().await;
        a_map_has_no_seam_at_any_zoom().await;
        the_scale_that_suits_is_drawn_at_the_logical_size();
        next_frame().await;
        what_cannot_be_loaded_says_why_and_draws_nothing();
        done.send(()).unwrap();
    });
    has_finished.try_recv().unwrap();
}
