//! Reads a descriptor, its related descriptors and its images.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::Sheet;
use crate::bundle::{self, Bundle};
use crate::cache::Digest;
use crate::decode;
use crate::error::{Error, ErrorKind, Result, warning};
use crate::format::{self, Descriptor, Format};
use crate::limits::Limits;
use crate::output::is_among;
use crate::pixels::Image;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Where the pages' pixels come from.
#[derive(Clone, Copy)]
pub(super) enum Images<'a> {
    Named,
    /// The sheet then may have fewer images than pages, which only a report can bear.
    IfPresent,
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
        let within = bundle::Limits::default().max_pixels(limits.max_total_pixels);
        let bundle = Bundle::decode_with_limits(&bytes, &within).map_err(bad(path))?;
        let (atlas, pages) = bundle.into_parts();
        (reader.pngs, reader.pages) = (vec![None; pages.len()], pages);
        (Format::Bundle, atlas, None)
    } else {
        let mut descriptor = reader.descriptor(path, &bytes)?;
        // As in PixiJS, the related files' own lists are not followed.
        for related in std::mem::take(&mut descriptor.related) {
            let related = path.with_file_name("").join(related.replace('\\', "/"));
            if !is_among(&related, &reader.files) {
                let bytes = reader.read(&related)?;
                descriptor.append(reader.descriptor(&related, &bytes)?);
            }
        }
        descriptor.related.clear();
        (
            descriptor.format.unwrap_or(Format::Json),
            descriptor.to_atlas().map_err(bad(path))?,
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

fn bad<Cause: Display>(path: &Path) -> impl Fn(Cause) -> Error {
    move |cause| Error::at(ErrorKind::BadInput, path, cause)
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

    /// Parses a descriptor, and takes in the pixels of its pages.
    fn descriptor(&mut self, path: &Path, bytes: &[u8]) -> Result<Descriptor> {
        let side = u64::from(self.limits.max_image_side);
        let pixels = self.limits.max_total_pixels.min(side * side);
        let within = format::Limits::default()
            .max_page_pixels(pixels)
            .max_source_pixels(pixels);
        let mut descriptor = Descriptor::read_with_limits(bytes, &within).map_err(bad(path))?;
        for message in descriptor.warnings.drain(..) {
            self.warn(path, message);
        }
        let count = descriptor.pages.len();
        if count != 1 && matches!(self.images, Images::Given(_)) {
            return Err(bad(path)(format!(
                "has {count} pages, but one image was given"
            )));
        }
        for page in &mut descriptor.pages {
            let (image, png) = match (page.pixels.take(), self.images) {
                (Some(pixels), _) => (pixels, None),
                (None, Images::Given(image)) => self.image(image)?,
                (None, images) => match find_image(path, page.image.as_deref(), count) {
                    Ok(image) => self.image(&image)?,
                    Err(missing) if matches!(images, Images::Named) => return Err(missing),
                    Err(missing) => {
                        self.warnings.push(missing.to_string());
                        continue;
                    }
                },
            };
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
        Ok((image, bytes.starts_with(PNG_SIGNATURE).then_some(bytes)))
    }
}

fn find_image(descriptor: &Path, written: Option<&str>, page_count: usize) -> Result<PathBuf> {
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let mut candidates = format::image_candidates(written, &stem);
    // One guess by the descriptor's name cannot stand for several pages.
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
