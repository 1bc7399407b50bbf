//! The builder, and the stages that take its inputs to its outputs.

mod arrange;
mod emit;
mod formats;
mod inputs;
mod kept;
mod options;
mod packed;
mod pipeline;
mod plan;
mod progress;
mod settings;
mod settings_file;
mod stamp;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use packed::{Packed, Summary};
pub use progress::{Progress, Stage};
pub(crate) use settings::Environment;

use self::inputs::Input;
use self::progress::Reporter;
use self::settings::{Choice, Settings};
use crate::error::Result;
use crate::pixels::Image;
use crate::rules::Rule;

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
    inputs: Vec<Input>,
    includes: Vec<String>,
    rules: Vec<Rule>,
    /// Kept as changes, so that they can apply on top of a `spritebake.json`.
    choices: Vec<Choice>,
    jobs: Option<usize>,
    cache: Option<PathBuf>,
    reporter: Reporter,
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
            inputs: Vec::new(),
            includes: Vec::new(),
            rules: Vec::new(),
            choices: Vec::new(),
            jobs: None,
            cache: None,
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
        self.input(Input::CutSheet(file.as_ref().to_owned()))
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
        self.includes.push(pattern.into());
        self
    }

    /// Leaves out the sprites that match. See [`Rule::new`] for the syntax.
    pub fn exclude(self, pattern: impl Into<String>) -> Self {
        self.rule(Rule::new(pattern).exclude(true))
    }

    /// Adds a rule, which overrides earlier ones and those in any `spritebake.json`.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    fn input(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    fn choose(mut self, change: impl Fn(&mut Settings) + Send + Sync + 'static) -> Self {
        self.choices.push(Arc::new(change));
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

    /// Where [`pack_to`](Self::pack_to) keeps its cache, which never changes the output.
    /// The default is `OUT_DIR` in a build script, and no cache elsewhere.
    pub fn cache(mut self, folder: impl AsRef<Path>) -> Self {
        self.cache = Some(folder.as_ref().to_owned());
        self
    }

    /// Calls `report` as the work goes on, from any thread.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.reporter = Reporter::new(report);
        self
    }

    /// Packs in memory. It touches no environment and writes nothing.
    pub fn pack(&self) -> Result<Packed> {
        pipeline::pack(self)
    }

    /// Packs into `folder`, using the [`cache`](Self::cache) if there is one.
    ///
    /// Files that an earlier run of the same name wrote there, and this one does not, are removed.
    pub fn pack_to(&self, folder: impl AsRef<Path>) -> Result<Summary> {
        self.pack_in(&Environment::default(), folder.as_ref())
    }

    pub(crate) fn paths_on_disk(&self) -> impl Iterator<Item = &Path> {
        let is_on_disk =
            |input: &&Input| !matches!(input, Input::Pixels { .. } | Input::Encoded { .. });
        self.inputs.iter().filter(is_on_disk).map(Input::path)
    }

    pub(crate) fn pack_in(&self, environment: &Environment, folder: &Path) -> Result<Summary> {
        pipeline::pack_to(self, environment, folder)
    }
}

impl fmt::Debug for Packer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packer")
            .field(
                "inputs",
                &self.inputs.iter().map(Input::path).collect::<Vec<_>>(),
            )
            .field("includes", &self.includes)
            .field("rules", &self.rules)
            .field("settings", &Settings::default().with(&self.choices))
            .finish_non_exhaustive()
    }
}
