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
        frame: &dyn Fn(usize) -> Option<usize>,
        animation: &dyn Fn(usize) -> Option<usize>,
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
            for (word, new_index) in [(own_frame, frame), (own_animation, animation)] {
                let index = Word(*word).index().checked_sub(1).and_then(new_index);
                *word = index.map_or(0, |index| index as u32 + 1).to_le_bytes();
            }
        }
    }
}
