//! `pack`, `unpack`, `convert` and `inspect`.

use spritebake::{Compression, Effort, Format, Packer, Rect, Strategy};

use crate::support::*;
use crate::{run, succeed};

#[test]
fn pack_writes_json_and_a_page_and_says_one_line() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let ran = succeed(&scratch, "pack art --out out");
    assert_eq!(file_names(scratch.path("out")), ["art.json", "art.png"]);
    assert_eq!((ran.output.as_str(), ran.messages.lines().count()), ("", 1));
    assert_mentions(ran.messages, &["2 sprites on 1 page, 80.0% fill"]);
}

#[test]
fn flags_mean_what_the_builder_calls_mean() {
    let (mut rng, scratch) = (
        fastrand::Rng::with_seed(0),
        Scratch::with(&["more/a.png", "art/copy.png", "art/skip.png"]),
    );
    (0..12).for_each(|index| scratch.draw(format!("art/s{index}.png"), &random_sprite(&mut rng)));
    let base = scratch
        .packer()
        .folder_with_prefix(scratch.path("more"), "dlc")
        .for_export();
    type Calls = fn(Packer) -> Packer;
    let cases: [(&str, Calls); 6] = [
        (
            "--trim --rotate --trim-threshold 1 --trim-margin 1 --effort fast",
            |packer| {
                packer
                    .trim(true)
                    .rotate(true)
                    .trim_threshold(1)
                    .trim_margin(1)
                    .effort(Effort::Fast)
            },
        ),
        (
            "--padding 5 --extrude 0 --border 2 --no-bleed --no-dedupe --jobs 3",
            |packer| {
                packer
                    .padding(5)
                    .extrude(0)
                    .border(2)
                    .bleed(false)
                    .dedupe(false)
            },
        ),
        (
            "--max-size 40x32 --equal-pages --multiple-of 4 --align 2",
            |packer| {
                packer
                    .max_size(40, 32)
                    .equal_pages(true)
                    .multiple_of(4)
                    .align(2)
            },
        ),
        (
            "--name x --power-of-two --square --numbered-pages --premultiply",
            |packer| {
                packer
                    .name("x")
                    .power_of_two(true)
                    .square(true)
                    .numbered_pages(true)
                    .premultiply(true)
            },
        ),
        (
            "--format rust --format bundle --compression smallest --no-embed --shared-types --thumbnails",
            |packer| {
                let packer = packer
                    .formats([Format::Rust, Format::Bundle])
                    .compression(Compression::Smallest);
                packer.embed(false).shared_types(true).thumbnails(true)
            },
        ),
        (
            "--include s* --exclude skip --strategy grid --max-size 99 --fixed-size",
            |packer| {
                packer
                    .include("s*")
                    .exclude("skip")
                    .strategy(Strategy::Grid)
                    .max_size(99, 99)
                    .fixed_size(true)
            },
        ),
    ];
    for (index, (flags, calls)) in cases.into_iter().enumerate() {
        succeed(
            &scratch,
            &format!("pack art dlc=more --out {index} --cache cache {flags}"),
        );
        calls(base.clone())
            .pack_to(scratch.path(format!("{index}b")))
            .unwrap();
        assert!(
            contents(scratch.path(index.to_string()))
                == contents(scratch.path(format!("{index}b"))),
            "{flags}"
        );
    }
}

#[test]
fn the_rules_file_overrides_defaults_and_flags_override_it() {
    let scratch = Scratch::new();
    scratch.draw("art/a.png", &block(8, 8, Rect::new(1, 1, 2, 2)));
    scratch.write(
        "art/spritebake.json",
        r#"{"trim": true, "formats": ["sparrow"]}"#,
    );
    succeed(&scratch, "pack art --out out");
    assert_mentions(
        succeed(&scratch, "inspect out/art.xml").output,
        &["a: 2x2 at 0,0 on page 0, trimmed from 8x8 at 1,1"],
    );
    succeed(&scratch, "pack --trim=false art --out out --format bundle");
    assert_mentions(
        succeed(&scratch, "inspect out/art.bin").output,
        &["format: bundle", "a: 8x8"],
    );
    assert_eq!(file_names(scratch.path("out")), ["art.bin"]);
}

#[test]
fn a_sheet_converts_unpacks_and_repacks() {
    let scratch = Scratch::with(&["art/ui/a.png", "art/b.png"]);
    succeed(&scratch, "pack art --out one --format bundle");
    succeed(&scratch, "convert one/art.bin --format plist --out two");
    succeed(&scratch, "pack two/art.plist --out three --padding 7");
    succeed(&scratch, "unpack three/art.json --out loose");
    for name in ["ui/a.png", "b.png"] {
        assert!(
            decode_png(&scratch.read(format!("loose/{name}")))
                == decode_png(&scratch.read(format!("art/{name}")))
        );
    }
}

#[test]
fn a_failure_is_status_1_and_a_wrong_call_is_2() {
    let scratch = Scratch::with(&["art/a.png"]);
    for (arguments, status, message) in [
        ("pack gone --out out", 1, "error: gone: cannot open"),
        (
            "pack art --out out --max-size 2",
            1,
            "art/a.png: the sprite \"a\" is 4x4",
        ),
        ("inspect art/a.png", 1, "art/a.png: "),
        ("unpack gone.json --out out", 1, "gone.json: cannot read it"),
        ("", 2, "Usage"),
        ("pack art", 2, "--out"),
        ("pack art --out out --max-size big", 2, "2048x1024"),
        ("pack art --out out --format jsn", 2, "json-array"),
        ("pack art --out out --padding 99999999999", 2, "--padding"),
        ("convert a.json --out out", 2, "--format"),
    ] {
        let ran = run(&scratch, arguments);
        assert_eq!(
            (ran.status, ran.output.as_str()),
            (Some(status), ""),
            "{arguments}"
        );
        assert_mentions(ran.messages, &[message]);
    }
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_template_adds_to_a_pack_and_is_enough_for_a_conversion() {
    let scratch = Scratch::with(&["art/a.png"]);
    succeed(&scratch, "pack art --out out --template c --template love");
    assert_eq!(
        file_names(scratch.path("out")),
        ["art.h", "art.json", "art.lua", "art.png"]
    );
    succeed(&scratch, "convert out/art.json --out other --template c");
    assert_eq!(file_names(scratch.path("other")), ["art.h", "art.png"]);
    assert_eq!(scratch.read("other/art.h"), scratch.read("out/art.h"));
}
