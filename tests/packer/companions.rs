//! Which files are a sprite's maps and drawn scales, and the rules that name only those.

use std::time::Duration;

use spritebake::{
    Anchor, Grid, Image, Insets, NamedBox, NineSlice, Packed, Packer, Rect, Resample, Rule, Size,
    Vec2,
};

use crate::maps::{LEFT, UP, map_of};
use crate::scales::sprite_at;
use crate::support::*;

fn files<'a>(files: impl IntoIterator<Item = (&'a str, Image)>) -> Packer {
    let add = |packer: Packer, (name, image)| packer.file_bytes(name, png(&image));
    files.into_iter().fold(Packer::empty(), add)
}

#[track_caller]
fn pack_quietly(packer: Packer) -> Packed {
    let packed = packer.pack().unwrap();
    assert_eq!(packed.warnings(), [""; 0]);
    packed
}

#[test]
fn a_maps_suffix_may_have_any_case_and_come_before_a_number() {
    for (sprite, map) in [
        ("rock", "rock_N"),
        ("walk_1", "walk_1_n"),
        ("walk_1", "walk_n_1"),
        ("walk-01", "walk_N-01"),
        ("walk1", "walk_n1"),
        ("walk (1)", "walk_n (1)"),
        ("walk/1", "walk_n/1"),
        ("walk_1", "walk_n_1@1X"),
        ("é", "é@1x_N"),
    ] {
        let packer = packer_of([(sprite, solid(2, 2, RED)), (map, solid(2, 2, UP))]);
        let packed = pack_quietly(packer.normal_map("_n").scales([1.0]));
        assert_eq!(names(&packed), [sprite]);
        assert_eq!(map_of(&packed, "_n", sprite), solid(2, 2, UP), "{map}");
    }
}

#[test]
fn a_walk_to_the_north_is_no_map_but_a_stray_frame_of_one_is_named() {
    let art = |names: &[&str]| packer_of(names.iter().map(|&name| (name, solid(2, 2, UP))));
    let packed = pack_quietly(art(&["walk_n_1", "walk_n_1_n", "walk_s_1"]).normal_map("_n"));
    assert_eq!(names(&packed), ["walk_n_1", "walk_s_1"]);
    assert_eq!(map_of(&packed, "_n", "walk_n_1"), solid(2, 2, UP));
    pack_quietly(art(&["coi", "coin"]).normal_map("N"));

    let packer = art(&["walk_1", "walk_n_1", "walk_n_2"]).normal_map("_n");
    assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["walk_n_2: is named as a map of \"walk_2\""],
    );
}

#[test]
fn a_second_file_for_one_map_is_named_if_it_differs() {
    let scratch = Scratch::new();
    scratch.draw("art/hero.png", &solid(2, 2, RED));
    scratch.draw("art/hero_n.png", &solid(2, 2, UP));
    let (out, packer) = (scratch.path("out"), scratch.packer().normal_map("_n"));
    for (colour, count) in [(UP, 0), (LEFT, 1)] {
        scratch.draw("art/hero_n.bmp", &solid(2, 2, colour));
        let summary = packer.clone().cache(&out).pack_to(&out).unwrap();
        assert_eq!(summary.warnings.len(), count);
    }
    let packed = packer.pack().unwrap();
    assert_eq!(map_of(&packed, "_n", "hero"), solid(2, 2, UP));
    assert_mentions(
        packed.warnings().concat(),
        &["hero_n.bmp: differs from \"hero_n.png\""],
    );
    let packed = pack_quietly(packer.clone().exclude("hero_n.png"));
    assert_eq!(map_of(&packed, "_n", "hero"), solid(2, 2, LEFT));

    // It is not left out once a twin of the sprite takes it.
    scratch.draw("art/hero.bmp", &solid(2, 2, BLUE));
    let packed = pack_quietly(packer.rule(Rule::new("hero.bmp").name("other")));
    assert_eq!(map_of(&packed, "_n", "other"), solid(2, 2, LEFT));
}

#[test]
fn a_rule_for_a_drawn_scale_is_in_that_files_pixels() {
    let rule = Rule::new("a@2x.png")
        .pivot(Anchor::Pixels { x: 4.0, y: 14.0 })
        .nine_slice(NineSlice::new(Insets::new(6, 2, 6, 4)))
        .boxes(&[NamedBox::new("hit", 2, 4, Size::new(8, 6))]);
    let large = ("a@2x.png", block(16, 16, Rect::new(4, 4, 4, 4)));
    let small = ("a.png", block(8, 8, Rect::new(2, 2, 2, 2)));
    for packer in [files([large.clone()]), files([small, large])] {
        let packer = packer.scales([1.0, 2.0]).trim(true).rule(rule.clone());
        let packed = pack_quietly(packer);
        let frame = frame(&packed, "a");
        assert_eq!(frame.pivot(), Vec2::new(2.0, 7.0));
        assert_eq!(frame.boxes(), [NamedBox::new("hit", 1, 2, Size::new(4, 3))]);
        let borders = frame.nine_slice().unwrap().borders();
        assert_eq!(borders, Insets::new(3, 1, 3, 2));
        assert_eq!(frame.size(), Size::new(8, 8));
    }
}

fn both_scales() -> Packer {
    let art = [
        ("a.png", solid(8, 8, RED)),
        ("a@2x.png", solid(16, 16, RED)),
    ];
    files(art).scales([1.0, 2.0])
}

#[test]
fn the_last_rule_wins_whichever_file_it_names() {
    let at = |pattern, x| Rule::new(pattern).pivot(Anchor::Pixels { x, y: 0.0 });
    for (rules, expected) in [
        ([at("a", 1.0), at("a@2x", 6.0)], 3.0),
        ([at("a@2x", 6.0), at("a", 1.0)], 1.0),
        ([at("a@2x", 6.0), at("a*", 2.0)], 2.0),
        ([at("a*", 2.0), at("a.png", 1.0)], 1.0),
    ] {
        let packed = rules.into_iter().fold(both_scales(), Packer::rule).pack();
        assert_eq!(frame(&packed.unwrap(), "a").pivot().x, expected);
    }
    let wide = NineSlice::new(Insets::new(9, 0, 9, 0));
    assert_fails(
        both_scales().rule(Rule::new("a@2x").nine_slice(wide)),
        &["a@2x.png: is 16x16, too small"],
    );
}

#[test]
fn rules_choose_and_rename_drawn_scales() {
    let art = [("a.png", solid(2, 2, RED)), ("a@2x.png", solid(4, 4, BLUE))];
    let packer = files(art).scales([1.0, 2.0]).include("*@2x.png");
    let packed = pack_quietly(packer.rule(Rule::new("*@2x.png").name("new/{1}")));
    assert_eq!(sprite_at(&packed, 1.0, "new/a"), solid(2, 2, BLUE));

    let art = ["a@2x.png", "a_n@2x.png", "b.png"].map(|name| (name, solid(2, 2, UP)));
    let packer = files(art).scales([1.0]).normal_map("_n");
    assert_eq!(names(&pack_quietly(packer.exclude("a@2x.png"))), ["b"]);
}

#[test]
fn a_drawn_scale_may_have_a_grid_of_its_own() {
    let spaced = drawn(9, 4, |x, _| if x < 5 { RED } else { BLUE });
    let packer = files([("t.png", solid(4, 2, RED)), ("t@2x.png", spaced)])
        .rule(Rule::new("t.png").grid(Grid::cell_size(2, 2)))
        .rule(Rule::new("t@2x.png").grid(Grid::cell_size(4, 4).spacing(1)));
    let packed = pack_quietly(packer.scales([1.0, 2.0]));
    assert_eq!(sprite_at(&packed, 2.0, "t/1"), solid(4, 4, BLUE));
}

#[test]
fn the_borders_of_a_drawn_scale_are_the_sprites() {
    let marked = drawn(18, 18, |x, y| match (x, y) {
        (5..13, 0) | (0, 3..11) => [0, 0, 0, 255],
        (0 | 17, _) | (_, 0 | 17) => CLEAR,
        _ => RED,
    });
    let packer = files([("a.png", solid(8, 8, RED)), ("a@2x.9.png", marked)]);
    let packed = pack_quietly(packer.scales([1.0, 2.0]));
    let borders = frame(&packed, "a").nine_slice().unwrap().borders();
    assert_eq!(borders, Insets::new(2, 1, 2, 3));
}

#[test]
fn keys_for_files_and_resample_change_only_the_map_that_they_name() {
    let stripes = drawn(2, 2, |x, _| [RED, BLUE][x as usize]);
    let art = ["a.png", "a_e.png"].map(|name| (name, stripes.clone()));
    let packer = files(art).map("_e");
    let keyed = Rule::new("a_e.png").colour_key([255, 0, 0]);
    let packed = pack_quietly(packer.clone().rule(keyed));
    assert_shows(packed.pages(), &frame(&packed, "a"), &stripes);
    assert_eq!(pixel(&map_of(&packed, "_e", "a"), 0, 0)[3], 0);

    let blocky = Rule::new("a_e.png").resample(Resample::Nearest);
    let packer = packer.rule(Rule::new("a.png").resample(Resample::Smooth));
    let packed = pack_quietly(packer.scales([2.0]).rule(blocky));
    let [colours, map] = [None, Some("_e")].map(|map| &packed.pages_of(2.0, map).unwrap()[0]);
    assert_eq!(pixel(map, 1, 0), RED);
    assert_ne!(pixel(colours, 1, 0), RED);

    let packer = files([("a.png", solid(4, 4, RED)), ("a_n.png", solid(2, 2, UP))]);
    let packed = pack_quietly(packer.normal_map("_n").rule(Rule::new("a_n").scale(2.0)));
    assert_eq!(map_of(&packed, "_n", "a"), solid(4, 4, UP));
}

#[test]
fn other_keys_for_a_map_reach_its_sprite_and_animation() {
    let image = block(8, 8, Rect::new(2, 2, 2, 2));
    let art = ["w_1.png", "w_2.png", "w_1_n.png", "w_2_n.png"].map(|name| (name, image.clone()));
    let rule = Rule::new("*_n.png").trim(true).hit_mask(true);
    let rule = rule.pivot(Anchor::Bottom).fps(4.0);
    let packed = pack_quietly(files(art).normal_map("_n").formats([]).rule(rule));
    let frame = frame(&packed, "w_2");
    assert_eq!(frame.size(), Size::new(2, 2));
    assert!(frame.has_hit_mask() && frame.pivot() == Vec2::new(4.0, 8.0));
    let walk = packed.atlas().animation("w").unwrap();
    assert_eq!(walk.durations(), [Duration::from_millis(250); 2]);
}

#[test]
fn a_data_map_keeps_every_channel_while_its_sprite_is_finished() {
    let data = drawn(4, 4, |x, y| {
        [200, x as u8, y as u8, [0, 100][x as usize % 2]]
    });
    let sprite = drawn(4, 4, |x, _| if x == 1 { [200, 0, 0, 128] } else { CLEAR });
    let packer = files([("a.png", sprite), ("a_m.png", data.clone())]);
    let packer = packer.trim(true).dice(true).premultiply(true);
    let packer = packer.rule(Rule::new("a_m.png").data(true));
    for packer in [packer.clone().map("_m"), packer.normal_map("_m")] {
        let packed = packer.pack().unwrap();
        assert_eq!(map_of(&packed, "_m", "a"), data);
        let colours = restore(packed.pages(), &frame(&packed, "a"));
        assert_eq!(pixel(&colours, 1, 0), [100, 0, 0, 128]);
    }
}

#[test]
fn data_stays_whole_beside_a_map_that_is_not_data() {
    let data = drawn(4, 4, |x, y| [9, 9, 9, if x + y == 0 { 255 } else { 0 }]);
    let packer = files([("a.png", data.clone()), ("a_e.png", solid(4, 4, CLEAR))])
        .rule(Rule::new("a").data(true))
        .rule(Rule::new("a_e").data(false));
    let packed = packer.map("_e").trim(true).pack().unwrap();
    assert_eq!(restore(packed.pages(), &frame(&packed, "a")), data);
}

#[test]
fn a_sprite_that_cannot_be_diced_is_told_why() {
    let (art, rule) = (files([("a.png", unique(100, 100, 1))]), Rule::new("a"));
    let nine_slice = NineSlice::new(Insets::new(1, 1, 1, 1));
    for (rule, reason) in [
        (rule.clone().group("level"), "`group` \"level\""),
        (rule.clone().data(true), "`data` is never diced"),
        (rule.nine_slice(nine_slice), "a nine-slice is never diced"),
    ] {
        for dice in [false, true] {
            let packer = art.clone().dice(dice).max_size(64, 64).rule(rule.clone());
            let message = packer.pack().unwrap_err().to_string();
            assert_mentions(&message, &[reason]);
            assert!(!dice || !message.contains("`dice` it"), "{message}");
        }
    }
}

#[test]
fn compass_points_are_no_maps() {
    let scratch = Scratch::with(&[
        "art/go.png",
        "art/go_N.png",
        "art/go_W.png",
        "art/rock.png",
        "art/rock_N.png",
    ]);
    let packed = scratch.packer().normal_map("_n").pack().unwrap();
    assert_eq!(names(&packed), ["go", "go_N", "go_W", "rock"]);
    assert_eq!(packed.warnings(), [""; 0]);
}

#[test]
fn repacking_a_sheet_keeps_its_scale_and_invents_no_animation() {
    let scratch = Scratch::with(&["art/hydra1.png", "art/hydra2.png"]);
    let packer = scratch
        .packer()
        .scales([2.0])
        .rule(Rule::new("*").animate(false));
    packer.pack_to(scratch.path("out")).unwrap();
    let again = Packer::empty()
        .repack_sheet(scratch.path("out/art@2x.json"))
        .pack()
        .unwrap();
    assert_eq!(
        again.file("art@2x.json").unwrap(),
        scratch.read("out/art@2x.json")
    );
    assert_eq!(again.atlas().animations(), []);
}
