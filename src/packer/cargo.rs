//! Running in a build script: the only code that prints a directive to Cargo.

use std::env;
use std::path::{Path, PathBuf};

use super::{Packer, Summary};
use crate::atlas::CollectVec;
use crate::handover::{Message, Request};
use crate::host::{Error, ErrorKind, Result, one_line};
use crate::options::settings::Environment;

/// Running in a build script.
impl Packer {
    /// Packs into `OUT_DIR`, and has Cargo run the script again when an input changes.
    ///
    /// A failure is reported through `cargo::error`, which stops the build once the script ends.
    /// After this call Cargo no longer reruns the script for every change in the package, so
    /// the rest of the script must declare its own inputs.
    pub fn build(&self) {
        let Err(error) = self.try_build() else {
            return;
        };
        if env::var_os("OUT_DIR").is_none() {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }

    /// Like [`build`](Self::build), but returns the error.
    ///
    /// # Errors
    ///
    /// If `OUT_DIR` is not set, as outside a build script, and whenever
    /// [`pack_to`](Self::pack_to) would fail.
    pub fn try_build(&self) -> Result<Summary> {
        let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| {
            Error::options(
                "OUT_DIR is not set; call `build` from a build script, and `pack_to` anywhere else",
            )
        })?);
        let environment = environment();
        let summary = self
            .pack_or_answer(&environment, &out_dir)
            .inspect_err(|error| {
                // A script that goes on regardless must still run again when the art is mended.
                let inputs = self
                    .paths_on_disk()
                    .map(|input| environment.base.join(input));
                let inputs = inputs.collect_vec();
                let is_elsewhere = |path: &&Path| {
                    let mut below = inputs.iter().flat_map(|input| path.strip_prefix(input));
                    below.all(|below| below.iter().any(|part| part == ".."))
                };
                for path in inputs
                    .iter()
                    .map(AsRef::as_ref)
                    .chain(error.paths().filter(is_elsewhere))
                {
                    let _ = watch(path, &out_dir);
                }
            })?;
        for input in &summary.inputs {
            watch(input, &out_dir)?;
        }
        for warning in &summary.warnings {
            warn(warning);
        }
        Ok(summary)
    }

    fn pack_or_answer(&self, environment: &Environment, out_dir: &Path) -> Result<Summary> {
        if Request::is_in(out_dir) {
            let for_game = Environment {
                is_game: true,
                ..environment.clone()
            };
            if let Some(summary) = self.answer(&Request::receive(out_dir)?, &for_game, out_dir)? {
                return Ok(summary);
            }
        }
        self.pack_in(environment, out_dir)
    }
}

fn environment() -> Environment {
    // Cargo starts scripts in the package's folder, where relative paths make shorter messages.
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let jobs = env::var("NUM_JOBS")
        .ok()
        .and_then(|jobs| jobs.parse::<usize>().ok());
    Environment {
        base: package
            .filter(|package| env::current_dir().ok().as_ref() != Some(package))
            .unwrap_or_default(),
        jobs: jobs.map(|jobs| jobs.clamp(1, 256)),
        is_release: env::var_os("PROFILE").is_some_and(|profile| profile == "release"),
        is_build_script: true,
        ..Environment::default()
    }
}

fn watch(input: &Path, out_dir: &Path) -> Result<()> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (real_input, real_out_dir) = (real(input), real(out_dir));
    // The script wrote such art itself, after Cargo noted the time, so it would always seem new.
    if real_input.starts_with(&real_out_dir) {
        return Ok(());
    }
    // Cargo drops a line that is not UTF-8, ends one at a line break and trims its end.
    let Some(text) = input.to_str().filter(|text| !text.contains(['\n', '\r'])) else {
        let message =
            "Cargo cannot watch a path that is not UTF-8 or holds a line break; rename it";
        return Err(Error::at(ErrorKind::Name, input, message));
    };
    let end = if text.ends_with(char::is_whitespace) && input.is_dir() {
        "/."
    } else {
        ""
    };
    println!("cargo::rerun-if-changed={text}{end}");
    if real_out_dir.starts_with(&real_input) {
        warn(&format!(
            "{text} holds Cargo's build folder, so every build packs again; move the sprites into a subfolder"
        ));
    }
    Ok(())
}

fn warn(warning: &str) {
    println!("cargo::warning={}", one_line(warning));
}
