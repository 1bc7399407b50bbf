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

mod binary;
#[cfg(feature = "build")]
mod bmfont;
mod bytesprite;
mod checked;
mod css;
mod error;
mod exact;
mod files;
mod font;
mod json;
pub(crate) mod json_value;
mod kind;
mod libgdx;
mod limits;
mod losses;
mod mesh;
mod model;
mod monogame;
mod overhang;
mod pieces;
mod plist;
mod read;
mod readable;
mod sparrow;
mod spr;
pub(crate) mod text;
mod tidy;
pub(crate) mod tree;
mod write;
pub(crate) mod xml;

#[cfg(feature = "build")]
pub(crate) use self::bmfont::{FontFile, GlyphPicture};
pub use self::error::{FormatError, Limit};
pub use self::files::{FileNames, OutputFile, Written, image_candidates};
pub use self::kind::{Capabilities, Format};
pub use self::limits::Limits;
#[cfg(feature = "build")]
pub(crate) use self::model::ScaledImage;
pub use self::model::{
    BoxEntry, Descriptor, Extent, FrameEntry, Mesh, PageEntry, Position, Region, Trim,
};
pub use crate::atlas::{AnimationEntry, CueData as CueEntry, PieceData as PieceEntry};
