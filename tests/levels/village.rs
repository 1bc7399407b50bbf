//! A folder that has sheets, fonts, a map and standalone pages, and what must come of it.

use std::fs;
use std::time::Duration;

use spritebake::{
    Bundle, Direction, Grid, GridFont, Image, MapValue, NamedBox, NamedPoint, Packer, Rect, Repeat,
    Rule, SheetAnimation, Size, Transform, TrueType, Vec2,
};

use crate::jpeg;
use crate::make::*;
use crate::picture::picture;
use crate::support::*;

const CHEST: &str = r#"<objectgroup><object id="4" name="chest" x="1" y="2" width="3" height="4">
 <properties><property name="gold" type="int" value="7"/></properties></object></objectgroup>"#;

/// `seed` changes only the pixels of `npc`.
pub fn art(seed: u8) -> Scratch {
    let scratch = with_ground();
    scratch.write(
        "art/island.tmx",
        tmx("", &(layer("", "1,2,3,0,5,6") + CHEST)),
    );
    scratch.draw("art/npc.png", &npc(seed));
    for (seed, (name, width, height)) in (10..).zip([
        ("run", 16, 4),
        ("props", 12, 8),
        ("cloud", 16, 24),
        ("digits", 12, 4),
        ("signs", 8, 4),
    ]) {
        scratch.draw(format!("art/{name}.png"), &unique(width, height, seed));
    }
    scratch.draw(
        "art/ghost.png",
        &drawn(4, 4, |x, _| [9, 9, 9, 80 * x as u8]),
    );
    scratch.write("art/sky.jpg", jpeg::photo(24, 16, 1));
    let font = fs::read(repository().join("test-assets/fonts/blocks.ttf")).unwrap();
    scratch.write("art/blocks.ttf", font);
    scratch.write("art/words.txt", "A");
    scratch
}

pub fn npc(seed: u8) -> Image {
    unique(8, 12, 100 + seed)
}

pub fn packer(scratch: &Scratch) -> Packer {
    let walk = SheetAnimation::steps(0..=2)
        .durations([10, 20, 30].map(Duration::from_millis))
        .direction(Direction::Reverse)
        .repeat(Repeat::Times(2))
        .cues([(1, "step")])
        .boxes_on([1, 2], &[NamedBox::new("hit", 1, 1, Size::new(2, 2))])
        .points_on([0], &[NamedPoint::new("hand", 3.0, 1.5)]);
    let blink = SheetAnimation::cells([5, 1, 0]).fps(4.0);
    let signs = GridFont::new(Grid::count(2, 1).allow_spare(true))
        .chars("+-")
        .proportional(true)
        .white(true)
        .letter_spacing(2)
        .baseline(3);
    let blocks = TrueType::sizes([8.0, 16.0])
        .chars("A")
        .chars_from([scratch.path("art/words.txt").to_str().unwrap()])
        .weight(400);
    let rules = [
        Rule::new("npc.png")
            .grid(Grid::cell_size(4, 4).columns(["down", "left"]))
            .animations([("walk", walk), ("blink", blink)]),
        Rule::new("run.png").grid(Grid::count(4, 1).runs(["start", "stop"])),
        Rule::new("props.png").regions([("rock", Rect::new(2, 2, 6, 4))]),
        Rule::new("ghost.png")
            .colour_profile(false)
            .hit_mask(true)
            .hit_threshold(100)
            .points(&[NamedPoint::new("eye", 2.0, 0.5)]),
        Rule::new("{sky,cloud}").standalone(true),
        Rule::new("digits.png").font(GridFont::new(Grid::cell_size(4, 4)).first('0')),
        Rule::new("signs.png").font(signs),
        Rule::new("blocks.ttf").font(blocks),
    ];
    rules
        .into_iter()
        .fold(scratch.packer().levels(true), Packer::rule)
}

/// Checks a bundle of scale 1 against the art of `seed`.
pub fn assert_is_whole(bundle: &Bundle, seed: u8) {
    let assert_cut_from = |name: &str, image: &Image, rect: Rect| {
        let shown = restore(bundle.pages(), &bundle.get(name).unwrap());
        assert!(shown == part_of(image, rect), "{name}");
    };
    assert_cut_from("npc/5", &npc(seed), Rect::new(4, 8, 4, 4));
    assert_cut_from("run/3", &unique(16, 4, 10), Rect::new(12, 0, 4, 4));
    assert_cut_from("props/rock", &unique(12, 8, 11), Rect::new(2, 2, 6, 4));
    assert_cut_from("cloud", &unique(16, 24, 12), Rect::new(0, 0, 16, 24));
    assert_cut_from("digits/50", &unique(12, 4, 13), Rect::new(8, 0, 4, 4));
    for (name, size) in [("sky", Size::new(24, 16)), ("cloud", Size::new(16, 24))] {
        assert_eq!(
            bundle.pages()[bundle.get(name).unwrap().page()].size(),
            size
        );
    }
    assert_has_marks(bundle);
    assert_has_fonts(bundle);
    assert_has_map(bundle);
}

fn assert_has_marks(bundle: &Bundle) {
    let steps = |name| {
        Vec::from_iter(
            bundle
                .animation(name)
                .unwrap()
                .frames()
                .iter()
                .map(|it| it.name()),
        )
    };
    assert_eq!(steps("npc/walk_left"), ["npc/1", "npc/3", "npc/5"]);
    assert_eq!(steps("npc/blink"), ["npc/5", "npc/1", "npc/0"]);
    assert_eq!(steps("run/stop"), ["run/2", "run/3"]);

    let walk = bundle.animation("npc/walk_left").unwrap();
    assert_eq!((walk.cues()[0].index(), walk.cues()[0].name()), (1, "step"));
    assert_eq!(
        walk.frames()[0].named_point("hand"),
        Some(Vec2::new(3.0, 1.5))
    );
    let boxes = Vec::from_iter(walk.frames().iter().map(|it| it.boxes().len()));
    assert_eq!(boxes, [0, 1, 1]);

    let ghost = bundle.get("ghost").unwrap();
    assert_eq!(ghost.named_point("eye"), Some(Vec2::new(2.0, 0.5)));
    let is_hit = |x| ghost.hit(Transform::at(2.0, 2.0), [x, 0.5]);
    assert_eq!([1.5, 2.5].map(is_hit), [false, true]);
}

fn assert_has_fonts(bundle: &Bundle) {
    let font = |name| bundle.atlas().font(name).unwrap();
    assert_eq!(font("digits").measure("012"), Size::new(12, 4));
    assert_eq!(
        (font("signs").measure("+-").width, font("signs").baseline()),
        (12, 3)
    );
    let [small, large] = ["blocks_8", "blocks_16"].map(|name| font(name).measure("A").width);
    assert!(small > 0 && large == 2 * small);
}

fn assert_has_map(bundle: &Bundle) {
    let map = bundle.atlas().tile_map("island").unwrap();
    let expected = drawn(12, 8, |x, y| match (x / 4, y / 4) {
        (0, 1) => CLEAR,
        (column, row) => pixel(&ground(), 2 + x + column, 2 + y + row),
    });
    assert!(picture(map, bundle.pages()) == expected);
    assert_eq!(
        map.object("4").unwrap().property("gold"),
        Some(MapValue::Int(7))
    );

    let tile = |column| {
        map.layers()
            .next()
            .unwrap()
            .cell(column, 0)
            .unwrap()
            .tile()
            .unwrap()
    };
    assert_eq!(
        (tile(1).class(), tile(1).frame().unwrap().boxes().len()),
        ("wall", 2)
    );
    assert_eq!(
        tile(2).animation().unwrap().frames()[1].name(),
        "tiles/ground/5"
    );
}
