//! An atlas that already exists on disk, whichever tool wrote it.

mod names;
mod open;
mod report;
mod unpack;

use std::path::{Path, PathBuf};

pub use report::Report;
pub(crate) use report::fill;

use crate::atlas::{AtlasData, OwnedAtlas};
use crate::cache::Digest;
use crate::error::Result;
use crate::format::{Descriptor, Format};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::Atlas;

/// A descriptor with its images, or a bundle. The format is recognised by content.
///
/// To convert one, or to get constants for it, see [`Packer::from_sheet`](crate::Packer::from_sheet).
///
/// ```no_run
/// let sheet = spritebake::Sheet::open("ui.xml")?;
/// for warning in sheet.unpack("ui")? {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), spritebake::Error>(())
/// ```
pub struct Sheet {
    format: Format,
    atlas: OwnedAtlas,
    /// What the file said, which can be more than the atlas holds. A bundle has none.
    descriptor: Option<Descriptor>,
    pages: Vec<Image>,
    /// The file of each page that is a PNG.
    pngs: Vec<Option<Vec<u8>>>,
    path: PathBuf,
    limits: Limits,
    /// Every file that was read, and a hash of them all.
    files: Vec<PathBuf>,
    digest: Digest,
    warnings: Vec<String>,
}

impl Sheet {
    /// Reads the file and the images that it names, within the default [`Limits`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with_limits(path, &Limits::default())
    }

    /// Like [`open`](Self::open), with other limits.
    pub fn open_with_limits(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        open::open(path.as_ref(), open::Images::Named, limits)
    }

    /// Reads a descriptor of one page, and `image` rather than the image that it names.
    pub fn open_with_image(
        path: impl AsRef<Path>,
        image: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self> {
        open::open(path.as_ref(), open::Images::Given(image.as_ref()), limits)
    }

    /// Describes a file. Unlike [`open`](Self::open), it only warns of an image that it cannot read.
    pub fn inspect(path: impl AsRef<Path>) -> Result<Report> {
        Self::inspect_with_limits(path, &Limits::default())
    }

    /// Like [`inspect`](Self::inspect), with other limits.
    pub fn inspect_with_limits(path: impl AsRef<Path>, limits: &Limits) -> Result<Report> {
        open::open(path.as_ref(), open::Images::IfPresent, limits).map(Report::of)
    }

    /// The format of the file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The pages, frames and animations, under the names that the file gives them.
    pub fn atlas(&self) -> Atlas<'_> {
        self.atlas.atlas()
    }

    /// The pixels of each page.
    pub fn pages(&self) -> &[Image] {
        &self.pages
    }

    /// What the file says, with each page's real size and its pixels.
    pub fn descriptor(&self) -> Descriptor {
        let mut descriptor = self.without_pixels();
        for (page, pixels) in descriptor.pages.iter_mut().zip(&self.pages) {
            page.pixels = Some(pixels.clone());
        }
        descriptor
    }

    /// What was odd about the files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn without_pixels(&self) -> Descriptor {
        let original = self.descriptor.clone();
        original.unwrap_or_else(|| Descriptor::from_atlas(self.atlas()))
    }

    /// The file's stem, less the page number if each of several pages has a descriptor.
    pub(crate) fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_one_of_several =
            self.atlas().pages().len() > 1 && !self.format.capabilities().many_pages;
        match stem.rsplit_once('-') {
            Some((start, page))
                if is_one_of_several && !start.is_empty() && page.parse::<u32>().is_ok() =>
            {
                start.to_owned()
            }
            _ => stem.into_owned(),
        }
    }

    pub(crate) fn data(&self) -> &AtlasData {
        self.atlas.data()
    }

    pub(crate) fn pngs(&self) -> &[Option<Vec<u8>>] {
        &self.pngs
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// What generated documentation calls the file.
    pub(crate) fn label(&self) -> &str {
        self.path
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or("sheet")
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn digest(&self) -> Digest {
        self.digest
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sheet")
            .field("path", &self.path)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
