//! The `preview` format and the editor: their text, and their behaviour in Chromium.

#![cfg(feature = "build")]

mod area;
mod atlases;
mod browser;
mod constants;
#[cfg(feature = "cli")]
mod editor;
mod failures;
mod finding;
mod fonts;
mod in_browser;
mod keys;
mod masks;
mod page_sets;
mod playing;
mod reloading;
mod selection;
mod text;
#[cfg(feature = "levels")]
mod tile_maps;
