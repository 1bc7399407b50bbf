//! Reads a descriptor, its related descriptors and its images.

use std::collections::{HashMap, HashSet, VecDeque};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loaded::Sheet;
use super::pages::{
    DeferredPages, ImageFile, PageHeader, PageSource, Pages, find_image, split_page_number,
};
use crate::atlas::{CollectVec, sort_by_name};
use crate::bundle::{self, Bundle, BundleError};
use crate::format::{self, Descriptor, Format, FormatError, FrameEntry, PageEntry};
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result, Warning, WarningKind, Warnings};
use crate::runtime::Flip;

impl Sheet {
    /// Reads the file and the images that it names, within the default [`Limits`].
    ///
    /// # Errors
    /// If a file is missing or malformed, or passes a limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with_limits(path, &Limits::default())
    }

    /// Like [`open`](Self::open), with other limits.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_with_limits(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        open(path.as_ref(), Images::Named, limits)
    }

    /// Reads a descriptor of one page, and `image` rather than the image that it names.
    ///
    /// # Errors
    /// As for [`open`](Self::open), and if the descriptor has several pages.
    pub fn open_with_image(
        path: impl AsRef<Path>,
        image: impl AsRef<Path>,
        limits: &Limits,
    ) -> Result<Self> {
        open(path.as_ref(), Images::Given(image.as_ref()), limits)
    }

    /// A sheet that only gives its frames as [`cel`](Self::cel)s. If the cache has those, its images
    /// are never decoded.
    pub(crate) fn open_to_cut(path: &Path, limits: &Limits) -> Result<Self> {
        let sheet = open(path, Images::Deferred, limits)?;
        sheet.check_source_sizes().map(|()| sheet)
    }
}

const ONLY_COLOURS: &str = "has a normal map or other maps, but only its colours are read";

/// Where the pages' pixels come from.
#[derive(Clone, Copy)]
pub(super) enum Images<'a> {
    /// The images that the descriptor names.
    Named,
    /// Those of them that can be read, for their sizes alone. The sheet then serves only for a report.
    IfPresent,
    /// The images that it names, of which only the headers are read for now.
    Deferred,
    /// This file, whatever the descriptor names.
    Given(&'a Path),
}

struct SheetReader<'a> {
    limits: &'a Limits,
    images: Images<'a>,
    /// The files that were read, and a hash of them.
    files: Vec<PathBuf>,
    digest: Digest,
    /// Every path at which a file was looked for.
    tried: Vec<PathBuf>,
    /// The images that wait to be decoded. Each is read once, however many pages it holds.
    image_files: HashMap<PathBuf, Arc<ImageFile>>,
    /// The pixels of the pages that were found so far.
    pixels: u64,
    pages: Pages,
    pngs: Vec<Option<Vec<u8>>>,
    jpegs: Vec<Option<Arc<[u8]>>>,
    undecoded: Vec<PageSource>,
    warnings: Warnings,
    /// For a report, in which many pages may lack one image.
    last_fault: Option<Error>,
}

/// One descriptor of a sheet, before its images are decoded.
struct Part {
    path: PathBuf,
    descriptor: Descriptor,
    /// One for each page. It is `None` only in a report, for an image that cannot be read.
    sources: Vec<Option<PageSource>>,
}

pub(super) fn open(path: &Path, images: Images<'_>, limits: &Limits) -> Result<Sheet> {
    let mut reader = SheetReader {
        limits,
        images,
        files: Vec::new(),
        digest: Digest::of("sheet"),
        tried: Vec::new(),
        image_files: HashMap::new(),
        pixels: 0,
        pages: Pages::default(),
        pngs: Vec::new(),
        jpegs: Vec::new(),
        undecoded: Vec::new(),
        warnings: Warnings::default(),
        last_fault: None,
    };
    // A change to any of these files may mend the fault, so Cargo must be told of them all.
    reader
        .sheet(path)
        .map_err(|error| error.involving(reader.tried))
}

impl SheetReader<'_> {
    fn sheet(&mut self, path: &Path) -> Result<Sheet> {
        let bytes = self.read(path)?;
        let (atlas, descriptor) = if Bundle::is_bundle(&bytes) {
            if Bundle::decode_maps(&bytes).is_ok_and(|maps| !maps.is_empty()) {
                self.warnings
                    .push(WarningKind::OnlyColoursRead.says(ONLY_COLOURS).at(path));
            }
            let (atlas, pages) = decode_bundle(path, &bytes, self.limits)?.into_parts();
            self.limits
                .check_sprites(path, atlas.atlas().frames().len())?;
            (self.pngs, self.pages.stored) = (vec![None; pages.len()], pages);
            let jpegs = bundle::jpeg_pages(&bytes).into_iter();
            self.jpegs = jpegs.map(|file| file.map(Arc::from)).collect_vec();
            (atlas, None)
        } else {
            let parts = self.parts(path, &bytes)?;
            let descriptor = self.join(path, parts)?;
            (
                descriptor.to_atlas().map_err(unreadable(path))?,
                Some(descriptor),
            )
        };
        Ok(Sheet {
            format: (descriptor.as_ref().and_then(|read| read.format)).unwrap_or(Format::Bundle),
            atlas,
            flips: descriptor.as_ref().map(flips).unwrap_or_default(),
            descriptor,
            pages: take(&mut self.pages),
            deferred: DeferredPages::new(take(&mut self.undecoded)),
            pngs: take(&mut self.pngs),
            jpegs: take(&mut self.jpegs),
            path: path.to_owned(),
            limits: *self.limits,
            files: take(&mut self.files),
            digest: self.digest,
            warnings: self.warnings.lines(),
            findings: take(&mut self.warnings),
        })
    }

    /// Reads the descriptor at `path` and its related ones, and checks them against the limits.
    fn parts(&mut self, path: &Path, bytes: &[u8]) -> Result<Vec<Part>> {
        let mut first = self.part(path, bytes)?;
        let (mut frames, mut entries) = (
            first.descriptor.frames.len(),
            first.descriptor.entry_count(),
        );
        self.limits.check_sprites(path, frames)?;
        let mut related = VecDeque::from(take(&mut first.descriptor.related));
        let mut seen: HashSet<_> = path.canonicalize().into_iter().collect();
        // As in PixiJS, the related files' own lists are not followed. But among many pages of ours,
        // each names only the first, which lists the rest.
        let mut names_the_first = first.descriptor.is_ours && related.len() == 1;
        let mut parts = vec![first];
        while let Some(name) = related.pop_front() {
            let other = path.with_file_name("").join(name);
            if other.canonicalize().is_ok_and(|real| !seen.insert(real)) {
                continue;
            }
            let bytes = self.read(&other)?;
            let mut part = self.part(&other, &bytes)?;
            let further = take(&mut part.descriptor.related);
            if take(&mut names_the_first) {
                related.extend(further);
            }
            frames += part.descriptor.frames.len();
            entries += part.descriptor.entry_count();
            self.limits.check_sprites(&other, frames)?;
            (format::Limits::default().check_entries(entries)).map_err(unreadable(path))?;
            parts.push(part);
        }
        Ok(parts)
    }

    /// Parses one descriptor, and finds and measures its images.
    fn part(&mut self, path: &Path, bytes: &[u8]) -> Result<Part> {
        let side = u64::from(self.limits.max_image_side);
        let pixels = self.limits.max_total_pixels.min(side * side);
        let within = format::Limits::default()
            .max_page_pixels(pixels)
            .max_source_pixels(pixels);
        let mut descriptor =
            Descriptor::read_with_limits(bytes, &within).map_err(unreadable(path))?;
        self.take_warnings(path, &mut descriptor);
        let count = descriptor.pages.len();
        if count != 1 && matches!(self.images, Images::Given(_)) {
            let message = format!("has {count} pages, but one image was given");
            return Err(Error::at(ErrorKind::BadInput, path, message));
        }
        let mut sources = Vec::new();
        for (index, page) in descriptor.pages.iter_mut().enumerate() {
            let source = self.source(path, page, index, count);
            sources.push(self.or_warn(source)?);
        }
        let path = path.to_owned();
        Ok(Part {
            path,
            descriptor,
            sources,
        })
    }

    fn source(
        &mut self,
        descriptor: &Path,
        page: &mut PageEntry,
        index: usize,
        count: usize,
    ) -> Result<PageSource> {
        let source = if let Some(pixels) = page.pixels.take() {
            PageSource::Pixels(pixels)
        } else {
            let path = match self.images {
                Images::Given(image) => image.to_owned(),
                _ => find_image(descriptor, page.image.as_deref(), count, &mut self.tried)?,
            };
            let file = match self.image_files.get(&path) {
                Some(file) => Arc::clone(file),
                None => ImageFile::shared(path.clone(), self.read(&path)?),
            };
            self.image_files.insert(path, Arc::clone(&file));
            // A descriptor of one page says which layer that is only by its name.
            let number = split_page_number(descriptor).filter(|_| count == 1);
            let layer = number.map_or(index, |(_, number)| number);
            PageSource::File { file, layer }
        };
        let (pixels, limit) = (
            self.pixels.saturating_add(source.pixels(self.limits)),
            self.limits.max_total_pixels,
        );
        if pixels > limit {
            let message = format!(
                "its pages hold more than the limit of {limit} pixels; raise `max_total_pixels`"
            );
            return Err(Error::at(ErrorKind::Limit, descriptor, message));
        }
        self.pixels = pixels;
        Ok(source)
    }

    /// Decodes the images, and makes one descriptor of all the parts.
    fn join(&mut self, path: &Path, parts: Vec<Part>) -> Result<Descriptor> {
        self.image_files.clear();
        let mut descriptors = Vec::new();
        for part in parts {
            descriptors.push(self.decode(part)?);
        }
        let mut whole = descriptors.remove(0);
        whole.append_all(descriptors);
        whole.drop_incomplete();
        self.take_warnings(path, &mut whole);
        Ok(whole)
    }

    fn decode(&mut self, part: Part) -> Result<Descriptor> {
        let Part {
            path,
            mut descriptor,
            sources,
        } = part;
        for (page, source) in descriptor.pages.iter_mut().zip(sources) {
            let jpeg = source.as_ref().filter(|_| descriptor.is_ours);
            self.jpegs.push(jpeg.and_then(PageSource::jpeg));
            let Some(source) = source else { continue };
            let Some(PageHeader {
                size: real,
                alpha_mode,
            }) = self.add_page(source)?
            else {
                continue;
            };
            descriptor.alpha_mode = alpha_mode.unwrap_or(descriptor.alpha_mode);
            if let Some(stated) = page.size.replace(real).filter(|&stated| stated != real) {
                let message = format!("says that a page is {stated}, but its image is {real}");
                self.warnings
                    .push(WarningKind::WrongPageSize.says(message).at(&path));
            }
        }
        // Checked before the parts are joined, so that an error names the right file.
        descriptor.check().map_err(unreadable(&path))?;
        Ok(descriptor)
    }

    /// It is `None` only in a report, for an image that cannot be read.
    fn add_page(&mut self, source: PageSource) -> Result<Option<PageHeader>> {
        if matches!(self.images, Images::Deferred) {
            let (header, source) = source.measured(self.limits)?;
            self.undecoded.push(source);
            return Ok(Some(header));
        }
        let Some(mut page) = self.or_warn(source.decode(self.limits))? else {
            return Ok(None);
        };
        let header = page.header();
        if !matches!(self.images, Images::IfPresent) {
            self.pngs.push(page.png.take());
            self.pages.push(page);
        }
        Ok(Some(header))
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.tried.push(path.to_owned());
        let bytes = self.limits.read(path)?;
        self.digest = self.digest.value(&path.file_name()).bytes(&bytes);
        self.files.push(path.to_owned());
        Ok(bytes)
    }

    /// For a report, turns the fault of an image into a warning.
    fn or_warn<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if matches!(self.images, Images::IfPresent) => {
                if self.last_fault.replace(error.clone()).as_ref() != Some(&error) {
                    self.warnings.push(error.to_string().into());
                }
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn take_warnings(&mut self, path: &Path, descriptor: &mut Descriptor) {
        let normal_maps = descriptor
            .pages
            .iter_mut()
            .filter_map(|page| page.normal_map.take());
        if normal_maps.count() > 0 {
            self.warnings
                .push(WarningKind::OnlyColoursRead.says(ONLY_COLOURS).at(path));
        }
        let messages = descriptor.warnings.drain(..);
        self.warnings
            .extend(messages.map(|message| Warning::from(message).at(path)));
    }
}

/// The flip of each frame, in the order that the atlas has them.
fn flips(descriptor: &Descriptor) -> Vec<Flip> {
    if !descriptor.frames.iter().any(FrameEntry::is_flipped) {
        return Vec::new();
    }
    let mut frames = Vec::from_iter(&descriptor.frames);
    sort_by_name(&mut frames, |frame| &frame.name);
    frames.iter().map(|frame| frame.flip).collect_vec()
}

fn decode_bundle(path: &Path, bytes: &[u8], limits: &Limits) -> Result<Bundle> {
    let within = bundle::Limits::default().max_pixels(limits.max_total_pixels);
    Bundle::decode_with_limits(bytes, &within).map_err(|cause| match cause {
        BundleError::LimitExceeded {
            limit: bundle::Limit::Pixels,
            needed,
            allowed,
        } => {
            let message = format!(
                "holds {needed} pixels, but the limit is {allowed}; raise `max_total_pixels`"
            );
            Error::at(ErrorKind::Limit, path, message)
        }
        BundleError::LimitExceeded { .. } => Error::at(ErrorKind::Limit, path, cause),
        _ => Error::at(ErrorKind::BadInput, path, cause),
    })
}

fn unreadable(path: &Path) -> impl Fn(FormatError) -> Error {
    move |cause| match cause.limit() {
        Some(format::Limit::PagePixels | format::Limit::SourcePixels) => {
            let message = format!("{cause}; raise `max_image_side` and `max_total_pixels`");
            Error::at(ErrorKind::Limit, path, message)
        }
        Some(_) => Error::at(ErrorKind::Limit, path, cause),
        None => Error::at(ErrorKind::BadInput, path, cause),
    }
}
