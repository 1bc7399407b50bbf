//! The generated Rust module.
//!
//! It holds integers only, since Clippy objects to floats that happen to be near a famous number.

mod animation;
mod code;
mod facings;
mod folder;
mod font;
mod frame;
mod generate;
mod ids;
mod module;
mod page_sets;
mod raw_pages;
mod runtime_copy;
mod tables;
mod thumbnail;
mod tile_map;
mod tree;
mod variant_fields;
mod variants;

pub(crate) use facings::{FacingsPath, facings_paths};
pub(crate) use generate::generate;
pub(crate) use module::{FolderTypes, Module, SourceFile};
pub(crate) use thumbnail::thumbnails;
pub(crate) use tree::constant_paths;
