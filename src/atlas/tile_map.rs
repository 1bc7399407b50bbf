//! A tile map as plain data.

use alloc::string::String;
use alloc::vec::Vec;

use crate::runtime::map_object::TILE_WORDS;
use crate::runtime::map_records::Word;

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct TileMapData {
    pub name: String,
    /// As a `TileMap` reads them. Any bytes are safe to read.
    pub bytes: Vec<u8>,
}

impl TileMapData {
    /// Gives each tile the frame and the animation that the functions find for its old ones, if any.
    pub(crate) fn renumber(
        &mut self,
        frame: &mut dyn FnMut(usize) -> Option<usize>,
        animation: &mut dyn FnMut(usize) -> Option<usize>,
    ) {
        for [own_frame, own_animation, ..] in self.tiles() {
            renumber(own_frame, frame);
            renumber(own_animation, animation);
        }
    }

    /// Gives each tile the shares of its frame's width and height that are only padding.
    #[cfg(feature = "build")]
    pub(crate) fn set_padding(&mut self, of_frame: &dyn Fn(usize) -> [f32; 2]) {
        for [frame, .., across, down] in self.tiles() {
            if let Some(frame) = Word(*frame).index().checked_sub(1) {
                [*across, *down] = of_frame(frame).map(f32::to_le_bytes);
            }
        }
    }

    fn tiles(&mut self) -> &mut [[[u8; 4]; TILE_WORDS]] {
        let words = self.bytes.as_chunks_mut::<4>().0;
        let list = words.get(1).map_or(0, |&place| Word(place).index());
        match words.get_mut(list..) {
            Some([count, rest @ ..]) => rest
                .as_chunks_mut()
                .0
                .get_mut(..Word(*count).index())
                .unwrap_or_default(),
            _ => &mut [],
        }
    }
}

/// `word` is 1 more than an index, or 0.
fn renumber(word: &mut [u8; 4], new_index: &mut dyn FnMut(usize) -> Option<usize>) {
    let index = Word(*word).index().checked_sub(1).and_then(new_index);
    *word = index.map_or(0, |index| index as u32 + 1).to_le_bytes();
}
