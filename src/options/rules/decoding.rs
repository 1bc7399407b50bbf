//! The values of the keys that say how one type of file is read.

use super::field::{Field, FromField, Parsed};

/// What the slices of an Aseprite file become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slices {
    /// Each is a named box on the frames, which show the whole canvas.
    #[default]
    Boxes,
    /// Each is a sprite, with its own pivot and nine-slice. The rest of the canvas is left out.
    Sprites,
}

impl FromField for Slices {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        field.choice(&[("boxes", Self::Boxes), ("sprites", Self::Sprites)])
    }
}
