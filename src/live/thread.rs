//! The thread that watches and reloads beside a running game.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use super::reloaded::Reloaded;
use super::script::Script;
use super::watch::Watcher;
use crate::host::{Error, ErrorKind, Result};

pub(super) struct Thread {
    mailbox: Mailbox,
    /// Dropping this stops the watcher.
    _keeps_running: mpsc::Sender<()>,
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<News>>);

/// Only the latest is kept, so a game that is paused does not pile up pages.
#[derive(Default)]
struct News {
    reloaded: Option<Reloaded>,
    /// Always later than `reloaded`.
    error: Option<Error>,
}

impl Thread {
    /// It starts on every platform that has files. `take_news` reports any failure.
    pub(super) fn start(name: &'static str, out_dir: &'static str) -> Option<Self> {
        let ((sender, receiver), mailbox) = (mpsc::channel(), Mailbox::default());
        let thread = Self {
            mailbox: mailbox.clone(),
            _keeps_running: sender,
        };
        let spawned = std::thread::Builder::new()
            .name("spritebake".into())
            .spawn(move || match Script::find(name, out_dir.as_ref()) {
                Ok(script) => keep_reloading(script, Watcher::new(Vec::new(), receiver), &mailbox),
                Err(error) => mailbox.lock().error = Some(error),
            });
        if let Err(cause) = spawned {
            let message = format!("cannot start a thread to watch the art: {cause}");
            thread.mailbox.lock().error = Some(Error::new(ErrorKind::Io, message));
        }
        Some(thread)
    }

    pub(super) fn take_news(&self) -> Option<Result<Reloaded>> {
        let mut news = self.mailbox.lock();
        let reloaded = news.reloaded.take();
        reloaded.map(Ok).or_else(|| news.error.take().map(Err))
    }
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The first run tells what to watch, and finds any art that was saved since the build.
fn keep_reloading(mut script: Script, watcher: Watcher, mailbox: &Mailbox) {
    let mut last_error = None;
    watcher.run(|| {
        let mut watched = Vec::new();
        match script.run(&mut watched) {
            Ok(reloaded) => {
                let mut news = mailbox.lock();
                news.reloaded = reloaded.or(news.reloaded.take());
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
