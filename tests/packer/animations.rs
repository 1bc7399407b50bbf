//! Animations from numbered files, rules and Aseprite documents.

use std::time::Duration;

use spritebake::{Direction, NamedBox, Packed, Packer, Point, Rect, Repeat, Rule, Size};

use crate::support::*;

fn sprites(names: &[&str]) -> Packer {
    packer_of(
        names
            .iter()
            .zip(0..)
            .map(|(name, seed)| (*name, unique(7, 7, seed))),
    )
}

/// Each animation as `name: frame frame ...`.
fn listing(packed: &Packed) -> Vec<String> {
    let line = |animation: &spritebake::Animation<'_>| {
        let frames: Vec<_> = animation
            .frames()
            .iter()
            .map(|frame| frame.name())
            .collect();
        format!("{}: {}", animation.name(), frames.join(" "))
    };
    packed.atlas().animations().iter().map(line).collect()
}

#[test]
fn numbered_sprites_play_in_numeric_order_at_ten_frames_a_second() {
    let packed = sprites(&[
        "run_10",
        "run-02",
        "run1",
        "run",
        "Smoke (2)",
        "Smoke (1)",
        "fly/1",
        "fly/0",
        "jump-0",
        "7",
    ])
    .pack()
    .unwrap();
    assert_eq!(
        listing(&packed),
        [
            "fly: fly/0 fly/1",
            "jump: jump-0",
            "run: run1 run-02 run_10",
            "Smoke: Smoke (1) Smoke (2)"
        ]
    );
    let run = packed.atlas().animation("run").unwrap();
    assert_eq!(
        [0, 199, 200, 300].map(|time| run.frame_at(Duration::from_millis(time)).name()),
        ["run1", "run-02", "run_10", "run1"]
    );
    assert!(packed.warnings().is_empty());
}

#[test]
fn a_guess_never_breaks_the_build() {
    for (names, warning) in [
        (&["bolt1", "bolt01"][..], "same number"),
        (&["walk_1", "walk_anim"], "WALK_ANIM"),
        (&["Walk_1", "walk_2", "walk_3"], "WALK_ANIM"),
    ] {
        let packed = sprites(names).pack().unwrap();
        assert!(listing(&packed).is_empty());
        assert_mentions(packed.warnings().concat(), &[warning, "no animation"]);
    }
}

#[test]
fn a_lone_number_is_a_frame_only_if_it_could_be_the_first() {
    let packer = sprites(&["boss", "boss1", "orc2", "jump_0", "fall_01", "Tree (3)"]);
    let packed = packer.clone().pack().unwrap();
    assert_eq!(listing(&packed), ["fall: fall_01", "jump: jump_0"]);
    let forced = packer.rule(Rule::new("orc").animate(true)).pack().unwrap();
    assert_eq!(listing(&forced)[2], "orc: orc2");
}

#[test]
fn numbers_that_are_the_images_sizes_are_no_frames() {
    let animations = |sizes: &[(&str, u32)], scale: f64| {
        let squares = sizes
            .iter()
            .map(|&(name, side)| (name, solid(side, side, RED)));
        let packed = packer_of(squares).scales([scale]).pack().unwrap();
        packed.atlas().animations().len()
    };
    for scale in [1.0, 0.5] {
        assert_eq!(animations(&[("icon_16", 16), ("icon_32", 32)], scale), 0);
        assert_eq!(
            animations(&[("icon_8@2x", 16), ("icon_16@2x", 32)], scale),
            0
        );
        assert_eq!(
            animations(&[("i8", 8), ("i16", 16), ("i512", 32)], scale),
            0
        );
        assert_eq!(animations(&[("run_8", 16), ("run_16", 16)], scale), 1);
        assert_eq!(animations(&[("grow_2", 2), ("grow_3", 3)], scale), 1);
    }
}

#[test]
fn a_scale_after_the_number_does_not_hide_it() {
    let packer = sprites(&[
        "run_1@2x", "run_2@2x", "fly_1", "fly_2", "fly_1@2x", "fly_2@2x",
    ]);
    let packed = packer.rule(Rule::new("fly").fps(2.0)).pack().unwrap();
    assert_eq!(
        listing(&packed),
        [
            "fly: fly_1 fly_2",
            "fly@2x: fly_1@2x fly_2@2x",
            "run: run_1@2x run_2@2x"
        ]
    );
    let larger = packed.atlas().animation("fly@2x").unwrap();
    assert_eq!(larger.pass_duration(), Duration::from_secs(1));
}

#[test]
fn the_cues_of_several_rules_add_up() {
    let packed = sprites(&["walk_1", "walk_2"])
        .rule(Rule::new("*").cues([(1, "step")]))
        .rule(
            Rule::new("walk")
                .cues([(0, "dust")])
                .cues([(1, "step"), (1, "loud")]),
        )
        .pack()
        .unwrap();
    let cues = packed.atlas().animation("walk").unwrap().cues().iter();
    assert_eq!(
        Vec::from_iter(cues.map(|cue| (cue.index(), cue.name()))),
        [(0, "dust"), (1, "step"), (1, "loud")]
    );
}

#[test]
fn the_boxes_and_cues_that_rules_multiply_count_towards_a_limit() {
    let names = Vec::from_iter((0..30).map(|number| format!("name{number}")));
    let boxes = Vec::from_iter(
        names
            .iter()
            .map(|name| NamedBox::new(name, 0, 0, Size::new(1, 1))),
    );
    let cues = names.iter().map(|name| (0, name));
    for rule in [Rule::new("*").boxes(&boxes), Rule::new("*").cues(cues)] {
        let packer = sprites(&["a_1", "b_1", "c_1"]).rule(rule);
        packer.clone().max_sprites(9).pack().unwrap();
        assert_fails(packer.max_sprites(8), &["cues and boxes", "`max_sprites`"]);
    }
}

#[test]
fn a_rule_turns_inference_off() {
    let packed = sprites(&["hydra1", "hydra2", "imp1"])
        .rule(Rule::new("hydra[1-5]").animate(false))
        .pack()
        .unwrap();
    assert_eq!(listing(&packed), ["imp: imp1"]);
}

#[test]
fn a_blank_frame_keeps_its_place() {
    let frames = [
        ("a_0", solid(4, 4, RED)),
        ("a_1", solid(4, 4, CLEAR)),
        ("a_2", solid(4, 4, BLUE)),
    ];
    assert_eq!(
        listing(&packer_of(frames).trim(true).pack().unwrap()),
        ["a: a_0 a_1 a_2"]
    );
}

#[test]
fn an_animation_stays_on_one_page_where_it_can_and_in_order_where_it_cannot() {
    let packed = sprites(&["a1", "a2", "a3", "b1", "b2", "b3"])
        .max_size(16, 16)
        .pack()
        .unwrap();
    assert_eq!(packed.pages().len(), 2);
    for animation in packed.atlas().animations() {
        assert!(
            animation
                .frames()
                .iter()
                .all(|frame| frame.page() == animation.frames()[0].page())
        );
    }
    let long = sprites(&["a1", "a2", "a3", "a4", "a5", "a6"])
        .max_size(16, 16)
        .pack()
        .unwrap();
    assert_eq!(
        (long.pages().len(), listing(&long)),
        (2, vec!["a: a1 a2 a3 a4 a5 a6".to_owned()])
    );
}

#[test]
fn rules_set_timing_by_the_animations_name_or_its_files() {
    let packed = sprites(&["hero/walk_1", "hero/walk_2", "hero/die_1", "hero/die_2"])
        .rule(Rule::new("walk_*").fps(8.0).direction(Direction::PingPong))
        .rule(
            Rule::new("hero/die")
                .durations([30, 500].map(Duration::from_millis))
                .repeat(Repeat::Times(1)),
        )
        .pack()
        .unwrap();
    let [walk, die] = ["hero/walk", "hero/die"].map(|name| packed.atlas().animation(name).unwrap());
    assert_eq!(
        (walk.durations(), walk.direction()),
        (&[Duration::from_millis(125); 2][..], Direction::PingPong)
    );
    assert!(
        !die.is_finished(Duration::from_millis(529)) && die.is_finished(Duration::from_millis(530))
    );
    assert!(packed.warnings().is_empty());
}

#[test]
fn a_frame_list_makes_or_replaces_an_animation() {
    let packed = sprites(&["a_1", "a_2", "idle"])
        .rule(Rule::new("a").frames(["a_2", "a_1"]))
        .rule(
            Rule::new("combo/spin")
                .frames(["idle", "a_1", "idle"])
                .fps(1.0),
        )
        .pack()
        .unwrap();
    assert_eq!(
        listing(&packed),
        ["a: a_2 a_1", "combo/spin: idle a_1 idle"]
    );
    assert_eq!(
        packed.atlas().animation("combo/spin").unwrap().durations()[2],
        Duration::from_secs(1)
    );
    assert!(packed.warnings().is_empty());
}

#[test]
fn impossible_animation_rules_are_errors() {
    for (rule, message) in [
        (Rule::new("a").fps(0.0), "`fps` is 0"),
        (Rule::new("a").fps(f64::NAN), "`fps` is NaN"),
        (
            Rule::new("a").durations([Duration::from_millis(5)]),
            "has 2 frames, but the rule for \"a\" gives 1",
        ),
        (Rule::new("a").repeat(Repeat::Times(0)), "at least 1"),
        (Rule::new("b").frames(["a_3"]), "\"a_3\", but no sprite"),
        (Rule::new("b*").frames(["a_1"]), "rather than a pattern"),
    ] {
        assert_fails(sprites(&["a_1", "a_2"]).rule(rule), &[message]);
    }
}

#[test]
fn each_animation_can_share_one_trim_box() {
    let frames = [
        ("near_1", block(20, 20, Rect::new(2, 2, 1, 1))),
        ("near_2", block(20, 20, Rect::new(4, 3, 1, 1))),
        ("near_3", solid(20, 20, CLEAR)),
        ("wide_1", block(20, 20, Rect::new(0, 9, 1, 1))),
        ("wide_2", block(20, 20, Rect::new(19, 9, 1, 1))),
    ];
    for pattern in ["*", "{near,wide}"] {
        let packed = packer_of(frames.clone())
            .rule(Rule::new(pattern).shared_trim(true))
            .pack()
            .unwrap();
        for (name, sprite) in &frames {
            let shown = frame(&packed, name);
            let expected = if name.starts_with("near") {
                (Point::new(2, 2), Size::new(3, 2))
            } else {
                (Point::new(0, 9), Size::new(20, 1))
            };
            assert_eq!((shown.offset(), shown.size()), expected);
            assert_shows(packed.pages(), &shown, sprite);
        }
    }
}

#[test]
fn a_ninth_frame_is_not_a_nine_patch() {
    let packed = Scratch::with(&["art/walk.8.png", "art/walk.9.png"])
        .packer()
        .pack()
        .unwrap();
    assert_eq!(listing(&packed), ["walk: walk.8 walk.9"]);
}

#[cfg(feature = "aseprite")]
#[test]
fn tags_become_animations_and_a_repeated_one_is_numbered() {
    let twins = include_bytes!("../../test-assets/inputs/twin-tags.aseprite");
    let packed = Packer::empty()
        .file_bytes("eye.aseprite", twins)
        .pack()
        .unwrap();
    let code = String::from_utf8_lossy(packed.file("sprites.rs").unwrap());
    assert_mentions(
        code,
        &[
            "pub mod eye {",
            "pub const BLINK_ANIM:",
            "pub const BLINK_2_ANIM:",
        ],
    );
    assert_mentions(
        packed.warnings().concat(),
        &["eye.aseprite: ", "\"blink_2\""],
    );
    let [first, second] =
        ["eye/blink", "eye/blink_2"].map(|name| packed.atlas().animation(name).unwrap());
    assert!(first.frames()[0].index() < second.frames()[0].index());
}

#[test]
fn a_rule_for_an_animation_reaches_its_frames_but_excludes_none() {
    let packed = sprites(&[
        "walk_1", "walk_2", "hydra1", "tile", "tile_1", "idle", "other",
    ])
    .rule(Rule::new("walk").pivot(spritebake::Anchor::TopLeft))
    .rule(
        Rule::new("rest")
            .frames(["idle"])
            .pivot(spritebake::Anchor::Bottom),
    )
    .rule(Rule::new("hydra").animate(false))
    .exclude("tile")
    .pack()
    .unwrap();
    assert_eq!(
        listing(&packed),
        ["rest: idle", "tile: tile_1", "walk: walk_1 walk_2"]
    );
    assert_eq!(
        ["walk_2", "idle", "other"].map(|name| frame(&packed, name).pivot().y),
        [0.0, 7.0, 3.5]
    );
}

#[test]
fn a_frame_list_does_not_time_the_folder_of_its_name() {
    let packed = sprites(&["hero/walk_1", "hero/walk_2"])
        .rule(Rule::new("hero").frames(["hero/walk_1"]).fps(2.0))
        .pack()
        .unwrap();
    let lengths =
        ["hero", "hero/walk"].map(|name| packed.atlas().animation(name).unwrap().pass_duration());
    assert_eq!(lengths, [500, 200].map(Duration::from_millis));
}
