//! Descriptors that are written from a template: the user's own, or one of ours.

#[cfg(feature = "templates")]
mod escape;
#[cfg(feature = "templates")]
mod fuel;
#[cfg(feature = "templates")]
mod model;
#[cfg(feature = "templates")]
mod parts;
#[cfg(feature = "templates")]
mod render;
mod source;
#[cfg(feature = "templates")]
mod steps;
#[cfg(all(test, feature = "templates"))]
mod tests;
#[cfg(not(feature = "templates"))]
mod without_engine;

#[cfg(feature = "templates")]
pub(crate) use self::render::render;
pub(crate) use self::source::{Template, is_built_in, missing_feature};
#[cfg(not(feature = "templates"))]
pub(crate) use self::without_engine::render;
