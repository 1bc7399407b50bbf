//! Telling the caller how far a run has come.

use std::sync::Arc;

/// What a run is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Decoding and trimming files.
    Reading,
    /// Searching for a layout.
    Arranging,
    /// Composing and compressing pages.
    Encoding,
}

/// What [`Packer::on_progress`](crate::Packer::on_progress) is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The present stage.
    pub stage: Stage,
    /// How many of the stage's steps are done.
    pub done: usize,
    /// How many steps the stage has.
    pub total: usize,
}

#[derive(Clone, Default)]
pub(super) struct Reporter(Option<Arc<dyn Fn(Progress) + Send + Sync>>);

impl Reporter {
    pub(super) fn new(report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(report)))
    }

    pub(super) fn report(&self, stage: Stage, done: usize, total: usize) {
        if let Some(report) = &self.0 {
            report(Progress { stage, done, total });
        }
    }
}
