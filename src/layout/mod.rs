//! The rectangle packer: sizes in, placements out.

mod error;
mod options;

pub use error::LayoutError;
pub use options::{Effort, Item, Options, Strategy};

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

/// Places every item on a page.
///
/// # Errors
///
/// If the options contradict each other, or the items cannot be placed within them.
pub fn pack(items: &[Item], options: &Options) -> Result<Layout, LayoutError> {
    let room = options.max_size;
    let large: Vec<_> = (0..items.len())
        .filter(|&i| !items[i].size.fits_in(room))
        .collect();
    if !large.is_empty() {
        return Err(LayoutError::TooLarge { items: large, room });
    }
    let mut layout = Layout::default();
    let (mut at, mut page) = (Point::default(), Size::new(1, 1));
    for Item { size, .. } in items {
        if at.x + size.width > room.width {
            at = Point::new(0, page.height + options.gap);
        }
        if at.y + size.height > room.height {
            layout.pages.push(page);
            (at, page) = (Point::default(), Size::new(1, 1));
        }
        layout.placements.push(Placement {
            page: layout.pages.len(),
            position: at,
            rotated: false,
        });
        page = Size::new(
            page.width.max(at.x + size.width),
            page.height.max(at.y + size.height),
        );
        at.x += size.width + options.gap;
    }
    layout.pages.extend((!items.is_empty()).then_some(page));
    Ok(layout)
}
