//! `spritebake edit`.

use std::env;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use clap::Args;
use spritebake::Editor;

use crate::console;

#[derive(Args)]
pub struct Edit {
    /// The sprite folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The port on 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Keep the cache here [default: spritebake in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

impl Edit {
    pub fn run(self) -> Result<(), Box<dyn Error>> {
        let editor = Editor::new(self.folder).port(self.port.unwrap_or(0));
        let cache = self.cache.or_else(users_cache);
        let editor = cache.into_iter().fold(editor, Editor::cache).listen()?;
        console::print(&format_args!("{}\n", editor.address()))?;
        console::say("each edit is saved at once; stop with Ctrl-C");
        if !self.no_open
            && let Err(cause) = open::that_detached(editor.address())
        {
            console::warn(&[format!(
                "cannot start a browser, so open the address yourself: {cause}"
            )]);
        }
        editor.watch()
    }
}

/// Without one that can be written, edits only take longer.
fn users_cache() -> Option<PathBuf> {
    let named = |name| {
        env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let in_home = if cfg!(target_os = "macos") {
        "Library/Caches"
    } else {
        ".cache"
    };
    let all = named("XDG_CACHE_HOME").or_else(|| named("LOCALAPPDATA"));
    let own = all
        .or_else(|| Some(env::home_dir()?.join(in_home)))?
        .join("spritebake");
    fs::create_dir_all(&own).ok().map(|()| own)
}
