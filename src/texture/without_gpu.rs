//! Stands in for `gpu` when that feature is off, so that callers need no `cfg`.

use super::options::TextureOptions;
use crate::cache::Cache;
use crate::pixels::Image;

pub(crate) fn encode_gpu(
    _: &[Image],
    options: &TextureOptions,
    _: &Cache,
) -> Result<Vec<Vec<u8>>, String> {
    Err(options.texture.missing_feature())
}

pub(crate) fn speed_hint(_: &[Image], _: &TextureOptions) -> Option<String> {
    None
}
