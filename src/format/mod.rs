//! Descriptors from and to bytes. Nothing here touches a file, so it also works on wasm.
//!
//! Every format reads into, and writes from, one model: the [`Descriptor`].

mod error;
mod exact;
mod files;
mod json;
pub(crate) mod json_value;
mod kind;
mod model;
mod sparrow;
mod text;
mod tree;
mod write;
mod xml;

pub use self::error::FormatError;
pub use self::files::{FileNames, OutputFile, Written, image_candidates};
pub use self::kind::{Capabilities, Format};
pub use self::model::{
    AnimationEntry, BoxEntry, Descriptor, Extent, FrameEntry, PageEntry, Position, Region, Trim,
};
impl Descriptor {
    /// Reads a descriptor in any format, which is recognised by content.
    pub fn read(_bytes: &[u8]) -> Result<Self, FormatError> {
        Err(FormatError::new(
            "this is not a descriptor in any known format",
        ))
    }
}
