//! `spritebake pack`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use spritebake::{Packer, Progress, Stage, Summary, live};

use crate::console;
use crate::options::{LayoutOptions, OutputOptions, PageSetOptions, SpriteOptions};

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
    page_sets: PageSetOptions,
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
}

impl Pack {
    pub fn run(&self) -> Result<(), Box<dyn Error>> {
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
        let packer = self.output.apply(
            self.layout
                .apply(self.page_sets.apply(self.sprites.apply(packer))),
        );
        let packer = self.jobs.into_iter().fold(packer, Packer::jobs);
        let packer = self
            .cache
            .as_ref()
            .or(self.watch.then_some(&self.out))
            .into_iter()
            .fold(packer, Packer::cache);
        if self.watch {
            self.keep_packing(&packer, &inputs);
        }
        console::summarise(&self.pack_once(&packer).result?);
        Ok(())
    }

    fn keep_packing(&self, packer: &Packer, inputs: &[Input<'_>]) -> ! {
        console::say("watching for changes; stop with Ctrl-C");
        let paths = inputs.iter().map(|input| input.path.to_owned()).collect();
        let mut last = None;
        live::watch(paths, || {
            let Attempt { result, did_work } = self.pack_once(packer);
            // A change to a file that is no art is not worth a line.
            let is_news = last.replace(result.clone()).as_ref() != Some(&result);
            match result {
                Ok(summary) => {
                    if is_news || did_work {
                        console::summarise(&summary);
                    }
                    summary.inputs
                }
                Err(error) => {
                    if is_news {
                        console::error(&error);
                    }
                    error.paths().map(Path::to_owned).collect()
                }
            }
        })
    }

    fn pack_once(&self, packer: &Packer) -> Attempt {
        let (bar, did_work) = (progress_bar(), Arc::new(AtomicBool::new(false)));
        let report = {
            let (bar, did_work) = (bar.clone(), Arc::clone(&did_work));
            move |progress| {
                did_work.store(true, Ordering::Relaxed);
                show(&bar, progress);
            }
        };
        let result = packer.clone().on_progress(report).pack_to(&self.out);
        bar.finish_and_clear();
        Attempt {
            result,
            did_work: did_work.load(Ordering::Relaxed),
        }
    }
}

struct Attempt {
    result: Result<Summary, spritebake::Error>,
    /// A run that finds its outputs up to date does none.
    did_work: bool,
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
