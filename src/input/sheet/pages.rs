//! Finds a descriptor's images, and decodes them once their headers have passed the limits.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::bundle::JPEG_SIGNATURE;
use crate::format::image_candidates;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode;
use crate::input::decode::Cel;
use crate::options::rules::FileRules;
use crate::output::png_chunk;
use crate::output::texture::{GpuTexture, is_gpu_texture, png};
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};

/// A page's pixels, or the file that holds them.
#[derive(Clone)]
pub(super) enum PageSource {
    Pixels(Image),
    File {
        /// Several pages may share it.
        file: Arc<ImageFile>,
        /// Which layer the page is, if the file is a texture array.
        layer: usize,
    },
}

pub(super) struct ImageFile {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The layers of a supercompressed texture, once a page has needed one.
    inflated: OnceLock<Result<Vec<u8>, String>>,
}

pub(super) struct DecodedPage {
    pub image: Image,
    /// As in [`Cel::in_srgb`].
    pub in_srgb: Option<Image>,
    /// The file itself, if it is a PNG.
    pub png: Option<Vec<u8>>,
    /// Few descriptors can say that a page is premultiplied, so our images record it.
    pub alpha_mode: Option<AlphaMode>,
}

pub(super) struct PageHeader {
    pub size: Size,
    /// As in [`DecodedPage::alpha_mode`].
    pub alpha_mode: Option<AlphaMode>,
}

/// The pixels of a sheet.
#[derive(Default)]
pub(super) struct Pages {
    pub stored: Vec<Image>,
    /// All the pages as the artist saw them. It is empty unless a colour profile changes one.
    pub in_srgb: Vec<Image>,
}

/// Pages that are decoded when they are first needed.
#[derive(Default)]
pub(super) struct DeferredPages {
    sources: Vec<PageSource>,
    decoded: OnceLock<Result<Pages>>,
}

impl ImageFile {
    pub fn shared(path: PathBuf, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self {
            path,
            bytes,
            inflated: OnceLock::new(),
        })
    }
}

impl DecodedPage {
    pub fn header(&self) -> PageHeader {
        PageHeader {
            size: self.image.size(),
            alpha_mode: self.alpha_mode,
        }
    }
}

impl Pages {
    pub fn push(&mut self, DecodedPage { image, in_srgb, .. }: DecodedPage) {
        self.stored.push(image);
        if in_srgb.is_some() || !self.in_srgb.is_empty() {
            let end = self.stored.len() - usize::from(in_srgb.is_some());
            let unchanged = &self.stored[self.in_srgb.len()..end];
            self.in_srgb
                .extend(unchanged.iter().cloned().chain(in_srgb));
        }
    }
}

impl DeferredPages {
    pub fn new(sources: Vec<PageSource>) -> Self {
        Self {
            sources,
            decoded: OnceLock::new(),
        }
    }

    /// The file of each page, if it has one of its own.
    pub fn files(&self) -> impl Iterator<Item = Option<&Path>> {
        self.sources.iter().map(|source| match source {
            PageSource::File { file, .. } => Some(&*file.path),
            PageSource::Pixels(_) => None,
        })
    }

    /// It is `None` if the sheet was decoded when it was opened.
    pub fn get(&self, limits: &Limits) -> Option<Result<&Pages>> {
        let decode = || {
            let mut pages = Pages::default();
            for source in &self.sources {
                pages.push(source.clone().decode(limits)?);
            }
            Ok(pages)
        };
        (!self.sources.is_empty()).then(|| {
            self.decoded
                .get_or_init(decode)
                .as_ref()
                .map_err(Error::clone)
        })
    }
}

impl PageSource {
    /// The header, and a source that [`DeferredPages`] can hold. A texture is decoded at once, since
    /// that work is shared among threads, and they may be waiting for those pages.
    pub fn measured(self, limits: &Limits) -> Result<(PageHeader, Self)> {
        if let Self::File { file, .. } = &self
            && let bytes = &file.bytes
            && !is_gpu_texture(bytes)
            && let Some(header) = decode::header(bytes, &FileRules::default(), *limits)
        {
            let is_png = bytes.starts_with(png_chunk::SIGNATURE);
            let alpha_mode = is_png.then(|| png::recorded_alpha(bytes)).flatten();
            let size = header.size;
            return Ok((PageHeader { size, alpha_mode }, self));
        }
        let page = self.decode(limits)?;
        Ok((page.header(), Self::Pixels(page.image)))
    }

    pub fn jpeg(&self) -> Option<Arc<[u8]>> {
        match self {
            Self::File { file, .. } if file.bytes.starts_with(JPEG_SIGNATURE) => {
                Some(file.bytes[..].into())
            }
            _ => None,
        }
    }

    /// The pixels that decoding will take. It is 0 if decoding will fail, and give the reason.
    pub fn pixels(&self, limits: &Limits) -> u64 {
        match self {
            Self::Pixels(image) => image.size().area(),
            Self::File { file, .. } if is_gpu_texture(&file.bytes) => {
                GpuTexture::open(&file.bytes).map_or(0, |texture| texture.size.area())
            }
            Self::File { file, .. } => decode::header(&file.bytes, &FileRules::default(), *limits)
                .map_or(0, |header| header.pixels),
        }
    }

    pub fn decode(self, limits: &Limits) -> Result<DecodedPage> {
        Ok(match self {
            Self::Pixels(image) => DecodedPage {
                image,
                in_srgb: None,
                png: None,
                alpha_mode: None,
            },
            Self::File { file, layer } if is_gpu_texture(&file.bytes) => {
                decode_texture(&file, layer, limits)?
            }
            Self::File { file, .. } => {
                let ImageFile { path, bytes, .. } = &*file;
                let Cel { image, in_srgb, .. } =
                    decode::decode_still(bytes, *limits).map_err(|cause| cause.at(path))?;
                let png = bytes
                    .starts_with(png_chunk::SIGNATURE)
                    .then(|| bytes.clone());
                let alpha_mode = png.as_deref().and_then(png::recorded_alpha);
                DecodedPage {
                    image,
                    in_srgb,
                    png,
                    alpha_mode,
                }
            }
        })
    }
}

fn decode_texture(file: &ImageFile, layer: usize, limits: &Limits) -> Result<DecodedPage> {
    let ImageFile {
        path,
        bytes,
        inflated,
    } = file;
    let bad = |cause| Error::at(ErrorKind::BadInput, path, cause);
    let texture = GpuTexture::open(bytes).map_err(bad)?;
    let (size, side) = (texture.size, limits.max_image_side);
    if size.width.max(size.height) > side {
        let message = format!(
            "the image is {size}, and the limit is {side} pixels a side; raise `max_image_side`"
        );
        return Err(Error::at(ErrorKind::Limit, path, message));
    }
    let (layers, most) = (texture.layers, limits.max_total_pixels);
    if size.area().saturating_mul(layers as u64) > most {
        let message = format!(
            "its {layers} layers of {size} hold more than the limit of {most} pixels; raise `max_total_pixels`"
        );
        return Err(Error::at(ErrorKind::Limit, path, message));
    }
    let layer = match layers {
        1 => 0,
        layers if layer < layers => layer,
        layers => {
            return Err(bad(format!(
                "has {layers} layers, and so none for page {layer}"
            )));
        }
    };
    Ok(DecodedPage {
        image: texture.decode(layer, inflated).map_err(bad)?,
        in_srgb: None,
        png: None,
        alpha_mode: texture.alpha_mode,
    })
}

/// Splits the name of one page's descriptor, such as `ui-2.json`, into `ui` and 2.
pub(super) fn split_page_number(descriptor: &Path) -> Option<(&str, usize)> {
    let (start, digits) = descriptor.file_stem()?.to_str()?.rsplit_once('-')?;
    Some((start, digits.parse().ok()?)).filter(|_| !start.is_empty())
}

/// The image of a page whose `descriptor` calls it `written`. Each path that is looked at goes
/// into `tried`.
pub(crate) fn find_image(
    descriptor: &Path,
    written: Option<&str>,
    page_count: usize,
    tried: &mut Vec<PathBuf>,
) -> Result<PathBuf> {
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let mut candidates = image_candidates(written, &stem);
    // With several pages, the descriptor's own name would give them all the same image.
    if page_count > 1 && candidates.len() > 1 {
        let guess = format!("{stem}.png");
        candidates.retain(|name| {
            *name != guess || written.is_some_and(|written| written.ends_with(&guess))
        });
    }
    // Some formats do not say what kind of file their image is.
    let textures = ["dds", "ktx2", "ktx"].map(|extension| format!("{stem}.{extension}"));
    let is_guessed = page_count == 1 && candidates.len() == 1;
    for name in candidates
        .iter()
        .chain(textures.iter().filter(|_| is_guessed))
    {
        let path = descriptor.with_file_name("").join(name);
        tried.push(path.clone());
        if let Some(path) = in_any_case(&path).filter(|path| path.is_file()) {
            return Ok(path);
        }
    }
    let message = format!(
        "its image is missing; put {} beside it",
        candidates.join(" or ")
    );
    Err(Error::at(ErrorKind::Io, descriptor, message))
}

/// `path`, or else one that differs from it only in case, as is common in files from Windows.
pub(crate) fn in_any_case(path: &Path) -> Option<PathBuf> {
    if path.exists() || path.as_os_str().is_empty() {
        return Some(path.to_owned());
    }
    let (folder, wanted) = (
        in_any_case(path.parent()?)?,
        path.file_name()?.to_str()?.to_lowercase(),
    );
    let names = folder
        .join(".")
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.file_name());
    let found = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted);
    Some(folder.join(found.min()?))
}
