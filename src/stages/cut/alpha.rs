//! Sets the colour of the pixels that are not opaque.

use crate::options::settings::AlphaHandling;
use crate::pixels::{Image, compose, premultiply};

pub(super) fn handle_alpha(handling: AlphaHandling, image: &mut Image) {
    match handling {
        AlphaHandling::Bleed => compose::bleed(image),
        AlphaHandling::Clear => compose::clear_hidden(image),
        AlphaHandling::Premultiply(mode) => premultiply(image, mode),
        AlphaHandling::Untouched => {}
    }
}
