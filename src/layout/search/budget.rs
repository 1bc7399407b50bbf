//! How long a search may go on. A step is about the work of placing one item.

use super::shapes::ShapeTable;
use crate::layout::options::Effort;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    steps: u64,
    /// The steps allowed for each pair of items. For small sets this is the tighter limit.
    per_pair: u64,
}

impl Budget {
    /// The budget is divided by this for a test of whether everything fits on one page.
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

    /// The steps for a search over the items in `table`. Few items, or few distinct sizes, leave
    /// little to search, so they get fewer.
    pub fn steps(self, table: &ShapeTable) -> usize {
        let (count, shapes) = (table.count as u64, table.shapes.len() as u64);
        let pairs = count * count.min(shapes * shapes);
        self.steps.min(pairs.saturating_mul(self.per_pair)) as usize
    }
}
