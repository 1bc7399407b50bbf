//! The `preview` format: its text, and its behaviour in Chromium.

#![cfg(feature = "build")]

mod area;
mod atlases;
mod browser;
mod constants;
mod failures;
mod finding;
mod fonts;
mod in_browser;
mod page_sets;
mod playing;
mod reloading;
mod selection;
mod text;
