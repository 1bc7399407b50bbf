//! Stands in for `gpu` when that feature is off, so that callers need no `cfg`.

use std::sync::OnceLock;

use super::options::TextureOptions;
use crate::host::cache::Cache;
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};

const MISSING_FEATURE: &str = "reading DDS and KTX pages needs the `gpu` feature; \
    add `features = [\"gpu\"]` to spritebake's line in Cargo.toml";

pub(crate) struct GpuTexture {
    pub size: Size,
    pub layers: usize,
    pub alpha_mode: Option<AlphaMode>,
}

impl GpuTexture {
    pub(crate) fn open(_: &[u8]) -> Result<Self, String> {
        Err(MISSING_FEATURE.into())
    }

    pub(crate) fn decode(
        &self,
        _: usize,
        _: &OnceLock<Result<Vec<u8>, String>>,
    ) -> Result<Image, String> {
        Err(MISSING_FEATURE.into())
    }
}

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
