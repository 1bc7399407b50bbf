//! A sheet once it is read, and what it can tell.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pages::{DeferredPages, Pages, split_page_number};
use crate::atlas::{AtlasData, OwnedAtlas, Scale};
use crate::format::{Descriptor, Format};
use crate::host::cache::Digest;
use crate::host::{Limits, Warnings};
use crate::pixels::Image;
use crate::runtime::{Atlas, Flip};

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
    pub(super) format: Format,
    pub(super) atlas: OwnedAtlas,
    /// What the file said, which can be more than the atlas holds. A bundle has none.
    pub(super) descriptor: Option<Descriptor>,
    /// How each of the atlas's frames is mirrored. It is empty if none is.
    pub(super) flips: Vec<Flip>,
    /// One of these two is empty.
    pub(super) pages: Pages,
    pub(super) deferred: DeferredPages,
    /// The file of each page that is a PNG.
    pub(super) pngs: Vec<Option<Vec<u8>>>,
    /// The file of each page that is a JPEG, if the sheet is ours. Only `standalone` makes those.
    pub(super) jpegs: Vec<Option<Arc<[u8]>>>,
    pub(super) path: PathBuf,
    pub(super) limits: Limits,
    /// Every file that was read, and a hash of them all.
    pub(super) files: Vec<PathBuf>,
    pub(super) digest: Digest,
    pub(super) findings: Warnings,
    /// The same, in words.
    pub(super) warnings: Vec<String>,
}

impl Sheet {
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
        &self.pages.stored
    }

    /// What the file says, with each page's real size and its pixels.
    pub fn descriptor(&self) -> Descriptor {
        let mut descriptor = self.without_pixels();
        for (page, pixels) in descriptor.pages.iter_mut().zip(self.pages()) {
            page.pixels = Some(pixels.clone());
        }
        descriptor
    }

    /// What was odd about the files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn findings(&self) -> &Warnings {
        &self.findings
    }

    pub(crate) fn without_pixels(&self) -> Descriptor {
        self.descriptor.clone().unwrap_or_else(|| {
            let mut descriptor = Descriptor::from_owned(&self.atlas);
            if self.data().scale != Scale::ONE {
                for page in &mut descriptor.pages {
                    page.set_own_scale(self.data().scale);
                }
            }
            descriptor
        })
    }

    /// The file's stem, less the page number if each of several pages has a descriptor.
    pub(crate) fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_one_of_several =
            self.atlas().pages().len() > 1 && !self.format.capabilities().many_pages;
        match split_page_number(&self.path) {
            Some((start, _)) if is_one_of_several => start.to_owned(),
            _ => stem.into_owned(),
        }
    }

    pub(crate) fn data(&self) -> &AtlasData {
        self.atlas.data()
    }

    pub(crate) fn has_mirrored_frames(&self) -> bool {
        !self.flips.is_empty()
    }

    pub(crate) fn pngs(&self) -> &[Option<Vec<u8>>] {
        &self.pngs
    }

    pub(crate) fn jpeg_of_page(&self, page: usize) -> Option<&Arc<[u8]>> {
        self.jpegs.get(page)?.as_ref()
    }

    /// The JPEG file that is the frame at `index`, as it was packed.
    pub(crate) fn jpeg_of_frame(&self, index: usize) -> Option<&Arc<[u8]>> {
        let jpeg = self.jpeg_of_page(self.data().frames[index].page);
        let frame = &self.atlas().frames()[index];
        let fills_page =
            !frame.is_rotated() && !frame.is_trimmed() && frame.size() == frame.page_size();
        jpeg.filter(|_| fills_page)
    }

    /// Whether spritebake wrote it.
    pub(super) fn is_ours(&self) -> bool {
        (self.descriptor.as_ref()).is_none_or(|descriptor| descriptor.is_ours)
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

    /// The image of each page, for a sheet that was opened to be cut.
    pub(crate) fn page_files(&self) -> impl Iterator<Item = Option<&Path>> {
        self.deferred.files()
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
