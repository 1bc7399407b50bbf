//! The versions of the bundle format. All of them can be read, and the newest is written.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    /// The table and the pixels.
    One = 1,
    /// Sections between the two.
    Two = 2,
}

impl Version {
    pub(super) const ALL: [Self; 2] = [Self::One, Self::Two];
    pub(super) const NEWEST: u8 = Self::Two as u8;
}
