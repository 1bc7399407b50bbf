//! A `spritebake.json`, applied to a few sprites.

#![no_main]

mod scratch;

use std::fs;

use spritebake::{Effort, Format, Image, Packer, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = scratch::write("spritebake.json", bytes);

    let rgba = (0..=255)
        .map(|at| if at % 7 == 0 { at } else { 0 })
        .collect();
    let image = Image::from_rgba(Size::new(8, 8), rgba).unwrap();
    let page = Packer::empty()
        .sprite("a", image)
        .formats([])
        .jobs(1)
        .pack()
        .unwrap();
    for name in [
        "strip", "panel", "keyed", "walk_1", "walk_2", "npc", "rock", "rock_n",
    ] {
        let file = folder.join(name).with_extension("png");
        if !file.exists() {
            fs::write(file, &page.files()[0].bytes).unwrap();
        }
    }
    let packer = Packer::new(&folder)
        .jobs(1)
        .effort(Effort::Fast)
        .max_total_pixels(1 << 16);
    let _ = packer.format(Format::Rust).thumbnails(false).pack();
});
