//! The input is what a ByteSprite file inflates to, so that the checksum is always right.

#![no_main]

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use libfuzzer_sys::fuzz_target;
use spritebake::format::{Descriptor, FileNames, Format};

fuzz_target!(|content: &[u8]| {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(content).unwrap();
    let Ok(descriptor) = Descriptor::read(&encoder.finish().unwrap()) else {
        return;
    };
    if descriptor.format != Some(Format::ByteSprite) || descriptor.to_atlas().is_err() {
        return;
    }
    let written = descriptor
        .write(Format::ByteSprite, &FileNames::new("atlas"))
        .unwrap();
    assert_eq!(
        Descriptor::read(&written.files[0].bytes).unwrap(),
        descriptor
    );
});
