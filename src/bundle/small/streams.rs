//! The byte streams that a `small` chunk is made of.

/// The streams of a chunk, in the file's order. Each is deflated as one block.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    /// For each subimage, whether it uses the palette.
    Modes,
    /// How many literals, which are pixels outside any run, come before the next run.
    Literals,
    /// For each run, where its pixels come from.
    Sources,
    BlankLengths,
    CopyLengths,
    DistanceMiddle,
    DistanceLow,
    Slots,
    Red,
    Green,
    Blue,
    Alpha,
}

pub(super) const STREAMS: usize = Stream::Alpha as usize + 1;

// Where a run's pixels come from.
pub(super) const BLANK: u8 = 0;
pub(super) const LEFT: u8 = 1;
pub(super) const ABOVE: u8 = 2;
pub(super) const ABOVE_LEFT: u8 = 3;
pub(super) const ABOVE_RIGHT: u8 = 4;
/// Continues the last far copy.
pub(super) const AGAIN: u8 = 5;
/// A copy from any distance. The amount by which the byte exceeds this is the distance's top byte.
pub(super) const FAR: u8 = 6;
