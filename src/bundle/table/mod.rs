//! The atlas without its pixels, in columns of like values so that they deflate well.

mod read;
#[cfg(feature = "build")]
mod write;

pub(super) use self::read::read;
#[cfg(feature = "build")]
pub(super) use self::write::write;

use crate::runtime::{AlphaMode, Direction, Rotation};

/// The table's blocks, in the file's order.
#[derive(Clone, Copy)]
enum Column {
    /// The alpha mode, the counts and the pages' sizes.
    Outline,
    /// How many bytes each name shares with an earlier one.
    Shared,
    /// The rest of each name.
    Text,
    Flags,
    Page,
    X,
    Y,
    SourceSize,
    /// What was trimmed from each side.
    Margins,
    /// Pivots, nine-slices and boxes.
    Extras,
    Animations,
    Durations,
}

const COLUMNS: usize = Column::Durations as usize + 1;

/// Ends a name. UTF-8 never holds it.
const END_OF_NAME: u8 = 0xff;

// The bits of a frame's flags.
const ROTATION: u8 = 3;
const HAS_PIVOT: u8 = 4;
const HAS_NINE_SLICE: u8 = 8;
const HAS_PADDING: u8 = 16;
const HAS_BOXES: u8 = 32;

// Each value by its number in the file.
const ALPHA_MODES: [AlphaMode; 3] = [
    AlphaMode::Straight,
    AlphaMode::Premultiplied,
    AlphaMode::PremultipliedLinear,
];
const ROTATIONS: [Rotation; 3] = [
    Rotation::None,
    Rotation::Clockwise,
    Rotation::CounterClockwise,
];
const DIRECTIONS: [Direction; 4] = [
    Direction::Forward,
    Direction::Reverse,
    Direction::PingPong,
    Direction::PingPongReverse,
];
