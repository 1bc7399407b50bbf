//! A sprite's pixels and numbers at another scale, whether computed or drawn.

use std::ops::Range;

use spritebake::{Anchor, Grid, Insets, NamedBox, NineSlice, Packer, Resample, Rule, Size, Vec2};

use crate::scales::{bundle_at, sprite_at, text};
use crate::support::*;

const WHITE: Rgba = [255; 4];
const BLACK: Rgba = [0, 0, 0, 255];

#[test]
fn pixels_mix_in_linear_light_and_by_alpha() {
    let half = |image| {
        sprite_at(
            &packer_of([("a", image)]).scales([1.0, 0.5]).pack().unwrap(),
            0.5,
            "a",
        )
    };
    let stripes = half(drawn(2, 2, |x, _| if x == 0 { WHITE } else { BLACK }));
    assert_eq!(pixel(&stripes, 0, 0), [188, 188, 188, 255]);
    // The green under no alpha must not show.
    let corner = half(drawn(
        2,
        2,
        |x, y| if x + y == 0 { RED } else { [0, 255, 0, 0] },
    ));
    assert_eq!(pixel(&corner, 0, 0), [255, 0, 0, 64]);
}

#[test]
fn an_enlarged_tile_stays_opaque_to_its_edge() {
    let packed = packer_of([("a", drawn(2, 2, |x, _| if x == 0 { WHITE } else { BLACK }))]);
    let large = sprite_at(&packed.scales([1.0, 2.0]).pack().unwrap(), 2.0, "a");
    let greys = [255, 225, 137, 0].map(|grey| [grey, grey, grey, 255]);
    assert_eq!(large, drawn(4, 4, |x, _| greys[x as usize]));
}

#[test]
fn pixel_art_and_data_keep_their_colours() {
    let art = unique(3, 2, 1);
    let tripled = drawn(9, 6, |x, y| pixel(&art, x / 3, y / 3));
    let packer = packer_of([("a", art.clone())]).scales([1.0, 3.0]);
    for packer in [
        packer.clone().resample(Resample::Nearest),
        packer
            .clone()
            .rule(Rule::new("a").resample(Resample::Nearest)),
        packer.rule(Rule::new("a").data(true)),
    ] {
        assert_eq!(sprite_at(&packer.pack().unwrap(), 3.0, "a"), tripled);
    }
}

#[test]
fn art_drawn_at_twice_the_size_is_exact_at_that_scale_and_its_numbers_follow() {
    let rule = Rule::new("a")
        .pivot(Anchor::Pixels { x: 3.0, y: 12.0 })
        .nine_slice(NineSlice::new(Insets::new(4, 2, 6, 2)))
        .boxes(&[NamedBox::new("hit", 2, -4, Size::new(8, 6))]);
    let packer = packer_of([("a", unique(16, 12, 1))]).rule(rule);
    let packed = packer.art_scale(2.0).scales([1.0, 2.0]).pack().unwrap();
    assert_eq!(sprite_at(&packed, 2.0, "a"), unique(16, 12, 1));
    let small = frame(&packed, "a");
    assert_eq!(
        (small.source_size(), small.pivot()),
        (Size::new(8, 6), Vec2::new(1.5, 6.0))
    );
    assert_eq!(
        small.nine_slice().unwrap().borders(),
        Insets::new(2, 1, 3, 1)
    );
    assert_eq!(
        small.boxes(),
        [NamedBox::new("hit", 1, -2, Size::new(4, 3))]
    );

    // PixiJS divides every number by the scale except the borders.
    let json = text(&packed, "sprites@2x.json");
    assert_mentions(
        &json,
        &[r#""borders":{"left":2,"top":1,"right":3,"bottom":1}"#],
    );
    let read = spritebake::format::Descriptor::read(json.as_bytes()).unwrap();
    assert_eq!(
        read.frames[0].nine_slice.unwrap().borders(),
        Insets::new(4, 2, 6, 2)
    );
}

#[test]
fn a_rule_scales_single_sprites_without_any_option() {
    let art = packer_of([("big", solid(9, 6, RED)), ("other", unique(3, 3, 1))]);
    let packed = art.rule(Rule::new("big").scale(1.0 / 3.0)).pack().unwrap();
    assert_shows(packed.pages(), &frame(&packed, "big"), &solid(3, 2, RED));
    assert_shows(packed.pages(), &frame(&packed, "other"), &unique(3, 3, 1));
    assert_eq!(packed.files().len(), 4);
}

#[test]
fn a_drawn_scale_stands_in_for_a_computed_one() {
    let scratch = Scratch::new();
    scratch.draw("sprites/hero.png", &solid(4, 4, RED));
    scratch.draw("sprites/hero@2x.png", &solid(8, 8, BLUE));
    scratch.draw("sprites/only@2x.png", &unique(8, 4, 1));
    scratch.draw("sprites/tiles.png", &solid(4, 2, RED));
    scratch.draw(
        "sprites/tiles@2x.png",
        &drawn(8, 4, |x, _| if x < 4 { BLUE } else { WHITE }),
    );
    let packer = Packer::new(scratch.path("sprites"))
        .rule(Rule::new("tiles.png").grid(Grid::cell_size(2, 2)));
    assert!(names(&packer.pack().unwrap()).contains(&"hero@2x"));

    let packed = packer.clone().scales([1.0, 2.0, 4.0]).pack().unwrap();
    assert_eq!(names(&packed), ["hero", "only", "tiles/0", "tiles/1"]);
    assert_eq!(sprite_at(&packed, 1.0, "hero"), solid(4, 4, RED));
    assert_eq!(sprite_at(&packed, 2.0, "hero"), solid(8, 8, BLUE));
    assert_eq!(sprite_at(&packed, 4.0, "hero"), solid(16, 16, BLUE));
    assert_eq!(sprite_at(&packed, 2.0, "only"), unique(8, 4, 1));
    assert_eq!(frame(&packed, "only").source_size(), Size::new(4, 2));
    assert_eq!(sprite_at(&packed, 2.0, "tiles/1"), solid(4, 4, WHITE));

    scratch.draw("sprites/hero@2x.png", &solid(12, 8, BLUE));
    assert_fails(
        packer.scales([1.0, 2.0]),
        &["hero@2x.png: is 12x8", "\"hero.png\"", "8x8"],
    );
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_is_drawn_afresh_at_each_scale() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect x="0.5" width="1" height="4" fill="red"/></svg>"#;
    let packer = Packer::empty()
        .file_bytes("bar.svg", svg)
        .svg(true)
        .art_scale(2.0);
    let packed = packer.trim(true).scales([1.0, 2.0]).pack().unwrap();
    let sharp = drawn(8, 8, |x, _| if (1..3).contains(&x) { RED } else { CLEAR });
    assert_eq!(sprite_at(&packed, 2.0, "bar"), sharp);
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_whose_cells_are_not_whole_at_a_scale_is_resampled_there() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="15" height="5"><rect x="5" width="5" height="5" fill="red"/></svg>"#;
    let packer = Packer::empty().file_bytes("t.svg", svg).svg(true);
    for grid in [Grid::cell_size(5, 5), Grid::count(3, 1)] {
        let packer = packer.clone().rule(Rule::new("t.svg").grid(grid));
        let packed = packer.scales([1.0, 0.5, 2.0]).pack().unwrap();
        assert_eq!(sprite_at(&packed, 0.5, "t/0"), solid(3, 3, CLEAR));
        assert_eq!(pixel(&sprite_at(&packed, 0.5, "t/1"), 1, 1), RED);
        assert_eq!(
            sprite_at(&packed, 2.0, "t/1"),
            block(12, 12, spritebake::Rect::new(0, 0, 10, 10))
        );
    }
}

/// The columns that stretch, at each of `scales`, in a panel whose three parts have these widths.
fn middles([near, middle, far]: [u32; 3], art_scale: f64, scales: [f64; 2]) -> [Range<u32>; 2] {
    let side = near + middle + far;
    let rule = Rule::new("a").nine_slice(NineSlice::new(Insets::new(near, near, far, far)));
    let packer = packer_of([("a", solid(side, side, RED))]).rule(rule);
    let packed = packer.art_scale(art_scale).scales(scales).pack().unwrap();
    scales.map(|scale| {
        let bundle = bundle_at(&packed, scale);
        let frame = bundle.get("a").unwrap();
        let borders = frame.nine_slice().unwrap().borders();
        assert_eq!((borders.left, borders.right), (borders.top, borders.bottom));
        borders.left..frame.source_size().width - borders.right
    })
}

#[test]
fn an_odd_nine_slice_keeps_a_middle_and_stretches_no_border() {
    assert_eq!(middles([4, 3, 4], 1.0, [1.0, 0.5]), [4..6, 2..3]);
    assert_eq!(middles([4, 3, 4], 2.0, [1.0, 2.0]), [2..3, 4..6]);
    assert_eq!(middles([5, 1, 5], 1.0, [1.0, 0.5]), [5..6, 2..3]);
    assert_eq!(middles([1, 1, 1], 1.0, [1.0, 0.333]), [1..2, 0..1]);
    assert_eq!(middles([5, 1, 5], 2.0, [1.0, 2.0]), [2..3, 4..6]);
}
