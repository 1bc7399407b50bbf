//! What one layer holds in one frame.
//!
//! Aseprite calls this a cel. Elsewhere in this crate a cel is a whole picture, with all its layers.

use super::header::ColourMode;
use super::stored::StoredBytes;
use super::tile::TileFormat;
use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;
use crate::runtime::Size;

#[derive(Clone, Copy)]
pub(super) struct LayerCel<'a> {
    pub layer: usize,
    pub x: i64,
    pub y: i64,
    pub opacity: u8,
    /// How many layers it moves up in this frame.
    pub z_index: i16,
    pub content: CelContent<'a>,
    /// The text of its user data, trimmed. Linked cels share it, as they do in the editor.
    pub user_text: &'a [u8],
}

/// A grid of pixels or of tiles, which linked cels share.
#[derive(Clone, Copy)]
pub(super) struct CelContent<'a> {
    pub size: Size,
    pub tiles: Option<TileFormat>,
    pub stored: StoredBytes<'a>,
}

impl<'a> CelContent<'a> {
    pub(super) fn raw(mut chunk: Reader<'a>, mode: ColourMode) -> Result<Self, Cause> {
        let size = chunk.size()?;
        Ok(Self {
            size,
            tiles: None,
            stored: StoredBytes::raw(chunk.0, size.area() * mode.bytes_per_pixel()),
        })
    }

    pub(super) fn compressed(mut chunk: Reader<'a>, mode: ColourMode) -> Result<Self, Cause> {
        let size = chunk.size()?;
        Ok(Self {
            size,
            tiles: None,
            stored: StoredBytes::compressed(chunk.0, size.area() * mode.bytes_per_pixel()),
        })
    }

    pub(super) fn tiles(mut chunk: Reader<'a>) -> Result<Self, Cause> {
        let size = chunk.size()?;
        let format = TileFormat::read(&mut chunk)?;
        Ok(Self {
            size,
            tiles: Some(format),
            stored: StoredBytes::compressed(chunk.0, size.area() * format.bytes as u64),
        })
    }
}
