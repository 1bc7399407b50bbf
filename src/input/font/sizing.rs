//! The size at which a TrueType font is drawn.

/// How a font's sizes become pixels.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "ttf"), expect(dead_code))]
pub(crate) struct Sizing {
    /// The pixels of the first resolution for each logical one. The font is measured in those.
    pub density: f64,
    /// Multiples of this are whole at every resolution.
    pub unit: u32,
    /// How much larger than that to draw the glyphs, if this is for another resolution.
    pub zoom: Option<f64>,
}
