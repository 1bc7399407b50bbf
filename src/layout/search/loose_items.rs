//! The items that belong to no cluster, and so may go on any page.

use std::collections::VecDeque;

use super::random::Random;
use crate::atlas::sort;
use crate::layout::constraints::Constraints;

/// Each page is offered only the front of two queues, so the time that it takes does not grow with
/// the number of pages. Both queues hold every item. Placed items are dropped when they reach the
/// front.
pub(super) struct LooseItems<'a> {
    constraints: &'a Constraints<'a>,
    largest: VecDeque<usize>,
    shuffled: VecDeque<usize>,
}

impl<'a> LooseItems<'a> {
    pub fn new(constraints: &'a Constraints<'a>, mut items: Vec<usize>) -> Self {
        sort::by_key(&mut items, |&item| u64::MAX - constraints.area(item));
        let largest = items.clone().into();
        let mut random = Random::new(0);
        for end in 1..items.len() {
            items.swap(end, random.below(end + 1));
        }
        Self {
            constraints,
            largest,
            shuffled: items.into(),
        }
    }

    pub fn add(&mut self, item: usize) {
        let area = self.constraints.area(item);
        let rank = self
            .largest
            .partition_point(|&other| self.constraints.area(other) >= area);
        self.largest.insert(rank, item);
        self.shuffled.push_back(item);
    }

    /// The candidates for the next page: a page's worth of the largest items, in order, and then a
    /// random sample of the others.
    pub fn offer(&mut self, placed: &[bool]) -> Vec<usize> {
        let capacity = self.constraints.capacity(self.constraints.limit);
        let draw = |queue: &mut VecDeque<usize>, pages: u64| {
            let (mut items, mut area) = (Vec::new(), 0);
            while area < pages * capacity
                && let Some(item) = queue.pop_front()
            {
                if !placed[item] {
                    area += self.constraints.area(item);
                    items.push(item);
                }
            }
            items
        };
        let mut offer = draw(&mut self.largest, 1);
        for &item in offer.iter().rev() {
            self.largest.push_front(item);
        }
        let sample = draw(&mut self.shuffled, 3);
        self.shuffled.extend(&sample);

        let mut largest = offer.clone();
        largest.sort_unstable();
        offer.extend(
            sample
                .into_iter()
                .filter(|item| largest.binary_search(item).is_err()),
        );
        offer
    }
}
