//! The colours of an indexed document.

use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;

/// A pixel is one byte, so further entries cannot show.
pub(super) type Palette = [[u8; 4]; 256];

/// New colours for some of the entries.
pub(super) struct PaletteChunk<'a> {
    pub encoding: PaletteEncoding,
    pub chunk: Reader<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PaletteEncoding {
    Rgba,
    Rgb,
    SixBitRgb,
}

impl PaletteChunk<'_> {
    pub(super) fn apply(&self, palette: &mut Palette) -> Result<(), Cause> {
        let mut chunk = self.chunk;
        let mut set = |index: u32, colour| {
            if let Some(entry) = palette.get_mut(index as usize) {
                *entry = colour;
            }
        };
        if self.encoding == PaletteEncoding::Rgba {
            let (_length, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
            chunk.take(8)?;
            for index in first..=last {
                let is_named = chunk.u16()? & 1 != 0;
                set(index, chunk.array()?);
                if is_named {
                    chunk.text()?;
                }
            }
            return Ok(());
        }

        let mut index = 0;
        for _ in 0..chunk.u16()? {
            let [skipped, count] = chunk.array()?.map(u32::from);
            index += skipped;
            for _ in 0..if count == 0 { 256 } else { count } {
                let [red, green, blue] = chunk.array()?.map(|value| match self.encoding {
                    PaletteEncoding::SixBitRgb => value << 2 | value >> 4,
                    _ => value,
                });
                set(index, [red, green, blue, 255]);
                index += 1;
            }
        }
        Ok(())
    }
}
