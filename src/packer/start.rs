//! The ways to start a run: in memory or into a folder, with a cache or without.

use std::path::Path;

use super::builder::Packer;
use super::claims::Claim;
use super::copy::copy_outputs;
use super::packed::{Packed, Summary};
use super::pipeline::Run;
use super::recipe::leave_recipe;
use super::stamp::Stamp;
use crate::host::cache::Cache;
use crate::host::disk::{CacheFolder, Delivered, Neighbours, OutputFolder};
use crate::host::{Error, ErrorKind, Result, parallel};
use crate::input::gather::{Inputs, gather};
use crate::options::settings::Environment;

/// More threads than any machine has cores, and few enough for any system to start.
const MAX_JOBS: usize = 1024;

/// Packing.
impl Packer {
    /// Packs in memory. It touches no environment, and writes nothing but the
    /// [`cache`](Self::cache) if there is one.
    ///
    /// # Errors
    ///
    /// If an input cannot be read or is malformed, an option or a rule is wrong, names clash, the
    /// sprites do not fit, or a limit is passed. [`Error::kind`](crate::Error::kind) says which.
    pub fn pack(&self) -> Result<Packed> {
        let environment = Environment::default();
        self.with_inputs(&environment, |inputs| {
            self.pack_inputs(inputs, &environment, self.cache.as_deref())
        })
    }

    pub(super) fn pack_inputs(
        &self,
        inputs: &Inputs,
        environment: &Environment,
        cache_root: Option<&Path>,
    ) -> Result<Packed> {
        let Some(cache_root) = cache_root else {
            return self.run(inputs, environment, &Cache::default());
        };
        let cache_folder = CacheFolder::lock(cache_root, &inputs.name)?;
        let cache = Cache::open(cache_folder.path());
        let packed = self.run(inputs, environment, &cache)?;
        cache.commit();
        Ok(packed)
    }

    /// Packs into `folder`, using the [`cache`](Self::cache) if there is one.
    ///
    /// Files that an earlier run of the same name wrote there, and this one does not, are removed.
    /// If the run fails, a preview that this packer wrote there earlier shows the error.
    ///
    /// # Errors
    ///
    /// Whenever [`pack`](Self::pack) or [`Packed::write_to`] would fail.
    pub fn pack_to(&self, folder: impl AsRef<Path>) -> Result<Summary> {
        let folder = folder.as_ref();
        let result = self.pack_in(&Environment::default(), folder);
        match &result {
            Ok(summary) => self.sign_preview(summary, folder),
            Err(error) => self.note_failure(error, folder),
        }
        result
    }

    pub(crate) fn pack_in(&self, environment: &Environment, folder: &Path) -> Result<Summary> {
        let cache = self
            .cache
            .as_ref()
            .map(|cache| environment.base.join(cache));
        let cache = cache
            .as_deref()
            .or(environment.is_build_script.then_some(folder));
        self.with_inputs(environment, |inputs| {
            let write = |neighbours: &Neighbours| match cache {
                Some(cache) => self.pack_cached(inputs, environment, cache, folder, neighbours),
                None => self
                    .run(inputs, environment, &Cache::default())?
                    .write_to(folder),
            };
            let mut summary = if environment.is_build_script {
                let claim = Claim {
                    folder: folder.to_owned(),
                    name: inputs.name.clone(),
                    packer: self.identity(),
                };
                claim.hold(write)?
            } else {
                write(&Neighbours::All)?
            };
            if environment.is_build_script {
                leave_recipe(inputs, &summary, environment, folder);
            }
            if let Some(copy) = &self.copy {
                copy_outputs(&mut summary, inputs, folder, &environment.base.join(copy))?;
            }
            Ok(summary)
        })
    }

    fn pack_cached(
        &self,
        inputs: &Inputs,
        environment: &Environment,
        cache_root: &Path,
        folder: &Path,
        neighbours: &Neighbours,
    ) -> Result<Summary> {
        let cache_folder = CacheFolder::lock(cache_root, &inputs.name)?;
        let fingerprint = Stamp::fingerprint(inputs, environment);
        if let Some(stamp) = Stamp::read(cache_folder.path(), fingerprint)
            && OutputFolder::lock(folder, &inputs.name)?.holds(stamp.receipt)
        {
            return Ok(Summary {
                inputs: inputs.watched.clone(),
                ..stamp.summary
            });
        }
        let cache = Cache::open(cache_folder.path());
        let packed = self.run(inputs, environment, &cache)?;
        let (delivered, mut summary) = parallel::join(
            || packed.deliver(folder, neighbours),
            || {
                cache.commit();
                packed.summary()
            },
        );
        // The disk may be full, and the outputs have the first claim on it.
        let Delivered { receipt, warning } = delivered.or_else(|error| {
            if error.kind() != ErrorKind::Io {
                return Err(error);
            }
            Cache::discard(cache_folder.path());
            packed.deliver(folder, neighbours)
        })?;
        packed.leave_suggestions(folder, &mut summary);
        let mut stamp = Stamp { receipt, summary };
        stamp.write(cache_folder.path(), fingerprint);
        stamp.summary.warnings.extend(warning);
        Ok(stamp.summary)
    }

    fn run(&self, inputs: &Inputs, environment: &Environment, cache: &Cache) -> Result<Packed> {
        let reporter = &self.reporter;
        Run {
            inputs,
            environment,
            cache,
            reporter,
        }
        .pack()
    }

    /// Gathers the inputs and does `work` with them, on a pool of our own. That leaves the
    /// caller's global pool alone, and obeys Cargo's job count.
    pub(super) fn with_inputs<T: Send>(
        &self,
        environment: &Environment,
        work: impl FnOnce(&Inputs) -> Result<T> + Send,
    ) -> Result<T> {
        let pool = self.start_threads(environment)?;
        pool.install(|| work(&gather(&self.job, &self.settings, environment)?))
    }

    fn start_threads(&self, environment: &Environment) -> Result<rayon::ThreadPool> {
        let threads = match self.jobs.or(environment.jobs) {
            None => std::thread::available_parallelism().map_or(1, usize::from),
            Some(jobs @ 1..=MAX_JOBS) => jobs,
            Some(jobs) => {
                let message = format!("`jobs` is {jobs}, but must be from 1 to {MAX_JOBS}");
                return Err(Error::options(message));
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|cause| {
            let message = format!("cannot start {threads} threads: {cause}; lower `jobs`");
            Error::new(ErrorKind::Io, message)
        })
    }
}
