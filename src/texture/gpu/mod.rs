//! Pages for the GPU.

use super::TextureOptions;
use crate::cache::Cache;
use crate::pixels::Image;

pub(crate) fn encode_gpu(
    _: &[Image],
    options: &TextureOptions,
    _: &Cache,
) -> Result<Vec<Vec<u8>>, String> {
    Err(format!("no encoder for {}", options.texture))
}

pub(crate) fn speed_hint(_: &[Image], _: &TextureOptions) -> Option<String> {
    None
}
