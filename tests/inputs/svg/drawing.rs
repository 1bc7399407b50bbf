//! Sizes, colours and options.

use spritebake::{Packer, Rule, Size};

use super::{dot, reading, svg};
use crate::packed::{BLACK, BLUE, CLEAR, GREEN, RED, Rgba, assert_says, cels, failure};

const RED_FILL: &str = r#"<rect width="999" height="999" fill="red"/>"#;

fn pixels(packer: Packer) -> Vec<Rgba> {
    cels(&packer.pack().unwrap()).remove(0)
}

#[test]
fn the_size_comes_from_the_file_as_in_a_browser() {
    for (attributes, width, height) in [
        (r#"width="5" height="3" viewBox="0 0 50 30""#, 5, 3),
        (r#"viewBox="0 0 7 4""#, 7, 4),
        (r#"width="100%" height="100%" viewBox="0 0 7 4""#, 7, 4),
        (r#"width="6" viewBox="0 0 30 10""#, 6, 2),
        (r#"width="1em" height="0.25in""#, 16, 24),
        (r#"width="10mm" height="0.2""#, 38, 1),
        ("", 999, 999),
    ] {
        let (file, area) = (svg(attributes, RED_FILL), u64::from(width * height));
        let packed = reading(&file).pack().unwrap();
        assert_eq!(
            packed.atlas().frames()[0].size(),
            Size::new(width, height),
            "{attributes}"
        );
        assert!(
            cels(&packed)[0].iter().all(|&pixel| pixel == RED),
            "{attributes}"
        );

        // The sizes of all files are added up before any is drawn.
        let two = reading(&file).file_bytes("twin.svg", file.as_bytes());
        let message = failure(two.max_total_pixels(area * 2 - 1));
        assert_says(
            &message,
            &[&format!("the sprites hold {} pixels", area * 2)],
        );
    }
}

#[test]
fn a_rule_sets_the_size_and_the_drawing_is_centred() {
    let halves =
        r#"<rect width="1" height="1" fill="red"/><rect x="1" width="1" height="1" fill="blue"/>"#;
    let file = svg(r#"width="2" height="1""#, halves);
    let sized = |width, height| reading(&file).rule(Rule::new("art").svg_size(width, height));
    assert_eq!(pixels(sized(4, 2)), [RED, RED, BLUE, BLUE].repeat(2));
    assert_eq!(pixels(sized(4, 1)), [CLEAR, RED, BLUE, CLEAR]);
    assert_eq!(pixels(sized(2, 3)), [CLEAR, CLEAR, RED, BLUE, CLEAR, CLEAR]);
    assert_says(&failure(sized(0, 3)), &["`svg_size`"]);
}

#[test]
fn a_rule_sets_the_current_colour_unless_the_file_does() {
    let shape = r#"<rect width="1" height="1" fill="currentColor"/>"#;
    assert_eq!(pixels(reading(dot(shape))), [BLACK]);
    for (attributes, body, expected) in [
        ("", shape.to_owned(), GREEN),
        (r#"color="currentColor""#, shape.to_owned(), GREEN),
        (r#"color="red""#, shape.to_owned(), RED),
        (r#"style="color: red""#, shape.to_owned(), RED),
        ("", format!(r#"<g color="blue">{shape}</g>"#), BLUE),
        (
            "",
            format!(r#"<g color="blue"><svg>{shape}</svg></g>"#),
            BLUE,
        ),
        ("", format!(r#"<svg color="blue">{shape}</svg>"#), BLUE),
        (
            "",
            format!("<style>svg {{ color: blue }}</style>{shape}"),
            BLUE,
        ),
    ] {
        let file = svg(&format!(r#"width="1" height="1" {attributes}"#), &body);
        let packer = reading(&file).rule(Rule::new("art").current_colour([0, 255, 0]));
        assert_eq!(pixels(packer), [expected], "{file}");
    }
}

#[test]
fn alpha_is_straight() {
    let file = dot(r#"<rect width="1" height="1" fill="red" fill-opacity="0.2"/>"#);
    assert_eq!(pixels(reading(file)), [[255, 0, 0, 51]]);
}

#[test]
fn files_read_as_editors_save_them() {
    let plain = dot(RED_FILL);
    let utf_16 = format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>{plain}");
    let with_entity = format!(
        "<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\" [<!ENTITY ink \"red\">]>{}",
        plain.replace("red", "&ink;")
    );
    for file in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(),
        format!("\n  {plain}\n").into_bytes(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [b"<!-- caf\xe9 -->", plain.as_bytes()].concat(),
        format!("<!--{}-->{plain}", " licence".repeat(500)).into_bytes(),
        format!(r#"<svg width="1" height="1">{RED_FILL}</svg>"#).into_bytes(),
        with_entity.into_bytes(),
    ] {
        assert_eq!(pixels(reading(file)), [RED]);
    }
}

#[test]
fn a_folder_gives_its_svg_files_only_on_request() {
    let art = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(art.path().join(name), text).unwrap();
    write(
        "icon.SVG",
        &dot(r#"<rect width="1" height="1" fill="currentColor"/>"#),
    );
    let packer = || Packer::new(art.path()).name("art");
    assert_says(&failure(packer()), &["no sprites"]);
    assert_eq!(pixels(packer().svg(true)), [BLACK]);

    let rule = r##"{"match": "icon", "svg_size": 2, "current_colour": "#0000ff"}"##;
    write(
        "spritebake.json",
        &format!(r#"{{"svg": true, "rules": [{rule}]}}"#),
    );
    assert_eq!(pixels(packer()), [BLUE; 4]);
}
