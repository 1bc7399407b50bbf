//! The input is a bundle's codec and body, which get a header and a checksum that are right.
//! A whole bundle works as a seed too.

#![no_main]

#[path = "../../bundle/forge.rs"]
mod forge;

use libfuzzer_sys::fuzz_target;
use spritebake::Bundle;
use spritebake::bundle::Limits;

fuzz_target!(|input: &[u8]| {
    let limits = Limits::default()
        .max_pixels(1 << 15)
        .max_entries(1 << 10)
        .max_table_bytes(1 << 16);
    let file = if Bundle::is_bundle(input) && input.len() >= 26 {
        let _ = Bundle::decode_atlas_with_limits(input, &limits);
        forge::seal(&forge::content(input))
    } else {
        forge::seal(input)
    };
    let Ok(bundle) = Bundle::decode_with_limits(&file, &limits) else {
        return;
    };
    let stated = bundle.atlas().pages().iter().map(|page| page.size());
    assert!(stated.eq(bundle.pages().iter().map(|page| page.size())));
    for frame in bundle.frames() {
        assert!(frame.rect().is_inside(frame.page_size()));
        assert!(bundle.get(frame.name()).is_some());
    }
});
