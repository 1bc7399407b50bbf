//! What each writer puts down, refuses and warns of.

use spritebake::format::{Descriptor, FileNames, Format};
use spritebake::{AlphaMode, Size};

use crate::fixtures::{
    TWO_WAY, assert_mentions, blank_page, fixture, fixture_text, names, plain, read, read_back,
    upright, write, written_text,
};

#[test]
fn sparrow_and_libgdx_come_out_as_their_fixtures() {
    assert_eq!(
        written_text(&fixture("hash.json"), Format::Sparrow),
        fixture_text("sparrow.xml")
    );
    assert_eq!(
        written_text(&fixture("current.atlas"), Format::LibGdx),
        fixture_text("legacy.atlas").replace("Nearest", "Linear")
    );
}

#[test]
fn json_is_strict_and_speaks_to_both_pixi_and_phaser() {
    let text = written_text(&fixture("hash.json"), Format::Json);
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    let original: serde_json::Value = serde_json::from_str(&fixture_text("hash.json")).unwrap();
    for (key, value) in original["frames"]["gem"].as_object().unwrap() {
        assert_eq!(&json["frames"]["gem"][key], value);
    }
    let panel = &json["frames"]["ui/panel"];
    assert_eq!(panel["borders"], original["frames"]["ui/panel"]["borders"]);
    assert_eq!(
        panel["scale9Borders"],
        serde_json::json!({"x": 1, "y": 2, "w": 8, "h": 4})
    );
    assert_eq!(json["animations"], original["animations"]);
    assert_eq!(json["meta"]["image"], "ui.png");
}

#[test]
fn libgdx_counts_the_vertical_offset_from_the_bottom() {
    let one_pixel = read(
        "<TextureAtlas><SubTexture name='a' width='1' height='1' frameX='-1' frameY='-1' frameWidth='4' frameHeight='8'/></TextureAtlas>",
    );
    assert_mentions(
        &written_text(&one_pixel, Format::LibGdx),
        &["offset: 1, 6\n"],
    );
    assert_mentions(
        &written_text(&one_pixel, Format::Json),
        &[r#""spriteSourceSize":{"x":1,"y":1,"#],
    );
}

#[test]
fn the_cocos_offset_keeps_its_half_pixel() {
    let text = written_text(&fixture("hash.json"), Format::Plist);
    assert_mentions(
        &text,
        &[
            "<string>{-1.5,1.5}</string>",
            "<string>{{20,30},{6,4}}</string>",
        ],
    );
}

#[test]
fn css_pads_what_was_trimmed_and_keeps_names_as_text() {
    let mut descriptor = upright(fixture("hash.json"));
    descriptor.frames[1].name = "1 up</style>{}".to_owned();
    descriptor.pages[0].image = Some("a\") b#.png".to_owned());
    assert_mentions(
        &written_text(&descriptor, Format::Css),
        &[
            ".gem { display: inline-block; width: 6px; height: 4px; box-sizing: content-box; \
             padding: 3px 2px 5px 2px; background: url(\"a%22%29%20b%23.png\") -20px -30px no-repeat content-box; }",
            r".\31 -up\3c \/style\>\{\} {",
            r".ui\/panel {",
        ],
    );
}

#[test]
fn no_descriptor_holds_a_path_from_its_authors_machine() {
    for image in ["/home/artist/ui.png", "C:\\Users\\artist\\ui.png"] {
        for &format in TWO_WAY.iter().chain(&[Format::Css]) {
            let mut descriptor = plain(&["a"]);
            let clean = write(&descriptor, format).unwrap();
            descriptor.pages[0].image = Some(image.to_owned());
            assert_eq!(write(&descriptor, format).unwrap(), clean, "{format}");
        }
    }
}

#[test]
fn a_turn_or_trim_that_cannot_be_expressed_asks_for_a_repack() {
    for (descriptor, format, state) in [
        (fixture("hash.json"), Format::LibGdx, "turned clockwise"),
        (fixture("hash.json"), Format::Css, "turned clockwise"),
        (
            fixture("current.atlas"),
            Format::Json,
            "turned counter-clockwise",
        ),
        (upright(fixture("hash.json")), Format::Spr, "trimmed"),
    ] {
        let error = write(&descriptor, format).unwrap_err().to_string();
        assert_mentions(&error, &["\"gem\"", state, format.name(), "repack"]);
    }
}

#[test]
fn each_kind_of_loss_gets_one_warning() {
    let mut descriptor = fixture("aseprite.json");
    descriptor.alpha_mode = AlphaMode::Premultiplied;
    descriptor.pages[0].scale = Some(2.0);
    descriptor.frames[1].rect.width = 7.5;
    let warnings = write(&descriptor, Format::Css).unwrap().warnings;
    let kinds = [
        "pivots",
        "nine-slices",
        "boxes: \"gem\" and 3 more",
        "points: \"gem\"",
        "animations",
        "premultiplied",
        "scale",
        "rounded",
    ];
    assert_eq!(warnings.len(), kinds.len(), "{warnings:#?}");
    for (warning, kind) in warnings.iter().zip(kinds) {
        assert_mentions(warning, &["css", kind]);
    }
    assert_mentions(
        &write(&descriptor, Format::LibGdx)
            .unwrap()
            .warnings
            .join("\n"),
        &["timing"],
    );
    assert!(
        write(&fixture("aseprite.json"), Format::Json)
            .unwrap()
            .warnings
            .is_empty()
    );
}

#[test]
fn libgdx_never_renames_a_frame_to_fit_an_animation() {
    let mut descriptor = upright(fixture("hash.json"));
    descriptor.frames[2].name = "coin-2".to_owned();
    let written = write(&descriptor, Format::LibGdx).unwrap();
    assert_mentions(
        &written.warnings.join("\n"),
        &["drops animations", "\"coin\""],
    );
    assert_eq!(names(&read_back(&written)), names(&descriptor));
}

#[test]
fn repeated_names_are_numbered_where_they_would_hide_each_other() {
    let mut descriptor = plain(&["a", "a", "a~2", "a"]);
    descriptor.frames[1].rect.x = 2.0;
    descriptor.frames[3].rect.x = 3.0;
    let written = write(&descriptor, Format::Json).unwrap();
    assert_eq!(names(&read_back(&written)), ["a", "a~3", "a~2", "a~4"]);
    assert_mentions(&written.warnings[0], &["\"a~3\" and 1 more"]);
    assert_eq!(
        names(&read_back(&write(&descriptor, Format::Sparrow).unwrap())),
        names(&descriptor)
    );
    assert_mentions(
        &written_text(&plain(&["a b", "a-b"]), Format::Css),
        &[".a-b {", r".a-b\~2 {"],
    );
}

#[test]
fn names_that_a_format_cannot_spell_are_refused() {
    for (format, name, reason) in [
        (Format::LibGdx, "a:b", "colon"),
        (Format::LibGdx, "a ", "space"),
        (Format::LibGdx, "a\nb", "control character"),
        (Format::Sparrow, "a\u{1}", "XML"),
        (Format::Plist, "\u{ffff}", "XML"),
        (Format::Css, "", "empty"),
    ] {
        let error = format.check_name(name).unwrap_err();
        assert_mentions(&error.to_string(), &[format.name(), reason]);
        assert_eq!(write(&plain(&[name]), format).unwrap_err(), error);
    }
}

#[test]
fn files_are_named_for_the_atlas_or_for_each_page() {
    let mut files = FileNames::new("ui");
    assert_eq!(Format::Json.file_names(&files, 1), ["ui.json"]);
    assert_eq!(
        Format::Sparrow.file_names(&files, 2),
        ["ui-0.xml", "ui-1.xml"]
    );
    files.numbered_pages = true;
    assert_eq!(Format::MonoGame.file_names(&files, 1), ["ui-0.txt"]);
    for (format, name) in [
        (Format::Multiatlas, "ui.json"),
        (Format::LibGdx, "ui.atlas"),
        (Format::Bundle, "ui.bin"),
    ] {
        assert_eq!(format.file_names(&files, 2), [name]);
    }
}

#[test]
fn each_json_page_lists_all_the_others() {
    let mut descriptor = plain(&["a"]);
    descriptor.pages.extend([blank_page(2), blank_page(4)]);
    let middle = read(&write(&descriptor, Format::Json).unwrap().files[1].bytes);
    assert_eq!(middle.related, ["ui-0.json", "ui-2.json"]);
    assert_eq!(middle.pages[0].image.as_deref(), Some("ui-1.png"));
    assert_eq!(middle.pages[0].size, Some(Size::new(2, 2)));
}

#[test]
fn loaders_that_go_by_the_file_name_get_a_warning_if_the_image_differs() {
    let mut descriptor = plain(&["a"]);
    descriptor.pages[0].image = Some("other.png".to_owned());
    assert_mentions(
        &write(&descriptor, Format::MonoGame).unwrap().warnings[0],
        &["\"other.png\""],
    );
}

#[test]
fn default_pivots_are_left_to_the_engine() {
    let pivots = |file| {
        let descriptor = Descriptor::from_atlas(fixture(file).to_atlas().unwrap().atlas());
        descriptor
            .frames
            .iter()
            .filter(|frame| frame.pivot.is_some())
            .count()
    };
    assert_eq!(pivots("current.atlas"), 0);
    assert_eq!(pivots("hash.json"), 1);
}

#[test]
fn formats_that_are_not_descriptors_say_so() {
    for format in [
        Format::Rust,
        Format::Bundle,
        Format::Preview,
        Format::Aseprite,
        Format::Spritemap,
    ] {
        assert_mentions(
            &write(&plain(&["a"]), format).unwrap_err().to_string(),
            &[format.name()],
        );
    }
}
