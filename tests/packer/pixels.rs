//! Seams, fringes, trimming, blank sprites and duplicates.

use spritebake::{Format, Point, Rect, Rule, Size};

use crate::support::*;

/// The pixels that bilinear filtering can reach from inside `rect`.
fn with_ring(page: &spritebake::Image, rect: Rect) -> Vec<Rgba> {
    let columns = rect.x.saturating_sub(1)..(rect.right() + 1).min(page.size().width);
    let rows = rect.y.saturating_sub(1)..(rect.bottom() + 1).min(page.size().height);
    rows.flat_map(|y| columns.clone().map(move |x| pixel(page, x, y)))
        .collect()
}

#[test]
fn neighbours_do_not_leak_under_linear_filtering() {
    let packed = packer_of([("red", solid(4, 4, RED)), ("blue", solid(4, 4, BLUE))])
        .pack()
        .unwrap();
    for (name, colour) in [("red", RED), ("blue", BLUE)] {
        assert!(
            with_ring(&packed.pages()[0], frame(&packed, name).rect())
                .iter()
                .all(|&seen| seen == colour)
        );
    }
}

#[test]
fn the_ring_repeats_a_tiles_edges_and_corners() {
    let tile = unique(8, 8, 0);
    let packed = packer_of([("tile", tile.clone())])
        .extrude(2)
        .border(2)
        .pack()
        .unwrap();
    assert!(
        packed.pages()[0]
            == drawn(12, 12, |x, y| pixel(
                &tile,
                x.clamp(2, 9) - 2,
                y.clamp(2, 9) - 2
            ))
    );
}

#[test]
fn the_gap_grows_to_hold_the_extrusion() {
    let packer = packer_of([("a", solid(2, 2, RED)), ("b", solid(2, 2, BLUE))]).padding(1);
    assert_eq!(packer.pack().unwrap().pages()[0].size().area(), 2 * 5);
    assert_eq!(
        packer.extrude(1).pack().unwrap().pages()[0].size().area(),
        2 * 6
    );
}

#[test]
fn extrusion_repeats_the_trimmed_edge() {
    let packed = packer_of([("a", block(8, 8, Rect::new(2, 2, 4, 4)))])
        .trim(true)
        .border(1)
        .pack()
        .unwrap();
    assert!(packed.pages()[0] == solid(6, 6, RED));
}

#[test]
fn transparent_pixels_take_the_nearby_colour_and_the_rest_are_zero() {
    let dot = drawn(7, 7, |x, y| {
        if (x, y) == (3, 3) {
            RED
        } else {
            [255, 255, 255, 0]
        }
    });
    let packer = packer_of([("dot", dot)]);
    let expected = drawn(7, 7, |x, y| {
        [RED, [255, 0, 0, 0], CLEAR, CLEAR][x.abs_diff(3).max(y.abs_diff(3)) as usize]
    });
    assert!(packer.pack().unwrap().pages()[0] == expected);
    assert!(packer.bleed(false).pack().unwrap().pages()[0] == block(7, 7, Rect::new(3, 3, 1, 1)));
}

#[test]
fn bleeding_agrees_with_a_plain_search_of_the_neighbours() {
    const ORDER: [(i32, i32); 9] = [
        (0, 0),
        (-1, 0),
        (1, 0),
        (0, -1),
        (0, 1),
        (-1, -1),
        (1, -1),
        (-1, 1),
        (1, 1),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let sprite = random_sprite(&mut rng);
        let Size { width, height } = sprite.size();
        let expected = drawn(width, height, |x, y| {
            let near = ORDER
                .iter()
                .map(|&(dx, dy)| (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)));
            let mut near = near
                .filter(|&(x, y)| x < width && y < height)
                .map(|(x, y)| pixel(&sprite, x, y));
            near.find(|rgba| rgba[3] > 0)
                .map_or(CLEAR, |[r, g, b, _]| [r, g, b, pixel(&sprite, x, y)[3]])
        });
        assert!(
            packer_of([("a", sprite)])
                .formats([Format::Json])
                .pack()
                .unwrap()
                .pages()[0]
                == expected
        );
    }
}

#[test]
fn a_trim_margin_keeps_the_soft_edge_where_the_source_has_one() {
    let packed = packer_of([("a", block(8, 8, Rect::new(0, 3, 2, 2)))])
        .trim(true)
        .trim_margin(1)
        .pack()
        .unwrap();
    assert_eq!(
        (frame(&packed, "a").offset(), frame(&packed, "a").size()),
        (Point::new(0, 2), Size::new(3, 4))
    );
    assert_eq!(pixel(&packed.pages()[0], 2, 1), [255, 0, 0, 0]);
}

#[test]
fn a_trim_threshold_cuts_faint_margins_and_keeps_faint_pixels_inside() {
    let haze = drawn(
        8,
        1,
        |x, _| if x == 2 || x == 4 { RED } else { [9, 9, 9, 3] },
    );
    let packed = packer_of([("a", haze)])
        .trim(true)
        .trim_threshold(3)
        .pack()
        .unwrap();
    assert_eq!(frame(&packed, "a").offset(), Point::new(2, 0));
    assert_eq!(
        packed.pages()[0].rgba(),
        [RED, [9, 9, 9, 3], RED].as_flattened()
    );
}

#[test]
fn the_offset_counts_from_the_top_left() {
    let packed = packer_of([("a", block(4, 8, Rect::new(1, 1, 1, 1)))])
        .trim(true)
        .pack()
        .unwrap();
    assert_eq!(frame(&packed, "a").offset(), Point::new(1, 1));
}

#[test]
fn a_sprite_that_only_fits_on_its_side_comes_back_whole() {
    let sprite = unique(2, 5, 0);
    for format in [Format::Json, Format::LibGdx] {
        let packed = packer_of([("a", sprite.clone())])
            .max_size(5, 2)
            .rotate(true)
            .formats([format])
            .pack()
            .unwrap();
        assert!(frame(&packed, "a").is_rotated());
        assert_shows(packed.pages(), &frame(&packed, "a"), &sprite);
    }
}

#[test]
fn a_blank_sprite_keeps_a_valid_frame() {
    let packed = packer_of([("a", solid(4, 4, CLEAR)), ("b", solid(4, 4, RED))])
        .trim(true)
        .pack()
        .unwrap();
    let blank = frame(&packed, "a");
    assert_eq!(
        (blank.source_size(), blank.size()),
        (Size::new(4, 4), Size::new(1, 1))
    );
    assert!(
        with_ring(&packed.pages()[0], blank.rect())
            .iter()
            .all(|&seen| seen == CLEAR)
    );
}

#[test]
fn data_sprites_are_not_trimmed_bled_premultiplied_or_merged() {
    let sprites = [
        ("a", solid(2, 2, [1, 2, 3, 0])),
        ("b", solid(2, 2, [4, 5, 6, 0])),
        ("c", solid(2, 2, [4, 5, 6, 0])),
    ];
    let packed = packer_of(sprites.clone())
        .trim(true)
        .premultiply(true)
        .rule(Rule::new("*").data(true))
        .pack()
        .unwrap();
    for (name, sprite) in sprites {
        assert!(restore(packed.pages(), &frame(&packed, name)) == sprite);
    }
    assert_ne!(frame(&packed, "b").rect(), frame(&packed, "c").rect());
}

#[test]
fn equal_blocks_share_a_rectangle_and_keep_their_offsets() {
    let packer = packer_of([
        ("a", block(8, 8, Rect::new(0, 0, 2, 2))),
        ("b", block(8, 8, Rect::new(5, 3, 2, 2))),
    ])
    .trim(true);
    let packed = packer.pack().unwrap();
    assert_eq!(packed.pages()[0].size(), Size::new(2, 2));
    assert_eq!(
        [frame(&packed, "a").offset(), frame(&packed, "b").offset()],
        [Point::new(0, 0), Point::new(5, 3)]
    );
    let apart = packer.dedupe(false).pack().unwrap();
    assert_ne!(frame(&apart, "a").rect(), frame(&apart, "b").rect());
}

#[test]
fn two_copies_of_a_file_need_no_more_room_than_one() {
    let bytes = png(&unique(5, 3, 0));
    let packed = spritebake::Packer::empty()
        .file_bytes("a.png", &bytes)
        .file_bytes("b.png", &bytes)
        .pack()
        .unwrap();
    assert_eq!(packed.pages()[0].size(), Size::new(5, 3));
}

#[test]
fn mirror_images_and_other_shapes_of_the_same_bytes_stay_apart() {
    let ell = |mirrored: bool| {
        drawn(2, 2, move |x, y| {
            if y == 1 || (x == 1) == mirrored {
                RED
            } else {
                CLEAR
            }
        })
    };
    let sprites = [
        ("a", ell(false)),
        ("b", ell(true)),
        ("c", solid(2, 3, RED)),
        ("d", solid(3, 2, RED)),
    ];
    let packed = packer_of(sprites).pack().unwrap();
    let rects: std::collections::HashSet<_> = packed
        .atlas()
        .frames()
        .iter()
        .map(|frame| frame.rect())
        .collect();
    assert_eq!(rects.len(), 4);
}

#[test]
fn a_trim_option_without_trimming_is_a_warning() {
    let packed = packer_of([("a", solid(1, 1, RED))])
        .trim_margin(1)
        .pack()
        .unwrap();
    assert_mentions(packed.warnings().concat(), &["unless `trim` is on"]);
}
