//! A template ends, and names no file outside the output folder.

#![no_main]

mod scratch;

use std::path::{Component, Path};

use spritebake::{Effort, Image, Packer, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = scratch::write("list.txt.j2", bytes);
    let dot = |level| Image::from_rgba(Size::new(1, 1), vec![level; 4]).unwrap();
    let packer = Packer::empty()
        .sprite("hero/walk_1", dot(1))
        .sprite("hero/walk_2", dot(2))
        .formats([])
        .template(folder.join("list.txt.j2"))
        .effort(Effort::Fast)
        .jobs(1);
    let Ok(packed) = packer.pack() else {
        return;
    };
    for file in packed.files() {
        let mut parts = Path::new(&file.name).components();
        assert!(parts.all(|part| matches!(part, Component::Normal(_))));
    }
});
