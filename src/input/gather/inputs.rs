//! What gathering gives.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::named_source::NamedSource;
use super::sheets::DefaultCut;
use crate::host::cache::Digest;
use crate::host::{Result, Warnings};
use crate::input::level::Levels;
use crate::input::sheet::Sheet;
use crate::options::rules::RuleBook;
use crate::options::settings::{Environment, Plan, Settings};
use crate::output::template::Template;

/// Everything that a run's outputs depend on, short of decoding a sprite.
pub(crate) struct Inputs {
    /// The builder's, on top of those of the first folder's file.
    pub settings: Settings,
    /// The stem of every output.
    pub name: String,
    pub rules: RuleBook,
    pub templates: Vec<Template>,
    pub work: Work,
    /// What the files of level editors ask of the sprites, and their maps.
    pub levels: Levels,
    /// The folders and files whose change calls for another run.
    pub watched: Vec<PathBuf>,
    /// The files that no output may replace.
    pub files: Vec<PathBuf>,
    /// The cuts in `work` that no rule asked for.
    pub default_cuts: Vec<DefaultCut>,
    /// What the user should know of the inputs themselves.
    pub warnings: Warnings,
    pub(super) digest: OnceLock<Digest>,
}

pub(crate) enum Work {
    Pack(Vec<NamedSource>),
    /// Write this sheet again with the layout that it has.
    Keep(Box<Sheet>),
}

impl Inputs {
    pub(crate) fn plan(&self, environment: &Environment) -> Result<Plan> {
        Plan::new(
            &self.settings,
            &self.name,
            &self.rules,
            &self.templates,
            environment,
        )
    }

    /// A hash of the art and the options. It leaves out where the inputs lie, so art that a script
    /// generates has the same hash in any `OUT_DIR`.
    pub(crate) fn digest(&self) -> Digest {
        *self.digest.get_or_init(|| self.compute_digest())
    }

    fn compute_digest(&self) -> Digest {
        // The files are covered by the sources that were read from them.
        let Self {
            settings,
            name,
            rules,
            templates,
            work,
            levels,
            watched: _,
            files: _,
            digest: _,
            default_cuts: _,
            warnings,
        } = self;
        let digest =
            Digest::of("inputs").value(&(settings, name, rules, templates, levels, warnings));
        match work {
            Work::Pack(sources) => {
                (sources.iter()).fold(digest, |digest, source| digest.number(source.identity().0))
            }
            Work::Keep(sheet) => digest.number(sheet.digest().0),
        }
    }
}
