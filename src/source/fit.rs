//! Refuses, from its header, a sprite that can fit no page.

use std::path::Path;

use super::drawings::is_plain;
use super::naming::rules_for;
use super::select::NamedSource;
use crate::error::{Error, ErrorKind, Result};
use crate::layout::{self, Item, LayoutError};
use crate::rules::{FileRules, RuleBook};
use crate::runtime::Size;
use crate::settings::{PageSetPlan, Plan};

/// Decoding such a sprite might take gigabytes, only for the layout to refuse it. One that some
/// rule may yet make smaller is let through.
pub(super) fn check_fit(source: &NamedSource, book: &RuleBook, plan: &Plan) -> Result<()> {
    let options = &plan.layout.options;
    let Some(header) = source
        .header
        .filter(|header| !header.size.fits_in(options.max_size))
    else {
        return Ok(());
    };
    let is_still = header.pixels == header.size.area();
    let is_cut_up = FileRules {
        name: None,
        colour_key: None,
        colour_profile: None,
        data: None,
        ..source.rules.file.clone()
    } != FileRules::default();
    let rules = rules_for(&source.name, source, &[], book);
    let may_shrink = is_cut_up
        || rules.excludes()
        || rules.trims(plan.cut.trim)
        || plan.dice.is_some()
        || !is_plain(source, &plan.page_sets)
        || book
            .any(|values| values.sprite.shared_trim.is_some() || !is_still && values.trims(false));
    // An image past the limits is for decoding to name.
    let longest = header.size.width.max(header.size.height);
    if plan.layout.has_large_pages || may_shrink || longest > plan.read.limits.max_image_side {
        return Ok(());
    }
    let marks = if source.is_nine_patch { 2 } else { 0 };
    let size = Size::new(
        header.size.width.saturating_sub(marks),
        header.size.height.saturating_sub(marks),
    );
    match layout::pack(&[Item::new(size)], options) {
        Err(LayoutError::TooLarge { room, .. }) => Err(too_large(
            &source.source.path,
            &source.name,
            size,
            size,
            room,
            &plan.page_sets,
        )),
        _ => Ok(()),
    }
}

/// `kept` is the sprite's size after trimming.
pub(crate) fn too_large(
    path: &Path,
    name: &str,
    size: Size,
    kept: Size,
    room: Size,
    sets: &PageSetPlan,
) -> Error {
    let trimmed = if kept == size { "" } else { " after trimming" };
    let (kept, room) = (
        sets.largest().describe(kept),
        sets.largest().ratio.of_size(room),
    );
    let message = format!(
        "the sprite {name:?} is {kept}{trimmed}, but a page has room for {room}; \
         raise `max_size` (--max-size), make the image smaller or `dice` it"
    );
    Error::at(ErrorKind::DoesNotFit, path, message)
}
