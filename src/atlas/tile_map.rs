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
        let words = self.bytes.as_chunks_mut::<4>().0;
        let list = words.get(1).map_or(0, |&place| Word(place).index());
        let Some([count, rest @ ..]) = words.get_mut(list..) else {
            return;
        };
        for [own_frame, own_animation, ..] in rest
            .as_chunks_mut::<TILE_WORDS>()
            .0
            .iter_mut()
            .take(Word(*count).index())
        {
            renumber(own_frame, frame);
            renumber(own_animation, animation);
        }
    }
}

/// `word` is 1 more than an index, or 0.
fn renumber(word: &mut [u8; 4], new_index: &mut dyn FnMut(usize) -> Option<usize>) {
    let index = Word(*word).index().checked_sub(1).and_then(new_index);
    *word = index.map_or(0, |index| index as u32 + 1).to_le_bytes();
}
