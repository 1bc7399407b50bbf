//! `spritebake.json`.

use std::time::Duration;

use spritebake::{
    Anchor, Compression, Device, Direction, Effort, Format, Grid, Insets, NineSlice, Repeat, Rule,
    Size, Strategy, Texture, Vec2,
};

use crate::support::*;

/// The file is frozen: every release must read it, and to the same effect.
#[test]
fn the_file_with_every_key_means_what_the_builder_calls_mean() {
    let scratch = Scratch::new();
    for (seed, name) in (0..).zip([
        "draft_bad",
        "draft_good",
        "strip",
        "tiles",
        "keyed",
        "lookup",
        "panel",
    ]) {
        scratch.draw(format!("art/{name}.png"), &unique(8, 8, seed));
    }
    scratch.draw("art/other.gif", &unique(8, 8, 9));
    let panel = NineSlice::new(Insets::new(1, 2, 3, 4)).with_padding(Insets::new(2, 2, 2, 2));
    let rules = [
        Rule::new("draft_good").exclude(false).name("good/{}"),
        Rule::new("strip").grid(Grid::cell_size(2, 8).spacing(1).skip_empty(true)),
        Rule::new("strip")
            .durations([50_000, 62_500, 100_000].map(Duration::from_micros))
            .repeat(Repeat::Times(2))
            .shared_trim(true),
        Rule::new("tiles")
            .grid(Grid::count(2, 2))
            .animate(false)
            .trim(false)
            .rotate(false),
        Rule::new("keyed")
            .colour_key([0, 0, 4])
            .pivot(Anchor::Pixels { x: 1.0, y: 2.5 })
            .group("level"),
        Rule::new("lookup")
            .data(true)
            .pivot(Anchor::Fraction { x: 0.25, y: 1.0 }),
        Rule::new("panel").nine_slice(panel).pivot(Anchor::TopLeft),
        Rule::new("combo")
            .frames(["panel", "keyed"])
            .fps(4.0)
            .direction(Direction::PingPong)
            .repeat(Repeat::Forever),
    ];
    let packer = scratch
        .packer()
        .name("every_key")
        .include("*.png")
        .exclude("draft_*");
    let packer = packer
        .trim(true)
        .trim_threshold(2)
        .trim_margin(1)
        .bleed(false)
        .dedupe(false)
        .rotate(true);
    let packer = packer
        .padding(3)
        .extrude(2)
        .border(1)
        .align(2)
        .max_size(128, 256)
        .fixed_size(true);
    let packer = packer
        .power_of_two(true)
        .multiple_of(4)
        .equal_pages(true)
        .max_pages(2);
    let packer = packer
        .strategy(Strategy::FirstFit)
        .effort(Effort::Fast)
        .texture(Texture::Png)
        .srgb(true);
    let packer = packer
        .premultiply(true)
        .mip_levels(1)
        .device(Device::WebGl2)
        .numbered_pages(true);
    let packer = packer
        .formats([Format::Rust, Format::Bundle])
        .format(Format::Sparrow);
    let packer = packer
        .page_compression(Compression::Small)
        .bundle_compression(Compression::Smallest);
    let packer = packer.embed(false).shared_types(true).thumbnails(true);
    let by_builder = rules
        .into_iter()
        .fold(packer, spritebake::Packer::rule)
        .pack()
        .unwrap();

    scratch.write(
        "art/spritebake.json",
        include_bytes!("../../test-assets/rules/spritebake.json"),
    );
    let by_file = scratch.packer().pack().unwrap();
    assert!(by_file.files() == by_builder.files() && by_file.warnings() == by_builder.warnings());
    assert_eq!(
        (names(&by_file).len(), by_file.pages()[0].size()),
        (11, Size::new(128, 256))
    );
}

#[test]
fn builder_calls_override_the_file() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write(
        "art/spritebake.json",
        r#"{"border": 3, "name": "ui", "rules": [{"match": "a", "pivot": "top"}]}"#,
    );
    let packed = scratch
        .packer()
        .border(1)
        .rule(Rule::new("a").pivot(Anchor::Left))
        .pack()
        .unwrap();
    assert_eq!(
        (packed.pages()[0].size(), frame(&packed, "a").pivot()),
        (Size::new(6, 6), Vec2::new(0.0, 2.0))
    );
    assert!(packed.file("ui.png").is_some());
}

#[test]
fn subfolders_inherit_and_override_with_names_relative_to_themselves() {
    let scratch = Scratch::with(&[
        "art/a.png",
        "art/b/a.png",
        "art/b/c/d.png",
        "art/b/skip.png",
        "more/b/a2x.png",
    ]);
    scratch.write(
        "art/spritebake.json",
        r#"{"rules": [{"match": "*", "pivot": "top-left"}]}"#,
    );
    scratch.write(
        "art/b/spritebake.json",
        r#"{"include": ["a*", "c"], "rules": [{"match": "/a*", "pivot": "bottom"}, {"match": "go", "frames": ["a", "c/d"]}]}"#,
    );
    let packed = scratch
        .packer()
        .folder(scratch.path("more"))
        .pack()
        .unwrap();
    assert_eq!(names(&packed), ["a", "b/a", "b/a2x", "b/c/d"]);
    assert_eq!(
        packed
            .atlas()
            .frames()
            .iter()
            .map(|frame| frame.pivot().y)
            .collect::<Vec<_>>(),
        [0.0, 4.0, 2.0, 0.0]
    );
    assert_eq!(
        packed.atlas().animation("b/go").unwrap().frames()[1].name(),
        "b/c/d"
    );

    scratch.write("art/b/spritebake.json", r#"{"padding": 4}"#);
    assert_fails(
        scratch.packer(),
        &["art/b/spritebake.json: `padding` is an option of the whole atlas"],
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let scratch = Scratch::with(&["art/a.png"]);
    let utf16 = "\u{feff}{\"border\": 2}"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        b"\xef\xbb\xbf{\r\n  \"border\": 2\r\n}\r\n".to_vec(),
        b"{ // ours\n \"border\": \"2\", }".to_vec(),
        utf16,
    ] {
        scratch.write("art/spritebake.json", bytes);
        assert_eq!(
            scratch.packer().pack().unwrap().pages()[0].size(),
            Size::new(8, 8)
        );
    }
}

#[test]
fn bytes_that_are_not_unicode_are_refused_except_in_a_comment() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write("art/spritebake.json", b"// caf\xe9\n{}");
    scratch.packer().pack().unwrap();
    scratch.write(
        "art/spritebake.json",
        b"// caf\xe9\n{\"name\": \"caf\xe9\"}",
    );
    assert_fails(
        scratch.packer(),
        &["art/spritebake.json: line 2", "save the file as UTF-8"],
    );
}

#[test]
fn mistakes_name_the_file_the_key_and_the_way_out() {
    let scratch = Scratch::with(&["art/a.png"]);
    for (text, message) in [
        (
            r#"{"paddnig": 1}"#,
            "unknown key `paddnig`; did you mean `padding`?",
        ),
        (r#"{"maxSize": 1}"#, "did you mean `max_size`?"),
        (
            r##"{"rules": [{"match": "a", "color_key": "#000000"}]}"##,
            "`rules[0].color_key`; did you mean `colour_key`?",
        ),
        (
            r#"{"padding": -1}"#,
            "`padding` must be a whole number from 0 to 4294967295, not -1",
        ),
        (r#"{"trim_threshold": 256}"#, "from 0 to 255"),
        (r#"{"trim": "yes"}"#, "`trim` must be true or false"),
        (r#"{"trim": true, "trim": false}"#, "given twice"),
        (r#"{"effort": "max"}"#, "one of fast, normal, best"),
        (r#"{"rules": [{"trim": true}]}"#, "`match`"),
        (
            r#"{"rules": [{"match": "a", "pivot": [1, 2]}]}"#,
            "\"fraction\"",
        ),
        (
            r#"{"rules": [{"match": "a", "fps": 1, "durations": [1]}]}"#,
            "exclude each other",
        ),
        (
            r#"{"rules": [{"match": "a", "fps": 1e9}]}"#,
            "`fps` is 1000000000",
        ),
        ("[]", "must be an object"),
        ("", "ends too early"),
        ("{\n\"trim\" true}", "line 2"),
    ] {
        scratch.write("art/spritebake.json", text);
        assert_fails(scratch.packer(), &["art/spritebake.json: ", message]);
    }
}
