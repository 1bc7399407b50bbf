//! The items that may go on any page.

use std::collections::VecDeque;

use super::random::Random;
use crate::layout::rules::Rules;

/// A page sees only the front of two queues, so its cost does not grow with the number of pages.
/// Both hold every item, and placed ones linger until they reach the front.
pub(super) struct Loose<'a> {
    rules: &'a Rules<'a>,
    largest: VecDeque<usize>,
    shuffled: VecDeque<usize>,
}

impl<'a> Loose<'a> {
    pub fn new(rules: &'a Rules<'a>, mut items: Vec<usize>) -> Self {
        items.sort_by_cached_key(|&item| u64::MAX - rules.area(item));
        let largest = items.clone().into();
        let mut random = Random::new(0);
        for end in 1..items.len() {
            items.swap(end, random.below(end + 1));
        }
        Self {
            rules,
            largest,
            shuffled: items.into(),
        }
    }

    pub fn add(&mut self, item: usize) {
        let area = self.rules.area(item);
        let rank = self
            .largest
            .partition_point(|&other| self.rules.area(other) >= area);
        self.largest.insert(rank, item);
        self.shuffled.push_back(item);
    }

    /// A page's worth of the largest items, in order, and then a fair sample of the others.
    pub fn offer(&mut self, placed: &[bool]) -> Vec<usize> {
        let capacity = self.rules.capacity(self.rules.limit);
        let draw = |queue: &mut VecDeque<usize>, pages: u64| {
            let (mut items, mut area) = (Vec::new(), 0);
            while area < pages * capacity
                && let Some(item) = queue.pop_front()
            {
                if !placed[item] {
                    area += self.rules.area(item);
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
