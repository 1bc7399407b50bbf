//! The pixels that an SVG file is drawn on. This exists without the `svg` feature too, so that
//! callers need no `cfg`.

use crate::runtime::Size;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
pub(crate) struct SvgTarget {
    /// Pixels for each pixel of the sprite at its own size, which a rule may have set.
    pub scale: f32,
    /// The size of the image. The drawing starts at its top-left, and is not stretched to fill it.
    /// `None` stands for the sprite's own size times `scale`, rounded.
    pub canvas: Option<Size>,
}

impl SvgTarget {
    pub(crate) const ORIGINAL: Self = Self {
        scale: 1.0,
        canvas: None,
    };
}
