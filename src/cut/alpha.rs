//! Sets the colour of the pixels that are not opaque.

use crate::pixels::Image;
use crate::settings::AlphaHandling;
use crate::{compose, texture};

pub(super) fn handle_alpha(handling: AlphaHandling, image: &mut Image) {
    match handling {
        AlphaHandling::Bleed => compose::bleed(image),
        AlphaHandling::Clear => compose::clear_hidden(image),
        AlphaHandling::Premultiply(mode) => texture::premultiply(image, mode),
        AlphaHandling::Untouched => {}
    }
}
