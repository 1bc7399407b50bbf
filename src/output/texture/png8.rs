//! PNG with a palette of at most 256 colours, which is lossy unless the art has no more.

use super::indexed::IndexedPages;
use super::options::TextureOptions;
use super::png;
use super::reduce::{Area, Histogram, dither, quantise};
use crate::atlas::Compression;
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::pixels::{Image, premultiply, unpremultiply};

const MOST_COLOURS: usize = 256;

/// The PNG file of `image`, whose sprites lie in `areas` and whose alpha is as `options` say.
/// There is none if it needs the `palette` feature and that is off.
pub(super) fn encode(
    image: &Image,
    areas: &[Area],
    options: &TextureOptions,
    compression: Compression,
    cache: &Cache,
) -> Option<Vec<u8>> {
    if image.size().area() == 0 {
        return Some(png::encode(image, compression, cache));
    }
    let key = Digest::of("png8").value(&(image, areas, options, compression));
    cache.get(key).or_else(|| {
        let mut file = png::encode_indexed(image, compression)
            .or_else(|| png::encode_indexed(&reduced(image, areas, options)?, compression))?;
        png::record_alpha(&mut file, options.alpha_mode());
        cache.put(key, &file);
        Some(file)
    })
}

/// The PNG file of each page, with the art's own palette.
pub(super) fn encode_indexed(
    indexed: &IndexedPages,
    options: &TextureOptions,
    compression: Compression,
    cache: &Cache,
) -> Vec<Vec<u8>> {
    parallel::map(&indexed.pages, |indexes| {
        let mut file = png::encode_with_palette(indexes, &indexed.palette, compression, cache);
        png::record_alpha(&mut file, options.alpha_mode());
        file
    })
}

/// `image` in at most 256 colours. Its bleed is dropped, since each bled colour would take an entry.
fn reduced(image: &Image, areas: &[Area], options: &TextureOptions) -> Option<Image> {
    let (mut image, mode) = (image.clone(), options.alpha_mode());
    unpremultiply(&mut image, mode);
    let mut histogram = Histogram::new();
    histogram.add(&image);
    let mut counts = histogram.sorted();
    // Art with exactly 256 colours must not lose one to the gaps between its sprites.
    let fills_gaps = counts.len() == MOST_COLOURS + 1
        && counts[0].0[3] == 0
        && areas.iter().all(|area| area.has_alpha_from(1, &image));
    if fills_gaps {
        counts.remove(0);
    }
    let mut palette = quantise(&counts, MOST_COLOURS)?;
    if options.dither {
        image = dither(&image, areas, |colour| palette.nearest(colour));
    }
    let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    let (mut at, count) = (0, pixels.len());
    while at < count {
        let index = palette.index_of(pixels[at]);
        pixels[at] = palette.colours()[index as usize];
        at += 1;
    }
    premultiply(&mut image, mode);
    Some(image)
}
