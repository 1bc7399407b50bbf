//! Reads a descriptor, its related descriptors and its images.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::loaded::Sheet;
use crate::bundle::{self, Bundle, BundleError};
use crate::cache::Digest;
use crate::decode;
use crate::error::{Error, ErrorKind, Result, warning};
use crate::format::{self, Descriptor, Format, FormatError};
use crate::limits::Limits;
use crate::output::is_among;
use crate::pixels::Image;
use crate::png_chunk;
use crate::texture::png;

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
}

/// Where the pages' pixels come from.
#[derive(Clone, Copy)]
pub(super) enum Images<'a> {
    /// The images that the descriptor names.
    Named,
    /// Those of them that can be read. The sheet may then lack pages, so it serves only for a report.
    IfPresent,
    /// This file, whatever the descriptor names.
    Given(&'a Path),
}

struct Reader<'a> {
    limits: &'a Limits,
    images: Images<'a>,
    files: Vec<PathBuf>,
    digest: Digest,
    pixels: u64,
    pages: Vec<Image>,
    pngs: Vec<Option<Vec<u8>>>,
    warnings: Vec<String>,
}

pub(super) fn open(path: &Path, images: Images<'_>, limits: &Limits) -> Result<Sheet> {
    let mut reader = Reader {
        limits,
        images,
        files: Vec::new(),
        digest: Digest::of("sheet"),
        pixels: 0,
        pages: Vec::new(),
        pngs: Vec::new(),
        warnings: Vec::new(),
    };
    let bytes = reader.read(path)?;
    let (format, atlas, descriptor) = if Bundle::is_bundle(&bytes) {
        let (atlas, pages) = decode_bundle(path, &bytes, limits)?.into_parts();
        (reader.pngs, reader.pages) = (vec![None; pages.len()], pages);
        (Format::Bundle, atlas, None)
    } else {
        let mut descriptor = reader.descriptor(path, &bytes)?;
        // As in PixiJS, the related files' own lists are not followed.
        for related in std::mem::take(&mut descriptor.related) {
            let related = path.with_file_name("").join(related.replace('\\', "/"));
            if !is_among(&related, &reader.files) {
                let bytes = reader.read(&related)?;
                let other = reader.descriptor(&related, &bytes)?;
                // Check it before it is appended, so that an error names this file and not the first.
                other.to_atlas().map_err(unreadable(&related))?;
                descriptor.append(other);
            }
        }
        descriptor.related.clear();
        descriptor.drop_incomplete_animations();
        reader.take_warnings(path, &mut descriptor);
        (
            descriptor.format.unwrap_or(Format::Json),
            descriptor.to_atlas().map_err(unreadable(path))?,
            Some(descriptor),
        )
    };
    limits.check_sprites(path, atlas.atlas().frames().len())?;
    let Reader {
        files,
        digest,
        pages,
        pngs,
        warnings,
        ..
    } = reader;
    Ok(Sheet {
        format,
        atlas,
        descriptor,
        pages,
        pngs,
        path: path.to_owned(),
        limits: *limits,
        files,
        digest,
        warnings,
    })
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

impl Reader<'_> {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.limits.read(path)?;
        self.digest = self.digest.value(&path.file_name()).bytes(&bytes);
        self.files.push(path.to_owned());
        Ok(bytes)
    }

    fn warn(&mut self, path: &Path, message: impl Display) {
        self.warnings.push(warning(path, message));
    }

    fn take_warnings(&mut self, path: &Path, descriptor: &mut Descriptor) {
        for message in descriptor.warnings.drain(..) {
            self.warn(path, message);
        }
    }

    /// Parses a descriptor, and takes in the pixels of its pages.
    fn descriptor(&mut self, path: &Path, bytes: &[u8]) -> Result<Descriptor> {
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
        for page in &mut descriptor.pages {
            let (image, png) = match (page.pixels.take(), self.images) {
                (Some(pixels), _) => (pixels, None),
                (None, Images::Given(image)) => self.image(image)?,
                (None, images) => match find_image(path, page.image.as_deref(), count)
                    .and_then(|image| self.image(&image))
                {
                    Ok(image) => image,
                    Err(error) if matches!(images, Images::Named) => return Err(error),
                    Err(error) => {
                        self.warnings.push(error.to_string());
                        continue;
                    }
                },
            };
            // Few descriptors can say that a page is premultiplied, so our PNGs record it.
            if let Some(mode) = png.as_deref().and_then(png::recorded_alpha) {
                descriptor.alpha_mode = mode;
            }
            let real = image.size();
            if let Some(stated) = page.size.replace(real).filter(|&stated| stated != real) {
                self.warn(
                    path,
                    format_args!("says that a page is {stated}, but its image is {real}"),
                );
            }
            self.pages.push(image);
            self.pngs.push(png);
        }
        Ok(descriptor)
    }

    /// The pixels, and the file itself if it is a PNG.
    fn image(&mut self, path: &Path) -> Result<(Image, Option<Vec<u8>>)> {
        let bytes = self.read(path)?;
        let image = decode::decode_still(&bytes, *self.limits).map_err(|cause| cause.at(path))?;
        self.pixels += image.size().area();
        self.limits.check_pixels("the pages", self.pixels)?;
        Ok((
            image,
            bytes.starts_with(png_chunk::SIGNATURE).then_some(bytes),
        ))
    }
}

fn find_image(descriptor: &Path, written: Option<&str>, page_count: usize) -> Result<PathBuf> {
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let mut candidates = format::image_candidates(written, &stem);
    // With several pages, the descriptor's own name would give them all the same image.
    if page_count > 1 && candidates.len() > 1 {
        let guess = format!("{stem}.png");
        candidates.retain(|name| {
            *name != guess || written.is_some_and(|written| written.ends_with(&guess))
        });
    }
    let mut paths = candidates
        .iter()
        .map(|name| descriptor.with_file_name("").join(name));
    paths.find(|path| path.is_file()).ok_or_else(|| {
        let message = format!(
            "its image is missing; put {} beside it",
            candidates.join(" or ")
        );
        Error::at(ErrorKind::Io, descriptor, message)
    })
}
