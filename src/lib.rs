//! Packs a sprite folder from a game's `build.rs` into a sheet, a descriptor, one packed binary
//! and a module of typed constants.
//!
//! ```no_run
//! // In build.rs:
//! # #[cfg(feature = "build")]
//! spritebake::Packer::new("assets/sprites").build();
//! ```
//!
//! ```text
//! // In the game:
//! mod sprites { include!(concat!(env!("OUT_DIR"), "/sprites.rs")); }
//!
//! let idle = sprites::hero::IDLE;                    // hero/idle.png
//! let now = sprites::hero::WALK_ANIM.frame_at(time); // hero/walk_1.png, walk_2.png, ...
//! let png = sprites::page_bytes(idle.page());        // the embedded sheet
//! ```
//!
//! A **sprite** is an input image, and a [`Frame`] is where it landed. A [`Page`] is one output
//! image. An [`Atlas`] is pages, frames and [`Animation`]s. A **descriptor** is an atlas's
//! metadata in some format, and a **bundle** is an atlas and its pixels in one file.
//!
//! | Feature | Brings | Start at |
//! |---|---|---|
//! | none | frames and drawing maths; `no_std`, no allocation | [`Frame`] |
//! | `bundle` | the bundle decoder; `no_std` + `alloc` | [`Bundle`] |
//! | `formats` | descriptors from and to bytes | [`format::Descriptor`] |
//! | `build` (default) | the packer, and the two above | [`Packer`], [`Sheet`], [`layout`] |
//! | `aseprite` (default) | `.aseprite` input | |
//! | `svg` | SVG input | [`Packer::svg`] |
//! | `gpu` | DDS and KTX2 output | [`Texture`] |
//! | `palette` | `png8`, and reducing colours for indexed raw pages | [`Texture`] |
//! | `templates` | descriptors from templates | [`Packer::template`] |
//! | `live` | repacking inside a running game | `live::Repacker` |
//! | `cli` | the `spritebake` program | |
//!
//! The [manual] has a page for each task, and starts with a [tutorial](manual::tutorial).

#![cfg_attr(not(any(feature = "formats", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The overview links to items of every feature.
#![cfg_attr(not(feature = "build"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(any(feature = "bundle", feature = "formats"))]
extern crate alloc;

mod raw;
mod runtime;

#[cfg(any(feature = "bundle", feature = "formats"))]
mod atlas;
#[cfg(any(feature = "bundle", feature = "formats"))]
mod pixels;
#[cfg(any(feature = "bundle", feature = "formats"))]
#[cfg_attr(not(feature = "build"), allow(dead_code))]
mod scale;
#[cfg(any(feature = "bundle", feature = "formats"))]
mod sort;

#[cfg(feature = "bundle")]
pub mod bundle;
#[cfg(feature = "bundle")]
mod compose;
#[cfg(feature = "bundle")]
mod compression;
#[cfg(feature = "bundle")]
mod seamless;

#[cfg(feature = "formats")]
pub mod format;
#[cfg(feature = "formats")]
#[cfg_attr(not(feature = "build"), allow(dead_code))]
mod name;

#[cfg(feature = "build")]
mod cache;
#[cfg(feature = "build")]
mod cargo;
#[cfg(feature = "build")]
mod codegen;
#[cfg(feature = "build")]
mod decode;
#[cfg(feature = "build")]
mod error;
#[cfg(feature = "build")]
mod identifier;
#[cfg(feature = "build")]
pub mod layout;
#[cfg(feature = "build")]
mod limits;
#[cfg(feature = "live")]
pub mod live;

#[cfg(feature = "build")]
mod bake;
#[cfg(feature = "build")]
mod cut;
#[cfg(feature = "build")]
mod dice;
#[cfg(feature = "build")]
mod emit;
#[cfg(feature = "build")]
mod findings;
#[cfg(feature = "build")]
mod mask;
#[cfg(feature = "build")]
mod outline;
#[cfg(feature = "build")]
mod output;
#[cfg(feature = "build")]
mod packer;
#[cfg(feature = "build")]
mod parallel;
#[cfg(feature = "build")]
mod png_chunk;
#[cfg(feature = "build")]
mod preview;
#[cfg(feature = "build")]
mod rules;
#[cfg(feature = "build")]
mod settings;
#[cfg(feature = "build")]
mod sheet;
#[cfg(feature = "build")]
mod source;
#[cfg(feature = "build")]
mod template;
#[cfg(feature = "build")]
mod texture;
#[cfg(feature = "build")]
mod warnings;

#[cfg(feature = "formats")]
pub use format::Format;
pub use raw::{RawFormat, RawPage};
pub use runtime::{
    AlphaMode, Animation, AnimationCue, Atlas, AtlasId, BakedAtlas, BevyParams, BitmapFont,
    BitmapGlyph, Direction, Flip, Frame, FrameGrid, FrameMask, FrameMesh, FrameOrAnimation,
    FrameOutline, FramePiece, FrameShape, FrameVertex, GgezParams, Insets, KerningPair,
    MacroquadParams, NamedBox, NineSlice, Page, PageSet, Patch, Pivot, PlacedBox, PlayEvent,
    PlayEvents, Playhead, Point, Quad, Rect, RectF, Repeat, Rotation, Size, SpriteBatchParams,
    Transform, UnknownSpriteName, Vec2, natural_order, packed_frame,
};
#[cfg(feature = "bundle")]
pub use {
    atlas::LiveAtlas,
    bundle::{Bundle, BundleError},
    compression::Compression,
    seamless::PieceMesh,
};
#[cfg(any(feature = "bundle", feature = "formats"))]
pub use {atlas::OwnedAtlas, pixels::Image};
#[cfg(feature = "build")]
pub use {
    error::{Error, ErrorKind},
    layout::{Effort, Strategy},
    limits::Limits,
    output::write_files,
    packer::{Packed, Packer, Progress, Stage, Summary},
    rules::{Anchor, Grid, Rule, Slices},
    scale::Resample,
    sheet::{Report, Sheet},
    texture::{Device, Texture},
};

/// Includes the module that the build script generated for the atlas `name`, with this crate's types
/// in it. All atlases then have one [`Frame`] type, which is that of [`Bundle`] and the engine crates,
/// and each frame knows its atlas by an [`AtlasId`].
///
/// ```text
/// mod sprites { spritebake::include_atlas!("sprites"); }
/// ```
#[macro_export]
macro_rules! include_atlas {
    ($name:literal) => {
        #[allow(unused_imports)]
        mod __runtime {
            pub use $crate::packed_frame_with_id as packed_frame;
            pub use $crate::*;
        }
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

/// What [`include_atlas!`] puts in the place of `packed_frame`.
#[doc(hidden)]
#[must_use]
pub const fn packed_frame_with_id(name: &str, geometry: u128, place: u128) -> Frame<'_> {
    packed_frame(name, geometry, place).with_atlas_id(AtlasId::from_bits((place >> 96) as u32))
}

#[cfg(all(doc, not(doctest), feature = "build"))]
pub mod manual;

/// Compiles the manual's snippets. `tests/cargo` builds the rest of them in real crates.
#[cfg(all(doctest, feature = "cli"))]
mod snippets {
    macro_rules! pages {
        ($($module:ident $file:literal)*) => {$(
            #[doc = include_str!(concat!("../docs/", $file, ".md"))]
            mod $module {}
        )*};
    }
    pages! {
        bundle "bundle-format"
        dicing "dicing"
        embedded "embedded"
        drawing "drawing"
        engines "engines"
        formats "formats"
        options "options"
        packing "packing"
        preview "preview"
        rules "rules"
        scales "scales-and-maps"
        templates "templates"
        textures "textures"
    }
}
