//! Where a playhead keeps its lineup if there is no allocator: in itself.

use super::lineup::Lineup;

#[derive(Clone, Debug)]
pub(super) struct Storage<'a>(Lineup<'a>);

impl<'a> Storage<'a> {
    pub(super) const EMPTY: Self = Self(Lineup::EMPTY);

    pub(super) const fn get(&self) -> &Lineup<'a> {
        &self.0
    }

    pub(super) const fn get_mut(&mut self) -> &mut Lineup<'a> {
        &mut self.0
    }
}
