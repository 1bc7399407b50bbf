//! The `preview` format: its text, and its behaviour in Chromium.

#![cfg(feature = "build")]

mod atlases;
mod browser;
mod in_browser;
mod text;
