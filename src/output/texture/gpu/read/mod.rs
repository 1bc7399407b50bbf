//! DDS, KTX and KTX2 pages back to pixels. Only the largest mip level is read.

mod arrangement;
mod dds_header;
mod ktx2_header;
mod ktx_header;
mod top_level;

use std::io::Read;
use std::sync::OnceLock;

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

    /// The pixels, with their alpha as it is stored. The caller has checked `size` and `layers`
    /// against the limits, and `layer` against `layers`. It keeps `inflated` for the other layers
    /// of the file, since all are in one zstd stream.
    pub(crate) fn decode(
        &self,
        layer: usize,
        inflated: &OnceLock<Result<Vec<u8>, String>>,
    ) -> Result<Image, String> {
        let level = &self.level;
        let all_layers = match level.inflated_length {
            Some(_) => inflated.get_or_init(|| self.inflate()).as_deref()?,
            None => level.data,
        };
        let blocks = (all_layers.get(level.stride as usize * layer..))
            .and_then(|rest| rest.get(..level.layer_bytes as usize))
            .ok_or(CUT_SHORT)?;
        let mut rgba = level.codec.decode(blocks, self.size).map_err(damaged)?;
        level.arrangement.undo(&mut rgba, self.size);
        Image::from_rgba(self.size, rgba).ok_or_else(|| CUT_SHORT.into())
    }

    fn inflate(&self) -> Result<Vec<u8>, String> {
        // The library's errors are not meant for people.
        let broken = || damaged("its zstd stream is broken or cut short");
        let stream = StreamingDecoder::new(self.level.data).map_err(|_| broken())?;
        let length = self.level.stride * u64::from(self.level.layers);
        let mut blocks = Vec::new();
        (stream.take(length).read_to_end(&mut blocks)).map_err(|_| broken())?;
        Ok(blocks)
    }
}
