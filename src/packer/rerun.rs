//! A build script that a running game has started again, to reload its art.

use std::path::Path;

use super::builder::Packer;
use super::packed::Summary;
use crate::handover::{Message, Reply, Request, reload_folder};
use crate::host::cache::Cache;
use crate::host::disk::{CacheFolder, copy_if_newer};
use crate::host::{Error, Result};
use crate::input::gather::Inputs;
use crate::options::settings::Environment;

impl Packer {
    /// Sends the game new pixels, if this is the atlas that it wants. Making files would take longer
    /// than packing, so the rest of the script gets the files and the summary of the last build.
    /// There are none for an atlas that is new since then.
    pub(super) fn answer(
        &self,
        request: &Request,
        environment: &Environment,
        out_dir: &Path,
    ) -> Result<Option<Summary>> {
        let mut is_wanted = None;
        let answered = self.with_inputs(environment, |inputs| {
            let mut watched = Vec::new();
            if *is_wanted.insert(inputs.name == request.atlas) {
                self.repack(inputs, request, environment, out_dir)?
                    .send(out_dir)?;
                watched.clone_from(&inputs.watched);
            }
            let built = copy_built_files(&inputs.name, &request.built_in, out_dir).ok();
            Ok(built.map(|built| Summary {
                inputs: watched,
                ..built
            }))
        });
        answered.inspect_err(|error| {
            // A broken `spritebake.json` hides the atlas's name, so the error may be the wanted one's.
            if is_wanted.unwrap_or(!Reply::is_in(out_dir)) {
                let _ = Reply::Failed(error.clone()).send(out_dir);
            }
        })
    }

    fn repack(
        &self,
        inputs: &Inputs,
        request: &Request,
        environment: &Environment,
        out_dir: &Path,
    ) -> Result<Reply> {
        // A run that makes no files would drop from the build's cache what the next build needs.
        let build_cache = environment
            .base
            .join(self.cache.as_ref().unwrap_or(&request.built_in));
        if let Ok(from) = CacheFolder::lock(&build_cache, &inputs.name) {
            let to = CacheFolder::lock(out_dir, &inputs.name)?;
            let _ = copy_if_newer(&Cache::file_in(from.path()), &Cache::file_in(to.path()));
        }
        if inputs.digest() == request.shown {
            return Ok(Reply::Unchanged);
        }
        let packed = self.pack_inputs(inputs, environment, Some(out_dir))?;
        Ok(Reply::Packed(packed.into_repacked(inputs.digest())))
    }
}

/// Copies the files of the atlas `name` that `to` lacks or has an older version of.
fn copy_built_files(name: &str, from: &Path, to: &Path) -> Result<Summary> {
    let summary = Summary::receive(&reload_folder(from, name))?;
    for file in &summary.files {
        let built = from.join(file);
        copy_if_newer(&built, &to.join(file)).map_err(Error::io("copy it", &built))?;
    }
    Ok(summary)
}
