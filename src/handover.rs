//! What a build script and a running game tell each other, so that the game needs no packer.
//!
//! ```text
//!  Cargo --runs--> script --Recipe--> game --Request--> the same script --Reply--> game
//! ```
//!
//! Each message is a file. The game gives the script an `OUT_DIR` of its own, and the script knows
//! from the request in it that a game is asking.

// Each side uses its half of this.
#![cfg_attr(
    not(all(feature = "build", feature = "live", not(target_family = "wasm"))),
    allow(dead_code)
)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::atlas::OwnedAtlas;
use crate::bundle::{self, Bundle};
use crate::host::cache::{Digest, Reader, Stored, Writer, stored_struct, stored_variants};
use crate::host::{Error, ErrorKind, Result};
use crate::pixels::Image;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A value with a file of its own.
pub(crate) trait Message: Stored {
    const FILE: &str;

    fn send(&self, folder: &Path) -> Result<()> {
        let (mut out, path) = (Writer::default(), folder.join(Self::FILE));
        out.bytes(VERSION.as_bytes());
        self.write(&mut out);
        fs::write(&path, out.finish()).map_err(Error::io("write it", &path))
    }

    fn is_in(folder: &Path) -> bool {
        folder.join(Self::FILE).exists()
    }

    fn receive(folder: &Path) -> Result<Self> {
        let path = folder.join(Self::FILE);
        let bytes = fs::read(&path).map_err(Error::io("read it to reload the art", &path))?;
        let mut input = Reader::new(&bytes);
        let is_ours = input.bytes() == Some(VERSION.as_bytes());
        is_ours
            .then(|| Self::read(&mut input))
            .flatten()
            .ok_or_else(|| {
                let message = "was written by another version of spritebake; build the game again, \
                with one version in `[dependencies]` and `[build-dependencies]`";
                Error::at(ErrorKind::Options, &path, message)
            })
    }
}

/// The folder that holds the [`Recipe`] of the atlas `name`, and the game's own `OUT_DIR`.
pub(crate) fn reload_folder(out_dir: &Path, name: &str) -> PathBuf {
    out_dir.join(format!(".{name}.spritebake-reload"))
}

/// How Cargo ran the script that packed an atlas.
pub(crate) struct Recipe {
    pub program: PathBuf,
    pub package: PathBuf,
    /// Only those that Cargo sets, since the user's may hold secrets.
    pub variables: Vec<Variable>,
    /// A hash of the art that was packed.
    pub art: Digest,
    pub warnings: Vec<String>,
}

pub(crate) struct Variable {
    pub name: String,
    pub value: String,
}

/// What a game wants of the script.
pub(crate) struct Request {
    pub atlas: String,
    /// A hash of the art that the game shows.
    pub shown: Digest,
    /// The `OUT_DIR` that Cargo gave the script.
    pub built_in: PathBuf,
}

pub(crate) enum Reply {
    Unchanged,
    Packed(Repacked),
    Failed(Error),
}

pub(crate) struct Repacked {
    pub art: Digest,
    pub atlas: OwnedAtlas,
    /// The first is that of `atlas`.
    pub sets: Vec<SetPixels>,
    pub warnings: Vec<String>,
}

/// The pages at one scale, of the colours or of one map.
pub(crate) struct SetPixels {
    pub scale: f64,
    pub map: Option<String>,
    pub pages: Vec<Image>,
}

impl Message for Recipe {
    const FILE: &str = "recipe";
}

impl Message for Request {
    const FILE: &str = ".spritebake-request";
}

impl Message for Reply {
    const FILE: &str = ".spritebake-reply";
}

stored_struct!(Recipe {
    program,
    package,
    variables,
    art,
    warnings
});
stored_struct!(Variable { name, value });
stored_struct!(Request {
    atlas,
    shown,
    built_in
});
stored_variants!(Reply { Unchanged {}, Packed { 0: packed }, Failed { 0: error } });
stored_struct!(Repacked {
    art,
    atlas,
    sets,
    warnings
});
stored_struct!(SetPixels { scale, map, pages });

/// It travels as a bundle without pixels, which only a packer can write.
impl Stored for OwnedAtlas {
    fn write(&self, #[allow(unused_variables)] out: &mut Writer) {
        #[cfg(feature = "build")]
        out.bytes(&bundle::encode_without_pixels(self));
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        let limits = bundle::Limits::default()
            .max_entries(u64::MAX)
            .max_table_bytes(u64::MAX);
        Bundle::decode_atlas_with_limits(input.bytes()?, &limits).ok()
    }
}
