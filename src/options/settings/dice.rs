//! What dicing asks of the layout and of the formats.

use super::layout::LayoutPlan;
use crate::format::Format;
use crate::host::{Error, Result};
use crate::layout::{self, Effort, Strategy};
use crate::shapes::dice::Spacing;

/// With a wider apron round every piece, nothing would be saved.
const MAX_APRON: u32 = 64;

const MANY_ITEMS: usize = 100;

/// How pages are laid out if any sprite may be diced.
#[derive(Clone, Hash)]
pub(crate) struct DicePlan {
    pub spacing: Spacing,
    /// The layout's options, with room for aprons between pieces and at the page's edge.
    pub options: layout::Options,
    /// The effort where there are many pieces. They pack well with little search, and a repaint
    /// often needs a new layout.
    effort_for_many: Effort,
}

impl DicePlan {
    pub(super) fn new(
        layout: &LayoutPlan,
        effort: Option<Effort>,
        formats: &[Format],
    ) -> Result<Self> {
        let unable = formats
            .iter()
            .filter(|format| !format.capabilities().meshes);
        Error::gather(unable.map(|format| {
            Error::options(format_args!(
                "the {format} format cannot hold diced frames; turn `dice` off, in rules too, \
                 or choose a format with meshes, such as json"
            ))
        }))?;
        if layout.options.strategy == Strategy::Grid {
            return Err(Error::options(
                "the grid strategy keeps each sprite in one cell; turn `dice` off, in rules too",
            ));
        }
        let apron = layout
            .extrude
            .max(layout.texel)
            .next_multiple_of(layout.block);
        if apron > MAX_APRON {
            return Err(Error::options(format_args!(
                "each piece would need {apron} pixels round it, but `dice` allows {MAX_APRON}; \
                 lower `mip_levels` or `extrude`, or turn `dice` off"
            )));
        }
        let mut options = layout.options.clone();
        options.padding = options.padding.max(2 * apron);
        // Unlike extrusion, an apron may not be cut off by the page's edge.
        options.border = options.border.max(apron);
        let largest = layout::largest_item(&options).unwrap_or_default();
        if largest.width.min(largest.height) < apron {
            return Err(Error::options(format_args!(
                "a page of {} has no room for a piece and {apron} pixels round it; \
                 raise `max_size`, or turn `dice` off",
                options.max_size
            )));
        }
        Ok(Self {
            spacing: Spacing {
                cell: apron,
                reach: layout.texel,
                gap: options.padding,
            },
            options,
            effort_for_many: effort.unwrap_or(Effort::Fast),
        })
    }

    /// The options for a layout of so many rectangles.
    pub(crate) fn options_for(&self, items: usize) -> layout::Options {
        let mut options = self.options.clone();
        if items >= MANY_ITEMS {
            options.effort = self.effort_for_many;
        }
        options
    }
}
