//! Any bytes are an error or a descriptor, and whatever is written from that reads back.

#![no_main]

use std::collections::HashSet;

use libfuzzer_sys::fuzz_target;
use spritebake::format::{Descriptor, FileNames, Format, Limits};

fuzz_target!(|bytes: &[u8]| {
    let limits = Limits::default()
        .max_entries(2_000)
        .max_page_pixels(1 << 16);
    let Ok(descriptor) = Descriptor::read_with_limits(bytes, &limits) else {
        return;
    };
    if descriptor.to_atlas().is_err() {
        return;
    }

    // Rounding outward may take a frame just past the default.
    let limits = Limits::default().max_source_pixels(u64::MAX);
    for &format in Format::WRITABLE {
        let Ok(written) = descriptor.write(format, &FileNames::new("atlas")) else {
            continue;
        };
        if format == Format::Css || descriptor.pages.is_empty() {
            continue;
        }
        let mut frames = 0;
        for file in written.files {
            let returned = Descriptor::read_with_limits(&file.bytes, &limits)
                .unwrap_or_else(|error| panic!("{format}: {error}"));
            assert_eq!(returned.format, Some(format));
            frames += returned.frames.len();
        }
        // Namesakes that differ only in what the format drops are read back as one frame.
        let names: HashSet<_> = descriptor.frames.iter().map(|it| &it.name).collect();
        let expected = names.len()..=descriptor.frames.len();
        assert!(expected.contains(&frames), "{format}");
    }
});
