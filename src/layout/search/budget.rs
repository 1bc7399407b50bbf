//! How long a search may go on. A step is about the work of placing one item.

use super::catalogue::Catalogue;
use crate::layout::Effort;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    steps: u64,
    /// The steps for each pair of items, which is the lower limit for small sets.
    per_pair: u64,
}

impl Budget {
    /// Finding out whether everything fits one page of some size may take one part in this many.
    pub const FIT: u64 = 3;

    pub fn new(effort: Effort) -> Self {
        let tenths = match effort {
            Effort::Fast => 1,
            Effort::Normal => 10,
            Effort::Best => 400,
        };
        Self {
            steps: 15_000 * tenths,
            per_pair: 12 * tenths,
        }
    }

    /// This budget times `part` over `whole`.
    pub fn share(self, part: u64, whole: u64) -> Self {
        let steps = u128::from(self.steps) * u128::from(part) / u128::from(whole.max(1));
        Self {
            steps: steps as u64,
            ..self
        }
    }

    /// Few items, or few distinct shapes, leave little to search.
    pub fn steps(self, catalogue: &Catalogue) -> usize {
        let (count, shapes) = (catalogue.count as u64, catalogue.shapes.len() as u64);
        let pairs = count * count.min(shapes * shapes);
        self.steps.min(pairs.saturating_mul(self.per_pair)) as usize
    }
}
