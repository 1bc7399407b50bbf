//! One value for each set of pages.

use std::ops::Index;

use crate::atlas::CollectVec;
use crate::host::cache::{Reader, Stored, Writer};
use crate::host::parallel;

/// One set of pages: the colours or a map, at one resolution.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PageSetId {
    /// An index into the plan's resolutions.
    pub resolution: usize,
    /// An index into the plan's maps. `None` stands for the colours.
    pub map: Option<usize>,
    pub(super) index: usize,
}

impl PageSetId {
    /// The set in whose pixels the layout and the constants are measured.
    pub(crate) const BASE: Self = Self {
        resolution: 0,
        map: None,
        index: 0,
    };
}

/// A value for each set of pages: each resolution's colours, and then its maps. It is never empty.
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct PerSet<T>(pub(super) Vec<T>);

impl<T> PerSet<T> {
    /// For an atlas that has neither further scales nor maps.
    pub(crate) fn only(value: T) -> Self {
        Self(vec![value])
    }

    /// The value for [`PageSetId::BASE`].
    pub(crate) fn base(&self) -> &T {
        &self.0[0]
    }

    pub(crate) fn into_base(mut self) -> T {
        self.0.swap_remove(0)
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    pub(crate) fn map<U>(self, change: impl FnMut(T) -> U) -> PerSet<U> {
        PerSet(self.0.into_iter().map(change).collect_vec())
    }

    pub(crate) fn par_map<U: Send>(self, change: impl Fn(T) -> U + Sync) -> PerSet<U>
    where
        T: Send,
    {
        PerSet(parallel::map(self.0, change))
    }

    /// `others` has one item for each set.
    pub(crate) fn zip<U>(self, others: impl Iterator<Item = U>) -> PerSet<(T, U)> {
        PerSet(self.0.into_iter().zip(others).collect_vec())
    }
}

impl<T> Index<PageSetId> for PerSet<T> {
    type Output = T;

    fn index(&self, set: PageSetId) -> &T {
        &self.0[set.index]
    }
}

impl<T> IntoIterator for PerSet<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T: Stored> Stored for PerSet<T> {
    fn write(&self, out: &mut Writer) {
        self.0.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Vec::read(input).filter(|all| !all.is_empty()).map(Self)
    }
}
