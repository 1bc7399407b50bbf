//! Pages as image files: PNG, or DDS and KTX2 that a GPU takes as they are.

mod device;
#[cfg(feature = "gpu")]
mod gpu;
mod kind;
mod light;
mod options;
pub(crate) mod png;

pub use device::Device;
#[cfg(feature = "gpu")]
pub(crate) use gpu::{encode_gpu, speed_hint};
pub use kind::Texture;
pub(crate) use light::{premultiply, unpremultiply};
pub(crate) use options::{TextureOptions, Wanted};
#[cfg(not(feature = "gpu"))]
pub(crate) use without_gpu::{encode_gpu, speed_hint};

#[cfg(not(feature = "gpu"))]
mod without_gpu {
    use super::TextureOptions;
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
}
