//! A bound on what a small file or rule can ask for many times over.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::host::{Error, ErrorKind, Limits, Result};

/// How many animation frames, cues, boxes and points the whole atlas may have.
pub(super) struct Budget {
    limit: usize,
    spent: AtomicUsize,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            limit: limits.max_sprites.saturating_mul(10),
            spent: AtomicUsize::new(0),
        }
    }

    pub(super) fn limit(&self) -> usize {
        self.limit
    }

    pub(super) fn is_exceeded(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.limit
    }

    /// Counts what `file` is about to be given.
    pub(super) fn spend(&self, cost: usize, file: &Path) -> Result<()> {
        if cost == 0 || self.spent.fetch_add(cost, Ordering::Relaxed) + cost <= self.limit {
            return Ok(());
        }
        let message = format!(
            "brings the frames of all animations, with all cues and boxes, to over {}; raise `max_sprites`",
            self.limit
        );
        Err(Error::at(ErrorKind::Limit, file, message))
    }
}
