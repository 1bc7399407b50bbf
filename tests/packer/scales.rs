//! One folder at several scales, all with one layout.

use std::ops::Range;

use fastrand::Rng;
use spritebake::{
    Anchor, Bundle, Compression, Format, Grid, Image, Insets, NamedBox, NineSlice, Packed, Packer,
    Rect, Resample, Rule, Size, Vec2,
};

use crate::support::*;

pub fn bundle_file(packed: &Packed, scale: f64) -> &[u8] {
    let suffix = if scale == 1.0 {
        String::new()
    } else {
        format!("@{scale}x")
    };
    packed.file(&format!("sprites{suffix}.bin")).unwrap()
}

/// The bundle of one scale, which has its frames in its own pixels.
pub fn bundle_at(packed: &Packed, scale: f64) -> Bundle {
    Bundle::decode(bundle_file(packed, scale)).unwrap()
}

fn sprite_at(packed: &Packed, scale: f64, name: &str) -> Image {
    let bundle = bundle_at(packed, scale);
    without_hidden_colour(&restore(bundle.pages(), &bundle.get(name).unwrap()))
}

fn text(packed: &Packed, file: &str) -> String {
    String::from_utf8(packed.file(file).unwrap().to_vec()).unwrap()
}

const WHITE: Rgba = [255; 4];
const BLACK: Rgba = [0, 0, 0, 255];

#[test]
fn each_scale_has_its_own_files_and_the_same_uvs() {
    let art = packer_of([
        ("a", unique(10, 6, 1)),
        ("b", block(9, 9, Rect::new(3, 3, 2, 2))),
    ]);
    let packed = art.trim(true).scales([0.5, 1.0, 2.0]).pack().unwrap();
    let mut files = Vec::from_iter(packed.files().iter().map(|file| &*file.name));
    files.sort_unstable();
    let expected = "sprites.bin sprites.json sprites.png sprites.rs sprites@0.5x.bin sprites@0.5x.json \
                    sprites@0.5x.png sprites@2x.bin sprites@2x.json sprites@2x.png";
    assert_eq!(files.join(" "), expected);
    assert_shows(packed.pages(), &frame(&packed, "a"), &unique(10, 6, 1));
    assert_eq!(frame(&packed, "b").source_size(), Size::new(10, 10));
    for scale in [0.5, 2.0] {
        let bundle = bundle_at(&packed, scale);
        assert_eq!(
            (bundle.scale(), bundle.pages()),
            (scale, packed.pages_of(scale, None).unwrap())
        );
        for (scaled, own) in bundle.frames().iter().zip(packed.atlas().frames()) {
            assert_eq!(scaled.uv(), own.uv());
        }
        let id = bundle.clone().into_parts().0.with_atlas_id().atlas().id();
        assert_eq!(id, spritebake::AtlasId::from_name("sprites"));
        assert_mentions(
            text(&packed, &format!("sprites@{scale}x.json")),
            &[&format!("\"scale\": \"{scale}\"")],
        );
    }
    assert_mentions(
        text(&packed, "sprites.rs"),
        &["fn pages_1x()", "fn pages_0_5x()", "fn pages_2x()"],
    );
}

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
fn without_scale_1_the_constants_are_for_the_first() {
    let packed = packer_of([("a", solid(8, 8, RED))])
        .scales([0.5])
        .pack()
        .unwrap();
    assert_eq!(frame(&packed, "a").source_size(), Size::new(4, 4));
    let atlas = Bundle::decode_atlas(packed.file("sprites@0.5x.bin").unwrap()).unwrap();
    assert_eq!(
        atlas.with_atlas_id().atlas().id(),
        spritebake::AtlasId::from_name("sprites")
    );
    assert!(packed.file("sprites.png").is_none());
    assert_mentions(
        text(&packed, "sprites.rs"),
        &["include_bytes!(\"sprites@0.5x.png\")"],
    );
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
            block(12, 12, Rect::new(0, 0, 10, 10))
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

#[test]
fn converting_one_scales_bundle_or_json_keeps_its_scale() {
    let rule = Rule::new("a").nine_slice(NineSlice::new(Insets::new(1, 1, 1, 1)));
    let packer = packer_of([("a", unique(4, 4, 1))]).rule(rule);
    let (packed, scratch) = (packer.scales([1.0, 2.0]).pack().unwrap(), Scratch::new());
    packed.write_to(scratch.path("out")).unwrap();
    for file in ["out/sprites@2x.bin", "out/sprites@2x.json"] {
        let packer = Packer::from_sheet(scratch.path(file));
        for refused in [
            packer.clone().scales([1.0]),
            packer.clone().normal_map("_n"),
        ] {
            assert_fails(refused, &["`from_sheet`", "use `repack_sheet`"]);
        }
        let converted = packer
            .formats([Format::Bundle, Format::Json])
            .pack()
            .unwrap();
        let [before, after] = [&packed, &converted].map(|each| bundle_at(each, 2.0));
        assert_eq!((after.scale(), after.atlas()), (2.0, before.atlas()));
        assert_eq!(
            text(&converted, "sprites@2x.json"),
            text(&packed, "sprites@2x.json")
        );
    }
}

#[test]
fn messages_about_pages_speak_of_the_scale_at_which_max_size_holds() {
    let packer = packer_of([("a", solid(1100, 2, RED)), ("b", solid(1100, 2, BLUE))]);
    let packer = packer.scales([1.0, 2.0]);
    assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["is 2200x4 at scale 2", "no more than 2048x2048"],
    );
    assert_fails(
        packer.max_size(2200, 4).max_pages(1),
        &["at scale 1, but `max_size` holds at scale 2"],
    );
}

#[test]
fn one_style_sheet_serves_every_scale() {
    let packer = packer_of([("a b", solid(8, 4, RED))])
        .formats([Format::Css])
        .css_prefix("icon-");
    let packed = packer.scales([1.0, 2.0]).pack().unwrap();
    assert_mentions(
        text(&packed, "sprites.css"),
        &[
            ".icon-a-b { display: inline-block; width: 8px; height: 4px;",
            r#"image-set(url("sprites.png") 1x, url("sprites@2x.png") 2x); background-size: 8px 4px;"#,
        ],
    );
    assert_eq!(packed.files().len(), 3);
}

#[test]
fn impossible_scales_are_errors_that_show_a_way_out() {
    let art = packer_of([("a", solid(300, 8, RED))]);
    assert_fails(
        art.clone().scales([1.0, 0.37]),
        &["cannot share a layout", "try 1, 0.375"],
    );
    for scale in [0.0, -1.0, f64::NAN, 1e9] {
        assert_fails(
            art.clone().scales([scale]),
            &["`scales`", "from 1/64 to 64"],
        );
        assert_fails(art.clone().rule(Rule::new("a").scale(scale)), &["`scale`"]);
    }
    assert_fails(
        art.clone().scales([1.0, 1.5]).power_of_two(true),
        &["powers of two"],
    );
    assert_fails(
        art.clone().scales([1.0, 2.0]).max_size(512, 512),
        &["\"a\" is 600x16 at scale 2", "room for 512x512"],
    );
    for scales in [vec![64.0], vec![1.0, 64.0]] {
        assert_fails(art.clone().scales(scales), &["19200x512", "max_image_side"]);
    }
    assert_fails(
        art.scales([1.0, 8.0]).max_total_pixels(100_000),
        &["max_total_pixels"],
    );
}

#[test]
fn repainting_a_drawn_scale_is_noticed_through_the_cache() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let (out, packer) = (
        scratch.path("out"),
        scratch.packer().scales([1.0, 2.0]).trim(true),
    );
    for drawing in [
        solid(8, 8, RED),
        solid(8, 8, BLUE),
        block(8, 8, Rect::new(0, 0, 2, 2)),
    ] {
        scratch.draw("art/a@2x.png", &drawing);
        packer.clone().cache(&out).pack_to(&out).unwrap();
        for file in packer.pack().unwrap().files() {
            assert!(
                scratch.read(format!("out/{}", file.name)) == file.bytes,
                "{}",
                file.name
            );
        }
    }
}

/// Each sprite has a colour of its own, so any other within a filter's reach of it has leaked.
#[test]
fn no_colour_leaks_between_sprites_at_any_scale() {
    let all_scales: [&[f64]; 5] = [
        &[1.0, 0.5],
        &[1.0, 0.25, 2.0],
        &[1.0, 0.75, 1.5],
        &[1.0, 0.333],
        &[2.0, 3.0],
    ];
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let scales = all_scales[seed as usize % all_scales.len()];
        let colour = |index: usize| [40 + 20 * index as u8, 200 - 15 * index as u8, 90];
        let mut packer = Packer::empty();
        for index in 0..8 {
            let ([red, green, blue], shape) = (colour(index), random_sprite(&mut random));
            let size = shape.size();
            let image = drawn(size.width, size.height, |x, y| {
                [red, green, blue, pixel(&shape, x, y)[3]]
            });
            packer = packer.sprite(format!("s{index}x"), image);
        }
        let packer = (packer
            .scales(scales.iter().copied())
            .trim(random.bool())
            .rotate(random.bool()))
        .dice(random.bool())
        .dice_price(4)
        .compression([Compression::Fast, Compression::Small][random.usize(..2)]);
        let packed = packer.pack().unwrap();
        for &scale in scales {
            let bundle = bundle_at(&packed, scale);
            assert_eq!(
                bundle.pages(),
                packed.pages_of(scale, None).unwrap(),
                "seed {seed}"
            );
            for (index, frame) in bundle.frames().iter().enumerate() {
                for piece in frame.stored_pieces() {
                    let (rect, page) = (piece.rect(), &bundle.pages()[piece.page()]);
                    let columns =
                        rect.x.saturating_sub(1)..(rect.right() + 1).min(page.size().width);
                    let rows =
                        rect.y.saturating_sub(1)..(rect.bottom() + 1).min(page.size().height);
                    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                        let [red, green, blue, alpha] = pixel(page, x, y);
                        let is_own = [red, green, blue] == colour(index)
                            || [red, green, blue, alpha] == CLEAR;
                        assert!(
                            is_own,
                            "seed {seed}, scale {scale}, sprite {index} at {x},{y}"
                        );
                    }
                }
            }
        }
    }
}

/// Trimming, turning and dicing change where pixels lie, never which they are.
#[test]
fn the_layout_options_change_no_sprite_at_any_scale() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let scales = [[1.0, 0.5], [1.0, 1.5], [1.0, 0.25]][seed as usize % 3];
        let body = unique(24, 24, seed as u8);
        let mut packer = Packer::empty()
            .scales(scales)
            .art_scale([1.0, 2.0][random.usize(..2)]);
        for index in 0..5 {
            let (patch, shift) = (random_sprite(&mut random), random.u32(0..6));
            let image = drawn(37, 33, |x, y| match (x.checked_sub(shift), patch.size()) {
                (_, size) if x < size.width && y < size.height => pixel(&patch, x, y),
                (Some(x @ 0..24), _) if (4..28).contains(&y) => pixel(&body, x, y - 4),
                _ => CLEAR,
            });
            packer = packer.sprite(format!("s{index}x"), image);
        }
        let plain = packer.pack().unwrap();
        let tight = packer
            .trim(true)
            .rotate(true)
            .dice(seed % 2 == 0)
            .dice_price(4)
            .pack()
            .unwrap();
        for (scale, name) in scales
            .into_iter()
            .flat_map(|scale| names(&plain).into_iter().map(move |name| (scale, name)))
        {
            assert!(
                sprite_at(&tight, scale, name) == sprite_at(&plain, scale, name),
                "seed {seed}: {name} at {scale}"
            );
        }
    }
}
