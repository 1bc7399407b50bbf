//! A rules file and a bundle of the village, which must open for ever. Never write them anew.

use std::fs;

use spritebake::{Bundle, Texture};

use crate::support::*;
use crate::village;

#[test]
fn the_rules_file_means_what_the_builder_calls_mean() {
    let scratch = village::art(0);
    let packer = village::packer(&scratch).texture(Texture::Ktx2Rgba8);
    let by_builder = packer.supercompress(true).pack().unwrap();
    let rules = include_str!("../../test-assets/rules/sheets-fonts-and-levels.json");
    scratch.write("art/spritebake.json", rules);
    let by_file = scratch.packer().pack().unwrap();
    assert!(by_file.files() == by_builder.files());
    village::assert_is_whole(
        &Bundle::decode(by_file.file("art.bin").unwrap()).unwrap(),
        0,
    );
}

#[test]
fn the_bundle_keeps_its_marks_its_map_and_its_jpeg() {
    let bytes = fs::read(repository().join("test-assets/bundles/v2-village.bin")).unwrap();
    for tag in [b"mark", b"levl", b"Jpeg"] {
        assert!(bytes.windows(4).any(|it| it == tag));
    }
    village::assert_is_whole(&Bundle::decode(&bytes).unwrap(), 0);
}
