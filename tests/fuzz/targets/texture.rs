//! A DDS or KTX2 file, as the page of a sheet.

#![no_main]

mod scratch;

use spritebake::{Limits, Sheet};

const DESCRIPTOR: &[u8] = br#"<TextureAtlas imagePath="page.dds">
    <SubTexture name="dot" x="0" y="0" width="1" height="1"/>
</TextureAtlas>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scratch::write("page.dds", bytes);
    let folder = scratch::write("page.xml", DESCRIPTOR);
    let limits = Limits::default().max_total_pixels(1 << 16);
    if let Ok(sheet) = Sheet::open_with_limits(folder.join("page.xml"), &limits) {
        assert_eq!(sheet.pages()[0].size(), sheet.atlas().pages()[0].size());
    }
});
