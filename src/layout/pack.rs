//! The entry point: checks the options, runs a strategy and checks its result.

use super::arrange::arrange;
use super::constraints::Constraints;
use super::error::LayoutError;
use super::options::{Item, Options};
use super::placement::Layout;
use super::{check, size_needed};
use crate::runtime::Size;

/// Places every item on a page.
///
/// The search runs on the current rayon pool. The result depends on the items and options alone,
/// never on the number of threads, the build profile or the platform.
///
/// # Errors
///
/// If the options contradict each other, or the items cannot be placed within them.
pub fn pack(items: &[Item], options: &Options) -> Result<Layout, LayoutError> {
    let constraints = Constraints::new(items, options)?;
    constraints.refuse_large_items()?;
    let drafts =
        arrange(&constraints).map_err(|group| size_needed::group_too_large(&constraints, group))?;
    let layout = constraints.layout(&drafts);
    check::check(items, options, &layout)?;
    match options.max_pages {
        Some(allowed) if drafts.len() > allowed as usize => {
            Err(size_needed::too_many_pages(&constraints, &drafts, allowed))
        }
        _ => Ok(layout),
    }
}

/// The largest item that a page can hold, if the options allow any page.
pub(crate) fn largest_item(options: &Options) -> Option<Size> {
    Some(Constraints::new(&[], options).ok()?.largest_item())
}
