//! The short form in which a generated module makes its frames.

use super::atlas_id::AtlasId;
use super::attributes::{Pivot, Rotation};
use super::frame::Frame;
use super::geometry::{Point, Rect, Size};
use super::marks::Marks;

/// A frame as a generated module writes it, since rustc takes far less time over one plain call
/// with two numbers than over a chain of methods. In hexadecimal digits, from the left:
///
/// - `geometry`: 4 each for the rectangle's x, y, width and height, the source's width and
///   height, and the offset's x and y.
/// - `place`: 8 for the atlas, 6 for the index, 6 for the index in the page, 4 each for the
///   page's width and height, 3 for the page and 1 for the rotation.
#[doc(hidden)]
#[must_use]
// Each cast cuts out one field. The body makes no call, because rustc runs it for each sprite.
#[allow(clippy::cast_possible_truncation)]
pub const fn packed_frame(name: &str, geometry: u128, place: u128) -> Frame<'_> {
    let (width, height) = ((geometry >> 48) as u16, (geometry >> 32) as u16);
    Frame {
        name,
        atlas_id: AtlasId((place >> 96) as u32),
        index: (place >> 72) as u32 & 0xff_ffff,
        page: (place >> 4) as u32 & 0xfff,
        index_in_page: (place >> 48) as u32 & 0xff_ffff,
        page_size: Size {
            width: (place >> 32) as u16 as u32,
            height: (place >> 16) as u16 as u32,
        },
        rect: Rect {
            x: (geometry >> 112) as u32,
            y: (geometry >> 96) as u16 as u32,
            width: (geometry >> 80) as u16 as u32,
            height: (geometry >> 64) as u16 as u32,
        },
        rotation: match place & 0xf {
            0 => Rotation::None,
            1 => Rotation::Clockwise,
            _ => Rotation::CounterClockwise,
        },
        source_size: Size {
            width: width as u32,
            height: height as u32,
        },
        offset: Point {
            x: (geometry >> 16) as u16 as u32,
            y: geometry as u16 as u32,
        },
        pivot: Pivot {
            x: width as i64 * Pivot::HALF_PIXEL,
            y: height as i64 * Pivot::HALF_PIXEL,
        },
        nine_slice: None,
        marks: Marks::Boxes(&[]),
        shape: None,
        is_part: false,
        origin: Point { x: 0, y: 0 },
    }
}
