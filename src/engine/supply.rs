//! Which pages an engine should show.

use crate::atlas::{CollectVec, OwnedAtlas};
use crate::bundle::{BundleError, Embedded, StoredPage};
use crate::pixels::Image;
use crate::runtime::{BakedAtlas, PageSet};

/// Says which pages an engine should show: the embedded ones that suit the window, and with the
/// feature `live` those of each reload. The crates for Bevy and macroquad are built on it.
#[derive(Debug)]
pub struct PageSupply {
    baked: BakedAtlas,
    /// The index of the set of pages that shows. An atlas without scales has one set.
    shown: Option<usize>,
    wants_maps: bool,
    /// The embedded pages that the last call gave.
    lent: Resolution,
    /// The pixels for each of the atlas's sets of colours, once the art has been reloaded.
    reloaded: Vec<Resolution>,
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
    /// The normal map and the other maps, at the same scale.
    pub maps: Vec<CompanionPages<'a>>,
}

/// The pages of an atlas's normal map, or of another map that goes with its colours.
#[derive(Debug)]
#[non_exhaustive]
pub struct CompanionPages<'a> {
    /// The suffix of its files, such as `_n`.
    pub suffix: &'static str,
    /// They have the layout of the colour pages.
    pub pages: Vec<PageContent<'a>>,
}

/// What to make a texture of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PageContent<'a> {
    /// An image file that is embedded in the game. With the feature `jpeg`, it is a JPEG only if damaged.
    File {
        /// Its extension tells the format.
        name: &'static str,
        /// Empty if the option `embed` is off.
        bytes: &'static [u8],
    },
    /// A page of the embedded bundle, or of reloaded art.
    Pixels(&'a Image),
}

/// How to log a line from [`PageSupply::poll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogLevel {
    /// The art has been reloaded.
    Info,
    /// The packer has a new warning.
    Warning,
    /// The art cannot be packed or decoded, and stays as it is.
    Error,
}

/// The colours and the maps at one scale.
#[derive(Debug, Default)]
struct Resolution {
    colours: Vec<HeldPage>,
    maps: Vec<(&'static str, Vec<HeldPage>)>,
}

#[derive(Debug)]
enum HeldPage {
    File {
        name: &'static str,
        bytes: &'static [u8],
    },
    Pixels(Image),
}

impl PageSupply {
    /// Starts with the generated module's `baked()`.
    #[must_use]
    pub fn new(baked: BakedAtlas) -> Self {
        Self {
            baked,
            shown: None,
            wants_maps: true,
            lent: Resolution::default(),
            reloaded: Vec::new(),
            #[cfg(feature = "live")]
            repacker: crate::live::Repacker::start(baked),
        }
    }

    /// Leaves [`NewPages::maps`] empty, which saves decoding them.
    #[must_use]
    pub fn without_maps(mut self) -> Self {
        self.wants_maps = false;
        self
    }

    /// The pages for a window with `scale` pixels to each logical one, unless the last call gave
    /// the same. Call it once for each frame of the game. It never waits for a reload.
    ///
    /// The first call gives `None` only if the embedded bundle cannot be decoded, which it logs.
    pub fn poll(&mut self, scale: f32, log: impl Fn(LogLevel, &str)) -> Option<NewPages<'_>> {
        self.lent = Resolution::default();
        let (atlas, sets) = (self.take_reloaded(&log), self.baked.choices());
        let index = PageSet::index_for(sets, scale).unwrap_or(0);
        if self.shown.replace(index) == Some(index) && atlas.is_none() {
            return None;
        }
        if self.reloaded.is_empty() {
            let name = self.baked.name();
            let report = |cause: &_| log(LogLevel::Error, &format!("{name}: {cause}"));
            self.lent = self.embedded(&sets[index]).inspect_err(report).ok()?;
        }
        let Resolution { colours, maps } = self.reloaded.get(index).unwrap_or(&self.lent);
        let maps = maps.iter().map(|(suffix, pages)| CompanionPages {
            suffix,
            pages: lend(pages),
        });
        Some(NewPages {
            atlas,
            pages: lend(colours),
            maps: maps.collect_vec(),
        })
    }

    fn embedded(&self, colours: &PageSet) -> Result<Resolution, BundleError> {
        let Some(bundle) = colours.bundle_bytes() else {
            let files = |set: &PageSet| {
                let pages = 0..self.baked.atlas().pages().len();
                (pages.map(|page| self.file(set, page, set.page_bytes(page)))).collect_vec()
            };
            let maps = self
                .map_sets(colours)
                .map(|(suffix, set)| (suffix, files(set)));
            return Ok(Resolution {
                colours: files(colours),
                maps: maps.collect_vec(),
            });
        };
        let decode = |bundle: &Embedded<'static>| {
            let pages = bundle.pages()?.into_iter().enumerate();
            let pages = pages.map(|(page, stored)| match stored {
                StoredPage::Pixels(image) => HeldPage::Pixels(image),
                StoredPage::Jpeg(bytes) => self.file(colours, page, bytes),
            });
            Ok(pages.collect_vec())
        };
        let bundle = Embedded::open(bundle)?;
        let maps = bundle.maps().iter().filter(|_| self.wants_maps);
        let maps = maps.map(|map| Ok((map.suffix, decode(&Embedded::open(map.bytes)?)?)));
        Ok(Resolution {
            colours: decode(&bundle)?,
            maps: maps.collect::<Result<_, BundleError>>()?,
        })
    }

    /// The wanted maps at the scale of `colours` that are sets of their own, with their suffixes.
    fn map_sets(
        &self,
        colours: &PageSet,
    ) -> impl Iterator<Item = (&'static str, &'static PageSet)> {
        let sets = self.baked.page_sets().iter();
        let sets = sets.filter(|set| self.wants_maps && set.scale() == colours.scale());
        sets.filter_map(|set| Some((set.map()?, set)))
    }

    fn file(&self, set: &PageSet, page: usize, bytes: &'static [u8]) -> HeldPage {
        #[cfg(feature = "jpeg")]
        if let Some(image) = crate::bundle::decode_jpeg(bytes, None) {
            return HeldPage::Pixels(image);
        }
        let in_constants = || Some(self.baked.atlas().pages().get(page)?.file_name());
        let name = set.file_names().get(page).copied().or_else(in_constants);
        // A map inside a bundle has no name here, and its colour page may be of another type.
        let is_misnamed = |name: &&str| bytes.starts_with(b"\xff\xd8") && !name.ends_with(".jpg");
        let name = name
            .filter(|name| !is_misnamed(name))
            .unwrap_or("a map.jpg");
        HeldPage::File { name, bytes }
    }

    #[cfg(feature = "live")]
    fn take_reloaded(&mut self, log: &dyn Fn(LogLevel, &str)) -> Option<OwnedAtlas> {
        let report = |cause: &_| log(LogLevel::Error, &format!("the art stays as it is: {cause}"));
        let reloaded = self.repacker.poll()?.inspect_err(report).ok()?;
        for warning in reloaded.warnings() {
            log(LogLevel::Warning, warning);
        }
        log(LogLevel::Info, &reloaded.to_string());
        let resolution = |colours: &PageSet| {
            let pages_of = |map| reloaded.pages_of(colours.scale().into(), map);
            let held = |pages: &[Image]| pages.iter().cloned().map(HeldPage::Pixels).collect_vec();
            let maps = self.map_suffixes(colours).into_iter();
            let maps = maps.filter_map(|suffix| Some((suffix, held(pages_of(Some(suffix))?))));
            match colours.map() {
                Some(_) => Resolution::default(),
                None => Resolution {
                    colours: held(pages_of(None).unwrap_or(reloaded.pages())),
                    maps: maps.collect_vec(),
                },
            }
        };
        self.reloaded = self.baked.page_sets().iter().map(resolution).collect_vec();
        let (atlas, pages) = reloaded.into_parts();
        if self.reloaded.is_empty() {
            self.reloaded.push(Resolution {
                colours: pages.into_iter().map(HeldPage::Pixels).collect_vec(),
                maps: Vec::new(),
            });
        }
        Some(atlas)
    }

    /// The suffixes of the wanted maps at the scale of `colours`.
    #[cfg(feature = "live")]
    fn map_suffixes(&self, colours: &PageSet) -> Vec<&'static str> {
        let bundle = colours.bundle_bytes().filter(|_| self.wants_maps);
        match bundle.map(Embedded::open) {
            Some(Ok(bundle)) => bundle.maps().iter().map(|map| map.suffix).collect_vec(),
            _ => self
                .map_sets(colours)
                .map(|(suffix, _)| suffix)
                .collect_vec(),
        }
    }

    #[cfg(not(feature = "live"))]
    fn take_reloaded(&mut self, _: &dyn Fn(LogLevel, &str)) -> Option<OwnedAtlas> {
        None
    }
}

fn lend(pages: &[HeldPage]) -> Vec<PageContent<'_>> {
    let contents = pages.iter().map(|page| match *page {
        HeldPage::File { name, bytes } => PageContent::File { name, bytes },
        HeldPage::Pixels(ref image) => PageContent::Pixels(image),
    });
    contents.collect_vec()
}
