//! The part of an engine crate that does not depend on the engine.

use alloc::vec::Vec;

use crate::atlas::OwnedAtlas;
use crate::pixels::Image;
use crate::runtime::{BakedAtlas, Page, PageSet};

/// Says which pages an engine should show: the embedded ones that suit the window, and with the
/// feature `live` those of each reload. The crates for Bevy and macroquad are built on it.
#[derive(Debug)]
pub struct PageSupply {
    baked: BakedAtlas,
    /// The index of the set of pages that shows. An atlas without scales has one set.
    shown: Option<usize>,
    /// The pixels of each set, once the art has been reloaded.
    reloaded: Vec<Vec<Image>>,
    #[cfg(feature = "live")]
    repacker: crate::live::Repacker,
}

/// Pages to show in place of the earlier ones.
#[derive(Debug)]
#[non_exhaustive]
pub struct NewPages<'a> {
    /// After a reload, what to give to [`LiveAtlas::replace`](crate::LiveAtlas::replace).
    pub atlas: Option<OwnedAtlas>,
    /// They may have any scale, so draw by UVs.
    pub pages: Vec<PageContent<'a>>,
}

/// What to make a texture of.
#[derive(Clone, Copy, Debug)]
pub enum PageContent<'a> {
    /// An image file that is embedded in the game.
    File {
        /// Its extension tells the format.
        name: &'static str,
        /// Empty if the option `embed` is off.
        bytes: &'static [u8],
    },
    /// A page of reloaded art.
    Pixels(&'a Image),
}

/// How to log a line from [`PageSupply::poll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogLevel {
    /// The art has been reloaded.
    Info,
    /// The packer has a new warning.
    Warning,
    /// The art cannot be packed, and stays as it is.
    Error,
}

impl PageSupply {
    /// Starts with the generated module's `baked()`.
    #[must_use]
    pub fn new(baked: BakedAtlas) -> Self {
        Self {
            baked,
            shown: None,
            reloaded: Vec::new(),
            #[cfg(feature = "live")]
            repacker: crate::live::Repacker::start(baked),
        }
    }

    /// The pages for a window with `scale` pixels to each logical one, unless the last call gave
    /// the same. Call it once for each frame of the game. It never waits.
    pub fn poll(&mut self, scale: f32, log: fn(LogLevel, &str)) -> Option<NewPages<'_>> {
        let (atlas, sets) = (self.take_reloaded(log), self.baked.page_sets());
        let index = PageSet::index_for(sets, scale).unwrap_or(0);
        if self.shown.replace(index) == Some(index) && atlas.is_none() {
            return None;
        }
        let embedded = |(number, page): (usize, &Page<'static>)| PageContent::File {
            name: page.file_name(),
            bytes: match sets.get(index) {
                Some(set) => set.page_bytes(number),
                None => self.baked.page_bytes(number),
            },
        };
        let pages = match self.reloaded.get(index) {
            Some(pages) => pages.iter().map(PageContent::Pixels).collect(),
            None => (self.baked.atlas().pages().iter().enumerate().map(embedded)).collect(),
        };
        Some(NewPages { atlas, pages })
    }

    #[cfg(feature = "live")]
    fn take_reloaded(&mut self, log: fn(LogLevel, &str)) -> Option<OwnedAtlas> {
        let report = |cause: &_| log(LogLevel::Error, &format!("the art stays as it is: {cause}"));
        let reloaded = self.repacker.poll()?.inspect_err(report).ok()?;
        for warning in reloaded.warnings() {
            log(LogLevel::Warning, warning);
        }
        log(LogLevel::Info, &reloaded.to_string());
        let pages_of = |set: &PageSet| {
            let pages = reloaded.pages_of(set.scale().into(), None);
            pages.unwrap_or(reloaded.pages()).to_vec()
        };
        self.reloaded = self.baked.page_sets().iter().map(pages_of).collect();
        let (atlas, pages) = reloaded.into_parts();
        if self.reloaded.is_empty() {
            self.reloaded.push(pages);
        }
        Some(atlas)
    }

    #[cfg(not(feature = "live"))]
    fn take_reloaded(&mut self, _: fn(LogLevel, &str)) -> Option<OwnedAtlas> {
        None
    }
}
