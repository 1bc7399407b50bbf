//! The result of packing.

use crate::runtime::{Point, Size};

/// Where every item went.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The size of each page. There are none if there were no items.
    pub pages: Vec<Size>,
    /// A placement for each item, in input order.
    pub placements: Vec<Placement>,
}

/// Where one item went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// An index into [`Layout::pages`].
    pub page: usize,
    /// The top-left pixel on that page.
    pub position: Point,
    /// Whether the item lies turned by a quarter, with its width and height swapped.
    pub rotated: bool,
}
