//! The files of an atlas's raw pages.

use std::path::Path;

use super::direct;
use super::indexed::Indexer;
use super::rows::pack;
use crate::atlas::CollectVec;
use crate::output::texture::indexed::IndexedPages;
use crate::output::texture::options::TextureOptions;
use crate::output::texture::reduce::areas;
use crate::pixels::Image;
use crate::runtime::{Atlas, RawFormat, RawPage, Size};

/// The name of the mask that goes with the page in `page_file`.
pub(crate) fn mask_file(page_file: &str) -> String {
    with_extension(page_file, "mask")
}

/// The name of the palette that goes with the page in `page_file`.
pub(crate) fn palette_file(page_file: &str) -> String {
    with_extension(page_file, "palette")
}

fn with_extension(file: &str, extension: &str) -> String {
    Path::new(file)
        .with_extension(extension)
        .display()
        .to_string()
}

/// One page in a raw format.
pub(crate) struct RawFiles {
    pub rows: Vec<u8>,
    /// `None` if the format has alpha, and empty if the page's sprites are opaque. Which files
    /// exist then depends on the options alone, so a makefile or a module can name them.
    pub mask: Option<Vec<u8>>,
    /// `None` unless the format is indexed. It is the same for every page.
    pub palette: Option<Vec<u8>>,
    format: RawFormat,
    size: Size,
}

impl RawFiles {
    /// Encodes the pages of `atlas`, whose pixels are `images`.
    pub(in crate::output::texture) fn encode_all(
        images: &[Image],
        atlas: Atlas<'_>,
        format: RawFormat,
        options: &TextureOptions,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Self>, String> {
        let areas = areas(atlas);
        let mut indexer = (format.is_indexed())
            .then(|| Indexer::new(images, &areas, options.texture, format))
            .transpose()?;
        warnings.extend(indexer.iter().filter_map(|indexer| indexer.warning.clone()));
        let pages = images.iter().zip(&areas).map(|(image, areas)| {
            let dithered = if options.dither { &areas[..] } else { &[] };
            Self {
                rows: match &mut indexer {
                    Some(indexer) => indexer.encode(image, dithered),
                    None => direct::encode(image, format, dithered),
                },
                mask: (!format.has_alpha()).then(|| direct::mask(image, areas)),
                palette: (indexer.as_ref()).map(|indexer| indexer.palette.colours().concat()),
                format,
                size: image.size(),
            }
        });
        Ok(pages.collect_vec())
    }

    /// Encodes pages that have the art's own indexes.
    pub(in crate::output::texture) fn of_indexed(
        indexed: &IndexedPages,
        format: RawFormat,
    ) -> Vec<Self> {
        let pages = indexed.pages.iter().map(|indexes| Self {
            rows: pack(indexes, format, |[index, ..]| index as u32),
            mask: None,
            palette: Some(indexed.palette.concat()),
            format,
            size: indexes.size(),
        });
        pages.collect_vec()
    }

    /// The page as a screen would show it.
    pub(crate) fn decode(&self) -> Image {
        let page = RawPage::new(self.format, self.size.width, self.size.height, &self.rows)
            .with_mask(self.mask.as_deref().unwrap_or_default())
            .with_palette(self.palette.as_deref().unwrap_or_default());
        let mut image = Image::blank(self.size);
        let places = (0..page.height()).flat_map(|y| (0..page.width()).map(move |x| (x, y)));
        for (pixel, (x, y)) in image.rgba_mut().as_chunks_mut().0.iter_mut().zip(places) {
            *pixel = page.pixel(x, y);
        }
        image
    }
}
