//! The types a game uses as it runs: `no_std`, no allocation, no dependency.
//!
//! These files are copied into generated modules, which compile on edition 2021
//! under the user's lints. So they hold no `cfg`, `crate::` path, let chain or
//! doctest, and write `::core::` in case a sprite folder is called `core`. They
//! also hold nothing that can panic in a release build (indexing, integer division
//! by a variable), since a panic site puts the path of `OUT_DIR` into the game.

mod animation;
mod atlas;
mod engines;
mod frame;
mod geometry;
mod nine_slice;
mod order;
mod quad;

pub use self::animation::{Animation, Direction, Repeat};
pub use self::atlas::{AlphaMode, Atlas, Page};
pub use self::engines::{BevyParams, GgezParams, MacroquadParams, SpriteBatchParams};
pub use self::frame::{Frame, NamedBox, Pivot, Rotation};
pub use self::geometry::{Insets, Point, Rect, RectF, Size, Vec2};
pub use self::nine_slice::{NineSlice, Patch};
pub use self::order::natural_order;
pub use self::quad::{Flip, Quad, Transform};
