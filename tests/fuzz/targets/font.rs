//! A BMFont file, packed with one small page.

#![no_main]

mod scratch;

use spritebake::{Bundle, Effort, Packer, Rule};

const PAGE: &[u8] = include_bytes!("../../../examples/demo/art/fonts/ui.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scratch::write("ui.fnt", bytes);
    let folder = scratch::write("ui.png", PAGE);

    let packer = Packer::new(&folder)
        .name("all")
        .rule(Rule::new("ui.fnt").font(true));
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
