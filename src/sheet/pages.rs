//! Finds a descriptor's images, and decodes them once their headers have passed the limits.

use std::path::{Path, PathBuf};

use crate::decode;
use crate::error::{Error, ErrorKind, Result};
use crate::format::image_candidates;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::png_chunk;
use crate::runtime::AlphaMode;
use crate::texture::png;

/// A page's pixels, or the file that holds them.
pub(super) enum PageSource {
    Pixels(Image),
    File { path: PathBuf, bytes: Vec<u8> },
}

pub(super) struct DecodedPage {
    pub image: Image,
    /// The file itself, if it is a PNG.
    pub png: Option<Vec<u8>>,
    /// Few descriptors can say that a page is premultiplied, so our images record it.
    pub alpha_mode: Option<AlphaMode>,
}

impl PageSource {
    /// The pixels that decoding will take. It is 0 if decoding will fail, and give the reason.
    pub fn pixels(&self) -> u64 {
        match self {
            Self::Pixels(image) => image.size().area(),
            Self::File { bytes, .. } => decode::measure(bytes).unwrap_or(0),
        }
    }

    pub fn decode(self, limits: &Limits) -> Result<DecodedPage> {
        Ok(match self {
            Self::Pixels(image) => DecodedPage {
                image,
                png: None,
                alpha_mode: None,
            },
            Self::File { path, bytes } => {
                let image =
                    decode::decode_still(&bytes, *limits).map_err(|cause| cause.at(&path))?;
                let png = bytes.starts_with(png_chunk::SIGNATURE).then_some(bytes);
                let alpha_mode = png.as_deref().and_then(png::recorded_alpha);
                DecodedPage {
                    image,
                    png,
                    alpha_mode,
                }
            }
        })
    }
}

/// The image of a page whose `descriptor` calls it `written`. Each path that is looked at goes
/// into `tried`.
pub(super) fn find_image(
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
    for name in &candidates {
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
