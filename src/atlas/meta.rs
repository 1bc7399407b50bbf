//! What a sprite carries besides its pixels.

use alloc::string::String;
use alloc::vec::Vec;

use crate::runtime::{NamedBox, NineSlice, Pivot, Size};

/// The attributes that pass unchanged from an art file or a rule, through the sprite, to its frame.
/// All are measured from the top-left of the untrimmed sprite.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct FrameMeta {
    /// `None` stands for the centre.
    pub pivot: Option<Pivot>,
    pub nine_slice: Option<NineSlice>,
    pub boxes: Vec<BoxData>,
}

/// A named rectangle, which may stick out of its sprite.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct BoxData {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub size: Size,
}

impl From<&NamedBox<'_>> for BoxData {
    fn from(named: &NamedBox<'_>) -> Self {
        Self {
            name: named.name().into(),
            x: named.x(),
            y: named.y(),
            size: named.size(),
        }
    }
}
