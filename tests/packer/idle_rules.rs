//! Every key of a rule either changes the outputs or is reported.

use spritebake::{Anchor, Format, Packed, Packer, Rule};

use crate::support::*;

const FONT: &str = "info size=4\ncommon lineHeight=4 base=4 pages=1\npage id=0 file=\"page.png\"\n\
                    char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\n";

/// One of each kind of art.
fn folder() -> Scratch {
    let scratch = Scratch::with(&["art/walk_1.png", "art/walk_2.png", "art/page.png"]);
    scratch.draw(
        "art/still.png",
        &block(8, 8, spritebake::Rect::new(2, 2, 4, 4)),
    );
    scratch.write("art/text.fnt", FONT);
    scratch.write("art/notes.txt", "no art");
    for file in ["hero.aseprite", "badge.svg"] {
        let bytes = std::fs::read(repository().join("test-assets/inputs").join(file)).unwrap();
        scratch.write(format!("art/{file}"), bytes);
    }
    scratch
}

/// `rules` follow one with `font`, without which `notes.txt` would not be looked at.
fn pack(scratch: &Scratch, rules: &str) -> Result<Packed, spritebake::Error> {
    let file = format!(r#"{{"svg": true, "rules": [{{"match": "text", "font": true}}, {rules}]}}"#);
    scratch.write("art/spritebake.json", file);
    scratch.packer().formats([Format::Bundle]).pack()
}

/// Each key with a value, a pattern for which it has an effect, and one for which it has none.
/// `notes.txt` is no art, so only a key that needs nothing at all has an effect on it.
const KEYS: &[(&str, &str, &str, &str)] = &[
    ("name", r#""other""#, "still", "notes.txt"),
    ("grid", r#"{"cell_size": 4}"#, "still", "notes.txt"),
    ("regions", r#"{"a": [0, 0, 1, 1]}"#, "still", "notes.txt"),
    ("animations", r#"{"a": {"cells": 0}}"#, "hero", "text.fnt"),
    ("points", r#"{"hand": {"1": [0, 0]}}"#, "walk", "still"),
    ("sheet", "false", "still", "notes.txt"),
    ("font", "true", "text.fnt", "still"),
    (
        "font",
        r#"{"cell_size": 4, "first": "A"}"#,
        "still",
        "notes.txt",
    ),
    ("colour_key", r##""#ff0000""##, "still", "walk_1"),
    ("colour_profile", "false", "still", "notes.txt"),
    ("data", "true", "still", "notes.txt"),
    ("scale", "2", "still", "notes.txt"),
    ("layers", r#"["*"]"#, "hero", "still"),
    ("split_layers", "true", "hero", "still"),
    ("slices", r#""boxes""#, "hero", "badge"),
    ("svg_size", "9", "badge", "still"),
    ("current_colour", r##""#ffffff""##, "badge", "hero"),
    ("trim", "true", "still", "notes.txt"),
    ("shared_trim", "true", "walk", "notes.txt"),
    ("rotate", "true", "still", "notes.txt"),
    ("dice", "true", "still", "notes.txt"),
    ("dice_price", "9", "", "still"),
    ("outline", "6", "still", "notes.txt"),
    ("resample", r#""nearest""#, "", "still"),
    ("pivot", r#""top""#, "still", "notes.txt"),
    ("nine_slice", "1", "still", "notes.txt"),
    ("boxes", r#"{"hurt": [0, 0, 1, 1]}"#, "still", "notes.txt"),
    ("hit_mask", "true", "still", "notes.txt"),
    ("hit_threshold", "9", "", "still"),
    ("group", r#""a""#, "still", "notes.txt"),
    ("standalone", "true", "still", "notes.txt"),
    ("animate", "true", "walk_*", "still"),
    ("direction", r#""reverse""#, "walk", "still"),
    ("repeat", "2", "walk", "walk_2"),
    ("cues", r#"{"0": "step"}"#, "walk", "still"),
    ("fps", "3", "walk", "still"),
    ("durations", "[5, 6]", "walk", "still"),
];

/// These always have their effect once the pattern matches, or have tests of their own below.
const OTHER_KEYS: &[&str] = &["match", "exclude", "quiet", "frames"];

#[test]
fn the_table_has_every_key() {
    let error = pack(&folder(), r#"{"match": "a", "zzzzzzzzzzzzzzzzzzzz": 1}"#).unwrap_err();
    let error = error.to_string();
    let mut known = Vec::from_iter(error.split_once("the keys are ").unwrap().1.split(", "));
    let mut listed = Vec::from_iter(KEYS.iter().map(|key| key.0).chain(OTHER_KEYS.to_vec()));
    known.sort_unstable();
    listed.sort_unstable();
    listed.dedup();
    assert_eq!(listed, known);
}

#[test]
fn each_key_is_reported_only_where_it_has_no_effect() {
    let scratch = folder();
    for (key, value, fitting, unfitting) in KEYS {
        let warnings = |pattern: &str| {
            let rule = format!(r#"{{"match": "{pattern}", "{key}": {value}}}"#);
            pack(&scratch, &rule).unwrap().warnings().concat()
        };
        if !fitting.is_empty() {
            assert_eq!(warnings(fitting), "", "{key}");
        }
        let complaint = format!("`{key}` has no effect in the rule for {unfitting:?}");
        assert_mentions(warnings(unfitting), &["spritebake.json", &complaint]);
    }
}

#[test]
fn a_key_that_another_setting_defeats_is_reported() {
    let scratch = folder();
    for (keys, complaint) in [
        (
            r#""nine_slice": 1, "trim": true, "rotate": true"#,
            "`trim` and `rotate` have no effect",
        ),
        (r#""nine_slice": 1, "trim": false, "rotate": false"#, ""),
        (r#""data": true, "dice": true"#, "only `data`"),
        (r#""dice": true, "outline": 8"#, "`outline` has no effect"),
        (r#""dice": true, "dice_price": 8"#, ""),
        (r#""hit_mask": true, "hit_threshold": 8"#, ""),
        (
            r#""standalone": true, "trim": true, "group": "a""#,
            "`trim` and `group` have no effect",
        ),
        (r#""scale": 2, "resample": "nearest""#, ""),
        (
            r#""trim": true, "shared_trim": true"#,
            "`shared_trim` has no effect",
        ),
        (r#""quiet": true, "fps": 2"#, "`fps` has no effect"),
    ] {
        let rule = format!(r#"{{"match": "still", {keys}}}"#);
        let warnings = pack(&scratch, &rule).unwrap().warnings().concat();
        assert_eq!(
            warnings.is_empty(),
            complaint.is_empty(),
            "{keys}: {warnings}"
        );
        assert_mentions(warnings, &[complaint]);
    }
}

#[test]
fn a_key_that_later_rules_override_everywhere_is_reported() {
    let warnings = |rules: [Rule; 2]| {
        let packer = packer_of([("a_1", solid(2, 2, RED)), ("a_2", solid(2, 2, BLUE))]);
        let packer = rules.into_iter().fold(packer, Packer::rule);
        packer.pack().unwrap().warnings().concat()
    };
    let pivot = |pattern, anchor| Rule::new(pattern).pivot(anchor);
    assert_mentions(
        warnings([pivot("a_1", Anchor::Top), pivot("**", Anchor::Bottom)]),
        &[
            "`pivot` has no effect in the rule for \"a_1\"",
            "the rule for \"**\"",
        ],
    );
    assert_eq!(
        warnings([pivot("**", Anchor::Bottom), pivot("a_1", Anchor::Top)]),
        ""
    );
    assert_eq!(
        warnings([pivot("a_1", Anchor::Top), pivot("**", Anchor::Top)]),
        ""
    );
    assert_mentions(
        warnings([
            Rule::new("b").frames(["a_1"]),
            Rule::new("b").frames(["a_2"]),
        ]),
        &["`frames` has no effect"],
    );
    assert_mentions(
        warnings([
            Rule::new("a_1").exclude(true),
            Rule::new("a_*").exclude(false),
        ]),
        &["`exclude` has no effect"],
    );
}

#[test]
fn rules_for_the_part_of_a_folder_that_is_left_out_are_not_reported() {
    let scratch = Scratch::with(&["art/ui/ok.png", "art/hero/run_1.png", "art/hero/run_2.png"]);
    scratch.write(
        "art/spritebake.json",
        r#"{"rules": [{"match": "**", "fps": 5}]}"#,
    );
    for packer in [
        scratch.packer().include("ui/"),
        scratch.packer().exclude("hero/"),
    ] {
        assert_eq!(packer.pack().unwrap().warnings(), [""; 0]);
    }
}

#[test]
fn a_font_rule_on_a_file_that_cannot_be_read_says_so() {
    let scratch = folder();
    scratch.write("art/ui.ttf", [0, 1, 0, 0]);
    for (file, complaint) in [
        (
            "ui.ttf",
            "ui.ttf: is passed over, since its rule gives no size",
        ),
        ("notes.txt", "it matches no BMFont file"),
    ] {
        let rule = format!(r#"{{"match": "{file}", "font": true}}"#);
        let warnings = pack(&scratch, &rule).unwrap().warnings().concat();
        assert_mentions(&warnings, &[complaint]);
        assert!(!warnings.contains("matches nothing"), "{warnings}");
    }
    scratch.write("art/notes.txt", FONT);
    let packed = pack(&scratch, r#"{"match": "notes.txt", "font": true}"#).unwrap();
    assert!(packed.atlas().font("notes").is_some());
}

#[test]
fn art_in_memory_obeys_the_rules_of_the_folders() {
    let scratch = Scratch::with(&["art/hero/idle.png", "art/hero/old.png"]);
    let rules = r#"{"include": ["idle", "old"], "exclude": ["old.png", "draft"], "rules": [{"match": "*", "pivot": "top-left"}]}"#;
    scratch.write("art/hero/spritebake.json", rules);
    let new = unique(5, 5, 9);
    let packed = (scratch.packer())
        .file_bytes("hero/made.png", png(&new))
        .file_bytes("hero/old.png", png(&new))
        .file_bytes("hero/draft.png", png(&new))
        .sprite("hero/drawn", new.clone())
        .sprite("outside", new.clone())
        .pack()
        .unwrap();
    assert_eq!(
        names(&packed),
        [
            "hero/drawn",
            "hero/idle",
            "hero/made",
            "hero/old",
            "outside"
        ]
    );
    let pivots = packed.atlas().frames().iter().map(|frame| frame.pivot().x);
    assert_eq!(Vec::from_iter(pivots), [0.0, 0.0, 0.0, 0.0, 2.5]);
    assert_shows(packed.pages(), &frame(&packed, "hero/old"), &new);
    assert_eq!(packed.warnings(), [""; 0]);
}

#[test]
fn a_key_that_keeps_a_rule_from_its_animation_is_named() {
    let rule = r##"{"match": "walk", "fps": 3, "colour_key": "#ff00ff"}"##;
    let warnings = pack(&folder(), rule).unwrap().warnings().concat();
    assert_mentions(warnings, &["`colour_key` cannot match an animation"]);
}
