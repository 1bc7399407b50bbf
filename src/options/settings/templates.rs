//! The conflicts between the templates and the options.

use super::given::InUse;
use crate::host::{Error, Result};
use crate::output::template;
use crate::output::template::Template;
use crate::output::texture::TextureOptions;

/// A kept sheet's frames are as they are, so the built-in templates also check each frame.
pub(super) fn check(templates: &[Template], in_use: &InUse, pages: &TextureOptions) -> Result<()> {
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
        if in_use.dicing && !holds.diced_frames {
            refuse("diced frames", "turn `dice` off, in rules too");
        }
        if in_use.rotation && !holds.rotated_frames {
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
