//! Files as people save them read like clean ones.

use spritebake::format::Descriptor;

use crate::fixtures::{FIXTURES, assert_mentions, edited, fixture, fixture_text, names, read};

#[track_caller]
fn assert_reads_like(file: &str, bytes: impl AsRef<[u8]>, change: &str) {
    let without_lines = |mut descriptor: Descriptor| {
        descriptor
            .frames
            .iter_mut()
            .for_each(|frame| frame.line = None);
        descriptor
    };
    let messy = Descriptor::read(bytes.as_ref())
        .unwrap_or_else(|error| panic!("{file}, {change}: {error}"));
    assert_eq!(
        without_lines(messy),
        without_lines(fixture(file)),
        "{file}, {change}"
    );
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    for (file, _) in FIXTURES {
        let text = fixture_text(file);
        let marked = format!("\u{feff}{text}");
        assert_reads_like(file, &marked, "BOM");
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(bytes));
        assert_reads_like(file, utf16(u16::to_le_bytes), "UTF-16LE");
        assert_reads_like(file, utf16(u16::to_be_bytes), "UTF-16BE");
        for ending in ["\r\n", "\r", "\r\r\n", " \t\n", "\n\n", "\n  \n"] {
            assert_reads_like(file, text.replace('\n', ending), &format!("{ending:?}"));
        }
        assert_reads_like(
            file,
            format!("\n\n{}", text.trim_end()),
            "blank lines first",
        );
    }
}

#[test]
fn other_spellings_make_no_difference() {
    for (file, old, new) in [
        ("sparrow.xml", "UTF-8", "UTF-16"),
        (
            "sparrow.xml",
            "<SubTexture",
            "<!-- <SubTexture/> --><Other/><SubTexture tint='red'",
        ),
        ("sparrow.xml", "x=\"20\"", "x = ' 20.0 '"),
        ("sparrow.xml", "rotated=\"true\"", "rotated=\"TRUE\""),
        ("sparrow.xml", "name=\"gem\"", "name=\"&#103;em\""),
        (
            "sparrow.xml",
            "height=\"8\"/>",
            "h=\"8\" frameWidth=\"0\" frameHeight=\"\"></SubTexture>",
        ),
        ("hash.json", "{", "// A comment.\n{ /* \"Another\n. */"),
        ("hash.json", "\"x\": 20", "'x': '20.0'"),
        ("hash.json", "\"x\": 20", "\"x\":\u{a0}2e1"),
        (
            "hash.json",
            "\"h\": 4}",
            "\"h\": 4, \"other\": [null, {},], }",
        ),
        (
            "hash.json",
            "\"rotated\": true",
            "\"rotated\": \"True\", \"pivot\": null",
        ),
        ("hash.json", "\"rotated\": true", "\"rotated\": 1"),
        (
            "hash.json",
            "\"w\": 64, \"h\": 64",
            "\"width\": 64, \"height\": 64",
        ),
        (
            "aseprite.json",
            "\"name\": \"hit\"",
            "\"data\": \"bare\ttab\nand line\", \"name\": \"hit\"",
        ),
        ("monogame.txt", "gem;1;20", "#no space\ngem ; 1.0 ; 20.0"),
        ("monogame.txt", "0.5;2.25", "0,5;2,25;extra\n;;;;"),
        ("current.atlas", "ui.png", "# A comment\nheader:1\nui.png"),
        (
            "current.atlas",
            "gem",
            "// A comment: with a colon\n# Another\ngem",
        ),
        ("current.atlas", "rotate:90", "rotate : True\norigin:1,2"),
        ("legacy.atlas", "xy: 20, 30", "xy:20.0,30"),
        (
            "format-3.plist",
            "<key>gem</key>",
            "<!-- A comment. --><key><![CDATA[gem]]></key>",
        ),
        ("format-3.plist", "{6,4}", "\n { 6.0 , 4 } "),
    ] {
        assert_reads_like(file, edited(file, old, new), new);
    }
}

#[test]
fn backslashes_in_names_become_slashes() {
    for (file, _) in FIXTURES {
        let backslash = if file.ends_with("json") {
            "ui\\\\panel"
        } else {
            "ui\\panel"
        };
        assert_reads_like(file, edited(file, "ui/panel", backslash), backslash);
    }
}

#[test]
fn libgdx_pages_are_found_without_a_blank_line_or_with_a_drive_letter() {
    let text = fixture_text("current.atlas");
    let descriptor = read(text.clone() + &text.replace("ui.png", "C:\\art\\more.png"));
    assert_eq!(
        descriptor.pages[1].image.as_deref(),
        Some("C:\\art\\more.png")
    );
    assert_eq!(descriptor.frames[4].page, 1);
}

#[test]
fn text_that_starts_like_another_format_is_still_text() {
    for image in ["HK.png", "x^2.png", "{ui}.png", "<ui>.png", "#1.png"] {
        assert_eq!(
            read(edited("current.atlas", "ui.png", image)).frames.len(),
            4,
            "{image}"
        );
    }
}

#[test]
fn an_unescaped_ampersand_stays_in_a_name() {
    for file in ["sparrow.xml", "format-3.plist"] {
        assert_eq!(names(&read(edited(file, "gem", "R & D")))[0], "R & D");
    }
}

#[test]
fn bytes_that_are_not_unicode_matter_only_in_a_name() {
    let file = |name: &[u8]| {
        let start =
            b"<TextureAtlas by='Zo\xeb'><!-- caf\xe9 -->\n<SubTexture width='1' height='1' name='";
        [start, name, b"'/></TextureAtlas>"].concat()
    };
    let descriptor = read(file(b"cafe"));
    assert_eq!(
        (names(&descriptor), descriptor.warnings.len()),
        (vec!["cafe"], 0)
    );
    let error = spritebake::format::Descriptor::read(&file(b"caf\xe9")).unwrap_err();
    assert_mentions(&error.to_string(), &["line 2", "save the file as UTF-8"]);
}

#[test]
fn an_aseprite_hash_whose_keys_were_sorted_keeps_its_frame_order() {
    let frame = |number| {
        format!(
            r#""run {number}.ase": {{"frame": {{"x":0,"y":0,"w":1,"h":1}}, "duration": {number}}}"#
        )
    };
    let frames = [1, 10, 2].map(frame).join(",");
    let descriptor = read(format!(
        r#"{{"frames": {{{frames}}}, "meta": {{"app": "aseprite"}}}}"#
    ));
    assert_eq!(names(&descriptor), ["run 1.ase", "run 2.ase", "run 10.ase"]);
    assert_eq!(descriptor.animations[0].durations[2].as_millis(), 10);
}
