//! The builder and its inputs.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::progress::{Progress, Reporter};
use crate::atlas::CollectVec;
use crate::host::cache::Digest;
use crate::input::gather::{Input, Job};
use crate::options::rules::Rule;
use crate::options::settings::Settings;
use crate::pixels::Image;

/// Says what to pack and how. End with [`build`](Self::build) in a build script, or with
/// [`pack`](Self::pack) or [`pack_to`](Self::pack_to) anywhere else.
///
/// With no options, drawing a frame's rectangle looks the same as drawing the loose file,
/// under nearest or bilinear filtering, in any engine. A `spritebake.json` in the first folder
/// can hold the same options; calls here override it.
///
/// ```no_run
/// spritebake::Packer::new("assets/sprites").trim(true).max_size(4096, 4096).build();
/// ```
#[derive(Clone)]
#[must_use = "a packer does nothing until `build`, `try_build`, `pack` or `pack_to` is called"]
pub struct Packer {
    pub(super) job: Job,
    pub(super) settings: Settings,
    pub(super) jobs: Option<usize>,
    pub(super) cache: Option<PathBuf>,
    pub(super) copy: Option<PathBuf>,
    pub(super) reporter: Reporter,
}

/// Inputs.
impl Packer {
    /// Packs the images in `folder` and below it.
    ///
    /// In a build script a relative path starts at the package's `Cargo.toml`.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self::empty().folder(folder)
    }

    /// A packer with no input yet. Its outputs are called `sprites` unless a folder names them.
    pub fn empty() -> Self {
        Self {
            job: Job::default(),
            settings: Settings::default(),
            jobs: None,
            cache: None,
            copy: None,
            reporter: Reporter::default(),
        }
    }

    /// Takes an existing descriptor or bundle as it is, to write it in other formats or to get
    /// constants for it. The layout stays, so there can be no rules and no other input.
    ///
    /// ```no_run
    /// use spritebake::{Format, Packer};
    ///
    /// Packer::from_sheet("ui.xml").formats([Format::Json]).pack_to("converted")?;
    /// # Ok::<(), spritebake::Error>(())
    /// ```
    pub fn from_sheet(file: impl AsRef<Path>) -> Self {
        Self::empty().input(Input::KeptSheet(file.as_ref().to_owned()))
    }

    /// Adds another folder.
    pub fn folder(self, folder: impl AsRef<Path>) -> Self {
        self.folder_with_prefix(folder, "")
    }

    /// Adds another folder, whose sprites are named as if they were in the subfolder `prefix`.
    pub fn folder_with_prefix(self, folder: impl AsRef<Path>, prefix: impl Into<String>) -> Self {
        self.input(Input::Folder {
            path: folder.as_ref().to_owned(),
            prefix: prefix.into(),
        })
    }

    /// Cuts up an existing descriptor or bundle, and packs its frames with the other sprites.
    pub fn repack_sheet(self, file: impl AsRef<Path>) -> Self {
        self.input(Input::RepackedSheet(file.as_ref().to_owned()))
    }

    /// Adds a sprite from memory, with straight alpha.
    pub fn sprite(self, name: impl Into<String>, image: Image) -> Self {
        self.input(Input::Pixels {
            name: name.into(),
            image: Arc::new(image),
        })
    }

    /// Adds an image file from memory, as if it lay at `file_name` in a sprite folder.
    pub fn file_bytes(self, file_name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.input(Input::Encoded {
            file_name: file_name.into(),
            bytes: bytes.as_ref().into(),
        })
    }

    /// Packs only the files that match this pattern or another one given here.
    /// See [`Rule::new`] for the syntax.
    pub fn include(mut self, pattern: impl Into<String>) -> Self {
        self.job.includes.push(pattern.into());
        self
    }

    /// Leaves out the sprites that match. See [`Rule::new`] for the syntax.
    pub fn exclude(self, pattern: impl Into<String>) -> Self {
        self.rule(Rule::new(pattern).exclude(true))
    }

    /// Adds a rule, which overrides earlier ones and those in any `spritebake.json`.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.job.rules.push(rule);
        self
    }

    fn input(mut self, input: Input) -> Self {
        self.job.inputs.push(input);
        self
    }
}

/// Running.
impl Packer {
    /// The number of threads, which never changes the output. The default is Cargo's job
    /// count in a build script, and all cores elsewhere.
    pub fn jobs(mut self, threads: usize) -> Self {
        self.jobs = Some(threads);
        self
    }

    /// Where a run keeps its cache, which never changes the output.
    /// The default is `OUT_DIR` in a build script, and no cache elsewhere.
    pub fn cache(mut self, folder: impl AsRef<Path>) -> Self {
        self.cache = Some(folder.as_ref().to_owned());
        self
    }

    /// Also keeps every output but the Rust module in `folder`, such as `assets/generated`, where
    /// people can find the sheet and engines can load it. [`pack`](Self::pack) makes no copy.
    ///
    /// Only files that have changed are written, and that never makes Cargo run the build script
    /// again. A relative path starts where those of the inputs do.
    pub fn copy_to(mut self, folder: impl AsRef<Path>) -> Self {
        self.copy = Some(folder.as_ref().to_owned());
        self
    }

    /// Calls `report` as the work goes on, from any thread.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.reporter.on_progress = Some(Arc::new(report));
        self
    }

    pub(crate) fn paths_on_disk(&self) -> impl Iterator<Item = &Path> {
        let inputs = self.job.inputs.iter();
        inputs.filter(|input| input.is_on_disk()).map(Input::path)
    }

    /// A hash that is equal for two packers only if they would write the same outputs.
    pub(crate) fn identity(&self) -> Digest {
        Digest::of("packer").value(&(&self.job, &self.settings))
    }
}

impl fmt::Debug for Packer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packer")
            .field(
                "inputs",
                &self.job.inputs.iter().map(Input::path).collect_vec(),
            )
            .field("includes", &self.job.includes)
            .field("rules", &self.job.rules)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
