//! Aseprite's tags and slices count their own document's frames, which the frames' names show.

use serde_json::{Value, json};
use spritebake::format::Descriptor;

use crate::fixtures::read;

type Tags<'a> = &'a [(&'a str, i32, i32)];

/// An export of the frames `names`, which are separated by commas. Its slice `slice` is as wide
/// as the number of each frame in the document, plus one.
fn export(names: &str, tags: Tags<'_>, slice: Option<&str>) -> Descriptor {
    let frames = names.split(',').zip(0..);
    let frames =
        frames.map(|(name, x)| json!({"filename": name, "frame": rect(x, 1), "duration": x}));
    read(json!({"frames": Vec::from_iter(frames), "meta": meta(tags, slice, 9)}).to_string())
}

fn rect(x: i32, width: i32) -> Value {
    json!({"x": x, "y": 0, "w": width, "h": 1})
}

fn meta(tags: Tags<'_>, slice: Option<&str>, key_count: i32) -> Value {
    let tags = tags
        .iter()
        .map(|(name, from, to)| json!({"name": name, "from": from, "to": to}));
    let keys: Vec<_> = (0..key_count)
        .map(|n| json!({"frame": n, "bounds": rect(0, n + 1)}))
        .collect();
    json!({
        "image": "sheet.png",
        "frameTags": Vec::from_iter(tags),
        "slices": Vec::from_iter(slice.map(|name| json!({"name": name, "keys": keys}))),
    })
}

/// A hash whose `keys` each come with their frame's place on the sheet. Unless a tool has sorted
/// the keys of the whole file, `duration` comes last.
fn hash(keys: &[(&str, i32)], is_sorted: bool, meta: &Value) -> Descriptor {
    let entries = keys.iter().map(|&(name, x)| match is_sorted {
        true => format!(r#""{name}": {{"duration": 1, "frame": {}}}"#, rect(x, 1)),
        false => format!(r#""{name}": {{"frame": {}, "duration": 1}}"#, rect(x, 1)),
    });
    let entries = Vec::from_iter(entries).join(",");
    read(format!(r#"{{"frames": {{{entries}}}, "meta": {meta}}}"#))
}

/// For each frame, the number of the key that gave its box, or `-` if it has none.
fn keys_shown(descriptor: &Descriptor) -> String {
    let numbers = (descriptor.frames.iter()).map(|frame| match &frame.boxes[..] {
        [only] => (only.rect.width - 1.0).to_string(),
        _ => "-".to_owned(),
    });
    numbers.collect()
}

fn played(descriptor: &Descriptor) -> String {
    let each = (descriptor.animations.iter()).map(|it| format!("{}{:?}", it.name, it.frames));
    Vec::from_iter(each).join(" ")
}

/// `expected` gives each animation with its frames' indexes in the sheet.
#[track_caller]
fn assert_plays(names: &str, tags: Tags<'_>, expected: &str, warning: &str) {
    let descriptor = export(names, tags, None);
    for animation in &descriptor.animations {
        let milliseconds = animation
            .durations
            .iter()
            .map(|shown| shown.as_millis() as usize);
        assert!(milliseconds.eq(animation.frames.iter().copied()));
    }
    assert_eq!(played(&descriptor), expected);
    let warnings = descriptor.warnings.join("\n");
    assert!(
        warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
        "{warnings}"
    );
}

const TWO: Tags<'_> = &[("idle", 0, 1), ("jump", 2, 3)];
const IN_PLACE: &str = "idle[0, 1] jump[2, 3]";

#[test]
fn a_whole_document_plays_in_place_whatever_its_frames_are_called() {
    for names in [
        "h 0.aseprite,h 1.aseprite,h 2.aseprite,h 3.aseprite",
        "0,1,2,3",
        "h_1.png,h_2.png,h_3.png,h_4.png,h_5.png",
        "idle:0,idle:1,jump:2,jump:3",
        "h_idle_0,h_idle_1,h_jump_0,h_jump_1",
        "idle 0.ase,idle 1.ase,jump 0.ase,jump 1.ase",
        "stand_1,stand_2,leap_1,leap_2",
        "idle,idle,jump,jump",
        "a,b,c,d",
    ] {
        assert_plays(names, TWO, IN_PLACE, "");
    }
    assert_plays(
        "leap:2,leap:3,stand:0,stand:1",
        TWO,
        "idle[2, 3] jump[0, 1]",
        "",
    );
    let nested = &[("all", 0, 3), ("jump", 2, 3)];
    assert_plays(
        "all_0,all_1,jump_0,jump_1",
        nested,
        "all[0, 1, 2, 3] jump[2, 3]",
        "",
    );
}

#[test]
fn a_sheet_of_one_tag_plays_only_that() {
    let absent = "not in the sheet are left out: \"idle\"";
    assert_plays("h 2.ase,h 3.ase", TWO, "jump[0, 1]", absent);
    assert_plays("h #jump 0.ase,h #jump 1.ase", TWO, "jump[0, 1]", absent);
    assert_plays("h #jump 2.ase,h #jump 3.ase", TWO, "jump[0, 1]", absent);
    assert_plays("jump_0,jump_1", TWO, "jump[0, 1]", "\"idle\"");
}

#[test]
fn split_tags_play_their_own_frames() {
    let tags = &[("all", 1, 3), ("hit 2", 2, 2), ("h_end", 5, 6)];
    let names = "h #all 0.ase,h #all 1.ase,h #all 2.ase,h #hit 2.ase,h #end 0.ase,h #end 1.ase";
    assert_plays(names, tags, "all[0, 1, 2] hit 2[3] h_end[4, 5]", "");
    let tags = &[("attack", 1, 2), ("air_attack", 4, 5)];
    let names = "h_attack_0,h_attack_1,h_air_attack_0,h_air_attack_1";
    assert_plays(names, tags, "attack[0, 1] air_attack[2, 3]", "");
    let namesakes = &[("idle", 0, 0), ("idle", 0, 1)];
    assert_plays(
        "a #idle.ase,b #idle 0.ase,b #idle 1.ase",
        namesakes,
        "idle[0] idle[1, 2]",
        "",
    );
}

#[test]
fn split_layers_give_an_animation_each() {
    let names = "h (body) 0.ase,h (body) 1.ase,h (hat) 0.ase,h (hat) 1.ase";
    assert_plays(names, &TWO[..1], "idle (body)[0, 1] idle (hat)[2, 3]", "");
    assert_plays(names, &[], "sheet (body)[0, 1] sheet (hat)[2, 3]", "");
}

#[test]
fn a_dropped_frame_moves_no_tag() {
    let names = "h 0.ase,h 2.ase,h 3.ase";
    assert_plays(names, TWO, "idle[0] jump[1, 2]", "play without");
    // Newer versions shift the tags themselves.
    assert_plays(
        names,
        &[("idle", 0, 0), ("jump", 1, 2)],
        "idle[0] jump[1, 2]",
        "",
    );
    // Here it cannot be told whether they did.
    let tags = &[("idle", 0, 0), ("jump", 1, 2)];
    assert_plays(
        "h 0.ase,h 2.ase,h 3.ase,h 4.ase",
        tags,
        "idle[0]",
        "do not show",
    );
}

#[test]
fn each_tag_plays_its_own_document_or_is_left_out() {
    for names in [
        "king 0.ase,king 1.ase,king_s 0.ase,king_s 1.ase",
        "king_0,king_1,king_s_0,king_s_1",
    ] {
        let titled = &[("king_idle", 0, 1), ("king_s_idle", 0, 1)];
        assert_plays(names, titled, "king_idle[0, 1] king_s_idle[2, 3]", "");
        let ordered = &[("a", 0, 0), ("b", 1, 1), ("c", 0, 1)];
        assert_plays(names, ordered, "a[0] b[1] c[2, 3]", "");
        assert_plays(names, &[("a", 0, 1), ("b", 0, 1)], "", "do not show");
        assert_plays(names, &[], "king[0, 1] king_s[2, 3]", "");
    }
    assert_plays("0,1,0,1", &[("a", 0, 1)], "", "do not show");
    assert_plays(
        "h (1) 0.ase,h (1) 1.ase,h (2).ase",
        &[("a", 0, 0)],
        "",
        "do not show",
    );
}

#[test]
fn slices_follow_the_documents_frames() {
    let documents = "king 0.ase,king 1.ase,knight 0.ase,knight 1.ase";
    for (names, tags, slice, expected) in [
        ("h 0.ase,h 2.ase,h 5.ase", &[][..], "hit", "025"),
        ("h_1,h_2,h_3", &[], "hit", "012"),
        ("h #jump 0.ase,h #jump 1.ase", &TWO[1..], "hit", "23"),
        ("h (a) 0.ase,h (a) 1.ase,h (b) 1.ase", &[], "hit", "011"),
        ("h #a 0.ase,h #a 1.ase,h #b 0.ase", &[], "hit", "---"),
        ("h #jump 2.ase,h #jump 3.ase,h 4.ase", TWO, "hit", "23-"),
        (documents, &[], "knight_hit", "--01"),
        (documents, &[], "hit", "----"),
    ] {
        let descriptor = export(names, tags, Some(slice));
        assert_eq!(keys_shown(&descriptor), expected, "{names}");
        let is_warned = descriptor.warnings.concat().contains("slices are left out");
        let is_whole = !expected.contains('-') || slice == "knight_hit";
        assert_eq!(is_warned, !is_whole, "{names}");
    }
}

#[test]
fn keys_without_numbers_count_only_while_they_are_in_order() {
    let (in_order, moved) = (
        [("up", 0), ("mid", 1), ("low", 2)],
        [("low", 2), ("mid", 1), ("up", 0)],
    );
    for is_sorted in [false, true] {
        for (tags, animation, warning) in [
            (&[][..], "sheet[0, 1, 2]", "make no animation"),
            (&[("fall", 0, 1)], "fall[0, 1]", "tags are left out"),
        ] {
            let moving = meta(tags, Some("hit"), 3);
            let kept = hash(&in_order, is_sorted, &moving);
            assert_eq!([keys_shown(&kept), played(&kept)], ["012", animation]);
            assert_eq!(kept.warnings, [""; 0]);

            let lost = hash(&moved, is_sorted, &moving);
            assert_eq!([keys_shown(&lost), played(&lost)], ["---", ""]);
            let warnings = lost.warnings.concat();
            assert!(
                warnings.contains(warning) && warnings.contains("slices are left out"),
                "{warnings}"
            );

            let shuffled = hash(&[moved[1], moved[0], moved[2]], is_sorted, &moving);
            assert_eq!(keys_shown(&shuffled), "---");

            let still = hash(&moved, is_sorted, &meta(tags, Some("hit"), 1));
            assert_eq!(keys_shown(&still), "000");
            assert!(!still.warnings.concat().contains("slices"));
        }
    }
}

#[test]
fn a_number_anywhere_in_the_keys_restores_their_order() {
    let keys = [("0 h", 1), ("10 h", 2), ("2 h", 0)];
    let descriptor = hash(&keys, true, &meta(&[("a", 0, 1)], Some("hit"), 3));
    assert_eq!(descriptor.frames[2].name, "10 h");
    assert_eq!(
        [keys_shown(&descriptor), played(&descriptor)],
        ["012", "a[0, 1]"]
    );
}

#[test]
fn tags_go_by_the_order_of_packed_documents_unless_the_keys_were_sorted() {
    let several = [
        ("a 0.ase", 2),
        ("a 1.ase", 3),
        ("b 0.ase", 0),
        ("b 1.ase", 1),
    ];
    let by_order = meta(&[("x", 1, 1), ("y", 0, 1)], None, 0);
    let split = [("a #x.ase", 1), ("b #x.ase", 0)];
    let namesakes = meta(&[("x", 0, 0), ("x", 0, 0)], None, 0);
    for (keys, meta, packed, sorted) in [
        (&several[..], by_order, "x[1] y[2, 3]", ""),
        (&split, namesakes, "x[0] x[1]", ""),
    ] {
        assert_eq!(played(&hash(keys, false, &meta)), packed);
        let descriptor = hash(keys, true, &meta);
        assert_eq!(played(&descriptor), sorted);
        assert!(descriptor.warnings.concat().contains("tags are left out"));
    }
}

#[test]
fn no_mix_of_names_and_tags_panics_or_gives_a_broken_animation() {
    let parts = [
        "h",
        "a",
        " #a",
        " #b",
        " (l)",
        " 0",
        " 1",
        "_4294967295",
        ".ase",
        "é",
        "",
    ];
    let mut animations = 0;
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let names: Vec<_> = (0..random.usize(1..6))
            .map(|_| [(); 3].map(|()| random.choice(parts).unwrap()).concat())
            .collect();
        let tags: Vec<_> = (0..random.usize(..4))
            .map(|_| {
                (
                    random.choice(["a", "b", "h_a"]).unwrap(),
                    random.i32(-1..3),
                    random.i32(0..4),
                )
            })
            .collect();
        let owned = export(&names.join(","), &tags, Some("h"))
            .to_atlas()
            .unwrap();
        animations += owned.atlas().animations().len();
    }
    assert!(animations > 100, "{animations}");
}
