//! The raw formats that store indices into one palette, which all pages share.

use super::rows::{LEAST_DRAWN_ALPHA, pack};
use crate::atlas::CollectVec;
use crate::output::texture::kind::Texture;
use crate::output::texture::reduce::{Area, Histogram, Palette, dither, quantise};
use crate::pixels::Image;
use crate::runtime::RawFormat;

/// The palette of an atlas.
pub(super) struct Indexer {
    pub palette: Palette,
    format: RawFormat,
    /// Says how many colours there were, if they did not fit.
    pub warning: Option<String>,
}

impl Indexer {
    /// Only pixels in `areas` count, so the gaps between sprites take no entry.
    ///
    /// Fails if the colours do not fit and the `palette` feature is off.
    pub(super) fn new(
        pages: &[Image],
        areas: &[Vec<Area>],
        texture: Texture,
        format: RawFormat,
    ) -> Result<Self, String> {
        let histogram = |prepare: fn(&mut Image)| {
            let mut histogram = Histogram::new();
            for (page, areas) in pages.iter().zip(areas) {
                for area in areas {
                    let mut image = page.crop(area.rect);
                    prepare(&mut image);
                    histogram.add(&image);
                }
            }
            histogram.sorted()
        };
        let (counts, most) = (histogram(|_| {}), 1 << format.bits());
        if counts.len() <= most {
            return Ok(Self {
                palette: Palette::new(counts.iter().map(|&(colour, _)| colour).collect_vec()),
                format,
                warning: None,
            });
        }
        let clear = if counts[0].0[3] == 0 {
            ", counting transparent,"
        } else {
            ","
        };
        let problem = format!(
            "the sprites have {} colours{clear} and {texture} holds {most}",
            counts.len()
        );
        match quantise(&histogram(harden_alpha), most).filter(|_| cfg!(feature = "palette")) {
            Some(palette) => Ok(Self {
                palette,
                format,
                warning: Some(format!("{problem}, so they were reduced")),
            }),
            None => Err(format!(
                "{problem}; use fewer, choose another `texture`, or have them reduced by adding \
                 `features = [\"palette\"]` to spritebake in Cargo.toml"
            )),
        }
    }

    /// The rows of `image`, with the areas in `dithered` dithered.
    pub(super) fn encode(&mut self, image: &Image, dithered: &[Area]) -> Vec<u8> {
        let palette = &mut self.palette;
        if self.warning.is_none() {
            return pack(image, self.format, |colour| palette.index_of(colour) as u32);
        }
        let mut image = image.clone();
        harden_alpha(&mut image);
        let image = dither(&image, dithered, |colour| palette.nearest(colour));
        pack(&image, self.format, |colour| {
            palette.index_of(colour) as u32
        })
    }
}

/// Makes each pixel transparent or opaque. A palette that is too small has no room to spare for
/// translucent colours, which most small screens cannot show.
fn harden_alpha(image: &mut Image) {
    for [.., alpha] in image.rgba_mut().as_chunks_mut::<4>().0 {
        *alpha = if *alpha < LEAST_DRAWN_ALPHA { 0 } else { 255 };
    }
}
