//! The rectangle packer: sizes in, placements out. It knows nothing of pixels.
//!
//! ```
//! use spritebake::Size;
//! use spritebake::layout::{Item, Options, pack};
//!
//! let items = [(64, 64), (30, 64), (96, 20)].map(|(w, h)| Item::new(Size::new(w, h)));
//! let mut options = Options::default();
//! options.max_size = Size::new(256, 256);
//!
//! let layout = pack(&items, &options)?;
//! assert_eq!(layout.pages, [Size::new(96, 86)]);
//! assert_eq!(layout.placements.len(), items.len());
//! # Ok::<(), spritebake::layout::LayoutError>(())
//! ```

mod arrange;
mod check;
mod cluster;
mod constraints;
mod error;
mod first_fit;
mod grid;
mod options;
mod pack;
mod placement;
mod search;
mod size_needed;

pub use error::LayoutError;
pub use options::{Effort, Item, Options, Strategy};
pub(crate) use pack::largest_item;
pub use pack::pack;
pub use placement::{Layout, Placement};
