//! `spritebake pack`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use spritebake::{Packer, Progress, Stage};

use crate::options::{LayoutOptions, OutputOptions, SpriteOptions};
use crate::{console, watch};

#[derive(Args)]
pub struct Pack {
    /// Sprite folders. PREFIX=DIR names a folder's sprites as if they were in the subfolder
    /// PREFIX. A descriptor or bundle is cut up and repacked
    #[arg(required = true, value_name = "DIR")]
    inputs: Vec<PathBuf>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Keep a cache here, which makes later runs quick
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Keep running, and pack again whenever an input changes
    #[arg(short, long)]
    watch: bool,
    /// The number of threads [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<usize>,
    #[command(flatten)]
    sprites: SpriteOptions,
    #[command(flatten)]
    layout: LayoutOptions,
    #[command(flatten)]
    output: OutputOptions,
}

struct Input<'a> {
    prefix: &'a str,
    path: &'a Path,
}

impl<'a> Input<'a> {
    /// A path that exists is never split, whatever it holds.
    fn parse(argument: &'a Path) -> Self {
        match argument.to_str().and_then(|text| text.split_once('=')) {
            Some((prefix, path)) if !argument.exists() => Self {
                prefix,
                path: path.as_ref(),
            },
            _ => Self {
                prefix: "",
                path: argument,
            },
        }
    }

    fn is_sheet(&self) -> bool {
        self.prefix.is_empty() && self.path.is_file()
    }

    fn add_to(&self, packer: Packer) -> Packer {
        if self.is_sheet() {
            packer.repack_sheet(self.path)
        } else {
            packer.folder_with_prefix(self.path, self.prefix)
        }
    }

    /// A sheet's images lie beside it.
    fn watched_folder(&self) -> PathBuf {
        if self.is_sheet() {
            self.path.with_file_name(".")
        } else {
            self.path.to_owned()
        }
    }
}

impl Pack {
    pub fn run(&self) -> Result<(), spritebake::Error> {
        let inputs: Vec<_> = self
            .inputs
            .iter()
            .map(|argument| Input::parse(argument))
            .collect();
        let packer = inputs
            .iter()
            .fold(Packer::empty().for_export(), |packer, input| {
                input.add_to(packer)
            });
        let packer = self
            .output
            .apply(self.layout.apply(self.sprites.apply(packer)));
        let packer = self.jobs.into_iter().fold(packer, Packer::jobs);
        let packer = self
            .cache
            .as_ref()
            .or(self.watch.then_some(&self.out))
            .into_iter()
            .fold(packer, Packer::cache);
        if !self.watch {
            return self.pack_once(&packer);
        }
        let folders: Vec<_> = inputs.iter().map(Input::watched_folder).collect();
        watch::for_ever(&folders, || {
            self.pack_once(&packer)
                .unwrap_or_else(|error| console::error(&error))
        })
    }

    fn pack_once(&self, packer: &Packer) -> Result<(), spritebake::Error> {
        let bar = progress_bar();
        let shown = bar.clone();
        let summary = packer
            .clone()
            .on_progress(move |progress| show(&shown, progress))
            .pack_to(&self.out);
        bar.finish_and_clear();
        console::summarise(&summary?);
        Ok(())
    }
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg:9} [{bar:30}] {elapsed}");
    let bar = ProgressBar::new(100).with_style(
        style
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("=> "),
    );
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

fn show(bar: &ProgressBar, progress: Progress) {
    let (message, percent) = match progress.stage {
        Stage::Reading => ("reading", 0..40),
        Stage::Arranging => ("arranging", 40..60),
        _ => ("encoding", 60..100),
    };
    bar.set_message(message);
    bar.set_position(
        (percent.start + percent.len() * progress.done / progress.total.max(1)) as u64,
    );
}
