//! How a PNG stores its pixels: as RGBA, as RGB or as indices into a palette.

use crate::atlas::sort;
use crate::pixels::Image;

#[derive(Hash)]
pub(super) enum ColourType {
    Rgba,
    Rgb,
    Indexed(Palette),
}

impl ColourType {
    /// The smallest colour type that loses nothing.
    pub(super) fn smallest_for(image: &Image) -> Self {
        Self::indexed_for(image).unwrap_or_else(|| Self::direct_for(image))
    }

    /// A palette of the image's colours, if it has at most 256.
    pub(super) fn indexed_for(image: &Image) -> Option<Self> {
        Palette::of(image.rgba().as_chunks().0).map(Self::Indexed)
    }

    /// For an image whose red channel holds indexes into `colours`, and that is otherwise zero.
    pub(super) fn with_palette(colours: &[[u8; 4]]) -> Self {
        let mut palette = Palette::empty();
        for (index, &colour) in (0..=u8::MAX).zip(colours) {
            let slot = palette.find(index.into());
            palette.slots[slot] = Slot {
                colour: index.into(),
                index: Some(index),
            };
            palette.colours.push(colour);
        }
        Self::Indexed(palette)
    }

    /// The smallest colour type without a palette that loses nothing.
    pub(super) fn direct_for(image: &Image) -> Self {
        let pixels = image.rgba().as_chunks::<4>().0;
        let (mut at, count) = (0, pixels.len());
        while at < count && pixels[at][3] == 255 {
            at += 1;
        }
        if at == count { Self::Rgb } else { Self::Rgba }
    }

    /// The bit depth and colour type of the file's header.
    pub(super) fn header(&self) -> [u8; 2] {
        match self {
            Self::Rgba => [8, 6],
            Self::Rgb => [8, 2],
            Self::Indexed(palette) => [palette.bits() as u8, 3],
        }
    }

    pub(super) fn bits(&self) -> usize {
        match self {
            Self::Rgba => 32,
            Self::Rgb => 24,
            Self::Indexed(palette) => palette.bits(),
        }
    }

    /// Appends one row, given as RGBA.
    pub(super) fn write_row(&self, rgba: &[u8], out: &mut Vec<u8>) {
        let pixels = rgba.as_chunks::<4>().0;
        match self {
            Self::Rgba => out.extend_from_slice(rgba),
            Self::Rgb => {
                let to = grow(out, pixels.len() * 3).as_chunks_mut::<3>().0;
                let (mut at, count) = (0, pixels.len());
                while at < count {
                    let [red, green, blue, _] = pixels[at];
                    to[at] = [red, green, blue];
                    at += 1;
                }
            }
            Self::Indexed(palette) => palette.write_row(
                pixels,
                grow(out, (pixels.len() * palette.bits()).div_ceil(8)),
            ),
        }
    }
}

/// Appends `length` zeros and returns them. Unoptimised, `resize` would write them one by one.
pub(super) fn grow(bytes: &mut Vec<u8>, length: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.extend_from_slice(&vec![0; length]);
    &mut bytes[start..]
}

/// At most 256 colours, with an open-addressed table to find them by.
pub(super) struct Palette {
    pub colours: Vec<[u8; 4]>,
    slots: Box<[Slot; SLOTS]>,
}

const SLOTS: usize = 1024;

#[derive(Clone, Copy)]
struct Slot {
    colour: u32,
    index: Option<u8>,
}

impl Palette {
    fn empty() -> Self {
        Self {
            colours: Vec::new(),
            slots: Box::new(
                [Slot {
                    colour: 0,
                    index: None,
                }; SLOTS],
            ),
        }
    }

    /// Sorted by alpha, so that the opaque ones need no entry in `tRNS`, and then by brightness.
    fn of(pixels: &[[u8; 4]]) -> Option<Self> {
        let mut palette = Self::empty();
        let mut previous = !number(*pixels.first()?);
        let (mut at, count) = (0, pixels.len());
        while at < count {
            let colour = number(pixels[at]);
            if colour != previous {
                previous = colour;
                let slot = palette.find(colour);
                if let Slot { index: None, .. } = palette.slots[slot] {
                    palette.slots[slot] = Slot {
                        colour,
                        index: Some(u8::try_from(palette.colours.len()).ok()?),
                    };
                    palette.colours.push(pixels[at]);
                }
            }
            at += 1;
        }
        sort::by_key(&mut palette.colours, |&[red, green, blue, alpha]| {
            (
                alpha,
                2 * u32::from(red) + 5 * u32::from(green) + u32::from(blue),
                red,
                green,
            )
        });
        for (index, &colour) in palette.colours.iter().enumerate() {
            let slot = palette.find(number(colour));
            palette.slots[slot].index = Some(index as u8);
        }
        Some(palette)
    }

    /// The slot that holds `colour`, or else the free one where it belongs.
    fn find(&self, colour: u32) -> usize {
        let mut slot = (colour.wrapping_mul(0x9e37_79b1) >> 22) as usize;
        while matches!(self.slots[slot], Slot { colour: other, index: Some(_) } if other != colour)
        {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    fn bits(&self) -> usize {
        match self.colours.len() {
            ..=2 => 1,
            3..=4 => 2,
            5..=16 => 4,
            _ => 8,
        }
    }

    fn write_row(&self, pixels: &[[u8; 4]], out: &mut [u8]) {
        let bits = self.bits();
        let (mut previous, mut index) = (pixels.first().map_or(0, |&first| !number(first)), 0);
        let (mut at, count) = (0, pixels.len());
        while at < count {
            let colour = number(pixels[at]);
            if colour != previous {
                previous = colour;
                index = self.slots[self.find(colour)].index.unwrap_or(0);
            }
            let bit = at * bits;
            out[bit >> 3] |= index << (8 - bits - (bit & 7));
            at += 1;
        }
    }
}

impl std::hash::Hash for Palette {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(self.colours.as_flattened());
    }
}

#[inline(always)]
fn number([red, green, blue, alpha]: [u8; 4]) -> u32 {
    red as u32 | (green as u32) << 8 | (blue as u32) << 16 | (alpha as u32) << 24
}
