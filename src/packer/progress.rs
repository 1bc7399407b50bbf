//! Telling the caller how far a run has come.

use std::sync::Arc;

use crate::input::gather::Inputs;
use crate::input::load::LoadedSprites;
use crate::options::settings::Plan;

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

pub(super) type OnLoaded = dyn Fn(&Inputs, &LoadedSprites<'_>, &Plan) + Send + Sync;

#[derive(Clone, Default)]
pub(super) struct Reporter {
    pub on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// The editor learns here which rules each sprite has, since the atlas does not say.
    pub on_loaded: Option<Arc<OnLoaded>>,
}

impl Reporter {
    pub(super) fn loaded(&self, inputs: &Inputs, loaded: &LoadedSprites<'_>, plan: &Plan) {
        if let Some(look) = &self.on_loaded {
            look(inputs, loaded, plan);
        }
    }

    pub(super) fn report(&self, stage: Stage, done: usize, total: usize) {
        if let Some(report) = &self.on_progress {
            report(Progress { stage, done, total });
        }
    }
}
