//! Finds a descriptor's images, and decodes them once their headers have passed the limits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::format::image_candidates;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode;
use crate::input::decode::Cel;
use crate::options::rules::FileRules;
use crate::output::png_chunk;
use crate::output::texture::{GpuTexture, is_gpu_texture, png};
use crate::pixels::Image;
use crate::runtime::AlphaMode;

/// A page's pixels, or the file that holds them.
pub(super) enum PageSource {
    Pixels(Image),
    File {
        path: PathBuf,
        /// Several pages may share them.
        bytes: Arc<Vec<u8>>,
        /// Which layer the page is, if the file is a texture array.
        layer: usize,
    },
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

impl PageSource {
    /// The pixels that decoding will take. It is 0 if decoding will fail, and give the reason.
    pub fn pixels(&self, limits: &Limits) -> u64 {
        match self {
            Self::Pixels(image) => image.size().area(),
            Self::File { bytes, .. } if is_gpu_texture(bytes) => {
                GpuTexture::open(bytes).map_or(0, |texture| texture.size.area())
            }
            Self::File { bytes, .. } => decode::header(bytes, &FileRules::default(), *limits)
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
            Self::File { path, bytes, layer } if is_gpu_texture(&bytes) => {
                decode_texture(&path, &bytes, layer, limits)?
            }
            Self::File { path, bytes, .. } => {
                let Cel { image, in_srgb, .. } =
                    decode::decode_still(&bytes, *limits).map_err(|cause| cause.at(&path))?;
                let png = bytes
                    .starts_with(png_chunk::SIGNATURE)
                    .then(|| Arc::unwrap_or_clone(bytes));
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

fn decode_texture(path: &Path, bytes: &[u8], layer: usize, limits: &Limits) -> Result<DecodedPage> {
    let bad = |cause| Error::at(ErrorKind::BadInput, path, cause);
    let texture = GpuTexture::open(bytes).map_err(bad)?;
    let (size, side) = (texture.size, limits.max_image_side);
    if size.width.max(size.height) > side {
        let message = format!(
            "the image is {size}, and the limit is {side} pixels a side; raise `max_image_side`"
        );
        return Err(Error::at(ErrorKind::Limit, path, message));
    }
    let layer = match texture.layers {
        1 => 0,
        layers if layer < layers => layer,
        layers => {
            return Err(bad(format!(
                "has {layers} layers, and so none for page {layer}"
            )));
        }
    };
    Ok(DecodedPage {
        image: texture.decode(layer).map_err(bad)?,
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
    let textures = ["dds", "ktx2"].map(|extension| format!("{stem}.{extension}"));
    let is_guessed = page_count == 1 && candidates.len() == 1;
    for name in candidates
        .iter()
        .chain(textures.iter().filter(|_| is_guessed))
    {
        let path = descriptor.with_file_name("").join(name);
        tried.push(path.clone());
        if path.is_file() {
            return Ok(path);
        }
    }
    let message = format!(
        "its image is missing; put {} beside it",
        candidates.join(" or ")
    );
    Err(Error::at(ErrorKind::Io, descriptor, message))
}
