//! The table's columns, and the numbers that stand for flags and enums in them.

use crate::runtime::{AlphaMode, Direction, Rotation};

/// The table's blocks, in the file's order.
#[derive(Clone, Copy)]
pub(super) enum Column {
    /// The alpha mode, the counts and the pages' sizes.
    Summary,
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

pub(super) const COLUMNS: usize = Column::Durations as usize + 1;

/// The byte that ends a name. It never occurs in UTF-8.
pub(super) const END_OF_NAME: u8 = 0xff;

// The bits of a frame's flags.
pub(super) const ROTATION: u8 = 3;
pub(super) const HAS_PIVOT: u8 = 4;
pub(super) const HAS_NINE_SLICE: u8 = 8;
pub(super) const HAS_PADDING: u8 = 16;
pub(super) const HAS_BOXES: u8 = 32;

// The file stores each of these values as its index in the array.
pub(super) const ALPHA_MODES: [AlphaMode; 3] = [
    AlphaMode::Straight,
    AlphaMode::Premultiplied,
    AlphaMode::PremultipliedLinear,
];
pub(in crate::bundle) const ROTATIONS: [Rotation; 3] = [
    Rotation::None,
    Rotation::Clockwise,
    Rotation::CounterClockwise,
];
pub(super) const DIRECTIONS: [Direction; 4] = [
    Direction::Forward,
    Direction::Reverse,
    Direction::PingPong,
    Direction::PingPongReverse,
];
