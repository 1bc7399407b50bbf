//! The tilesets and the maps of Tiled and LDtk.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "levels")]
mod bad_maps;
#[cfg(feature = "cli")]
mod combinations;
#[cfg(feature = "cli")]
mod frozen;
#[cfg(feature = "cli")]
#[path = "../support/jpeg.rs"]
mod jpeg;
#[cfg(feature = "levels")]
mod ldtk;
mod make;
#[cfg(feature = "levels")]
mod picture;
#[cfg(feature = "levels")]
mod references;
#[cfg(feature = "levels")]
mod tiled;
mod tilesets;
#[cfg(feature = "cli")]
mod village;

#[test]
#[cfg(not(feature = "levels"))]
fn the_option_levels_names_the_feature() {
    let scratch = support::Scratch::with(&["art/a.png"]);
    support::assert_fails(scratch.packer().levels(true), &["`levels` feature"]);
}
