//! Applies a file's colour profile to what was decoded.

use super::cause::Cause;
use super::document::{Document, ImageFile};
use super::profile::{Reading, remember};
use crate::host::{Limits, WarningKind};

/// Gives each cel of `document` its colours in sRGB, if the profile of `file` changes them.
pub(super) fn apply_profile(
    file: &dyn ImageFile,
    document: &mut Document,
    limits: Limits,
) -> Result<(), Cause> {
    let Some(profile) = file.profile() else {
        return Ok(());
    };
    let remembered = remember(profile);
    let fault = match remembered.reading() {
        Reading::AlreadySrgb => return Ok(()),
        Reading::Unreadable => "is damaged or of an unknown kind",
        Reading::Convert(conversion) => {
            let images = file.convert_samples(conversion, limits)?.or_else(|| {
                let cels = document.cels.iter();
                cels.map(|cel| conversion.of_image(&cel.image)).collect()
            });
            if let Some(images) = images {
                for (cel, image) in document.cels.iter_mut().zip(images) {
                    cel.in_srgb = Some(image);
                }
                return Ok(());
            }
            "is for another kind of pixels"
        }
    };
    document
        .warnings
        .push(WarningKind::UnreadableProfile.says(format!(
            "its colour profile {fault}, so the stored colours are packed; save it again, or set \
         `colour_profile` to false"
        )));
    Ok(())
}
