//! Animations from numbered files, rules and Aseprite documents.

use std::time::Duration;

use spritebake::{Direction, Packed, Packer, Point, Rect, Repeat, Rule, Size};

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
        (["bolt1", "bolt01"], "same number"),
        (["walk_1", "walk_anim"], "WALK_ANIM"),
        (["Walk_1", "walk_2"], "WALK_ANIM"),
    ] {
        let packed = sprites(&names).pack().unwrap();
        assert!(listing(&packed).is_empty());
        assert_mentions(packed.warnings().concat(), &[warning, "no animation"]);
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
