//! The conflicts between the templates and the options.

use crate::error::{Error, Result};
use crate::template::{self, Template};

/// What the options and rules allow to be done to frames.
pub(super) struct Allowed {
    pub dicing: bool,
    pub rotation: bool,
}

/// A kept sheet's frames are as they are, so the built-in templates also check each frame.
pub(super) fn check(templates: &[Template], allowed: &Allowed) -> Result<()> {
    if !templates.is_empty() && !cfg!(feature = "templates") {
        return Err(template::missing_feature());
    }
    let mut errors = Vec::new();
    for template in templates {
        let mut refuse = |frames: &str, option: &str| {
            errors.push(Error::options(format_args!(
                "{} cannot hold {frames} frames; turn `{option}` off, in rules too",
                template.label
            )));
        };
        if allowed.dicing && !template.holds_diced_frames {
            refuse("diced", "dice");
        }
        if allowed.rotation && !template.holds_rotated_frames {
            refuse("rotated", "rotate");
        }
    }
    Error::gather(errors)
}
