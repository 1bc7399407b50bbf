//! Reads a bundle.

use alloc::vec::Vec;

use super::error::BundleError;
use super::limits::Limits;
use super::{chunks, container, fast, small, smallest, table};
use crate::atlas::OwnedAtlas;
use crate::compression::Compression;
use crate::pixels::Image;
use crate::runtime::{Animation, Atlas, Frame};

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
    pub fn decode(bytes: &[u8]) -> Result<Self, BundleError> {
        Self::decode_with_limits(bytes, &Limits::default())
    }

    /// Decodes `bytes` within `limits`, which bound the time and memory that any input can take.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn decode_with_limits(bytes: &[u8], limits: &Limits) -> Result<Self, BundleError> {
        let (compression, mut body) = container::open(bytes)?;
        let atlas = table::read(&mut body, limits)?;
        let parts = atlas.data();
        limits.check_pages(&parts.pages)?;
        let pages = match compression {
            Compression::Fast => fast::read_pages(body, &parts.pages),
            Compression::Small => chunks::read_pages(body, parts, small::decode),
            Compression::Smallest => chunks::read_pages(body, parts, smallest::decode),
        }?;
        Ok(Self {
            atlas,
            pages,
            compression,
        })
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
        table::read(&mut container::open(bytes)?.1, limits)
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

    /// The codec that the file was written with.
    pub fn compression(&self) -> Compression {
        self.compression
    }

    /// Separates the atlas from the pixels, so that those can be dropped once they are uploaded.
    pub fn into_parts(self) -> (OwnedAtlas, Vec<Image>) {
        (self.atlas, self.pages)
    }
}
