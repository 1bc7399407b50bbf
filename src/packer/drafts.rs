//! A run for the editor, which tries rules files before they are saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::builder::Packer;
use super::packed::Packed;
use crate::atlas::CollectVec;
use crate::host::Result;
use crate::host::cache::Digest;
use crate::input::gather::Inputs;
use crate::input::load::LoadedSprites;
use crate::options::rules::RULES_FILE;
use crate::options::settings::{Environment, Plan};

pub(crate) struct Trial {
    /// A hash of the art, the rules and the options.
    pub digest: Digest,
    /// It is `None` if that hash was known.
    pub packed: Option<Packed>,
    pub rules_files: Vec<PathBuf>,
}

impl Packer {
    /// Calls `look` once the rules have been applied. A run that starts over calls it again.
    pub(crate) fn on_loaded(
        mut self,
        look: impl Fn(&Inputs, &LoadedSprites<'_>, &Plan) + Send + Sync + 'static,
    ) -> Self {
        self.reporter.on_loaded = Some(Arc::new(look));
        self
    }

    /// Packs in memory, as if the files at the paths of `drafts` held their bytes.
    pub(crate) fn try_drafts(
        &self,
        drafts: BTreeMap<PathBuf, Vec<u8>>,
        known: Option<Digest>,
    ) -> Result<Trial> {
        let environment = Environment {
            drafts,
            ..Environment::default()
        };
        self.with_inputs(&environment, |inputs| {
            let digest = inputs.digest();
            let pack = || self.pack_inputs(inputs, &environment, self.cache.as_deref());
            let rules_files = inputs.files.iter().filter(|it| it.ends_with(RULES_FILE));
            Ok(Trial {
                digest,
                packed: (known != Some(digest)).then(pack).transpose()?,
                rules_files: rules_files.cloned().collect_vec(),
            })
        })
    }
}
