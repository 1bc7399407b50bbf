//! Refuses, from its header, a sprite that can fit no page.

use std::path::Path;

use super::drawings::is_plain;
use super::naming::rules_for;
use super::sprite::Sprite;
use crate::host::{Error, ErrorKind, Result};
use crate::input::gather::NamedSource;
use crate::layout::{self, Item, LayoutError};
use crate::options::rules::{FileRules, MatchedRules, RuleBook};
use crate::options::settings::Plan;
use crate::runtime::Size;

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
        sheet: None,
        ..source.rules.file.clone()
    } != FileRules::default()
        || source.is_cut()
        || source
            .tile_cut
            .as_ref()
            .is_some_and(|cut| cut.has_only_parts);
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
        Err(LayoutError::TooLarge { room, .. }) => {
            let sprite = TooLarge {
                path: &source.source.path,
                name: &source.name,
                size,
                kept: size,
                rules: &rules,
                is_nine_slice: source.is_nine_patch || rules.sprite.nine_slice.is_some(),
            };
            Err(sprite.error(room, plan))
        }
        _ => Ok(()),
    }
}

/// The error for a sprite that fits no page, which has `room`. `kept` is its size after trimming.
pub(crate) fn too_large(sprite: &Sprite<'_>, kept: Size, room: Size, plan: &Plan) -> Error {
    let sprite = TooLarge {
        path: sprite.path(),
        name: &sprite.name,
        size: sprite.size,
        kept,
        rules: &sprite.rules,
        is_nine_slice: sprite.meta.nine_slice.is_some(),
    };
    sprite.error(room, plan)
}

struct TooLarge<'a> {
    path: &'a Path,
    name: &'a str,
    size: Size,
    kept: Size,
    rules: &'a MatchedRules,
    is_nine_slice: bool,
}

impl TooLarge<'_> {
    fn error(&self, room: Size, plan: &Plan) -> Error {
        let (name, largest) = (self.name, plan.page_sets.largest());
        let trimmed = if self.kept == self.size {
            ""
        } else {
            " after trimming"
        };
        let (kept, room) = (largest.describe(self.kept), largest.ratio.of_size(room));
        let message = format!(
            "the sprite {name:?} is {kept}{trimmed}, but a page has room for {room}; \
             raise `max_size` (--max-size){}",
            self.other_ways_out(plan)
        );
        Error::at(ErrorKind::DoesNotFit, self.path, message)
    }

    /// Dicing is suggested only where it is off and would help.
    fn other_ways_out(&self, plan: &Plan) -> String {
        let rules = &self.rules.sprite;
        let is_diced = rules.dice.unwrap_or(plan.cut.dice);
        let never_diced = |what| format!(" or make the image smaller, since {what} is never diced");
        match &rules.group {
            _ if self.is_nine_slice => never_diced("a nine-slice"),
            _ if self.rules.is_data() => never_diced("`data`"),
            _ if rules.standalone == Some(true) => never_diced("a `standalone` sprite"),
            Some(group) => format!(
                ", make the image smaller or take it out of the `group` {group:?}, which keeps it on one page{}",
                if is_diced { "" } else { ", and `dice` it" }
            ),
            None if is_diced => " or make the image smaller".into(),
            None => {
                ", make the image smaller or `dice` it; if it is a sheet, cut it with a `grid` rule"
                    .into()
            }
        }
    }
}
