//! Reads a bundle.

use alloc::vec::Vec;
use core::ops::Range;

use super::error::{BundleError, corrupt};
use super::limits::Limits;
use super::sections::{Attached, BundledMap};
use super::version::Version;
use super::wire::Reader;
use super::{chunks, container, fast, sections, small, smallest, table};
use crate::atlas::{CollectVec, Compression, OwnedAtlas};
use crate::pixels::Image;
use crate::runtime::{Animation, Atlas, Frame, Size};

/// A decoded bundle: an atlas and the pixels of its pages.
///
/// ```no_run
/// # fn upload(_: spritebake::Size, _: &[u8]) {}
/// # fn load(bytes: &[u8]) -> Result<(), spritebake::bundle::BundleError> {
/// let bundle = spritebake::bundle::Bundle::decode(bytes)?;
/// for page in bundle.pages() {
///     upload(page.size(), page.rgba());
/// }
/// let door = bundle.get("tiles/door");
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Bundle {
    atlas: OwnedAtlas,
    pages: Vec<Image>,
    compression: Compression,
}

impl Bundle {
    /// Decodes `bytes` within the default [`Limits`].
    ///
    /// # Errors
    /// If the bytes are not a whole, undamaged bundle of a known version, or exceed a limit.
    /// A page that is a JPEG needs the feature `jpeg`.
    pub fn decode(bytes: &[u8]) -> Result<Self, BundleError> {
        Self::decode_with_limits(bytes, &Limits::default())
    }

    /// Decodes `bytes` within `limits`, which bound the time and memory that any input can take.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn decode_with_limits(bytes: &[u8], limits: &Limits) -> Result<Self, BundleError> {
        let opened = Opened::new(bytes, limits)?;
        let pages = &opened.atlas.data().pages;
        limits.check_pages(pages)?;
        Ok(Self {
            pages: opened.read_pages(0..pages.len())?,
            atlas: opened.atlas,
            compression: opened.compression,
        })
    }

    /// Decodes the pixels of one page, so that a game can upload its pages one at a time or only
    /// when it needs them. [`decode_atlas`](Self::decode_atlas) gives the frames.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode), or if there is no such page.
    pub fn decode_page(bytes: &[u8], page: usize) -> Result<Image, BundleError> {
        Self::decode_page_with_limits(bytes, page, &Limits::default())
    }

    /// [`decode_page`](Self::decode_page) within `limits`. The page must fit
    /// [`max_pixels`](Limits::max_pixels), and all pages together must fit that or its default.
    ///
    /// # Errors
    /// As for [`decode_page`](Self::decode_page).
    pub fn decode_page_with_limits(
        bytes: &[u8],
        page: usize,
        limits: &Limits,
    ) -> Result<Image, BundleError> {
        let opened = Opened::new(bytes, limits)?;
        limits.check_one_page(&opened.atlas.data().pages, page)?;
        Ok(opened.read_pages(page..page + 1)?.remove(0))
    }

    /// Reads frames, animations and page sizes without decoding any pixels.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode), except that the pages may be of any size.
    pub fn decode_atlas(bytes: &[u8]) -> Result<OwnedAtlas, BundleError> {
        Self::decode_atlas_with_limits(bytes, &Limits::default())
    }

    /// [`decode_atlas`](Self::decode_atlas) within `limits`.
    ///
    /// # Errors
    /// As for [`decode_atlas`](Self::decode_atlas).
    pub fn decode_atlas_with_limits(
        bytes: &[u8],
        limits: &Limits,
    ) -> Result<OwnedAtlas, BundleError> {
        Ok(Opened::new(bytes, limits)?.atlas)
    }

    /// The normal map and the other maps in a bundle. Each is a bundle of its own, whose pages have
    /// the layout of the colour pages.
    ///
    /// # Errors
    /// As for [`decode_atlas`](Self::decode_atlas).
    pub fn decode_maps(bytes: &[u8]) -> Result<Vec<BundledMap<'_>>, BundleError> {
        Self::decode_maps_with_limits(bytes, &Limits::default())
    }

    /// [`decode_maps`](Self::decode_maps) within `limits`.
    ///
    /// # Errors
    /// As for [`decode_atlas`](Self::decode_atlas).
    pub fn decode_maps_with_limits<'a>(
        bytes: &'a [u8],
        limits: &Limits,
    ) -> Result<Vec<BundledMap<'a>>, BundleError> {
        Ok(Opened::new(bytes, limits)?.attached.maps)
    }

    /// Whether `bytes` start as a bundle of any version does.
    pub fn is_bundle(bytes: &[u8]) -> bool {
        bytes.starts_with(&container::MAGIC)
    }

    /// The same view that a generated module's `atlas()` gives.
    pub fn atlas(&self) -> Atlas<'_> {
        self.atlas.atlas()
    }

    /// Every frame, in natural name order.
    pub fn frames(&self) -> &[Frame<'_>] {
        self.atlas().frames()
    }

    /// The frame called `name`, such as `tiles/door`. If the name repeats, the first.
    pub fn get(&self, name: &str) -> Option<Frame<'_>> {
        self.atlas().get(name)
    }

    /// The animation called `name`, such as `hero/walk`.
    pub fn animation(&self, name: &str) -> Option<Animation<'_>> {
        self.atlas().animation(name)
    }

    /// The pixels, in the order of [`Frame::page`].
    pub fn pages(&self) -> &[Image] {
        &self.pages
    }

    /// The pixels of its pages for each logical pixel, such as 2 for `NAME@2x.bin`. Its frames are
    /// in its own pixels, and their UVs are the same at every scale.
    pub fn scale(&self) -> f64 {
        self.atlas.scale()
    }

    /// The codec that the file was written with.
    pub fn compression(&self) -> Compression {
        self.compression
    }

    /// Separates the atlas from the pixels, so that those can be dropped once they are uploaded.
    pub fn into_parts(self) -> (OwnedAtlas, Vec<Image>) {
        (self.atlas, self.pages)
    }
}

/// The file of each page that is a JPEG. It is empty if `bytes` are no sound bundle.
#[cfg(feature = "build")]
pub(crate) fn jpeg_pages(bytes: &[u8]) -> Vec<Option<&[u8]>> {
    let Ok(opened) = Opened::new(bytes, &Limits::default()) else {
        return Vec::new();
    };
    let pages = 0..opened.atlas.data().pages.len();
    pages.map(|page| opened.attached.jpeg(page)).collect_vec()
}

/// A page as a bundle holds it.
pub(crate) enum StoredPage<'a> {
    Pixels(Image),
    Jpeg(&'a [u8]),
}

/// A bundle that is part of the game, and so needs no limits.
#[cfg(feature = "engine")]
pub(crate) struct Embedded<'a>(Opened<'a>);

#[cfg(feature = "engine")]
impl<'a> Embedded<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, BundleError> {
        let limits = Limits::default()
            .max_entries(u64::MAX)
            .max_table_bytes(u64::MAX);
        Opened::new(bytes, &limits).map(Self)
    }

    pub(crate) fn into_atlas(self) -> OwnedAtlas {
        self.0.atlas
    }

    pub(crate) fn maps(&self) -> &[BundledMap<'a>] {
        &self.0.attached.maps
    }

    pub(crate) fn pages(&self) -> Result<Vec<StoredPage<'a>>, BundleError> {
        self.0.read_stored(0..self.0.atlas.data().pages.len())
    }
}

/// A file that has been read up to its pixels.
struct Opened<'a> {
    atlas: OwnedAtlas,
    compression: Compression,
    attached: Attached<'a>,
    pixels: Reader<'a>,
}

impl<'a> Opened<'a> {
    fn new(bytes: &'a [u8], limits: &Limits) -> Result<Self, BundleError> {
        let (header, mut body) = container::open(bytes)?;
        let mut budget = limits.table_budget();
        let mut data = table::read(&mut body, &mut budget)?;
        let attached = match header.version {
            Version::One => Attached::default(),
            Version::Two => sections::read(&mut body, &mut data, &mut budget)?,
        };
        if data.name.is_empty() {
            data.name = data.name_in_pages();
        }
        let atlas = OwnedAtlas::new(data).map_err(|_| {
            corrupt(
                "a frame lies outside its page, or a list is empty or names what does not exist",
            )
        })?;
        Ok(Self {
            atlas,
            compression: header.compression,
            attached,
            pixels: body,
        })
    }

    fn read_pages(&self, wanted: Range<usize>) -> Result<Vec<Image>, BundleError> {
        let stored = wanted.clone().zip(self.read_stored(wanted)?);
        let pixels = stored.map(|(page, stored)| match stored {
            StoredPage::Pixels(image) => Ok(image),
            StoredPage::Jpeg(file) => read_jpeg(file, page, self.atlas.data().pages[page].size),
        });
        pixels.try_collect_vec()
    }

    fn read_stored(&self, wanted: Range<usize>) -> Result<Vec<StoredPage<'a>>, BundleError> {
        let (body, data, attached) = (self.pixels, self.atlas.data(), &self.attached);
        let chunks = |decode| chunks::read_pages(body, data, attached, wanted.clone(), decode);
        let images = match self.compression {
            Compression::Fast => fast::read_pages(body, &data.pages, attached, wanted.clone()),
            Compression::Small => chunks(small::decode),
            Compression::Smallest => chunks(smallest::decode),
        }?;
        let stored = |(page, image)| match attached.jpeg(page) {
            Some(file) => StoredPage::Jpeg(file),
            None => StoredPage::Pixels(image),
        };
        Ok(wanted.zip(images).map(stored).collect_vec())
    }
}

#[cfg(feature = "jpeg")]
fn read_jpeg(file: &[u8], _page: usize, size: Size) -> Result<Image, BundleError> {
    super::jpeg::decode_jpeg(file, Some(size))
        .ok_or(corrupt("a JPEG is damaged, or is not of its page's size"))
}

#[cfg(not(feature = "jpeg"))]
fn read_jpeg(_: &[u8], page: usize, _: Size) -> Result<Image, BundleError> {
    Err(BundleError::NeedsJpeg { page })
}
