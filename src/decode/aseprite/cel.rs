//! What one layer holds in one frame.

use flate2::{Decompress, FlushDecompress};

use super::tile::TileFormat;
use crate::decode::error::Cause;
use crate::decode::reader::Reader;
use crate::runtime::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ColourMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl ColourMode {
    pub(super) fn bytes_per_pixel(self) -> u64 {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct LayerCel<'a> {
    pub layer: usize,
    pub x: i64,
    pub y: i64,
    pub opacity: u8,
    /// How many layers it moves up in this frame.
    pub z_index: i16,
    pub content: Content<'a>,
}

/// A grid of pixels or of tiles, which linked cels share.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub size: Size,
    pub tiles: Option<TileFormat>,
    pub stored: Stored<'a>,
}

impl<'a> Content<'a> {
    pub(super) fn raw(chunk: Reader<'a>, mode: ColourMode) -> Result<Self, Cause> {
        let mut content = Self::compressed(chunk, mode)?;
        content.stored.is_compressed = false;
        Ok(content)
    }

    pub(super) fn compressed(mut chunk: Reader<'a>, mode: ColourMode) -> Result<Self, Cause> {
        let size = chunk.size()?;
        Ok(Self {
            size,
            tiles: None,
            stored: Stored::compressed(chunk.0, size.area() * mode.bytes_per_pixel()),
        })
    }

    pub(super) fn tiles(mut chunk: Reader<'a>) -> Result<Self, Cause> {
        let size = chunk.size()?;
        let format = TileFormat::read(&mut chunk)?;
        Ok(Self {
            size,
            tiles: Some(format),
            stored: Stored::compressed(chunk.0, size.area() * format.bytes as u64),
        })
    }
}

/// Bytes as the file holds them.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    data: &'a [u8],
    is_compressed: bool,
    /// Once unpacked.
    pub length: u64,
}

impl<'a> Stored<'a> {
    pub(super) fn compressed(data: &'a [u8], length: u64) -> Self {
        Self {
            data,
            is_compressed: true,
            length,
        }
    }

    /// The same for all links to it, and for nothing else in the file.
    pub(super) fn identity(&self) -> usize {
        self.data.as_ptr().addr()
    }

    pub(super) fn unpack(&self) -> Result<Vec<u8>, Cause> {
        const BEST_DEFLATE_RATIO: u64 = 1032;
        let damaged = || Cause::damaged("the pixels of a cel or tileset cannot be unpacked");
        let length = usize::try_from(self.length).map_err(|_| damaged())?;
        if !self.is_compressed || length == 0 {
            return Ok(self.data.get(..length).ok_or_else(damaged)?.to_vec());
        } else if self.length > self.data.len() as u64 * BEST_DEFLATE_RATIO {
            return Err(damaged());
        }
        let (mut bytes, mut inflater) = (vec![0; length], Decompress::new(true));
        match inflater.decompress(self.data, &mut bytes, FlushDecompress::Finish) {
            Ok(_) if inflater.total_out() == self.length => Ok(bytes),
            _ => Err(damaged()),
        }
    }
}
