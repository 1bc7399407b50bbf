//! A crate that has spritebake in its build script.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Scratch, repository};

pub const INCLUDE: &str = r#"mod sprites { include!(concat!(env!("OUT_DIR"), "/sprites.rs")); }"#;

/// The member `game` of a workspace whose path holds spaces. Cargo runs from the root.
pub struct Consumer {
    pub scratch: Scratch,
    name: &'static str,
}

pub struct Built {
    pub succeeded: bool,
    pub output: String,
    pub messages: String,
}

/// Shared, so that the dependencies compile once.
fn target() -> PathBuf {
    let own = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("consumers");
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(own, |given| repository().join(given))
}

impl Consumer {
    /// `script` is the body of the build script's `main`.
    pub fn new(name: &'static str, script: &str) -> Self {
        let scratch = Scratch::new();
        scratch.write(
            "Cargo.toml",
            "[workspace]\nmembers = [\"game\"]\nresolver = \"3\"\n",
        );
        scratch.write(
            "Cargo.lock",
            fs::read(repository().join("Cargo.lock")).unwrap(),
        );
        let consumer = Self { scratch, name };
        consumer.manifest("2024", "");
        consumer.script(script);
        consumer
    }

    pub fn manifest(&self, edition: &str, runtime_features: &str) {
        let (name, path) = (self.name, repository());
        let mut manifest = format!(
            "[package]\nname = {name:?}\nedition = {edition:?}\n[build-dependencies]\nspritebake.path = {path:?}\n"
        );
        if !runtime_features.is_empty() {
            manifest += &format!(
                "[dependencies]\nspritebake = {{ path = {path:?}, default-features = false, features = {runtime_features} }}\n"
            );
        }
        self.scratch.write("game/Cargo.toml", manifest);
    }

    pub fn script(&self, body: &str) {
        self.scratch.write(
            "game/build.rs",
            format!("fn main() {{ use spritebake::*; {body} }}"),
        );
    }

    pub fn main(&self, code: &str) {
        self.scratch
            .write("game/src/main.rs", format!("#![deny(warnings)]\n{code}"));
    }

    pub fn cargo(&self, arguments: &str) -> Built {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(["--offline", "--color=never"])
            .args(arguments.split(' '))
            .current_dir(self.scratch.path(""));
        let ran = command
            .env("CARGO_TARGET_DIR", target())
            .env_remove("CARGO_TERM_QUIET")
            .output()
            .unwrap();
        let [output, messages] =
            [ran.stdout, ran.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Built {
            succeeded: ran.status.success(),
            output,
            messages,
        }
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Built {
        let built = self.cargo(arguments);
        assert!(built.succeeded, "{}", built.messages);
        built
    }

    /// Builds, and says whether that ran the build script.
    pub fn script_ran(&self) -> bool {
        let (built, folder) = (self.succeed("build -v"), format!("{}-", self.name));
        let mut lines = built.messages.lines();
        lines.any(|line| line.contains(&folder) && line.ends_with("build-script-build`"))
    }

    /// The program, compiled as for a release. `--release` would build its dependencies again.
    pub fn release_binary(&self) -> Vec<u8> {
        let flags = "-Copt-level=3 -Cdebug-assertions=off -Cstrip=symbols";
        self.succeed(&format!("rustc -p {0} --bin {0} -- {flags}", self.name));
        fs::read(self.program()).unwrap()
    }

    /// Where the program that was last built is.
    pub fn program(&self) -> PathBuf {
        let path = target().join("debug").join(self.name);
        path.with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub fn documentation(&self, page: &str) -> String {
        self.succeed("doc --no-deps --document-private-items");
        fs::read_to_string(target().join("doc").join(self.name).join(page)).unwrap()
    }
}
