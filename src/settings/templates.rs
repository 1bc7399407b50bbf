//! The conflicts between the templates and the options.

use crate::error::{Error, Result};
use crate::runtime::Rotation;
use crate::template::{self, Template};

/// A kept sheet's frames are as they are, so the built-in templates also check each frame.
pub(super) fn check(templates: &[Template], turn: Rotation) -> Result<()> {
    if !templates.is_empty() && !cfg!(feature = "templates") {
        return Err(template::missing_feature());
    }
    match templates.iter().find(|each| !each.holds_rotated_frames) {
        Some(template) if turn != Rotation::None => Err(Error::options(format_args!(
            "{} cannot hold rotated frames; turn `rotate` off, in rules too",
            template.label
        ))),
        _ => Ok(()),
    }
}
