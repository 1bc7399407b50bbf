//! Descriptors from and to bytes. Nothing here touches a file, so it also works on wasm.
//!
//! Every format reads into, and writes from, one model: the [`Descriptor`].
//!
//! ```
//! use spritebake::format::{Descriptor, FileNames, Format};
//!
//! let xml = br#"<TextureAtlas imagePath="ui.png" width="64" height="64">
//!     <SubTexture name="gem" x="20" y="30" width="6" height="4"/>
//! </TextureAtlas>"#;
//! let descriptor = Descriptor::read(xml)?;
//!
//! let owned = descriptor.to_atlas()?;
//! assert_eq!(owned.atlas().get("gem").map(|frame| frame.rect().x), Some(20));
//!
//! let written = descriptor.write(Format::Json, &FileNames::new("ui"))?;
//! assert_eq!(written.files[0].name, "ui.json");
//! # Ok::<(), spritebake::format::FormatError>(())
//! ```

mod checked;
mod dialects;
mod error;
mod files;
mod font;
mod geometry;
mod kind;
mod limits;
mod losses;
mod marks;
mod mesh;
mod model;
mod overhang;
mod pieces;
mod read;
mod repair;
pub(crate) mod syntax;
mod to_atlas;
mod write;

#[cfg(feature = "build")]
pub(crate) use self::dialects::bmfont::{FontFile, GlyphPicture, lists_glyphs, starts_like_a_font};

pub use self::error::{FormatError, Limit};
pub use self::files::{FileNames, OutputFile, Written, image_candidates};
pub use self::geometry::{Extent, Position, Region};
pub use self::kind::{Capabilities, Format};
pub use self::limits::Limits;
#[cfg(feature = "build")]
pub(crate) use self::model::ScaledImage;
pub use self::model::{BoxEntry, Descriptor, FrameEntry, Mesh, PageEntry, PointEntry, Trim};
pub use crate::atlas::{AnimationEntry, CueData as CueEntry, PieceData as PieceEntry};
