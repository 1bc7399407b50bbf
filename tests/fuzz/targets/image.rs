//! Any bytes as an art file.

#![no_main]

use libfuzzer_sys::fuzz_target;
use spritebake::{Effort, Packer, Rule, Slices};

fuzz_target!(|data: &[u8]| {
    let mut file = data.to_vec();
    if file.starts_with(b"\x89PNG") {
        mend_checksums(&mut file);
    }
    let name = if file.len() % 8 == 7 {
        "art.9.png"
    } else {
        "art.png"
    };
    let packer = Packer::empty()
        .file_bytes(name, file)
        .rule(rule(data.len() / 8))
        .max_image_side(256)
        .max_total_pixels(1 << 15)
        .max_sprites(32)
        .effort(Effort::Fast)
        .jobs(1);
    match packer.pack() {
        Ok(packed) => assert!(!packed.atlas().frames().is_empty()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

/// One of the rules that change how a file is decoded, or none.
fn rule(choice: usize) -> Rule {
    let rule = Rule::new("art*");
    match choice % 8 {
        0 => rule.split_layers(true),
        1 => rule.slices(Slices::Sprites),
        2 => rule
            .layers(["*"])
            .split_layers(true)
            .slices(Slices::Sprites),
        _ => rule,
    }
}

/// Without this, hardly any change to a PNG would reach the decoder.
fn mend_checksums(png: &mut [u8]) {
    let mut rest = png.get_mut(8..).unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk_mut()
        && let Some((body, after)) =
            after.split_at_mut_checked(u32::from_be_bytes(*length) as usize + 4)
        && let Some((checksum, after)) = after.split_first_chunk_mut()
    {
        let mut crc = flate2::Crc::new();
        crc.update(body);
        *checksum = crc.sum().to_be_bytes();
        rest = after;
    }
}
