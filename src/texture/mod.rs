//! Pages as image files: PNG, or DDS and KTX2 that a GPU takes as they are.

mod device;
#[cfg(feature = "gpu")]
mod gpu;
mod kind;
mod options;
pub(crate) mod png;
mod premultiply;
mod srgb;
#[cfg(not(feature = "gpu"))]
mod without_gpu;

pub use device::Device;
#[cfg(feature = "gpu")]
pub(crate) use gpu::{encode_gpu, speed_hint};
pub use kind::Texture;
pub(crate) use options::{LayoutRequest as Wanted, TextureOptions};
pub(crate) use premultiply::{premultiply, unpremultiply};
#[cfg(not(feature = "gpu"))]
pub(crate) use without_gpu::{encode_gpu, speed_hint};
