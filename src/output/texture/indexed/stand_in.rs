//! Tells apart the entries of a palette that have one colour.

use std::collections::HashSet;

use super::art_palette::ArtPalette;
use crate::output::texture::reduce::ColourMap;
use crate::pixels::Image;

type Rgb = [u8; 3];

/// A colour of its own for an opaque entry that repeats an earlier one. It is as near to the real
/// colour as can be, so that blending and scaling hardly notice.
#[derive(Clone, Copy, Hash)]
pub(crate) struct StandIn {
    index: u8,
    real: Rgb,
    unique: Rgb,
}

impl StandIn {
    /// None of them has a colour of the palette, or one that is `taken`.
    pub(crate) fn all_for(palette: &ArtPalette, mut taken: HashSet<Rgb>) -> Vec<Self> {
        let rgb = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue];
        taken.extend(palette.colours.iter().map(rgb));
        let (mut seen, mut stand_ins) = (HashSet::new(), Vec::new());
        for (index, colour) in (0..=u8::MAX).zip(&palette.colours) {
            if colour[3] == 255 && !seen.insert(colour) {
                let real = rgb(colour);
                let unique = neighbours(real).find(|&near| taken.insert(near));
                stand_ins.extend(unique.map(|unique| Self {
                    index,
                    real,
                    unique,
                }));
            }
        }
        stand_ins
    }

    /// Puts `stand_ins` into a file's palette, whose entries start with red, green and blue.
    pub(crate) fn put_into<const N: usize>(stand_ins: &[Self], entries: &mut [[u8; N]]) {
        for stand_in in stand_ins {
            if let Some(entry) = entries.get_mut(usize::from(stand_in.index))
                && entry[..3] == stand_in.real
            {
                entry[..3].copy_from_slice(&stand_in.unique);
            }
        }
    }

    /// Whether it stands for this red, green and blue.
    pub(crate) fn is_for(&self, colour: Rgb) -> bool {
        self.real == colour
    }

    /// Gives each pixel that has a stand-in its real colour again.
    pub(crate) fn take_out_of(stand_ins: &[Self], image: &mut Image) {
        Self::take_out_of_pixels(stand_ins, image.rgba_mut().as_chunks_mut().0);
    }

    pub(super) fn take_out_of_pixels(stand_ins: &[Self], pixels: &mut [[u8; 4]]) {
        let mut places = ColourMap::new();
        for (index, stand_in) in (1..).zip(stand_ins) {
            let [red, green, blue] = stand_in.unique;
            *places.entry([red, green, blue, 0]) = index;
        }
        for [red, green, blue, _] in pixels {
            if let Some(index) = places.get([*red, *green, *blue, 0]) {
                [*red, *green, *blue] = stand_ins[index as usize - 1].real;
            }
        }
    }
}

/// The 512 colours that differ from this one in the three lowest bits of each channel, which is
/// enough for a palette and its stand-ins. Those that differ only in lower bits come first.
fn neighbours([red, green, blue]: Rgb) -> impl Iterator<Item = Rgb> {
    let every_third_bit = |bits: u16| (bits & 1 | bits >> 2 & 2 | bits >> 4 & 4) as u8;
    (0..512).map(move |bits| {
        [
            red ^ every_third_bit(bits >> 1),
            green ^ every_third_bit(bits >> 2),
            blue ^ every_third_bit(bits),
        ]
    })
}
