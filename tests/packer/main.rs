//! The packer, through its public API.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

mod animations;
mod cache;
mod combinations;
mod companions;
mod copies;
mod cues_and_masks;
mod declared_sheets;
mod descriptors;
mod folders;
mod formats;
#[cfg(all(feature = "svg", feature = "templates"))]
mod frozen_rules;
mod generated;
#[cfg(all(feature = "aseprite", feature = "svg"))]
mod idle_rules;
mod kept;
mod lanes;
mod live_atlas;
mod maps;
mod names_and_grids;
mod outputs;
mod pages;
mod pixels;
mod property;
mod real_folders;
mod rules;
mod samples;
mod scaled_sprites;
mod scales;
mod scales_property;
mod settings_file;
mod sheets;
mod step_marks;
mod suggested_grids;
mod suggested_rules;
mod suggestions_on_corpus;
#[cfg(feature = "templates")]
mod templates;
mod unpacking;
mod whole_animations;

#[test]
fn the_public_types_can_cross_threads() {
    use spritebake::{Bundle, Error, Packed, Packer, Sheet};
    fn assert_shareable<T: Send + Sync>() {}
    assert_shareable::<(Packer, Packed, Sheet, Bundle, Error)>();
}
