//! The limit on the length that a file stands for.

use crate::host::Limits;
use crate::input::decode::cause::Cause;

/// Parsed, an element takes many times the memory of its text. So the text, with every link
/// written out, may only come to `max_file_size` divided by this.
const FILE_SIZE_DIVISOR: u64 = 16;

/// What it counts for to try a part of a selector on an element, or to apply a declaration.
const STEP_BYTES: u64 = 8;

/// Counts work as the bytes that would take as long to parse.
pub(super) struct Budget {
    spent: u64,
    limit: u64,
}

impl Budget {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            spent: 0,
            limit: limits.max_file_size / FILE_SIZE_DIVISOR,
        }
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            let (bytes, limit) = (self.spent, self.limit);
            return Err(Cause::SvgTooLong { bytes, limit });
        }
        Ok(())
    }

    pub(super) fn spend_steps(&mut self, steps: usize) -> Result<(), Cause> {
        self.spend(steps as u64 * STEP_BYTES)
    }
}
