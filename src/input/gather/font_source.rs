//! A BMFont file with its pages, as one source whose cels are the glyphs.

use std::path::{Path, PathBuf};

use super::file_digest::{file_digest, read_again};
use crate::atlas::{CollectVec, FrameMeta};
use crate::format::{FontFile, GlyphPicture};
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode;
use crate::input::decode::{Cel, Document};
use crate::input::sheet::find_image;
use crate::runtime::Pivot;

/// More than any real font has, unless each glyph is a page, as in an unpacked one.
const MOST_PAGES: usize = 1024;
/// Bounds what one font can have read, since its pages may all be one large file.
const MOST_PAGE_BYTES: u64 = 1 << 30;

pub(crate) struct FontSource {
    pub file: FontFile,
    pub pages: Vec<FontPage>,
    /// A hash of the file and its pages.
    pub digest: Digest,
}

pub(crate) struct FontPage {
    pub path: PathBuf,
    digest: Digest,
}

impl FontSource {
    /// Reads the font and hashes its pages, without decoding them.
    pub(super) fn open(path: &Path, limits: &Limits) -> Result<Self> {
        let bytes = limits.read(path)?;
        let file = FontFile::read(&bytes).map_err(|it| Error::at(ErrorKind::BadInput, path, it))?;
        limits.check_sprites(path, file.pictures.len())?;
        let count = file.pages.len();
        if count > MOST_PAGES.max(file.pictures.len()) {
            let message = format!(
                "has {count} pages, but a font may have at most {MOST_PAGES}, or one for each glyph"
            );
            return Err(Error::at(ErrorKind::Limit, path, message));
        }
        let mut page_bytes = 0;
        let page = |written: &String| {
            // A page may lie outside the folders that Cargo watches, so an error must name it.
            let mut tried = Vec::new();
            let found = find_image(path, Some(written), count, &mut tried);
            let found = found.map_err(|error| error.involving(tried))?;
            let bytes = limits.read(&found)?;
            page_bytes += bytes.len() as u64;
            if page_bytes > MOST_PAGE_BYTES {
                let message =
                    format!("its pages hold more than the limit of {MOST_PAGE_BYTES} bytes");
                return Err(Error::at(ErrorKind::Limit, path, message));
            }
            Ok(FontPage {
                path: found,
                digest: file_digest(&bytes),
            })
        };
        let pages = file.pages.iter().map(page).collect::<Result<Vec<_>>>()?;
        let own = Digest::of("font").bytes(&bytes);
        let digest = (pages.iter()).fold(own, |digest, page| digest.number(page.digest.0));
        Ok(Self {
            file,
            pages,
            digest,
        })
    }

    /// The pixels in all its glyphs.
    pub(super) fn pixels(&self) -> u64 {
        let areas = self.file.pictures.iter().map(|it| it.rect.size().area());
        areas.fold(0, u64::saturating_add)
    }

    /// One cel for each of the file's pictures, named after its code point. `path` is the font's.
    pub(crate) fn document(&self, path: &Path, limits: &Limits) -> Result<Document> {
        let too_large = |what, pixels| {
            let checked = limits.check_pixels(what, pixels);
            checked.map_err(|cause| Error::at(ErrorKind::Limit, path, cause))
        };
        too_large("its glyphs", self.pixels())?;
        let mut cels = vec![None; self.file.pictures.len()];
        let mut page_pixels = 0;
        let mut by_page = self.pages.iter().map(|_| Vec::new()).collect_vec();
        for (picture, cel) in self.file.pictures.iter().zip(&mut cels) {
            by_page[picture.page].push((picture, cel));
        }
        for (page, pictures) in self.pages.iter().zip(by_page) {
            let bytes = read_again(&page.path, page.digest, limits)?;
            let Cel { image, in_srgb, .. } =
                decode::decode_still(&bytes, *limits).map_err(|it| it.at(&page.path))?;
            page_pixels += image.size().area();
            too_large("its pages", page_pixels)?;
            for (picture, cel) in pictures {
                let GlyphPicture {
                    character,
                    rect,
                    line,
                    ..
                } = *picture;
                if !rect.is_inside(image.size()) {
                    let (shown, size) = (page.path.display(), image.size());
                    let message = format!(
                        "line {line}: the glyph {character:?} reaches outside its page {shown}, \
                         which is {size}; export the font again"
                    );
                    let error = Error::at(ErrorKind::BadInput, path, message);
                    return Err(error.involving(vec![page.path.clone()]));
                }
                *cel = Some(Cel {
                    image: image.crop(rect),
                    in_srgb: in_srgb.as_ref().map(|page| page.crop(rect)),
                    meta: FrameMeta {
                        pivot: Some(Pivot::default()),
                        ..FrameMeta::default()
                    },
                    name: Some(u32::from(character).to_string()),
                });
            }
        }
        Ok(Document {
            cels: cels.into_iter().flatten().collect_vec(),
            animations: Vec::new(),
            timelines: Vec::new(),
            warnings: self
                .file
                .warnings
                .iter()
                .cloned()
                .map(Into::into)
                .collect_vec(),
        })
    }
}
