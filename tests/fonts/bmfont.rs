//! BMFont files in a sprite folder.

use spritebake::{Bundle, Format, Packed, Packer, Rule, Sheet, Size};

use crate::support::*;

const TEXT: &str = r#"info face="A = B" size=8 charset="" unicode=0 padding=0,0,0,0
common lineHeight=10 base=8 scaleW=12 scaleH=6 pages=2 packed=0
page id=0 file="ui 0.png"
page id=1 file="..\pages\ui_1.png"
chars count=4
char id=32   x=0 y=0 width=0 height=0 xoffset=0  yoffset=0 xadvance=3 page=0 letter=" "
char id=86   x=1 y=2 width=5 height=4 xoffset=-1 yoffset=2 xadvance=6 page=1 chnl=15
char id=34   letter=""" x=6 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2.6 page=0
char id=65   x=2 y=1 width=4 height=5 xoffset=0  yoffset=1 xadvance=5 page=0 chnl=15
kernings count=-1
kerning first=65 second=86 amount=-2
"#;

const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="A = B" size="8" unicode="1"/>
  <common lineHeight="10" base="8" pages="2" packed="0"/>
  <pages><page id="0" file="ui 0.png"/><page id="1" file="../pages/ui_1.png"/></pages>
  <chars count="4">
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="3" page="0"/>
    <char id="34" x="6" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="3"/>
    <char id="65" x="2" y="1" width="4" height="5" xoffset="0" yoffset="1" xadvance="5" page="0"/>
    <char id="86" x="1" y="2" width="5" height="4" xoffset="-1" yoffset="2" xadvance="6" page="1"/>
  </chars>
  <kernings><kerning first="65" second="86" amount="-2"/></kernings>
</font>"#;

const JSON: &str = r#"{ "pages": ["ui 0.png", "../pages/ui_1.png"], "chars": [
    { "id": 32, "x": 0, "y": 0, "width": 0, "height": 0, "xoffset": 0, "yoffset": 0, "xadvance": 3, "page": 0 },
    { "id": 34, "x": 6, "y": 0, "width": 2, "height": 2, "xoffset": 0, "yoffset": 0, "xadvance": 3, "page": 0 },
    { "id": 65, "x": 2, "y": 1, "width": 4, "height": 5, "xoffset": 0, "yoffset": 1, "xadvance": 5, "page": 0 },
    { "id": 86, "x": 1, "y": 2, "width": 5, "height": 4, "xoffset": -1, "yoffset": 2, "xadvance": 6, "page": 1 } ],
  "common": { "lineHeight": 10, "base": 8 }, "kernings": [{ "first": 65, "second": 86, "amount": -2 }] }"#;

fn binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    let glyphs = [
        [32, 0, 0, 0, 0, 0, 0, 0, 3, 0],
        [34, 0, 6, 0, 2, 2, 0, 0, 3, 0],
        [65, 0, 2, 1, 4, 5, 0, 1, 5, 0],
        [86, 0, 1, 2, 5, 4, -1, 2, 6, 1],
    ];
    let blocks = [
        (2, shorts(&[10, 8, 12, 6, 2, 0, 0])),
        (3, b"ui 0.png\0../pages/ui_1.png\0".to_vec()),
        (4, shorts(glyphs.as_flattened())),
        (5, shorts(&[65, 0, 86, 0, -2])),
    ];
    let block = |(kind, bytes): (u8, Vec<u8>)| {
        [&[kind][..], &(bytes.len() as u32).to_le_bytes(), &bytes].concat()
    };
    [b"BMF\x03".to_vec(), blocks.map(block).concat()].concat()
}

fn folder_with(file: &str, font: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::with(&["art/hero.png"]);
    scratch.draw("art/fonts/ui 0.png", &unique(12, 6, 1));
    scratch.draw("art/pages/ui_1.png", &unique(12, 6, 2));
    scratch.write(format!("art/fonts/{file}"), font);
    scratch
}

fn packer(scratch: &Scratch) -> Packer {
    scratch.packer()
}

fn laid_out(packed: &Packed, text: &str) -> String {
    let placed = packed.atlas().font("fonts/ui").unwrap().layout(text);
    let placed = placed.map(|(frame, at)| format!("{} {},{}", frame.name(), at.x, at.y));
    Vec::from_iter(placed).join("; ")
}

#[test]
fn glyphs_become_frames_and_the_pages_do_not() {
    let utf16 = TEXT.replace('\n', "\r\n");
    let utf16 = "\u{feff}".encode_utf16().chain(utf16.encode_utf16());
    for scratch in [
        folder_with("ui.fnt", TEXT),
        folder_with("ui.FNT", Vec::from_iter(utf16.flat_map(u16::to_le_bytes))),
        folder_with("ui.fnt", XML),
        folder_with("ui.xml", XML),
        folder_with(
            "ui.txt",
            TEXT.replace("ui 0.png", "UI 0.PNG")
                .replace("pages\\", "Pages\\"),
        ),
        folder_with("ui.json", JSON),
        folder_with("ui.fnt", binary()),
    ] {
        let packed = packer(&scratch).trim(true).rotate(true).pack().unwrap();
        assert_eq!(
            names(&packed),
            ["fonts/ui/34", "fonts/ui/65", "fonts/ui/86", "hero"]
        );
        assert_eq!(
            (packed.atlas().animations(), packed.warnings()),
            (&[][..], &[][..])
        );
        let expected = "fonts/ui/65 0,1; fonts/ui/86 2,2; fonts/ui/34 3,10";
        assert_eq!(laid_out(&packed, "AV\n \""), expected);
        assert_eq!(packed.atlas().fonts()[0].measure("\"AV"), Size::new(12, 10));
        let second_page = drawn(5, 4, |x, y| [x as u8 + 1, y as u8 + 2, 2, 255]);
        assert_shows(packed.pages(), &frame(&packed, "fonts/ui/86"), &second_page);
        let bundle = Bundle::decode(packed.file("art.bin").unwrap()).unwrap();
        assert_eq!(bundle.atlas(), packed.atlas());
    }
}

#[test]
fn a_font_survives_its_bundle_being_kept_or_repacked() {
    let scratch = folder_with("ui.fnt", TEXT);
    let packed = packer(&scratch).pack().unwrap();
    scratch.write("art.bin", packed.file("art.bin").unwrap());
    let file = scratch.path("art.bin");
    assert_eq!(
        Packer::from_sheet(&file).pack().unwrap().atlas(),
        packed.atlas()
    );
    let repacked = Packer::empty()
        .repack_sheet(&file)
        .sprite("a", unique(9, 9, 0))
        .pack()
        .unwrap();
    assert_eq!(laid_out(&repacked, "AV"), laid_out(&packed, "AV"));
    assert_eq!(repacked.atlas().animations(), []);
}

#[test]
fn a_font_survives_each_json_being_kept_repacked_or_unpacked() {
    let scratch = folder_with("ui.fnt", TEXT);
    scratch.draw("art/fonts/ui.png", &unique(3, 3, 9));
    let masked = Rule::new("fonts/ui/65").hit_mask(true);
    let packer = scratch
        .packer()
        .rule(Rule::new("fonts/ui.fnt").font(true))
        .rule(masked);
    let packer = packer.max_size(6, 6);
    for (format, file) in [
        (Format::Json, "art-1.json"),
        (Format::JsonArray, "art-0.json"),
        (Format::Multiatlas, "art.json"),
    ] {
        let packed = packer.clone().formats([format]).pack().unwrap();
        assert_eq!(packed.warnings(), [""; 0]);
        let (out, back) = (
            scratch.path(format.name()),
            scratch.path(format!("{format} back")),
        );
        packed.write_to(&out).unwrap();
        let file = out.join(file);
        assert_eq!(Sheet::open(&file).unwrap().unpack(&back).unwrap(), [""; 0]);
        for again in [
            Packer::from_sheet(&file),
            Packer::empty().repack_sheet(&file),
            Packer::new(back),
        ] {
            let again = again.pack().unwrap();
            assert_eq!((names(&again), again.warnings()), (names(&packed), &[][..]));
            assert_eq!(laid_out(&again, "AV\n \""), laid_out(&packed, "AV\n \""));
            assert_eq!(again.atlas().fonts()[0].baseline(), 8);
            let glyph = frame(&again, "fonts/ui/65");
            assert!(glyph.has_hit_mask() && again.atlas().animations().is_empty());
            let picture = restore(packed.pages(), &frame(&packed, "fonts/ui/65"));
            assert_shows(again.pages(), &glyph, &picture);
        }
    }
}

#[test]
fn a_font_of_more_glyphs_than_a_font_may_have_pages_is_unpacked_whole() {
    let scratch = Scratch::new();
    scratch.draw("art/page.png", &unique(40, 30, 0));
    let mut font = "common lineHeight=2 base=1\npage id=0 file=\"page.png\"\n".to_owned();
    for at in 0..1100 {
        let (id, x, y) = (20_000 + at, at % 40, at / 40);
        font +=
            &format!("char id={id} x={x} y={y} width=1 height=1 xoffset=0 yoffset=0 xadvance=2\n");
    }
    scratch.write("art/han.fnt", font);
    let packed = scratch
        .packer()
        .rule(Rule::new("han").font(true))
        .pack()
        .unwrap();
    packed.write_to(scratch.path("out")).unwrap();
    let sheet = Sheet::open(scratch.path("out/art.json")).unwrap();
    sheet.unpack(scratch.path("back")).unwrap();
    let again = Packer::new(scratch.path("back"))
        .name("art")
        .pack()
        .unwrap();
    assert_eq!(again.warnings(), [""; 0]);
    assert!(again.atlas() == packed.atlas());
}

#[test]
fn rules_reach_single_glyphs_and_a_repainted_page_is_noticed() {
    let scratch = folder_with("ui.fnt", TEXT);
    let packer = packer(&scratch)
        .exclude("fonts/ui/65")
        .cache(scratch.path("cache"));
    let page = || {
        packer.pack_to(scratch.path("out")).unwrap();
        scratch.read("out/art.png")
    };
    let before = page();
    scratch.draw("art/pages/ui_1.png", &unique(12, 6, 3));
    assert!(page() != before);
    assert_eq!(laid_out(&packer.pack().unwrap(), "AV"), "fonts/ui/86 2,2");
}

#[test]
fn special_numbers_mean_the_replacement_glyph_and_windows_characters() {
    let font = TEXT.replace("id=34", "id=-1").replace("id=65 ", "id=128");
    let scratch = folder_with("ui.fnt", font.replace(r#"charset="""#, r#"charset="ANSI""#));
    let packed = packer(&scratch).pack().unwrap();
    assert_eq!(
        laid_out(&packed, "€?"),
        "fonts/ui/8364 0,1; fonts/ui/65533 5,0"
    );
}

#[test]
fn a_damaged_font_names_the_file_and_the_cause() {
    let edited = |from, to| TEXT.replace(from, to);
    for (font, expected) in [
        (String::new(), "no `common` line"),
        ("BMF\x03\x02\x09".into(), "cut short"),
        ("BMF\x02".into(), "version 2"),
        (XML[..300].into(), "XML"),
        (
            TEXT[..TEXT.find("char id=86").unwrap()].into(),
            "no glyph with a picture",
        ),
        (edited(" x=", " x=two"), "line 6: `char` has `x` \"two0\""),
        (
            edited(" y=", " y=9"),
            "reach outside their page \"ui 0.png\"",
        ),
        (edited("ui 0", "gone"), "put gone.png"),
    ] {
        assert_fails(
            packer(&folder_with("ui.fnt", font)),
            &["art/fonts/ui.fnt", expected],
        );
    }
    let scratch = folder_with("ui.fnt", TEXT);
    scratch.write("art/pages/ui_1.png", "");
    assert_fails(packer(&scratch), &["ui_1.png: the file is empty"]);
}

#[test]
fn a_flawed_glyph_is_named_and_the_others_are_packed() {
    let edited = |from, to| TEXT.replace(from, to);
    for (font, expected) in [
        (
            TEXT[..TEXT.find("yoffset=1").unwrap()].into(),
            "line 9: `char` lacks `yoffset`, so it is left out",
        ),
        (edited("width=4", "width=-4"), "`width` \"-4\""),
        (
            edited("x=2 ", "x=9 "),
            "reach outside their page \"ui 0.png\": 'A'",
        ),
        (
            edited("page=0 chnl", "page=7 chnl"),
            "line 9: `char` is on page 7",
        ),
        (edited("id=65 ", "id=55296 "), "no character"),
    ] {
        let packed = packer(&folder_with("ui.fnt", font)).pack().unwrap();
        assert_mentions(packed.warnings().concat(), &["ui.fnt", expected]);
        assert_eq!(laid_out(&packed, "V"), "fonts/ui/86 -1,2");
    }
}

#[test]
fn an_error_lists_the_page_whose_change_may_mend_it() {
    for (from, to, page) in [
        ("ui_1", "gone", "pages/gone.png"),
        (" y=", " y=9", "fonts/ui 0.png"),
    ] {
        let scratch = folder_with("ui.fnt", TEXT.replace(from, to));
        let error = packer(&scratch).pack().unwrap_err();
        assert!(error.paths().any(|path| path.ends_with(page)), "{error}");
    }
}

#[test]
fn what_is_probably_a_mistake_gives_a_warning() {
    let scratch = folder_with("ui.fnt", TEXT.replace("count=4", "count=9"));
    let warnings = |packer: Packer| packer.pack().unwrap().warnings().concat();
    assert_eq!(
        warnings(scratch.packer().rule(Rule::new("*.fnt").font(false))),
        ""
    );
    assert_mentions(
        warnings(
            packer(&scratch)
                .rule(Rule::new("hero").font(true))
                .formats([Format::Sparrow]),
        ),
        &[
            "has 9 glyphs, but has only 4",
            "`font` has no effect in the rule for \"hero\"",
            "glyphs' frames: \"fonts/ui\"",
        ],
    );
}

#[test]
fn glyphs_are_neither_ids_nor_fields_of_variants() {
    let scratch = folder_with("ui.fnt", TEXT);
    let module = |packer: Packer| {
        String::from_utf8(packer.pack().unwrap().file("art.rs").unwrap().to_vec()).unwrap()
    };
    assert_mentions(
        module(packer(&scratch).ids(["/"])),
        &["pub const ALL: [Self; 1] = [Self::Hero];"],
    );
    assert_fails(packer(&scratch).ids(["fonts"]), &["glyphs get no ids"]);
    let code = module(packer(&scratch).variants(["/"]));
    assert!(code.contains("pub ui_font: BitmapFont") && !code.contains("pub ui_65:"));
}

#[test]
fn a_sprite_in_the_folder_of_a_fonts_glyphs_has_an_id_and_they_do_not() {
    let scratch = folder_with("ui.fnt", TEXT);
    scratch.draw("art/fonts/ui/logo.png", &unique(3, 3, 7));
    let packed = packer(&scratch).ids(["/"]).pack().unwrap();
    let module = String::from_utf8_lossy(packed.file("art.rs").unwrap());
    assert!(module.contains("FontsUiLogo") && !module.contains("FontsUi65"));
}
