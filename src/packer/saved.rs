//! A build script's packer, saved in `OUT_DIR` so that the running game can pack as it did.

// Every build script saves its packer, but only a game with the `live` feature loads one.
#![cfg_attr(
    not(all(feature = "live", not(target_family = "wasm"))),
    allow(dead_code)
)]

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::builder::Packer;
use super::packed::Packed;
use crate::host::cache::{Cache, Digest, REVISION, Reader, Stored, Writer};
use crate::host::disk::{CacheFolder, hidden_folder, newest_date};
use crate::host::{Error, ErrorKind, Result};
use crate::input::gather::Inputs;
use crate::options::settings::Environment;
use crate::output::texture::Texture;

const FILE: &str = "packer";

pub(crate) struct SavedPacker {
    packer: Packer,
    environment: Environment,
    /// When the build script ran.
    date: SystemTime,
    /// A hash of the inputs that the game's art was made from, once that is known.
    shown: Option<Digest>,
}

impl Packer {
    /// A failure shows when the game looks for the file.
    pub(crate) fn save(&self, name: &str, environment: &Environment, out_dir: &Path) {
        let package = std::path::absolute(environment.base.join(".")).unwrap_or_default();
        let cache = self.cache.as_deref().unwrap_or(out_dir);
        let mut out = Writer::default();
        out.bytes(REVISION.as_bytes());
        self.job.write(&mut out);
        self.settings.write(&mut out);
        self.jobs.write(&mut out);
        package.join(cache).write(&mut out);
        package.write(&mut out);
        let _ = fs::write(hidden_folder(out_dir, name).join(FILE), out.finish());
    }
}

impl SavedPacker {
    /// The packer of the atlas `name`.
    pub(crate) fn load(name: &str, out_dir: &Path) -> Result<Self> {
        let hidden = hidden_folder(out_dir, name);
        let path = hidden.join(FILE);
        let bytes = fs::read(&path).map_err(Error::io("read the build script's options", &path))?;
        let Some((packer, build_cache, package)) = read(&mut Reader::new(&bytes)) else {
            let message = "was written by another version of spritebake; build the game again, with one version in `[dependencies]` and `[build-dependencies]`";
            return Err(Error::at(ErrorKind::Options, &path, message));
        };
        // The game's runs make no files, so in the build's own cache they would drop what the next
        // build needs. They start from a copy of it.
        let (from, to) = (
            CacheFolder::lock(&build_cache, name)?,
            CacheFolder::lock(&hidden, name)?,
        );
        Cache::copy(from.path(), to.path());
        Ok(Self {
            // The game gets plain pixels, so it needs no feature for the texture format.
            packer: packer
                .name(name)
                .cache(hidden)
                .texture(Texture::Png)
                .mip_levels(1)
                .texture_array(false),
            environment: Environment {
                base: package,
                is_game: true,
                ..Environment::default()
            },
            date: newest_date(&[path]).unwrap_or(SystemTime::UNIX_EPOCH),
            shown: None,
        })
    }

    /// The folders and sheets that it was given.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let paths = self.packer.paths_on_disk();
        paths.map(|path| self.environment.base.join(path)).collect()
    }

    /// Packs unless the inputs are as they were for the last call that succeeded, or for the build.
    /// It adds the paths that it depends on to `watched`.
    pub(crate) fn pack_if_changed(&mut self, watched: &mut Vec<PathBuf>) -> Result<Option<Packed>> {
        let Self {
            packer,
            environment,
            date,
            shown,
        } = self;
        packer.with_inputs(environment, |inputs: &Inputs| {
            watched.extend_from_slice(&inputs.watched);
            let digest = inputs.digest();
            let is_shown = match *shown {
                Some(shown) => shown == digest,
                None => newest_date(&inputs.watched).is_none_or(|art| art < *date),
            };
            let packed = (!is_shown).then(|| packer.pack_inputs(inputs, environment));
            packed.transpose().inspect(|_| *shown = Some(digest))
        })
    }
}

/// The packer, the folder of its cache and that of its package.
fn read(input: &mut Reader<'_>) -> Option<(Packer, PathBuf, PathBuf)> {
    (input.bytes()? == REVISION.as_bytes()).then_some(())?;
    let packer = Packer {
        job: Stored::read(input)?,
        settings: Stored::read(input)?,
        jobs: Stored::read(input)?,
        ..Packer::empty()
    };
    Some((packer, Stored::read(input)?, Stored::read(input)?))
}
