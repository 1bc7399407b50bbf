//! The palette of a BMP or TGA file. Both store blue first, and `image` does not show it.

use std::ops::Range;

use super::reader::Reader;
use crate::output::texture::{ArtPalette, StandIn};

/// Where a file's palette lies.
pub(super) struct ColourTable {
    bytes: Range<usize>,
    entry: EntryLayout,
    /// The index of its first entry.
    first: usize,
}

#[derive(Clone, Copy)]
enum EntryLayout {
    /// Five bits for each channel, in two bytes.
    Packed,
    Bgr,
    BgrAndPadding,
    Bgra,
}

impl ColourTable {
    pub(super) fn of_bmp(file: &[u8]) -> Option<Self> {
        const FILE_HEADER: usize = 14;
        const OS2_HEADER: usize = 12;
        let field = |at: usize| file.get(at..).map(Reader);
        let header = field(FILE_HEADER)?.u32().ok()? as usize;
        let (depth, used, entry) = match header {
            OS2_HEADER => (field(24)?.u16().ok()?, 0, EntryLayout::Bgr),
            _ => (
                field(28)?.u16().ok()?,
                field(46)?.u32().ok()?,
                EntryLayout::BgrAndPadding,
            ),
        };
        let most = matches!(depth, 1 | 2 | 4 | 8).then(|| 1 << depth)?;
        let count = if used == 0 { most } else { used.min(most) };
        Self::new(
            file,
            FILE_HEADER.checked_add(header)?,
            count as usize,
            entry,
            0,
        )
    }

    pub(super) fn of_tga(file: &[u8]) -> Option<Self> {
        const HEADER: usize = 18;
        let &[id_length, 1, 1 | 9, first, 0, low, high, bits, ..] = file else {
            return None;
        };
        let entry = match bits {
            15 | 16 => EntryLayout::Packed,
            24 => EntryLayout::Bgr,
            32 => EntryLayout::Bgra,
            _ => return None,
        };
        let (first, count) = (
            usize::from(first),
            usize::from(u16::from_le_bytes([low, high])),
        );
        let start = HEADER + usize::from(id_length);
        Self::new(file, start, count, entry, first).filter(|_| first + count <= 256)
    }

    fn new(
        file: &[u8],
        start: usize,
        count: usize,
        entry: EntryLayout,
        first: usize,
    ) -> Option<Self> {
        let bytes = start..start.checked_add(count * entry.length())?;
        file.get(bytes.clone()).map(|_| Self {
            bytes,
            entry,
            first,
        })
    }

    pub(super) fn read(&self, file: &[u8]) -> ArtPalette {
        let entries = file[self.bytes.clone()].chunks_exact(self.entry.length());
        let before_first = std::iter::repeat_n([0, 0, 0, 255], self.first);
        ArtPalette::new(before_first.chain(entries.map(|bytes| self.entry.colour(bytes))))
    }

    /// Packed entries are too coarse to hold stand-ins.
    pub(super) fn put_in(&self, stand_ins: &[StandIn], file: &mut [u8]) {
        let mut colours = self.read(file).colours;
        StandIn::put_into(stand_ins, &mut colours);
        let entries = file[self.bytes.clone()].chunks_exact_mut(self.entry.length());
        for (entry, &[red, green, blue, _]) in entries.zip(&colours[self.first..]) {
            if let Some(start) = entry.first_chunk_mut() {
                *start = [blue, green, red];
            }
        }
    }
}

impl EntryLayout {
    fn length(self) -> usize {
        match self {
            Self::Packed => 2,
            Self::Bgr => 3,
            Self::BgrAndPadding | Self::Bgra => 4,
        }
    }

    fn colour(self, bytes: &[u8]) -> [u8; 4] {
        match self {
            Self::Packed => {
                let bits = u16::from_le_bytes([bytes[0], bytes[1]]);
                let channel = |shift: u16| (((bits >> shift & 31) * 255 + 15) / 31) as u8;
                [channel(10), channel(5), channel(0), 255]
            }
            Self::Bgr | Self::BgrAndPadding => [bytes[2], bytes[1], bytes[0], 255],
            Self::Bgra => [bytes[2], bytes[1], bytes[0], bytes[3]],
        }
    }
}
