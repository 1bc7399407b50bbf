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
//! | `jpeg` | decoding the JPEG pages of a bundle | [`Bundle`] |
//! | `formats` | descriptors from and to bytes | [`format::Descriptor`] |
//! | `build` (default) | the packer, and the three above | [`Packer`], [`Sheet`], [`layout`] |
//! | `aseprite` (default) | `.aseprite` input | |
//! | `svg` | SVG input | [`Packer::svg`] |
//! | `ttf` | TrueType and OpenType fonts | [`TrueType`] |
//! | `levels` | Tiled and LDtk maps | [`TileMap`] |
//! | `gpu` | DDS and KTX2 output | [`Texture`] |
//! | `astc`, `etc2` | pages for phones; they need a C++ compiler | [`Texture`] |
//! | `palette` | `png8`, and reducing colours for indexed raw pages | [`Texture`] |
//! | `templates` | descriptors from templates | [`Packer::template`] |
//! | `engine` | what the engine crates are built on | `PageSupply` |
//! | `live` | reloading art in a running game | `live::Repacker` |
//! | `cli` | the `spritebake` program | |
//!
//! The [manual] has a page for each task, and starts with a [tutorial](manual::tutorial).

#![cfg_attr(not(any(feature = "engine", feature = "formats", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The overview links to items of every feature.
#![cfg_attr(not(feature = "build"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(any(feature = "bundle", feature = "formats"))]
extern crate alloc;

#[cfg(any(feature = "bundle", feature = "formats"))]
mod atlas;
#[cfg(feature = "bundle")]
pub mod bundle;
#[cfg(feature = "cli")]
mod editor;
#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "formats")]
pub mod format;
#[cfg(any(feature = "build", feature = "live"))]
mod handover;
#[cfg(any(feature = "build", feature = "live"))]
mod host;
#[cfg(feature = "build")]
mod input;
#[cfg(feature = "build")]
pub mod layout;
#[cfg(feature = "live")]
pub mod live;
#[cfg(feature = "build")]
mod options;
#[cfg(feature = "build")]
mod output;
#[cfg(feature = "build")]
mod packer;
#[cfg(any(feature = "bundle", feature = "formats"))]
mod pixels;
mod runtime;
#[cfg(feature = "build")]
mod shapes;
#[cfg(feature = "build")]
mod stages;

#[cfg(feature = "cli")]
pub use editor::{Editor, RunningEditor};
#[cfg(feature = "engine")]
pub use engine::{CompanionPages, LogLevel, NewPages, PageContent, PageSupply};
#[cfg(feature = "formats")]
pub use format::Format;
#[cfg(any(feature = "build", feature = "live"))]
pub use host::{Error, ErrorKind};
pub use runtime::{
    AlphaMode, Animation, AnimationCue, Atlas, AtlasId, BakedAtlas, BevyParams, BitmapFont,
    BitmapGlyph, BitmapText, Direction, Facing, Facings, Flip, Frame, FrameGrid, FrameMarks,
    FrameMask, FrameMesh, FrameOrAnimation, FrameOutline, FramePiece, FrameShape, FrameVertex,
    GgezParams, Insets, KerningPair, LineAlign, MacroquadParams, MapCell, MapLayer, MapObject,
    MapOrientation, MapPoints, MapProperties, MapShape, MapTile, MapValue, NamedBox, NamedPoint,
    NineSlice, Page, PageSet, Patch, Pivot, PlacedBox, PlacedTile, PlayEvent, PlayEvents, Playhead,
    Point, Quad, RawFormat, RawPage, Rect, RectF, Repeat, Rotation, Size, SpriteBatchParams,
    TextAnchor, TileMap, Transform, UnknownSpriteName, Vec2, natural_order, packed_frame,
};
#[cfg(any(feature = "bundle", feature = "formats"))]
pub use {atlas::OwnedAtlas, pixels::Image};
#[cfg(feature = "build")]
pub use {
    atlas::Resample,
    host::{Limits, disk::write_files},
    input::sheet::{Report, Sheet},
    input::suggest::Suggestions,
    layout::{Effort, Strategy},
    options::rules::{Anchor, FontRule, Grid, GridFont, Rule, SheetAnimation, Slices, TrueType},
    output::texture::{Device, Texture},
    packer::{Packed, Packer, Progress, Stage, Summary},
};
#[cfg(feature = "bundle")]
pub use {
    atlas::{Compression, LiveAtlas, PieceMesh},
    bundle::{Bundle, BundleError},
};

/// Includes the module that the build script generated for the atlas `name`, with this crate's types
/// in it. All atlases then have one [`Frame`] type, which is that of [`Bundle`] and the engine crates.
///
/// ```text
/// mod sprites { spritebake::include_atlas!("sprites"); }
/// ```
#[macro_export]
macro_rules! include_atlas {
    ($name:literal) => {
        #[allow(unused_imports)]
        use $crate::{self as __macros, self as __runtime};
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}

/// How a generated module's `baked()` reads its tables from the bundle, if it can.
#[doc(hidden)]
pub const __READ_TABLES: Option<fn(&'static [u8]) -> Atlas<'static>> = {
    #[cfg(feature = "engine")]
    let read = Some(engine::tables_in as _);
    #[cfg(not(feature = "engine"))]
    let read = None;
    read
};

/// Takes a generated module's copy of the runtime, and compiles none of it.
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_shared {
    ($($code:tt)*) => {};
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
        rules "rules"
        scales "scales-and-maps"
        templates "templates"
        textures "textures"
    }
}
