//! `deflate` and `inflate`.

use crate::support::*;
use crate::{run, succeed};

fn sheet(attributes: &str) -> Scratch {
    let scratch = Scratch::with(&["a.png"]);
    let frame =
        format!("<SubTexture name='a&amp;b' x='0.5' y='0' width='2.25' height='3' {attributes}/>");
    scratch.write(
        "a.xml",
        format!("<TextureAtlas imagePath='stale.png'>{frame}</TextureAtlas>"),
    );
    scratch
}

#[test]
fn fractions_and_pixels_survive_a_round_trip() {
    let scratch = sheet("frameX='-1.5' frameY='0' frameWidth='6' frameHeight='3'");
    succeed(&scratch, "deflate --xml a.xml --png a.png --bin a.ms");
    succeed(
        &scratch,
        "inflate --bin a.ms --xml back/b.xml --png back/c.png",
    );
    let xml = String::from_utf8(scratch.read("back/b.xml")).unwrap();
    assert_mentions(
        xml,
        &[
            "imagePath=\"c.png\"",
            "a&amp;b",
            "x=\"0.5\"",
            "width=\"2.25\"",
            "frameX=\"-1.5\"",
        ],
    );
    assert!(decode_png(&scratch.read("back/c.png")) == decode_png(&scratch.read("a.png")));
}

#[test]
fn an_inflated_xml_leads_to_its_png_in_a_subfolder() {
    let scratch = sheet("");
    succeed(&scratch, "deflate --xml a.xml --png a.png --bin a.ms");
    succeed(
        &scratch,
        "inflate --bin a.ms --xml back/b.xml --png back/images/c.png",
    );
    succeed(&scratch, "unpack back/b.xml --out sprites");
    assert_eq!(file_names(scratch.path("sprites")), ["a&b.png"]);
}

#[test]
fn the_original_helpers_command_lines_work() {
    let scratch = sheet("");
    succeed(
        &scratch,
        "-x -e -xml a.xml -png a.png -bin a.ms -log log.txt -deflate",
    );
    assert!(scratch.read("log.txt").ends_with(b"done\n"));
    succeed(&scratch, "-inflate -bin a.ms -png a.png -xml a.xml");
    assert_mentions(
        String::from_utf8(scratch.read("a.xml")).unwrap(),
        &["imagePath=\"a.png\""],
    );

    assert_eq!(
        run(
            &scratch,
            "-e -xml gone.xml -png a.png -bin b.ms -log log.txt -deflate"
        )
        .status,
        Some(1)
    );
    assert_mentions(
        String::from_utf8(scratch.read("log.txt")).unwrap(),
        &["error: gone.xml"],
    );
    assert_eq!(run(&scratch, "-x -xml a.xml -deflate").status, Some(2));
}

#[test]
fn what_it_cannot_hold_is_an_error_and_what_it_drops_a_warning() {
    const DEFLATE: &str = "deflate --xml a.xml --png a.png --bin a.ms";
    let rotated = sheet("rotated='true'");
    assert_mentions(run(&rotated, DEFLATE).messages, &["error: a.xml", "rotat"]);
    assert_eq!(file_names(rotated.path("")), ["a.png", "a.xml"]);
    assert_mentions(
        succeed(&sheet("pivotX='1' pivotY='1'"), DEFLATE).messages,
        &["warning: ", "pivot"],
    );
    assert_mentions(
        run(&sheet(""), "deflate --xml a.xml --png a.png --bin ./a.png").messages,
        &["given twice"],
    );
}

#[test]
fn a_file_that_is_in_the_way_is_moved_aside_unless_we_wrote_it() {
    const DEFLATE: &str = "deflate --xml a.xml --png a.png --bin out/a.ms --log out/log";
    let scratch = sheet("");
    for file in ["out/a.ms", "out/log", "b.xml", "images/b.png"] {
        scratch.write(file, file);
    }
    assert_mentions(
        succeed(&scratch, DEFLATE).messages,
        &["a.ms: was not", "log: was not"],
    );
    scratch.draw("a.png", &unique(4, 4, 99));
    assert!(!succeed(&scratch, DEFLATE).messages.contains("moved"));

    let inflated = succeed(
        &scratch,
        "inflate --bin out/a.ms --xml b.xml --png images/b.png",
    );
    assert_mentions(inflated.messages, &["b.xml: was not", "b.png: was not"]);
    for (file, copy) in [
        ("out/a.ms", "out/.spritebake/replaced/1/a.ms"),
        ("out/log", "out/.spritebake/replaced/2/log"),
        ("b.xml", ".spritebake/replaced/1/b.xml"),
        ("images/b.png", "images/.spritebake/replaced/1/b.png"),
    ] {
        assert_eq!(scratch.read(copy), file.as_bytes());
    }
}
