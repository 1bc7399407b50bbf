//! DDS, KTX and KTX2 pages back to pixels. Only the largest mip level is read.

mod arrangement;
mod dds_header;
mod ktx2_header;
mod ktx_header;
mod top_level;

use std::borrow::Cow;
use std::io::{self, Read};

use ruzstd::decoding::StreamingDecoder;

use self::top_level::{CUT_SHORT, TopLevel, damaged};
use super::ktx_file;
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};

/// A texture whose header has been read.
pub(crate) struct GpuTexture<'a> {
    pub size: Size,
    pub layers: usize,
    /// `None` unless the file says that it is premultiplied.
    pub alpha_mode: Option<AlphaMode>,
    level: TopLevel<'a>,
}

impl<'a> GpuTexture<'a> {
    /// Reads the header of a file for which [`is_gpu_texture`](crate::output::texture::is_gpu_texture) holds.
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let level = match bytes.strip_prefix(ktx_file::SIGNATURE) {
            Some(rest) => ktx_header::read(rest),
            None if bytes.starts_with(b"DDS ") => dds_header::read(bytes),
            None => ktx2_header::read(bytes),
        }?;
        if level.size.area() == 0 || level.layers == 0 {
            return Err(damaged(format!("its size is {}", level.size)));
        }
        // Checked now, so that a false size takes no memory.
        let before_last = level.stride.saturating_mul(u64::from(level.layers) - 1);
        let length = level.inflated_length.unwrap_or(level.data.len() as u64);
        if before_last.saturating_add(level.layer_bytes) > length {
            return Err(CUT_SHORT.into());
        }
        // An sRGB texture is multiplied in linear light, which is where a GPU blends it.
        let mode = match level.is_srgb {
            true => AlphaMode::PremultipliedLinear,
            false => AlphaMode::Premultiplied,
        };
        Ok(Self {
            size: level.size,
            layers: level.layers as usize,
            alpha_mode: level.is_premultiplied.then_some(mode),
            level,
        })
    }

    /// The pixels, with their alpha as it is stored. The caller has checked `size` against the
    /// limits, and `layer` against `layers`.
    pub(crate) fn decode(&self, layer: usize) -> Result<Image, String> {
        let blocks = self.blocks(layer)?;
        let mut rgba = (self.level.codec.decode(&blocks, self.size)).map_err(damaged)?;
        self.level.arrangement.undo(&mut rgba, self.size);
        Image::from_rgba(self.size, rgba).ok_or_else(|| CUT_SHORT.into())
    }

    fn blocks(&self, layer: usize) -> Result<Cow<'a, [u8]>, String> {
        let level = &self.level;
        let (start, length) = (level.stride * layer as u64, level.layer_bytes);
        if level.inflated_length.is_none() {
            return Ok(level.data[start as usize..][..length as usize].into());
        }
        let mut stream = StreamingDecoder::new(level.data).map_err(damaged)?;
        let mut blocks = Vec::new();
        io::copy(&mut (&mut stream).take(start), &mut io::sink()).map_err(damaged)?;
        (stream.take(length).read_to_end(&mut blocks)).map_err(damaged)?;
        match blocks.len() as u64 == length {
            true => Ok(blocks.into()),
            false => Err(CUT_SHORT.into()),
        }
    }
}
