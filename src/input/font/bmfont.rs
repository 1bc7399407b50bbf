//! A BMFont file with its pages.

use std::path::{Path, PathBuf};

use super::coverage::{is_grey_on_black, whiten};
use super::glyph_list::GlyphList;
use crate::atlas::CollectVec;
use crate::format::{FontFile, GlyphPicture};
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result, some_of};
use crate::input::decode;
use crate::input::decode::{Cel, Document};
use crate::input::file_digest::{file_digest, read_again};
use crate::input::sheet::find_image;
use crate::options::rules::FileRules;
use crate::pixels::Image;
use crate::runtime::{Point, Rect, Size};

/// More than any real font has, unless each glyph is a page, as in an unpacked one.
const MOST_PAGES: usize = 1024;
/// Bounds what one font can have read, since its pages may all be one large file.
const MOST_PAGE_BYTES: u64 = 1 << 30;

#[derive(Clone)]
pub(crate) struct BmFont {
    pub file: FontFile,
    pub pages: Vec<FontPage>,
    /// One for each of the file's pictures.
    pub(super) canvases: Vec<Canvas>,
    /// A hash of all that its document is made from.
    pub digest: Digest,
}

#[derive(Clone)]
pub(crate) struct FontPage {
    pub path: PathBuf,
    digest: Digest,
    /// It is `None` if the image is damaged, which decoding will report.
    size: Option<Size>,
}

/// The sprite that a glyph's picture is put on. It is larger than that if another scale needs more room.
#[derive(Clone, Copy, Hash)]
pub(super) struct Canvas {
    pub size: Size,
    /// Where the picture lies on it.
    pub offset: Point,
}

impl BmFont {
    /// Reads the font and hashes its pages, without decoding them.
    pub(crate) fn open(path: &Path, limits: &Limits) -> Result<Self> {
        let bytes = limits.read(path)?;
        let mut file =
            FontFile::read(&bytes).map_err(|it| Error::at(ErrorKind::BadInput, path, it))?;
        limits.check_sprites(path, file.pictures.len())?;
        let mut pages = open_pages(path, &file, limits)?;
        if let ([page], Some(stated)) = (&mut pages[..], file.page_size) {
            file.warnings.extend(check_size(page, stated, path, limits));
        }
        let own = Digest::of("font").bytes(&bytes).value(&file.warnings);
        let canvas = |picture: &GlyphPicture| Canvas {
            size: picture.rect.size(),
            offset: Point::default(),
        };
        Ok(Self {
            digest: (pages.iter()).fold(own, |digest, page| digest.number(page.digest.0)),
            canvases: file.pictures.iter().map(canvas).collect_vec(),
            file,
            pages,
        })
    }

    /// The pixels in all its glyphs.
    pub(crate) fn pixels(&self) -> u64 {
        let areas = self.canvases.iter().map(|it| it.size.area());
        areas.fold(0, u64::saturating_add)
    }

    /// `path` is the font's.
    pub(crate) fn document(
        &self,
        path: &Path,
        rules: &FileRules,
        limits: &Limits,
    ) -> Result<Document> {
        let too_large = |what, pixels| {
            let checked = limits.check_pixels(what, pixels);
            checked.map_err(|cause| Error::at(ErrorKind::Limit, path, cause))
        };
        too_large("its glyphs", self.pixels())?;
        let page_areas = self.pages.iter().filter_map(|page| Some(page.size?.area()));
        too_large("its pages", page_areas.fold(0, u64::saturating_add))?;

        let pictures = &self.file.pictures;
        let mut by_page = vec![Vec::new(); self.pages.len()];
        for (index, picture) in pictures.iter().enumerate() {
            by_page[picture.page].push(index);
        }
        let (mut cels, mut outside) = (vec![None; pictures.len()], Vec::new());
        for (page, indexes) in self.pages.iter().zip(by_page) {
            let page = page.decode(rules, limits)?;
            for index in indexes {
                let picture = &pictures[index];
                outside.extend((!picture.rect.is_inside(page.image.size())).then_some(picture));
                cels[index] = Some(cut(&page, picture, self.canvases[index]));
            }
        }

        let mut list = GlyphList::default();
        list.warnings
            .extend(self.file.warnings.iter().cloned().map(Into::into));
        list.warnings
            .extend(self.report(&outside, path)?.map(Into::into));
        for &glyph in &self.file.font.glyphs {
            list.push(glyph, glyph.frame.and_then(|index| cels[index].take()));
        }
        Ok(list.into_document(self.file.font.clone()))
    }

    /// A few glyphs `outside` their pages get a warning. If most are, it is the wrong page.
    fn report(&self, outside: &[&GlyphPicture], path: &Path) -> Result<Option<String>> {
        let Some(first) = outside.first() else {
            return Ok(None);
        };
        let page = &self.pages[first.page].path;
        let characters = some_of(outside.iter().map(|it| format!("{:?}", it.character)));
        let fault = format!(
            "has glyphs that reach outside their page {:?}: {characters}",
            file_name(page)
        );
        if outside.len() * 2 > self.file.pictures.len() {
            let error = Error::at(ErrorKind::BadInput, path, fault + "; export the font again");
            return Err(error.involving(vec![page.clone()]));
        }
        Ok(Some(fault + "; those parts are blank"))
    }
}

impl FontPage {
    /// Gives the page and the length of its file.
    fn open(path: PathBuf, limits: &Limits) -> Result<(Self, u64)> {
        let bytes = limits.read(&path)?;
        let page = Self {
            path,
            digest: file_digest(&bytes),
            size: decode::header(&bytes, &FileRules::default(), *limits).map(|it| it.size),
        };
        Ok((page, bytes.len() as u64))
    }

    fn decode(&self, rules: &FileRules, limits: &Limits) -> Result<Cel> {
        let bytes = read_again(&self.path, self.digest, limits)?;
        let mut page = decode::decode_still(&bytes, *limits).map_err(|it| it.at(&self.path))?;
        if rules.data != Some(true) && rules.colour_key.is_none() && is_grey_on_black(&page.image) {
            whiten(&mut page.image, 0);
            page.in_srgb = None;
        }
        Ok(page)
    }
}

fn open_pages(path: &Path, file: &FontFile, limits: &Limits) -> Result<Vec<FontPage>> {
    let count = file.pages.len();
    if count > MOST_PAGES.max(file.pictures.len()) {
        let message = format!(
            "has {count} pages, but a font may have at most {MOST_PAGES}, or one for each glyph"
        );
        return Err(Error::at(ErrorKind::Limit, path, message));
    }
    let mut all_bytes = 0;
    let page = |written: &String| {
        // A page may lie outside the folders that Cargo watches, so an error must name it.
        let mut tried = Vec::new();
        let found = find_image(path, Some(written), count, &mut tried);
        let (page, bytes) = FontPage::open(found.map_err(|error| error.involving(tried))?, limits)?;
        all_bytes += bytes;
        if all_bytes > MOST_PAGE_BYTES {
            let message = format!("its pages hold more than the limit of {MOST_PAGE_BYTES} bytes");
            return Err(Error::at(ErrorKind::Limit, path, message));
        }
        Ok(page)
    };
    file.pages.iter().map(page).try_collect_vec()
}

/// Warns if the only `page` of the font at `path` is not of the `stated` size. A font that was
/// copied for another scale often still names the old page, so its namesake is used if that fits.
/// A page that was merely cropped is fine.
fn check_size(page: &mut FontPage, stated: Size, path: &Path, limits: &Limits) -> Option<String> {
    let size = page
        .size
        .filter(|&size| size != stated && stated.area() > 0)?;
    let fault = format!(
        "is for a page of {stated}, but {:?} is {size}",
        file_name(&page.path)
    );
    let namesake = path.with_extension(page.path.extension().unwrap_or_default());
    match FontPage::open(namesake, limits) {
        Ok((namesake, _)) if namesake.size == Some(stated) => {
            *page = namesake;
            Some(format!(
                "{fault}, so {:?} is used; correct its `page` line",
                file_name(&page.path)
            ))
        }
        _ => {
            let is_scaled = u64::from(size.width) * u64::from(stated.height)
                == u64::from(size.height) * u64::from(stated.width);
            is_scaled.then(|| {
                format!("{fault}; export the font again, or correct `scaleW` and `scaleH`")
            })
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Whatever `picture` has outside `page` is blank.
fn cut(page: &Cel, picture: &GlyphPicture, canvas: Canvas) -> Cel {
    let (rect, size) = (picture.rect, page.image.size());
    let (width, height) = (
        rect.right().min(size.width).saturating_sub(rect.x),
        rect.bottom().min(size.height).saturating_sub(rect.y),
    );
    let on_canvas = |page: &Image| {
        let mut image = Image::blank(canvas.size);
        if width > 0 && height > 0 {
            image.paste(
                &page.crop(Rect::new(rect.x, rect.y, width, height)),
                canvas.offset,
            );
        }
        image
    };
    let mut cel = Cel::from(on_canvas(&page.image));
    match picture.channel {
        Some(channel) => whiten(&mut cel.image, channel),
        None => cel.in_srgb = page.in_srgb.as_ref().map(on_canvas),
    }
    cel
}
