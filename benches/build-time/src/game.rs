//! A game that depends on a checkout of spritebake, so that two checkouts can be compared.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::art::Art;
use crate::cargo::{cargo, measure, work};

const BUILD_SCRIPT: &str =
    r#"fn main() { spritebake::Packer::new("sprites").trim(true).build(); }"#;

pub struct Game {
    pub folder: PathBuf,
    pub art: Art,
}

impl Game {
    /// `dependencies` are lines of the manifest, in which `CHECKOUT` stands for the checkout's path.
    pub fn create(checkout: &Path, art: &Path, dependencies: &str, main: &str) -> Result<Self> {
        let folder = work().join("game");
        let _ = fs::remove_dir_all(&folder);
        let art = Art::copy(art, &folder.join("sprites"), 1)?;
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependencies}\n\
             [build-dependencies]\nspritebake = {{ path = 'CHECKOUT' }}\n"
        );
        let checkout = checkout.canonicalize()?;
        let manifest = manifest.replace("CHECKOUT", &checkout.to_string_lossy());
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("build.rs"), BUILD_SCRIPT)?;
        fs::write(folder.join("src/main.rs"), main)?;
        let game = Self { folder, art };
        measure(&mut game.cargo("fetch"))?;
        Ok(game)
    }

    /// The build folder lies in the game's, so the first build is a clean one.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = cargo(arguments);
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            // Cargo compiles a dependency from a registry or from git in this way.
            .env("CARGO_INCREMENTAL", "0");
        command
    }
}
