//! What one try at a layout asks for, and how to ask for less.

use std::collections::HashSet;

use super::items::DicedItems;
use super::subjects::Chosen;
use crate::atlas::CollectVec;
use crate::runtime::Size;
use crate::shapes::dice::{Capacity, Diced, Keeping};
use crate::stages::cut::Cutouts;

pub(super) struct Attempt<'a> {
    cutouts: &'a Cutouts,
    chosen: &'a [Chosen],
    pub capacity: Capacity,
    /// The largest cutout that fits a page without the border that aprons need.
    largest_apart: Size,
    /// For each cutout. One that is kept apart stays whole, on a page without that border.
    keeping: Vec<Keeping>,
}

impl<'a> Attempt<'a> {
    /// The first try, in which every sprite that could keep to one page does.
    pub(super) fn new(
        cutouts: &'a Cutouts,
        chosen: &'a [Chosen],
        sizes: impl Iterator<Item = Size>,
        capacity: Capacity,
        largest_apart: Size,
    ) -> Self {
        let mut attempt = Self {
            cutouts,
            chosen,
            capacity,
            largest_apart,
            keeping: Vec::new(),
        };
        for (index, cutout) in cutouts.distinct.iter().enumerate() {
            let fits = attempt.fits(index, cutout.image().size(), capacity.largest);
            attempt.keeping.push(if fits {
                Keeping::OnOnePage
            } else {
                Keeping::Apart
            });
        }
        for (&Chosen { cutout, .. }, size) in chosen.iter().zip(sizes) {
            attempt.keeping[cutout] = match attempt.fits(cutout, size, largest_apart) {
                true => Keeping::OnOnePage,
                false => Keeping::OnAnyPages,
            };
        }
        attempt.keep_groups_together();
        attempt
    }

    fn fits(&self, cutout: usize, size: Size, room: Size) -> bool {
        size.fits_in(room)
            || (self.cutouts.distinct[cutout].may_turn && size.turned().fits_in(room))
    }

    pub(super) fn items(&self, diced: &Diced<'_>) -> DicedItems {
        let keeping = self
            .chosen
            .iter()
            .map(|it| self.keeping[it.cutout])
            .collect_vec();
        let is_apart = self
            .keeping
            .iter()
            .map(|&it| it == Keeping::Apart)
            .collect_vec();
        DicedItems::new(
            self.cutouts,
            &is_apart,
            self.chosen,
            diced.store(self.capacity, &keeping),
        )
    }

    /// The cutouts that are laid out apart.
    pub(super) fn apart(&self) -> Vec<usize> {
        (0..self.keeping.len())
            .filter(|&it| self.keeping[it] == Keeping::Apart)
            .collect_vec()
    }

    /// Gives up something, since `crowd`, which is some of `items`, cannot share a page.
    pub(super) fn ask_for_less(&mut self, items: &DicedItems, crowd: &[usize]) {
        let area: u64 = crowd
            .iter()
            .map(|&item| items.items[item].size.area())
            .sum();
        match items.cutouts_of(crowd)[..] {
            [first, ..] if self.cutouts.distinct[first].group.is_some() => {
                self.keeping[first] = Keeping::Apart;
            }
            [only] => {
                // Others that are about as large would fail in turn.
                for cutout in 0..self.keeping.len() {
                    if cutout == only || items.area_of(cutout) >= area / 8 * 7 {
                        self.release(cutout);
                    }
                }
            }
            _ => self.capacity.batch_area = self.capacity.batch_area.min(area) / 4 * 3,
        }
        self.keep_groups_together();
    }

    /// A cutout whose pieces overfill a page stays whole if it can, and else takes several.
    fn release(&mut self, cutout: usize) {
        let size = self.cutouts.distinct[cutout].image().size();
        self.keeping[cutout] = match self.fits(cutout, size, self.largest_apart) {
            true => Keeping::Apart,
            false => Keeping::OnAnyPages,
        };
    }

    /// Sets a whole group apart if one of its members is.
    fn keep_groups_together(&mut self) {
        let group_of = |cutout: usize| self.cutouts.distinct[cutout].group;
        let groups: HashSet<_> = self.apart().into_iter().filter_map(group_of).collect();
        for (cutout, keeping) in self.keeping.iter_mut().enumerate() {
            if group_of(cutout).is_some_and(|group| groups.contains(&group)) {
                *keeping = Keeping::Apart;
            }
        }
    }
}
