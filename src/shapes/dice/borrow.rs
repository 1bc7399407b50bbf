//! Cuts one sprite into pieces, borrowing what it can from one earlier sprite, its parent.
//!
//! ```text
//!  parent        sprite        its pieces
//! +-------+     +-------+     +-------+
//! |  o o  |     |  o o  |     |   1   |     1 to 4 show parts of the parent's pixels.
//! |  ---  |     |  \_/  |     |2|new|3|     Only the mouth is stored again.
//! |       |     |       |     |   4   |
//! +-------+     +-------+     +-------+
//! ```

use super::strips::{Costs, cover};
use crate::atlas::CollectVec;
use crate::shapes::mask::{Bounds, Mask};

/// A hole in a borrowed piece also splits what surrounds it, so holes are planned at this
/// multiple of the price.
const HOLE_PRICE: i64 = 3;

/// A piece that shows pixels which another sprite has stored.
#[derive(Clone, Copy, Hash)]
pub(super) struct Loan {
    pub bounds: Bounds,
    /// The first of the parent's pieces that shows the same stored rectangle.
    pub original: usize,
}

/// One way to draw a sprite, in the cells of its masks.
#[derive(Default)]
pub(super) struct Division {
    pub own: Vec<Bounds>,
    pub loans: Vec<Loan>,
}

impl Division {
    pub(super) fn alone(needed: &Mask, costs: Costs) -> Self {
        Self {
            own: cover(needed, needed.bounds(), costs),
            loans: Vec::new(),
        }
    }

    /// The cheapest way found to use `offered`, the parent's pieces as they lie on this sprite.
    /// They are wrong for the cells in `unlike`.
    pub(super) fn borrowing(
        needed: &Mask,
        unlike: &Mask,
        offered: &[Loan],
        costs: Costs,
    ) -> Option<Self> {
        let trim = |loan: &Loan| {
            let bounds = needed.trim(loan.bounds.overlap(needed.bounds())?)?;
            let area = bounds.width() as i64 * bounds.height() as i64;
            (unlike.count(bounds) < area).then_some(Loan { bounds, ..*loan })
        };
        let mut loans = offered.iter().filter_map(trim).collect_vec();
        if loans.is_empty() {
            return None;
        }
        let mut wrong = needed.clone();
        for loan in &loans {
            wrong.copy_from(unlike, loan.bounds);
        }
        let price = costs.price * HOLE_PRICE;
        let mut own = Vec::new();
        for hole in cover(&wrong, wrong.bounds(), Costs { price, ..costs }) {
            punch(&mut loans, hole, needed);
            own.extend(cover(needed, hole, costs));
        }
        join(&mut loans);
        Some(Self { own, loans })
    }

    /// Lets each own piece swallow neighbours that cost more as quads than as pixels.
    pub(super) fn tidy(&mut self, needed: &Mask, costs: Costs) {
        let mut at = 0;
        while at < self.own.len() {
            let own = self.own[at];
            let stored = self.own[at + 1..]
                .iter()
                .map(|&other| (other, costs.of(other)));
            let borrowed = self.loans.iter().map(|loan| (loan.bounds, costs.price));
            // The extra price allows for a third piece that is swallowed on the way.
            let better = (stored.chain(borrowed))
                .filter(|&(other, cost)| {
                    costs.of(own.union(other)) < costs.of(own) + cost + costs.price
                })
                .map(|(other, _)| self.storing(own.union(other), needed))
                .find(|division| {
                    division.cost(costs) < self.cost(costs) && division.pieces() <= self.pieces()
                });
            match better {
                Some(better) => *self = better,
                None => at += 1,
            }
        }
    }

    /// The division with `bounds` as one own piece, and the others cut back to make way.
    fn storing(&self, bounds: Bounds, needed: &Mask) -> Self {
        let mut loans = self.loans.clone();
        punch(&mut loans, bounds, needed);
        join(&mut loans);
        let mut own = self
            .own
            .iter()
            .flat_map(|&own| without(own, bounds, needed))
            .collect_vec();
        own.push(bounds);
        Self { own, loans }
    }

    pub(super) fn pieces(&self) -> usize {
        self.own.len() + self.loans.len()
    }

    pub(super) fn cost(&self, costs: Costs) -> i64 {
        let own: i64 = self.own.iter().map(|&bounds| costs.of(bounds)).sum();
        own + self.loans.len() as i64 * costs.price
    }
}

/// Takes `hole` out of every loan.
fn punch(loans: &mut Vec<Loan>, hole: Bounds, needed: &Mask) {
    for at in (0..loans.len()).rev() {
        if loans[at].bounds.overlap(hole).is_some() {
            let Loan { bounds, original } = loans.swap_remove(at);
            let rest = without(bounds, hole, needed);
            loans.extend(rest.into_iter().map(|bounds| Loan { bounds, original }));
        }
    }
}

/// What is needed of `bounds` above, below and on each side of `hole`.
fn without(bounds: Bounds, hole: Bounds, needed: &Mask) -> Vec<Bounds> {
    let Some(hole) = bounds.overlap(hole) else {
        return vec![bounds];
    };
    let rest = [
        Bounds {
            bottom: hole.top,
            ..bounds
        },
        Bounds {
            top: hole.bottom,
            ..bounds
        },
        Bounds::new(bounds.left, hole.top, hole.left, hole.bottom),
        Bounds::new(hole.right, hole.top, bounds.right, hole.bottom),
    ];
    (rest.into_iter())
        .filter(|part| part.left < part.right && part.top < part.bottom)
        .filter_map(|part| needed.trim(part))
        .collect_vec()
}

/// Joins loans from the same original that make a rectangle together.
fn join(loans: &mut Vec<Loan>) {
    let mut at = 0;
    while at < loans.len() {
        let Loan {
            bounds: a,
            original,
        } = loans[at];
        let fits = |&Loan {
                        bounds: b,
                        original: other,
                    }: &Loan| {
            other == original
                && (a.left == b.left
                    && a.right == b.right
                    && (a.bottom == b.top || b.bottom == a.top)
                    || a.top == b.top
                        && a.bottom == b.bottom
                        && (a.right == b.left || b.right == a.left))
        };
        match loans.iter().position(fits) {
            Some(other) => {
                loans[at].bounds = a.union(loans[other].bounds);
                loans.remove(other);
                at -= usize::from(other < at);
            }
            None => at += 1,
        }
    }
}
