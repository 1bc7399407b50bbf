//! The conflicts between the templates and the options.

use crate::error::{Error, Result};
use crate::template::{self, Template};
use crate::texture::TextureOptions;

/// What the options and rules allow to be done to frames.
pub(super) struct Allowed {
    pub dicing: bool,
    pub rotation: bool,
}

/// A kept sheet's frames are as they are, so the built-in templates also check each frame.
pub(super) fn check(
    templates: &[Template],
    allowed: &Allowed,
    pages: &TextureOptions,
) -> Result<()> {
    if !templates.is_empty() && !cfg!(feature = "templates") {
        return Err(template::missing_feature());
    }
    let (texture, mut errors) = (pages.texture, Vec::new());
    for Template { label, holds, .. } in templates {
        let mut refuse = |what: &str, advice: &str| {
            errors.push(Error::options(format_args!(
                "{label} cannot hold {what}; {advice}"
            )));
        };
        if allowed.dicing && !holds.diced_frames {
            refuse("diced frames", "turn `dice` off, in rules too");
        }
        if allowed.rotation && !holds.rotated_frames {
            refuse("rotated frames", "turn `rotate` off, in rules too");
        }
        if pages.array && !holds.texture_arrays {
            refuse("a texture array", "turn `texture_array` off");
        }
        if (texture.raw_format().is_some() && !holds.raw_pages)
            || (texture.extension() == "ktx2" && !holds.ktx2_pages)
        {
            refuse(&format!("{texture} pages"), "choose another `texture`");
        }
    }
    Error::gather(errors)
}
