//! The game's build script, run as Cargo would run it but into a folder of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use super::reloaded::Reloaded;
use crate::handover::{Message, Recipe, Reply, Request, reload_folder};
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Result};

/// How much of a failed script's error output is shown. A panic's message comes first.
const MOST_LINES: usize = 6;

pub(super) struct Script {
    recipe: Recipe,
    request: Request,
    folder: PathBuf,
    /// Those of the art that the game shows.
    warnings: Vec<String>,
}

impl Script {
    /// The script that packed the atlas `name` into `out_dir`.
    pub(super) fn find(name: &str, out_dir: &Path) -> Result<Self> {
        let folder = reload_folder(out_dir, name);
        let recipe = Recipe::receive(&folder)?;
        Ok(Self {
            request: Request {
                atlas: name.to_owned(),
                shown: recipe.art,
                built_in: out_dir.to_owned(),
            },
            warnings: recipe.warnings.clone(),
            recipe,
            folder,
        })
    }

    /// Gives the art if it differs from the last that it gave, or from the build's. It adds what
    /// Cargo would watch to `watched`.
    pub(super) fn run(&mut self, watched: &mut Vec<PathBuf>) -> Result<Option<Reloaded>> {
        let (start, out_dir) = (Instant::now(), self.folder.join("out"));
        fs::create_dir_all(&out_dir).map_err(Error::io("create it", &out_dir))?;
        // Two copies of a game take turns. Like Cargo, they go on where there are no locks.
        let _lock = File::create(self.folder.join("lock")).inspect(|file| drop(file.lock()));
        let _ = fs::remove_file(out_dir.join(Reply::FILE));
        self.request.send(&out_dir)?;
        let output = self.execute(&out_dir)?;
        watched.extend(self.inputs_in(&output));
        if !Reply::is_in(&out_dir) {
            return Err(self.failure(&output));
        }
        let reply = Reply::receive(&out_dir);
        let _ = fs::remove_file(out_dir.join(Reply::FILE));
        match reply? {
            Reply::Unchanged => Ok(None),
            Reply::Failed(error) => {
                // Whatever mends this is news, even if it only brings back the art that shows.
                self.request.shown = Digest(0);
                Err(error.seen_from_outside(&self.recipe.package))
            }
            Reply::Packed(mut packed) => {
                self.request.shown = packed.art;
                let known = std::mem::replace(&mut self.warnings, packed.warnings.clone());
                packed.warnings.retain(|warning| !known.contains(warning));
                let took = start.elapsed();
                Ok(Some(Reloaded { packed, took }))
            }
        }
    }

    fn execute(&self, out_dir: &Path) -> Result<Output> {
        let Recipe {
            program,
            package,
            variables,
            ..
        } = &self.recipe;
        let failed = Error::io("run the build script", program);
        command(program, &self.folder)
            .map_err(&failed)?
            .current_dir(package)
            .envs(variables.iter().map(|it| (&it.name, &it.value)))
            .env("OUT_DIR", out_dir)
            .stdin(Stdio::null())
            .output()
            .map_err(&failed)
    }

    /// The paths that the script told Cargo to watch. If there are none, Cargo watches the package.
    fn inputs_in(&self, output: &Output) -> Vec<PathBuf> {
        let text = String::from_utf8_lossy(&output.stdout);
        let paths = directives(&text, "rerun-if-changed=");
        let mut paths = Vec::from_iter(paths.map(|path| self.recipe.package.join(path)));
        if paths.is_empty() {
            paths.push(self.recipe.package.clone());
        }
        paths
    }

    /// Why a script that has ended gave no reply.
    fn failure(&self, output: &Output) -> Error {
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let lines = directives(&stdout, "error=").chain(stderr.lines().map(str::trim));
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()).take(MOST_LINES));
        let message = format!(
            "the build script ended ({}) without packing the atlas {:?}. {}",
            output.status,
            self.request.atlas,
            lines.join(" ")
        );
        Error::new(ErrorKind::BadInput, message.trim_end())
    }
}

/// The values of the lines `cargo::KEY=value`, or `cargo:KEY=value` as older scripts write them.
fn directives<'a>(output: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    output.lines().filter_map(move |line| {
        let directive = line.trim().strip_prefix("cargo:")?;
        directive.trim_start_matches(':').strip_prefix(key)
    })
}

#[cfg(not(windows))]
fn command(program: &Path, _folder: &Path) -> std::io::Result<Command> {
    Ok(Command::new(program))
}

/// Windows locks a running program, so a copy runs and Cargo can still replace the script.
#[cfg(windows)]
fn command(program: &Path, folder: &Path) -> std::io::Result<Command> {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let copy = folder.join("build-script.exe");
    let date = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    if date(program) > date(&copy) {
        fs::copy(program, &copy)?;
    }
    let mut command = Command::new(copy);
    command.creation_flags(CREATE_NO_WINDOW);
    Ok(command)
}
