//! Pages as image files: PNG, DDS and KTX that a GPU takes as they are, or raw rows of pixels.

mod device;
mod encode;
#[cfg(feature = "gpu")]
mod gpu;
mod indexed;
mod kind;
mod options;
pub(crate) mod png;
mod png8;
mod raw;
mod reduce;
#[cfg(not(feature = "gpu"))]
mod without_gpu;

pub use device::Device;
pub(crate) use encode::{EncodedPages, encode_pages, for_preview};
#[cfg(feature = "gpu")]
pub(crate) use gpu::{GpuTexture, speed_hint};
pub(crate) use indexed::{ArtPalette, IndexedPages, StandIn};
pub use kind::Texture;
pub(crate) use kind::is_gpu_texture;
pub(crate) use options::{LayoutRequest, TextureOptions};
pub(crate) use raw::{mask_file, palette_file};
#[cfg(not(feature = "gpu"))]
pub(crate) use without_gpu::{GpuTexture, speed_hint};
