//! The game's end of the repacking.

use std::fmt;

use super::reloaded::Reloaded;
#[cfg(not(target_family = "wasm"))]
use super::thread::Thread;
use crate::host::Result;
use crate::runtime::BakedAtlas;

/// Runs the game's build script again whenever one of its inputs is saved, and gives the new atlas.
///
/// It works on a thread of its own until it is dropped. In a release build and on wasm it does
/// nothing, and neither the watcher nor any path is linked into the game.
pub struct Repacker {
    thread: Option<Thread>,
}

impl Repacker {
    /// Starts to watch the inputs of `baked`, which is what the generated module's `baked()` gives.
    #[must_use]
    pub fn start(baked: BakedAtlas) -> Self {
        let thread = match baked.out_dir() {
            Some(out_dir) if cfg!(debug_assertions) => Thread::start(baked.name(), out_dir),
            _ => None,
        };
        Self { thread }
    }

    /// The atlas and pages that have been packed since the last call, or the reason why the art
    /// cannot be packed, such as a half-saved file. It never waits.
    ///
    /// # Errors
    ///
    /// Whenever the build script would fail. It goes on watching, so a later call gives the
    /// mended art.
    pub fn poll(&self) -> Option<Result<Reloaded>> {
        self.thread.as_ref()?.take_news()
    }
}

impl fmt::Debug for Repacker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repacker")
            .field("is_running", &self.thread.is_some())
            .finish()
    }
}

/// There are no files to watch on wasm.
#[cfg(target_family = "wasm")]
enum Thread {}

#[cfg(target_family = "wasm")]
impl Thread {
    fn start(_: &str, _: &str) -> Option<Self> {
        None
    }

    fn take_news(&self) -> Option<Result<Reloaded>> {
        match *self {}
    }
}
