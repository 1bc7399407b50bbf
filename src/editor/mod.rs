//! The editor: the preview with handles to drag, and a server that writes what is done into rules files.
//!
//! The page sends an **edit**, which is some **changes** of keys and a **target** that says what
//! they are for. The **reach** of a target or a rule is what it matches. An edit goes into a rule
//! with the same reach if there is one, the folder is packed with that draft, and only then is the
//! file saved.

mod catalogue;
mod change;
mod document;
mod edit;
mod gate;
mod json;
mod page;
mod placement;
mod renaming;
mod routes;
mod rules_file;
mod server;
mod session;
mod snapshot;
mod target;
mod written_rule;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use self::routes::lock;
use self::session::Session;
use crate::host::{Error, ErrorKind, Result};
use crate::live;

/// Serves a page on which to drag a sprite folder's pivots, boxes and grids, and writes them into
/// its `spritebake.json`. This is `spritebake edit`.
///
/// ```no_run
/// let editor = spritebake::Editor::new("assets/sprites").listen()?;
/// println!("{}", editor.address());
/// editor.watch();
/// # Ok::<(), spritebake::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "an editor does nothing until `listen` is called"]
pub struct Editor {
    folder: PathBuf,
    port: u16,
    cache: Option<PathBuf>,
}

impl Editor {
    /// An editor for the sprites in `folder`.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self {
            folder: folder.as_ref().to_owned(),
            port: 0,
            cache: None,
        }
    }

    /// The port on 127.0.0.1. The default is 0, which takes any free one.
    pub fn port(mut self, port: u16) -> Self {
        self.port = port;
        self
    }

    /// Where to keep a cache, which makes each edit quick. The default is none.
    pub fn cache(mut self, folder: impl AsRef<Path>) -> Self {
        self.cache = Some(folder.as_ref().to_owned());
        self
    }

    /// Packs the folder, and serves the page from other threads until the process ends.
    ///
    /// # Errors
    ///
    /// If the folder does not pack, or the port is taken.
    pub fn listen(&self) -> Result<RunningEditor> {
        if self.folder.is_file() {
            let message = "is a file; give the folder that holds the sprites";
            return Err(Error::at(ErrorKind::BadInput, &self.folder, message));
        }
        let session = Session::open(&self.folder, self.cache.as_deref())?;
        let session = Arc::new(Mutex::new(session));
        let served = Arc::clone(&session);
        Ok(RunningEditor {
            address: server::listen(self.port, move |call| routes::answer(&served, call))?,
            folder: self.folder.clone(),
            session,
        })
    }
}

/// An [`Editor`] that is serving its page.
pub struct RunningEditor {
    address: String,
    folder: PathBuf,
    session: Arc<Mutex<Session>>,
}

impl RunningEditor {
    /// The page's address. It holds a random token, and whoever knows that can edit.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Keeps the page up to date with what other programs do to the folder. It never returns.
    pub fn watch(self) -> ! {
        live::watch(vec![self.folder], || {
            lock(&self.session).refresh();
            Vec::new()
        })
    }
}

/// It leaves out the token.
impl fmt::Debug for RunningEditor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RunningEditor");
        fields.field("folder", &self.folder).finish_non_exhaustive()
    }
}
