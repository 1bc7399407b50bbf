//! Where a playhead keeps its lineup if there is an allocator: in a box, from the first use on.
//!
//! A game with thousands of playheads then reads a quarter of the memory on each tick.

use alloc::boxed::Box;

use super::lineup::Lineup;

#[derive(Clone, Debug)]
pub(super) struct Storage<'a>(Option<Box<Lineup<'a>>>);

impl<'a> Storage<'a> {
    pub(super) const EMPTY: Self = Self(None);

    pub(super) const fn get(&self) -> &Lineup<'a> {
        match &self.0 {
            Some(lineup) => lineup,
            None => &Lineup::EMPTY,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut Lineup<'a> {
        self.0.get_or_insert_with(|| Box::new(Lineup::EMPTY))
    }
}
