//! A TrueType font, or a BMFont file with one small page.

#![no_main]

mod scratch;

use spritebake::{Bundle, Effort, Packer, Rule, TrueType};

const PAGE: &[u8] = include_bytes!("../../../examples/demo/art/fonts/ui.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"\0\x01") || bytes.starts_with(b"OTTO") {
        "ui.ttf"
    } else {
        "ui.fnt"
    };
    scratch::write(file, bytes);
    let folder = scratch::write("ui.png", PAGE);

    let packer = Packer::new(&folder).name("all").include(file);
    let packer = packer.rule(Rule::new("ui.ttf").font(TrueType::size(16.0).chars("Ä日")));
    let Ok(packed) = packer
        .jobs(1)
        .effort(Effort::Fast)
        .max_total_pixels(1 << 16)
        .pack()
    else {
        return;
    };
    let atlas = Bundle::decode_atlas(packed.file("all.bin").unwrap()).unwrap();
    assert_eq!(atlas.atlas(), packed.atlas());
    let font = packed.atlas().font("ui").unwrap();
    let text = String::from_iter(font.glyphs().iter().map(|glyph| glyph.character));
    assert!(font.layout(&text).count() <= font.glyphs().len());
    assert!(font.measure(&text).height >= font.line_height());
});
