//! Reads the bytes of a map, which are the same in a module and in a bundle.
//!
//! They are little-endian words of 32 bits. A record is a fixed number of words. A list, a text or
//! a block of cells is referred to by the index of a word that holds its length, and its content
//! follows that. Word 0 is 0, so it stands for anything empty. The map's own record starts at word 1.
//! `spec/map.md` lists the records. Whatever lies out of range reads as 0.

use ::core::convert::TryFrom;

use super::geometry::Vec2;
use super::tile_map::TileMap;

/// One word, which its place in a record gives a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Word(pub [u8; 4]);

impl Word {
    #[inline]
    pub(crate) const fn number(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    #[inline]
    pub(super) const fn signed(self) -> i32 {
        i32::from_le_bytes(self.0)
    }

    #[inline]
    pub(super) const fn float(self) -> f32 {
        f32::from_le_bytes(self.0)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.number() as usize
    }

    pub(super) const fn with_y(self, y: Self) -> Vec2 {
        Vec2::new(self.float(), y.float())
    }
}

/// The records of a list that have not been read yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Records<'a, const N: usize>(&'a [[[u8; 4]; N]]);

impl<const N: usize> Records<'_, N> {
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<[Word; N]> {
        self.0.get(index).map(words)
    }

    pub(super) const fn len(&self) -> usize {
        self.0.len()
    }
}

#[allow(clippy::copy_iterator)] // The layers and tiles that hold one are `Copy`.
impl<const N: usize> Iterator for Records<'_, N> {
    type Item = [Word; N];

    #[inline]
    fn next(&mut self) -> Option<[Word; N]> {
        let [first, rest @ ..] = self.0 else {
            return None;
        };
        self.0 = rest;
        Some(words(first))
    }
}

/// A plain loop, since a game reads records for thousands of tiles unoptimised.
#[inline]
fn words<const N: usize>(record: &[[u8; 4]; N]) -> [Word; N] {
    let mut words = [Word([0; 4]); N];
    let (mut from, mut to): (&[_], &mut [_]) = (record, &mut words);
    while let ([bytes, rest @ ..], [word, later @ ..]) = (from, to) {
        word.0 = *bytes;
        (from, to) = (rest, later);
    }
    words
}

impl<'a> TileMap<'a> {
    pub(super) fn record<const N: usize>(&self, index: usize) -> [Word; N] {
        let rest = self.bytes.as_chunks().0.get(index..).unwrap_or_default();
        rest.first_chunk().map_or([Word::default(); N], words)
    }

    pub(super) fn list<const N: usize>(&self, place: Word) -> Records<'a, N> {
        let (length, content) = self.content(place);
        let records = content.as_chunks::<4>().0.as_chunks().0;
        Records(records.get(..length).unwrap_or_default())
    }

    pub(super) fn block(&self, place: Word) -> &'a [u8] {
        let (length, content) = self.content(place);
        content.get(..length).unwrap_or_default()
    }

    pub(super) fn text(&self, place: Word) -> &'a str {
        ::core::str::from_utf8(self.block(place)).unwrap_or_default()
    }

    /// The length at `place`, and all that follows it.
    fn content(&self, place: Word) -> (usize, &'a [u8]) {
        let rest = self
            .bytes
            .get(place.index().saturating_mul(4)..)
            .unwrap_or_default();
        rest.split_first_chunk()
            .map_or((0, &[]), |(length, content)| {
                (Word(*length).index(), content)
            })
    }
}

/// A number for each cell of a layer, in rows. Each takes 1, 2 or 4 bytes.
#[derive(Clone, Copy)]
pub(super) struct CellNumbers<'a> {
    bytes: &'a [u8],
    width: usize,
}

impl<'a> CellNumbers<'a> {
    pub(super) fn new(bytes: &'a [u8], cells: u64) -> Self {
        let cells = usize::try_from(cells).unwrap_or(0);
        Self {
            bytes,
            width: bytes.len().checked_div(cells).unwrap_or(0),
        }
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.width == 0
    }

    #[inline]
    pub(super) const fn get(&self, cell: usize) -> u32 {
        match (
            self.width,
            self.bytes.split_at_checked(cell.wrapping_mul(self.width)),
        ) {
            (1, Some((_, &[a, ..]))) => a as u32,
            (2, Some((_, &[a, b, ..]))) => a as u32 | (b as u32) << 8,
            (4, Some((_, &[a, b, c, d, ..]))) => u32::from_le_bytes([a, b, c, d]),
            _ => 0,
        }
    }
}
