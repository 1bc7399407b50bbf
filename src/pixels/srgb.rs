//! Converts between sRGB and linear light.

use std::sync::LazyLock;

/// Tables between 8-bit sRGB and 16-bit linear light.
pub(crate) struct SrgbTables {
    pub linear: [u16; 256],
    pub srgb: Vec<u8>,
}

pub(crate) static SRGB_TABLES: LazyLock<SrgbTables> = LazyLock::new(|| {
    let scaled = |value| (to_linear(value / 255.0) * 65535.0).round() as usize;
    let mut srgb = Vec::with_capacity(1 << 16);
    for value in 0..255 {
        srgb.resize(scaled(f64::from(value) + 0.5), value);
    }
    srgb.resize(1 << 16, 255);
    SrgbTables {
        linear: std::array::from_fn(|value| scaled(value as f64) as u16),
        srgb,
    }
});

/// The sRGB curve. `powf` differs between platforms, so x^2.4 is computed as x² times the fifth
/// root of x², which Newton's method finds.
fn to_linear(value: f64) -> f64 {
    if value <= 0.04045 {
        return value / 12.92;
    }
    let base = (value + 0.055) / 1.055;
    let square = base * base;
    let root = (0..16).fold(1.0, |root, _| {
        (4.0 * root + square / (root * root * root * root)) / 5.0
    });
    square * root
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_follow_the_srgb_curve_and_undo_each_other() {
        for value in 11..=255_u8 {
            let exact = ((f64::from(value) / 255.0 + 0.055) / 1.055).powf(2.4) * 65535.0;
            assert!((f64::from(SRGB_TABLES.linear[usize::from(value)]) - exact).abs() < 0.501);
        }
        for (value, &linear) in SRGB_TABLES.linear.iter().enumerate() {
            assert_eq!(usize::from(SRGB_TABLES.srgb[usize::from(linear)]), value);
        }
    }
}
