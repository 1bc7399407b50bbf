//! What `suggest` makes of one image.

use spritebake::{Image, Packer, Rect};

use crate::support::*;

/// Frames of a ball that bobs, `inset` pixels from the sides of its cell.
pub fn frames([columns, rows]: [u32; 2], [width, height]: [u32; 2], inset: u32) -> Image {
    drawn(columns * width, rows * height, |x, y| {
        let bob = (x / width + y / height) % 3;
        let from_middle = |at: u32, side: u32, room: u32| {
            ((at % side) as f32 + 0.5 - side as f32 / 2.0) / (side as f32 / 2.0 - room as f32)
        };
        let across = from_middle(x, width, inset);
        let down = from_middle(y, height, inset + bob);
        match across.hypot(down) < 1.02 {
            true => [(150.0 + 90.0 * across) as u8, 40 * bob as u8, 30, 255],
            false => CLEAR,
        }
    })
}

/// Six by four opaque, speckled tiles of 16 pixels.
fn tiles(margin: u32, spacing: u32) -> Image {
    let (mut rng, pitch) = (fastrand::Rng::with_seed(1), 16 + spacing);
    let colours = [(); 24].map(|()| [rng.u8(..200), rng.u8(..200), rng.u8(..200)]);
    let side = |count| 2 * margin + count * pitch - spacing;
    drawn(side(6), side(4), |x, y| {
        let [x, y] = [x, y].map(|at| at + pitch - margin);
        if x % pitch >= 16 || y % pitch >= 16 {
            return [0, 0, 0, 255];
        }
        let [red, green, blue] = colours[((y / pitch - 1) * 6 + x / pitch - 1) as usize];
        [red + rng.u8(..12), green, blue + rng.u8(..12), 255]
    })
}

fn suggested(file: &str, image: &Image) -> String {
    let packer = Packer::empty().file_bytes(file, png(image));
    packer.suggest().unwrap().rules.concat()
}

#[track_caller]
fn assert_grid(image: &Image, grid: &str) {
    let rule = format!(r#"{{ "match": "/a.png", "grid": {{ {grid} }} }}"#);
    assert_eq!(suggested("a.png", image), rule);
}

#[test]
fn frames_between_gutters_make_a_grid() {
    assert_grid(&frames([6, 1], [24, 32], 3), r#""cell_size": [24, 32]"#);
    assert_grid(&frames([1, 5], [20, 20], 2), r#""cell_size": 20"#);
    assert_grid(&frames([4, 3], [48, 48], 15), r#""cell_size": 48"#);
}

#[test]
fn frames_that_touch_make_a_grid() {
    assert_grid(&frames([5, 1], [23, 30], 0), r#""cell_size": [23, 30]"#);
}

#[test]
fn opaque_tiles_make_a_grid_with_their_margin_and_spacing() {
    assert_grid(&tiles(0, 0), r#""cell_size": 16"#);
    assert_grid(&tiles(0, 2), r#""cell_size": 16, "spacing": 2"#);
    assert_grid(
        &tiles(1, 1),
        r#""cell_size": 16, "margin": 1, "spacing": 1"#,
    );
}

#[test]
fn a_colour_can_stand_for_transparency() {
    let strip = frames([3, 1], [40, 28], 9);
    let on_magenta = drawn(120, 28, |x, y| match pixel(&strip, x, y) {
        CLEAR => [255, 0, 255, 255],
        ink => ink,
    });
    assert_grid(&on_magenta, r#""cell_size": [40, 28]"#);
}

#[test]
fn a_strip_on_a_wider_canvas_has_spare_pixels() {
    let strip = frames([6, 1], [20, 20], 2);
    let padded = drawn(128, 20, |x, y| match x < 120 {
        true => pixel(&strip, x, y),
        false => CLEAR,
    });
    assert_grid(&padded, r#""cell_size": 20, "allow_spare": true"#);
}

#[test]
fn a_name_can_tell_what_pixels_do_not() {
    let smooth = unique(64, 16, 0);
    assert_eq!(suggested("water.png", &smooth), "");
    let rule = suggested("16x16 water tiles.png", &smooth);
    assert_mentions(rule, &[r#""cell_size": 16 "#]);
}

#[test]
fn plain_images_get_no_rule() {
    let bricks = drawn(64, 64, |x, y| match (y % 8, (x + y / 8 * 8) % 16) {
        (0, _) | (_, 0) => BLUE,
        _ => RED,
    });
    let corner = block(64, 64, Rect::new(0, 0, 30, 30));
    let ball = frames([1, 1], [64, 32], 2);
    for image in [bricks, corner, ball, solid(64, 16, CLEAR)] {
        assert_eq!(suggested("a.png", &image), "");
    }
}

fn objects(colours: [Rgba; 4]) -> Image {
    let boxes = [
        Rect::new(1, 3, 30, 50),
        Rect::new(35, 1, 11, 14),
        Rect::new(50, 2, 41, 23),
        Rect::new(38, 31, 25, 26),
        Rect::new(65, 40, 2, 2),
    ];
    drawn(97, 61, |x, y| {
        let holds = |it: &Rect| (it.x..it.right()).contains(&x) && (it.y..it.bottom()).contains(&y);
        (boxes.iter().position(holds)).map_or(CLEAR, |at| colours[at % 4])
    })
}

#[test]
fn separate_objects_become_regions_that_keep_their_specks() {
    let rule = suggested("a.png", &objects([RED, BLUE, [0, 200, 0, 255], BLUE]));
    let regions = r#"{ "match": "/a.png", "regions": {
      "at_1x3": [1, 3, 30, 50],
      "at_35x1": [35, 1, 11, 14],
      "at_50x2": [50, 2, 41, 23],
      "at_38x31": [38, 31, 29, 26]
    } }"#;
    assert_eq!(rule, regions);
}

#[test]
fn parts_of_one_colour_are_one_picture() {
    assert_eq!(suggested("a.png", &objects([RED; 4])), "");
}

#[test]
fn any_image_gets_an_answer_and_any_suggested_grid_fits() {
    let (scratch, mut rng) = (Scratch::new(), fastrand::Rng::with_seed(7));
    for number in 0..150 {
        let (width, height, period) = (rng.u32(1..70), rng.u32(1..24), rng.u32(1..14));
        let noise = rng.u8(..3) * 20;
        let image = drawn(width, height, |x, y| {
            match x % period > 1 && y % period > 0 || rng.u8(..) < noise {
                true => [(x % period * 20) as u8, 0, 0, 255],
                false => CLEAR,
            }
        });
        scratch.draw(format!("art/{number}/a.png"), &image);
    }
    let suggestions = scratch.packer().suggest().unwrap();
    assert!(suggestions.rules.len() > 10);
    scratch.write("art/spritebake.json", suggestions.to_string());
    scratch.packer().formats([]).pack().unwrap();
}
