//! Rules that choose layers, and split a document into layers or slices.

use spritebake::{Insets, Packed, Packer, Point, Repeat, Rule, Size, Slices, Vec2};

use crate::make::aseprite::{
    CHILD, Cel, GROUP, HAS_CENTRE, HAS_PIVOT, Header, LAYER, Layer, on, slice, tag,
};
use crate::packed::{
    BLACK, BLUE, CLEAR, GREEN, RED, assert_says, cels, failure, milliseconds, packer,
};

fn rule() -> Rule {
    Rule::new("art.aseprite")
}

fn ruled(file: &[u8], rule: Rule) -> Packer {
    packer("art.aseprite", file).rule(rule)
}

fn names(packed: &Packed) -> Vec<&str> {
    packed
        .atlas()
        .frames()
        .iter()
        .map(|frame| frame.name())
        .collect()
}

fn warnings(packed: &Packed) -> String {
    packed.warnings().join("\n")
}

/// Each layer paints one pixel of its own.
fn knight() -> Vec<u8> {
    let layers = [
        LAYER.named("body"),
        GROUP.named("hats"),
        CHILD.named("cap"),
        CHILD.named("crown").hidden(),
        LAYER.named("sword").hidden(),
    ];
    let pixels = [(0, RED), (2, GREEN), (3, BLUE), (4, BLACK)];
    let cels = (0..)
        .zip(pixels)
        .map(|(x, (layer, colour))| Cel { x, ..on(layer) }.row(&[colour]));
    Header::rgba(4, 1).with(
        &layers
            .map(Layer::chunk)
            .into_iter()
            .chain(cels)
            .collect::<Vec<_>>(),
    )
}

#[test]
fn patterns_choose_layers_even_hidden_ones() {
    for (patterns, expected) in [
        (&["body"][..], [RED, CLEAR, CLEAR, CLEAR]),
        (&["body", "sw*"], [RED, CLEAR, CLEAR, BLACK]),
        (&["hats"], [CLEAR, GREEN, CLEAR, CLEAR]),
        (&["hats/*"], [CLEAR, GREEN, BLUE, CLEAR]),
        (&["crown"], [CLEAR, CLEAR, BLUE, CLEAR]),
    ] {
        let packed = ruled(&knight(), rule().layers(patterns.to_vec()))
            .pack()
            .unwrap();
        assert_eq!(
            (names(&packed), cels(&packed)),
            (vec!["art"], vec![expected.to_vec()])
        );
    }
}

#[test]
fn a_pattern_that_matches_no_layer_is_an_error_that_lists_them() {
    let says = |patterns: &[&str], words| {
        assert_says(
            &failure(ruled(&knight(), rule().layers(patterns.to_vec()))),
            words,
        );
    };
    says(
        &["body", "boot*"],
        &["art.aseprite", "\"boot*\"", "\"hats/crown\""],
    );
    says(&["[a"], &["\"[a\"", "not closed"]);
    says(&[], &["at least one pattern"]);
}

#[test]
fn a_chosen_layer_keeps_the_opacity_of_its_hidden_group() {
    let header = Header {
        isolates_groups: true,
        ..Header::rgba(1, 1)
    };
    let group = Layer {
        opacity: 128,
        ..GROUP.named("group").hidden()
    };
    let file = header.with(&[group.chunk(), CHILD.chunk(), on(1).row(&[RED])]);
    let packed = ruled(&file, rule().layers(["layer"])).pack().unwrap();
    assert_eq!(cels(&packed), [[[255, 0, 0, 128]]]);
}

#[test]
fn split_layers_stay_aligned_when_trimmed() {
    let rule = rule().layers(["body", "hats", "sword"]).split_layers(true);
    let packed = ruled(&knight(), rule).trim(true).pack().unwrap();
    assert_eq!(names(&packed), ["art/body", "art/hats/cap", "art/sword"]);
    assert_eq!(cels(&packed), [[RED], [GREEN], [BLACK]]);
    for (frame, x) in packed.atlas().frames().iter().zip([0, 1, 3]) {
        assert_eq!(
            (frame.source_size(), frame.offset()),
            (Size::new(4, 1), Point::new(x, 0))
        );
        assert_eq!(frame.pivot(), Vec2::new(2.0, 0.5));
    }
}

/// Two layers and two frames, of which the second has no hat.
fn walker(more: &[Vec<u8>]) -> Vec<u8> {
    let first = [
        LAYER.named("body").chunk(),
        LAYER.named("hat").chunk(),
        on(0).row(&[RED, RED]),
        on(1).row(&[BLUE]),
    ];
    Header::rgba(2, 1).with_frames(&[[&first, more].concat(), vec![on(0).row(&[GREEN, BLACK])]])
}

#[test]
fn each_layer_has_every_frame_tag_and_slice() {
    let file = walker(&[
        tag("run", 0, 1, 0, 3),
        slice("feet", HAS_PIVOT, &[&[0, 1, 0, 1, 1, 1, 1]]),
    ]);
    let packed = ruled(&file, rule().split_layers(true)).pack().unwrap();
    assert_eq!(
        names(&packed),
        ["art/body/0", "art/body/1", "art/hat/0", "art/hat/1"]
    );
    assert_eq!(
        cels(&packed),
        [[RED, RED], [GREEN, BLACK], [BLUE, CLEAR], [CLEAR, CLEAR]]
    );
    let atlas = packed.atlas();
    let hat = atlas.animation("art/hat/run").unwrap();
    assert_eq!(
        (hat.frames(), hat.repeat()),
        (&atlas.frames()[2..], Repeat::Times(3))
    );
    for frame in atlas.frames() {
        assert_eq!(frame.pivot(), Vec2::new(2.0, 1.0));
        assert!(frame.named_box("feet").is_some());
    }

    let untagged = ruled(&walker(&[]), rule().split_layers(true))
        .pack()
        .unwrap();
    assert_eq!(milliseconds(&untagged, "art/hat"), [50, 50]);
}

#[test]
fn what_split_layers_cannot_keep_is_a_warning() {
    let file = Header::rgba(1, 1).with(&[
        LAYER.chunk(),
        Layer { blend: 1, ..LAYER }.chunk(),
        on(0).row(&[RED]),
        Cel {
            z_index: -1,
            ..on(1)
        }
        .row(&[BLUE]),
    ]);
    let packed = ruled(&file, rule().split_layers(true)).pack().unwrap();
    assert_eq!(names(&packed), ["art/layer", "art/layer_2"]);
    assert_eq!(cels(&packed), [[RED], [BLUE]]);
    assert_says(
        &warnings(&packed),
        &["more than one layer", "blend mode", "z-index"],
    );
}

#[test]
fn a_slice_is_a_sprite_with_its_own_pivot_and_nine_slice() {
    let file = Header::rgba(4, 1).with(&[
        LAYER.chunk(),
        on(0).row(&[RED, GREEN, BLUE, BLACK]),
        slice(
            "panel",
            HAS_CENTRE | HAS_PIVOT,
            &[&[0, 1, 0, 3, 1, 1, 0, 1, 1, 3, 1]],
        ),
        slice("icons/edge", 0, &[&[0, -1, 0, 2, 2]]),
        slice("outside", 0, &[&[0, 9, -9, 1, 1]]),
        slice("unused", 0, &[&[0, 0, 0, 0, 0]]),
    ]);
    let packed = ruled(&file, rule().slices(Slices::Sprites)).pack().unwrap();
    assert_eq!(
        names(&packed),
        ["art/icons/edge", "art/outside", "art/panel"]
    );
    assert_eq!(
        cels(&packed),
        [
            &[CLEAR, RED, CLEAR, CLEAR][..],
            &[CLEAR],
            &[GREEN, BLUE, BLACK]
        ]
    );
    let [edge, _, panel] = packed.atlas().frames().try_into().unwrap();
    assert_eq!(
        (edge.pivot(), edge.nine_slice()),
        (Vec2::new(1.0, 1.0), None)
    );
    assert_eq!(panel.pivot(), Vec2::new(3.0, 1.0));
    assert_eq!(
        panel.nine_slice().unwrap().borders(),
        Insets::new(1, 0, 1, 0)
    );
    assert_eq!(panel.named_box("panel"), None);
    assert_says(&warnings(&packed), &["\"unused\" is empty"]);
}

#[test]
fn slices_move_hide_and_combine_with_layers() {
    let file = walker(&[
        tag("run", 0, 1, 0, 0),
        slice("a", 0, &[&[0, 0, 0, 1, 1], &[1, 1, 0, 1, 1]]),
        slice("b", 0, &[&[1, 0, 0, 1, 1]]),
    ]);
    let packed = ruled(&file, rule().slices(Slices::Sprites)).pack().unwrap();
    assert_eq!(names(&packed), ["art/a/0", "art/a/1", "art/b/0", "art/b/1"]);
    assert_eq!(cels(&packed), [[BLUE], [BLACK], [CLEAR], [GREEN]]);

    let packed = ruled(&file, rule().slices(Slices::Sprites).split_layers(true))
        .pack()
        .unwrap();
    assert_eq!(
        cels(&packed),
        [RED, BLACK, CLEAR, GREEN, BLUE, CLEAR, CLEAR, CLEAR].map(|pixel| [pixel])
    );
    let run = packed.atlas().animation("art/hat/a/run").unwrap();
    assert_eq!(run.frames()[1].name(), "art/hat/a/1");
}

#[test]
fn a_split_that_cannot_be_made_is_an_error() {
    let says = |file: &[u8], words| {
        assert_says(&failure(ruled(file, rule().slices(Slices::Sprites))), words);
    };
    says(&knight(), &["art.aseprite", "no slices"]);
    says(
        &walker(&[slice("", 0, &[&[0, 0, 0, 1, 1]])]),
        &["the slice \"\"", "rename it"],
    );
    says(
        &walker(&[slice("vast", 0, &[&[0, 0, 0, 99_999, 99_999]])]),
        &["max_image_side"],
    );
}

#[test]
fn the_parts_count_towards_the_limits() {
    let split = || ruled(&walker(&[]), rule().split_layers(true));
    split().max_sprites(4).pack().unwrap();
    assert_says(
        &failure(split().max_sprites(3)),
        &["art.aseprite", "4 sprites", "max_sprites"],
    );
    assert_says(
        &failure(split().max_total_pixels(7)),
        &["art.aseprite", "8 pixels"],
    );
}

#[test]
fn the_keys_are_read_from_a_rules_file_and_reach_the_cache() {
    let (art, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = walker(&[slice("left", 0, &[&[0, 0, 0, 1, 1]])]);
    std::fs::write(art.path().join("a.aseprite"), file).unwrap();
    for (keys, sprite) in [
        (r#""split_layers": true"#, "a/body/1"),
        (r#""split_layers": true"#, "a/hat/1"),
        (r#""slices": "sprites""#, "a/left/1"),
        (
            r#""layers": "h*", "split_layers": true, "slices": "sprites""#,
            "a/hat/left/1",
        ),
    ] {
        let rules = format!(r#"{{"rules": [{{"match": "a.aseprite", {keys}}}]}}"#);
        std::fs::write(art.path().join("spritebake.json"), rules).unwrap();
        let packer = Packer::new(art.path())
            .name("art")
            .cache(out.path().join("cache"));
        // Without its page, the run cannot stop early, and so reads what was cached.
        std::fs::remove_file(out.path().join("art.png")).ok();
        packer.pack_to(out.path()).unwrap();
        let json = std::fs::read_to_string(out.path().join("art.json")).unwrap();
        assert_says(&json, &[&format!("\"{sprite}\"")]);
    }
}

#[test]
fn numbered_layers_and_slices_are_no_animation() {
    let file = Header::rgba(2, 1).with(&[
        LAYER.named("hat1").chunk(),
        LAYER.named("hat2").chunk(),
        on(0).row(&[RED, GREEN]),
        on(1).row(&[BLUE, BLACK]),
        slice("icon1", 0, &[&[0, 0, 0, 1, 1]]),
        slice("icon2", 0, &[&[0, 1, 0, 1, 1]]),
    ]);
    for (rule, expected) in [
        (rule().split_layers(true), ["art/hat1", "art/hat2"]),
        (rule().slices(Slices::Sprites), ["art/icon1", "art/icon2"]),
    ] {
        let packed = ruled(&file, rule).pack().unwrap();
        assert_eq!(names(&packed), expected);
        assert!(packed.atlas().animations().is_empty());
    }
}
