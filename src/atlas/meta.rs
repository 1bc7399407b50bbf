//! What a sprite carries besides its pixels.

use alloc::vec::Vec;

use super::marks::MarkList;
use crate::runtime::{NineSlice, Pivot, Rect, Size};

/// The attributes that pass unchanged from an art file or a rule, through the sprite, to its frame.
/// All are measured from the top-left of the untrimmed sprite.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct FrameMeta {
    /// `None` stands for the centre.
    pub pivot: Option<Pivot>,
    pub nine_slice: Option<NineSlice>,
    pub marks: MarkList,
    pub hit_mask: Option<MaskData>,
}

/// The pixels that can be hit. Those outside `area` cannot.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct MaskData {
    pub area: Rect,
    /// One for each pixel of `area`, highest first. Each row starts a new byte.
    pub bits: Vec<u8>,
}

impl MaskData {
    /// The length of the `bits` for an area of `size`.
    pub(crate) fn length_for(size: Size) -> u64 {
        u64::from(size.width.div_ceil(8)) * u64::from(size.height)
    }
}
