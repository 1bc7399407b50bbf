//! What is malformed gets an error with the line and the cause, and nothing panics.

use spritebake::Size;
use spritebake::format::{AnimationEntry, Descriptor, Format};

use crate::fixtures::{
    FIXTURES, TWO_WAY, assert_mentions, edited, fixture, fixture_text, plain, read, read_error,
    write,
};

#[test]
fn errors_give_the_line_and_the_cause() {
    for (file, old, new, line, cause) in [
        (
            "hash.json",
            "\"rotated\": true,",
            "\"rotated\": true",
            5,
            "expected a comma",
        ),
        (
            "hash.json",
            "\"trimmed\"",
            "\"trimmed",
            6,
            "a string is not closed",
        ),
        (
            "hash.json",
            "\"trimmed\"",
            "/* \"trimmed\"",
            6,
            "a comment is not closed",
        ),
        (
            "hash.json",
            "\"w\": 10",
            "\"w\": \"wide\"",
            8,
            "sourceSize.w` must be a number, not \"wide\"",
        ),
        (
            "hash.json",
            ", \"h\": 8}",
            "}",
            12,
            "frame` has no value for \"h\"",
        ),
        (
            "hash.json",
            "\"x\": 10",
            "\"x\": -10",
            14,
            "\"coin_2\" has the position -10, 0;",
        ),
        (
            "hash.json",
            "ui/panel",
            "ui\\panel",
            19,
            "write a backslash as",
        ),
        ("hash.json", "\"w\": 10", "\"w\": 1e999", 8, "is too large"),
        (
            "hash.json",
            "\"w\": 10",
            "w: 10",
            8,
            "a key in double quotes",
        ),
        ("hash.json", "\"frames\"", "\"other\"", 1, "no atlas"),
        (
            "array.json",
            "\"filename\": \"coin_2\", ",
            "",
            5,
            "`frames[2]` has no value for \"filename\"",
        ),
        (
            "aseprite.json",
            "pingpong_reverse",
            "sideways",
            13,
            "forward, reverse, pingpong",
        ),
        ("aseprite.json", "250", "-1", 5, "0 or more milliseconds"),
        (
            "sparrow.xml",
            "x=\"10\"",
            "x=\"NaN\"",
            5,
            "x=\"NaN\", which must be a number",
        ),
        (
            "sparrow.xml",
            "x=\"10\"",
            "x=\"1,5\"",
            5,
            "must be a number",
        ),
        ("sparrow.xml", "x=\"10\"", "x=10", 5, "malformed attribute"),
        (
            "sparrow.xml",
            "name=\"coin_1\"",
            "",
            4,
            "lacks the attribute name",
        ),
        (
            "sparrow.xml",
            " width=\"8\"",
            "",
            4,
            "lacks the attribute width",
        ),
        ("sparrow.xml", "</TextureAtlas>", "", 2, "ends too early"),
        (
            "sparrow.xml",
            "</TextureAtlas>",
            "</Texture>",
            7,
            "invalid XML",
        ),
        (
            "monogame.txt",
            ";0.5;1\n",
            "\n",
            6,
            "needs 10 fields but this has 8",
        ),
        (
            "monogame.txt",
            "coin_2;0",
            "coin_2;2",
            7,
            "\"rotated\" must be 0 or 1",
        ),
        (
            "monogame.txt",
            ";40;",
            ";forty;",
            8,
            "\"x\" must be a number",
        ),
        (
            "current.atlas",
            "20,30,6,4",
            "20,30,6",
            5,
            "must be 4 numbers",
        ),
        (
            "current.atlas",
            "rotate:90",
            "rotate:180",
            7,
            "true, false, 90 or 270",
        ),
        ("current.atlas", "ui/panel", "ui:panel", 16, "hold a colon"),
        (
            "current.atlas",
            "bounds:0,0,8,8\n",
            "",
            8,
            "neither bounds nor xy",
        ),
        ("format-3.plist", "{6,4}", "{6}", 12, "{width,height}"),
        (
            "format-3.plist",
            "<key>aliases</key>",
            "",
            9,
            "follows no <key>",
        ),
        (
            "format-3.plist",
            "<integer>3",
            "<integer>4",
            47,
            "0, 1, 2 or 3",
        ),
    ] {
        let error = Descriptor::read(edited(file, old, new).as_bytes()).unwrap_err();
        assert_mentions(&error.to_string(), &[&format!("line {line}: "), cause]);
        assert_eq!(error.line(), Some(line));
    }
}

#[test]
fn other_files_are_refused_with_the_way_out() {
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (b"Dear diary: no atlas today.", "not a descriptor"),
        (
            b".gem { width: 6px; height: 4px; top: 0; left: 0; }",
            "not a descriptor",
        ),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is an image"),
        (b"bplist00", "plutil"),
        (b"<svg/>", "<TextureAtlas> or <plist>"),
        (
            b"<TextureAtlas><sprite n='a'/></TextureAtlas>",
            "no <SubTexture>",
        ),
    ] {
        assert_mentions(&read_error(bytes), &[cause]);
    }
}

#[test]
fn a_rectangle_outside_its_image_is_an_error() {
    for (file, _) in FIXTURES {
        let mut descriptor = fixture(file);
        descriptor.pages[0].size = Some(Size::new(51, 64));
        let error = descriptor.to_atlas().unwrap_err();
        assert_mentions(
            &error.to_string(),
            &["\"ui/panel\"", "12x10", "40,2", "51x64"],
        );
        let line = fixture_text(file)
            .lines()
            .position(|line| line.contains("ui/panel"))
            .unwrap()
            + 1;
        assert!(error.line().unwrap().abs_diff(line) <= 1, "{file}: {error}");
        assert_eq!(write(&descriptor, Format::Json).unwrap_err(), error);
    }
}

#[test]
fn declared_entities_are_never_expanded() {
    let text = edited(
        "sparrow.xml",
        "<TextureAtlas",
        "<!DOCTYPE a [<!ENTITY e 'expanded'>]><TextureAtlas",
    );
    assert_eq!(read(text.replace("gem", "&e;")).frames[0].name, "&e;");
}

#[test]
fn a_model_that_was_filled_in_wrongly_is_an_error() {
    let mistakes: [fn(&mut Descriptor); 5] = [
        |descriptor| descriptor.frames[0].page = 1,
        |descriptor| descriptor.frames[0].rect.x = f64::NAN,
        |descriptor| descriptor.frames[0].rect.width = 1e300,
        |descriptor| descriptor.animations.push(AnimationEntry::new("a", vec![])),
        |descriptor| {
            descriptor
                .animations
                .push(AnimationEntry::new("a", vec![1]))
        },
    ];
    for mistake in mistakes {
        let mut descriptor = plain(&["a"]);
        mistake(&mut descriptor);
        assert!(descriptor.to_atlas().is_err());
        assert!(
            TWO_WAY
                .iter()
                .all(|&format| write(&descriptor, format).is_err())
        );
    }
}

#[test]
fn truncated_json_and_xml_are_errors() {
    for file in ["hash.json", "sparrow.xml"] {
        let text = fixture_text(file);
        for end in 0..text.trim_end().len() {
            assert!(
                Descriptor::read(&text.as_bytes()[..end]).is_err(),
                "{file} cut at {end}"
            );
        }
    }
}

#[test]
fn random_damage_never_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut survivors = 0;
    for (file, _) in FIXTURES {
        for _ in 0..60 {
            let mut bytes = fixture_text(file).into_bytes();
            let at = random.usize(..bytes.len());
            let damage = random
                .choice(["-", "9e9", "\n", "\"", "0", ".5", "\u{e9}", "<", ""])
                .unwrap();
            bytes.splice(at..=at, damage.bytes());
            if let Ok(descriptor) = Descriptor::read(&bytes) {
                survivors += usize::from(descriptor.to_atlas().is_ok());
                Format::WRITABLE
                    .iter()
                    .for_each(|&format| drop(write(&descriptor, format)));
            }
        }
    }
    assert!(survivors > 50, "the damage should reach the writers too");
}
