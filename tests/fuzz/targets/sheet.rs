//! A descriptor is cut up and repacked, which follows its meshes, tags and slices.

#![no_main]

mod scratch;

use std::sync::LazyLock;

use spritebake::{Bundle, Effort, Image, Packer, Size};

static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let white = Image::from_rgba(Size::new(128, 128), vec![255; 128 * 128 * 4]).unwrap();
    let packer = Packer::empty().sprite("white", white).formats([]);
    packer.pack().unwrap().files()[0].bytes.clone()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scratch::write("sheet.png", &PAGE);
    let folder = scratch::write("sheet.json", bytes);
    let packer = Packer::empty()
        .repack_sheet(folder.join("sheet.json"))
        .name("all")
        .max_sprites(32)
        .max_total_pixels(1 << 16)
        .thumbnails(false)
        .effort(Effort::Fast)
        .jobs(1);
    if let Ok(packed) = packer.pack() {
        let atlas = Bundle::decode_atlas(packed.file("all.bin").unwrap()).unwrap();
        assert_eq!(atlas.atlas(), packed.atlas());
    }
});
