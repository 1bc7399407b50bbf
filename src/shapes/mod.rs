//! What is worked out from the shape of a sprite's visible pixels.

pub(crate) mod dice;
mod mask;
pub(crate) mod outline;
pub(crate) mod sheet;
