//! TrueType fonts. `test-assets/draw_fonts.py` shows what the two fixtures hold.

use std::fs;

use spritebake::{BitmapFont, Bundle, Packer, Rule, TrueType};

use crate::support::*;
use crate::written;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(repository().join("test-assets/fonts").join(name)).unwrap()
}

fn folder(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("art/ui.ttf", fixture(name));
    scratch
}

fn packer(scratch: &Scratch, font: TrueType) -> Packer {
    scratch.packer().rule(Rule::new("ui.ttf").font(font))
}

fn characters(font: BitmapFont<'_>) -> String {
    font.glyphs().iter().map(|glyph| glyph.character).collect()
}

#[test]
fn a_pixel_font_is_crisp_at_its_own_size_and_its_multiples() {
    let scratch = folder("blocks.ttf");
    let packed = packer(&scratch, TrueType::size(8.0))
        .scales([1.0, 3.0])
        .pack()
        .unwrap();
    let rows = written(packed.atlas(), packed.pages(), "T A");
    assert_eq!(
        rows[1..8],
        [
            "..........",
            ".###....#.",
            "..#....#.#",
            "..#....###",
            "..#....#.#",
            "..#....#.#",
            ".........."
        ]
    );
    assert_eq!(
        restore(packed.pages(), &frame(&packed, "ui/84")).rgba()[..4],
        [255; 4]
    );
    let large = Bundle::decode(packed.file("art@3x.bin").unwrap()).unwrap();
    let tripled = |row: &String| vec![String::from_iter(row.chars().flat_map(|it| [it; 3])); 3];
    assert_eq!(
        written(large.atlas(), large.pages(), "T A"),
        Vec::from_iter(rows.iter().flat_map(tripled))
    );

    for (size, is_crisp) in [(16.0, true), (40.0, true), (12.0, false)] {
        let packed = packer(&scratch, TrueType::size(size)).pack().unwrap();
        assert_eq!(
            !written(packed.atlas(), packed.pages(), "A A ")
                .concat()
                .contains('+'),
            is_crisp,
            "{size}"
        );
    }
}

#[test]
fn each_scale_is_drawn_afresh() {
    let scratch = folder("drops.ttf");
    let ink = |rows: Vec<String>| {
        Vec::from_iter(
            rows.iter()
                .map(|row| row.trim_matches('.').to_owned())
                .filter(|it| !it.is_empty()),
        )
    };
    let direct = packer(&scratch, TrueType::size(30.0)).pack().unwrap();
    let expected = ink(written(direct.atlas(), direct.pages(), "A "));
    assert!(expected.concat().contains('+') && expected.concat().contains('#'));
    let scaled = packer(&scratch, TrueType::size(20.0))
        .scales([1.0, 1.5])
        .trim(true)
        .pack()
        .unwrap();
    let large = Bundle::decode(scaled.file("art@1.5x.bin").unwrap()).unwrap();
    assert_eq!(ink(written(large.atlas(), large.pages(), "A ")), expected);
    let by_rule = packer(&scratch, TrueType::size(10.0))
        .rule(Rule::new("ui").scale(3.0))
        .pack()
        .unwrap();
    assert!(by_rule.atlas() == direct.atlas());
}

#[test]
fn kerning_comes_from_gpos_or_from_kern() {
    let packed = packer(&folder("blocks.ttf"), TrueType::size(16.0).chars("Ä"))
        .pack()
        .unwrap();
    let kerning = |[first, second]: [char; 2]| packed.atlas().fonts()[0].kerning(first, second);
    assert_eq!(
        [['A', 'T'], ['A', 'V'], ['Ä', 'T'], ['Ä', 'V'], ['V', 'A']].map(kerning),
        [-2, -4, 0, -2, 0]
    );
    let packed = packer(&folder("drops.ttf"), TrueType::size(20.0))
        .pack()
        .unwrap();
    let font = packed.atlas().fonts()[0];
    assert_eq!(
        (
            font.kerning('V', 'A'),
            font.kerning('A', 'V'),
            font.glyph('A').unwrap().advance
        ),
        (-3, 0, 10)
    );
    assert_eq!((font.baseline(), font.line_height()), (18, 23));
}

#[test]
fn several_sizes_give_several_fonts_and_one_warning() {
    let packed = packer(
        &folder("blocks.ttf"),
        TrueType::sizes([8.0, 16.0]).chars("ß"),
    )
    .pack()
    .unwrap();
    let module = String::from_utf8_lossy(packed.file("art.rs").unwrap());
    assert_mentions(module, &["pub const UI_8_FONT:", "pub const UI_16_FONT:"]);
    let [warning] = packed.warnings() else {
        panic!("{:?}", packed.warnings())
    };
    assert!(
        warning.contains("ui.ttf: lacks 92 characters: !\"#$") && warning.ends_with("|}~ß"),
        "{warning}"
    );
}

#[test]
fn the_characters_of_text_files_are_added_and_watched() {
    let scratch = folder("blocks.ttf");
    scratch.write("art/spritebake.json", r#"{ "rules": [{ "match": "ui", "font": { "size": 8, "chars_from": "../text/*.json" } }] }"#);
    assert_fails(
        scratch.packer(),
        &[
            "ui.ttf",
            "\"../text/*.json\" in its `chars_from` matches no file",
        ],
    );
    scratch.write("text/de.json", "\u{feff}[\"A\u{308}\"]\r\n");
    scratch.write("text/notes.txt", "日");
    let packer = scratch.packer().cache(scratch.path("cache"));
    assert_eq!(
        characters(packer.pack().unwrap().atlas().fonts()[0]),
        " ATVÄ"
    );
    scratch.write("text/ja.json", r#"{ "sun": "\u65e5" }"#);
    assert_eq!(
        characters(packer.pack().unwrap().atlas().fonts()[0]),
        " ATVÄ日"
    );
    let summary = packer.pack_to(scratch.path("out")).unwrap();
    assert!(summary.inputs.iter().any(|path| path.ends_with("text")));
    scratch.write("text/fr.json", b"caf\xe9");
    assert_fails(packer, &["fr.json", "save it as UTF-8"]);
}

#[test]
fn a_damaged_or_oversized_font_is_an_error_with_its_name() {
    let (scratch, sound) = (folder("blocks.ttf"), fixture("blocks.ttf"));
    let font = || packer(&scratch, TrueType::size(800.0));
    assert_fails(
        font().max_image_side(100),
        &["ui.ttf", "the limit is 100 a side"],
    );
    assert_fails(
        font().max_total_pixels(1000),
        &["ui.ttf", "`max_total_pixels`"],
    );
    assert_fails(font().max_sprites(50), &["ui.ttf", "`max_sprites`"]);
    for (bytes, expected) in [
        (&sound[..sound.len() / 2], "cut short"),
        (b"", "not a TrueType"),
        (b"wOF2....", "WOFF"),
    ] {
        scratch.write("art/ui.ttf", bytes);
        assert_fails(font(), &["ui.ttf", expected]);
    }
}
