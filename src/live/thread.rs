//! The thread that watches and repacks beside a running game.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::watch::{Stopper, Watcher};
use crate::host::{Error, ErrorKind, Result};
use crate::packer::{Packed, SavedPacker};

pub(super) struct Thread {
    mailbox: Mailbox,
    _stopper: Stopper,
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<News>>);

/// Only the latest is kept, so a game that is paused does not pile up pages.
#[derive(Default)]
struct News {
    packed: Option<Packed>,
    /// Always later than `packed`.
    error: Option<Error>,
}

impl Thread {
    /// It starts on every platform that has files. `take_news` reports any failure.
    pub(super) fn start(name: &'static str, out_dir: &'static str) -> Option<Self> {
        let (watcher, mailbox) = (Watcher::new(), Mailbox::default());
        let thread = Self {
            mailbox: mailbox.clone(),
            _stopper: watcher.stopper(),
        };
        let spawned = std::thread::Builder::new()
            .name("spritebake".into())
            .spawn(move || match SavedPacker::load(name, out_dir.as_ref()) {
                Ok(saved) => keep_packing(saved, &watcher, &mailbox),
                Err(error) => mailbox.lock().error = Some(error),
            });
        if let Err(cause) = spawned {
            let message = format!("cannot start a thread to watch the art: {cause}");
            thread.mailbox.lock().error = Some(Error::new(ErrorKind::Io, message));
        }
        Some(thread)
    }

    pub(super) fn take_news(&self) -> Option<Result<Packed>> {
        let mut news = self.mailbox.lock();
        news.packed
            .take()
            .map(Ok)
            .or_else(|| news.error.take().map(Err))
    }
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep_packing(mut saved: SavedPacker, watcher: &Watcher, mailbox: &Mailbox) {
    let mut last_error = None;
    watcher.run(saved.paths(), || {
        let mut watched = Vec::new();
        match saved.pack_if_changed(&mut watched) {
            Ok(packed) => {
                let mut news = mailbox.lock();
                news.packed = packed.or(news.packed.take());
                (news.error, last_error) = (None, None);
            }
            Err(error) => {
                watched.extend(error.paths().map(Path::to_owned));
                // Saving other files does not make the same fault news again.
                if last_error.replace(error.clone()).as_ref() != Some(&error) {
                    mailbox.lock().error = Some(error);
                }
            }
        }
        watched
    });
}
