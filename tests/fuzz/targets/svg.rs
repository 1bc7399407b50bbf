//! An SVG file is refused, or drawn at both scales.

#![no_main]

use spritebake::{Effort, Packer, Rule};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut packer = Packer::empty().file_bytes("art.svg", bytes).svg(true);
    if bytes.len().is_multiple_of(2) {
        packer = packer.rule(Rule::new("art*").svg_size(24, 16).current_colour([1, 2, 3]));
    }
    let packer = packer
        .scales([1.0, 0.5])
        .max_image_side(128)
        .max_total_pixels(1 << 15)
        .formats([])
        .effort(Effort::Fast)
        .jobs(1);
    if let Ok(packed) = packer.pack() {
        assert_eq!(packed.pages_of(0.5, None).map(<[_]>::len), Some(1));
    }
});
