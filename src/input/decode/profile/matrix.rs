//! The usual kind of profile: a curve for each channel, and a matrix that mixes them.
//!
//! `moxcms` does this with vector instructions, each of which is a call in an unoptimised build.
//! So these are index loops of our own.

use crate::atlas::CollectVec;
use std::sync::LazyLock;

use moxcms::TransferCharacteristics::Srgb;

/// The amount of light for each stored value, where white is 1.
pub(super) type Curve = [f32; 256];

pub(super) const IDENTITY: [[f32; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// How far the matrix of an sRGB profile may be from [`IDENTITY`]. The nearest other colour space,
/// that of PAL television, is 0.04 away.
const MATRIX_TOLERANCE: f32 = 0.005;

/// The index of white in [`ENCODED`].
const WHITE: usize = 65_535;

/// The sRGB value for each amount of light.
static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut table = Vec::with_capacity(WHITE + 1);
    for value in 0..255 {
        let halfway_to_next = Srgb.linearize((f64::from(value) + 0.5) / 255.0);
        table.resize((halfway_to_next * WHITE as f64).round() as usize, value);
    }
    table.resize(WHITE + 1, 255);
    table
});

pub(in crate::input::decode) struct MatrixConversion {
    curves: Box<[Curve; 3]>,
    /// From the light of the file's primaries to that of sRGB's.
    matrix: [[f32; 3]; 3],
}

/// The sRGB value of one row of the matrix. It is a macro because a function would cost a call.
macro_rules! encode {
    ($table:ident, $row:expr, $light:ident) => {{
        let mixed = $row[0] * $light[0] + $row[1] * $light[1] + $row[2] * $light[2];
        // What sRGB cannot show is clipped, as in browsers. The cast clips at zero.
        $table[if mixed < 1.0 {
            (mixed * WHITE as f32) as usize
        } else {
            WHITE
        }]
    }};
}

impl MatrixConversion {
    /// `None` if the numbers describe no colours.
    pub(super) fn new(curves: [Curve; 3], matrix: [[f32; 3]; 3]) -> Option<Self> {
        let whites = matrix.map(|row| row.iter().sum::<f32>());
        let is_sound = whites.iter().all(|white| (0.25..4.0).contains(white))
            && curves.as_flattened().iter().all(|light| light.is_finite())
            && curves.iter().all(|curve| curve[0] != curve[255]);
        // White stays white and greys stay grey, however the profile's numbers were rounded.
        let matrix = [0, 1, 2].map(|row| matrix[row].map(|share| share / whites[row]));
        let mut pairs = matrix.as_flattened().iter().zip(IDENTITY.as_flattened());
        let has_srgb_primaries = pairs.all(|(own, srgb)| (own - srgb).abs() <= MATRIX_TOLERANCE);
        is_sound.then(|| Self {
            curves: Box::new(curves),
            matrix: if has_srgb_primaries { IDENTITY } else { matrix },
        })
    }

    pub(super) fn changes_nothing(&self) -> bool {
        let greys = (0..=255)
            .flat_map(|grey| [grey, grey, grey, 255])
            .collect_vec();
        let mut pairs = self.of_rgba(&greys).into_iter().zip(greys);
        self.matrix == IDENTITY && pairs.all(|(converted, stored)| converted.abs_diff(stored) <= 1)
    }

    pub(super) fn of_rgba(&self, stored: &[u8]) -> Vec<u8> {
        let (table, [reds, greens, blues]) = (ENCODED.as_slice(), &*self.curves);
        let [to_red, to_green, to_blue] = self.matrix;
        let mut rgba = stored.to_vec();
        let mut pixels = rgba.as_mut_slice();
        while let [red, green, blue, alpha, rest @ ..] = pixels {
            if *alpha > 0 {
                let light = [
                    reds[*red as usize],
                    greens[*green as usize],
                    blues[*blue as usize],
                ];
                *red = encode!(table, to_red, light);
                *green = encode!(table, to_green, light);
                *blue = encode!(table, to_blue, light);
            }
            pixels = rest;
        }
        rgba
    }

    /// Converts 16-bit samples in native byte order, of which each pixel has from one to four.
    pub(in crate::input::decode) fn of_deep(&self, samples: &[u8], channels: usize) -> Vec<u8> {
        let (table, curves) = (ENCODED.as_slice(), &*self.curves);
        let [to_red, to_green, to_blue] = self.matrix;
        let samples = samples.as_chunks::<2>().0;
        let count = samples.len() / channels;
        let (colour_step, has_alpha) = (usize::from(channels > 2), matches!(channels, 2 | 4));
        let mut rgba = vec![255; count * 4];
        let (pixels, mut at) = (rgba.as_chunks_mut::<4>().0, 0);
        while at < count {
            let (first, mut light, mut channel) = (at * channels, [0.0; 3], 0);
            while channel < 3 {
                let sample = u16::from_ne_bytes(samples[first + channel * colour_step]) as usize;
                let (curve, below, part) = (&curves[channel], sample / 257, sample % 257);
                light[channel] = curve[below];
                if part > 0 {
                    light[channel] += (curve[below + 1] - curve[below]) * part as f32 / 257.0;
                }
                channel += 1;
            }
            pixels[at][0] = encode!(table, to_red, light);
            pixels[at][1] = encode!(table, to_green, light);
            pixels[at][2] = encode!(table, to_blue, light);
            if has_alpha {
                let alpha = u16::from_ne_bytes(samples[first + channels - 1]) as u32;
                pixels[at][3] = ((alpha + 128) / 257) as u8;
            }
            at += 1;
        }
        rgba
    }
}
