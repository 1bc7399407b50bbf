//! Encodes an atlas's pages as the kind of texture that the options ask for.

use std::borrow::Cow;

#[cfg(feature = "gpu")]
use super::gpu::encode_gpu;
use super::indexed::IndexedPages;
use super::kind::{Container, Texture};
use super::options::TextureOptions;
use super::png8;
use super::raw::{RawFiles, mask_file, palette_file};
use super::reduce::areas;
#[cfg(not(feature = "gpu"))]
use super::without_gpu::encode_gpu;
use crate::atlas::{CollectVec, Compression};
use crate::format::OutputFile;
use crate::host::cache::Cache;
use crate::host::parallel;
use crate::pixels::Image;
use crate::runtime::{Atlas, Size};

/// No version of Direct3D creates a larger texture.
const LARGEST_DDS: Size = Size::new(16_384, 16_384);

#[derive(Default)]
pub(crate) struct EncodedPages {
    /// A file for each page, or one for a whole texture array, and then any masks and palettes.
    pub files: Vec<OutputFile>,
    pub warnings: Vec<String>,
}

/// Encodes the pages of `atlas`, whose pixels are `images`, as anything but plain PNG. Those are
/// left to the caller, since they can share their deflated rows with the bundle. An indexed texture
/// gets a palette made for it, unless `indexed` has the art's own.
pub(crate) fn encode_pages(
    images: &[Image],
    indexed: Option<&IndexedPages>,
    atlas: Atlas<'_>,
    options: &TextureOptions,
    compression: Compression,
    cache: &Cache,
) -> Result<EncodedPages, String> {
    let (mut side_files, mut warnings) = (Vec::new(), Vec::new());
    let contents = match (options.texture.container(), indexed) {
        (Container::Png, Some(indexed)) => {
            png8::encode_indexed(indexed, options, compression, cache)
        }
        (Container::Png, None) => {
            parallel::map(images.iter().zip(areas(atlas)), |(image, areas)| {
                png8::encode(image, &areas, options, compression, cache)
            })
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| options.texture.missing_feature())?
        }
        (Container::Dds | Container::Ktx | Container::Ktx2, _) => {
            encode_gpu(images, options, cache)?
        }
        (Container::Raw(format), _) => {
            let pages = match indexed {
                Some(indexed) => RawFiles::of_indexed(indexed, format),
                None => RawFiles::encode_all(images, atlas, format, options, &mut warnings)?,
            };
            let pages = pages.into_iter().zip(atlas.pages()).map(|(raw, page)| {
                let mask = raw.mask.map(|bytes| (mask_file(page.file_name()), bytes));
                let palette = raw
                    .palette
                    .map(|bytes| (palette_file(page.file_name()), bytes));
                side_files.extend(mask.into_iter().chain(palette));
                raw.rows
            });
            pages.collect_vec()
        }
    };
    warnings.extend(size_warning(atlas, options.texture));
    let names = atlas.pages().iter().map(|page| page.file_name().to_owned());
    let files = names.zip(contents).chain(side_files);
    Ok(EncodedPages {
        files: files
            .map(|(name, bytes)| OutputFile { name, bytes })
            .collect_vec(),
        warnings,
    })
}

/// The pages for the preview. Raw ones are shown as they are stored, so that their colours and
/// dithering can be judged without a device.
pub(crate) fn for_preview<'a>(
    images: &'a [Image],
    atlas: Atlas<'_>,
    options: &TextureOptions,
) -> Cow<'a, [Image]> {
    let encode =
        |format| RawFiles::encode_all(images, atlas, format, options, &mut Vec::new()).ok();
    match options.texture.raw_format().and_then(encode) {
        Some(pages) => pages.iter().map(RawFiles::decode).collect(),
        None => images.into(),
    }
}

fn size_warning(atlas: Atlas<'_>, texture: Texture) -> Option<String> {
    let mut pages = atlas.pages().iter();
    let page = pages.find(|page| !page.size().fits_in(LARGEST_DDS))?;
    (texture.container() == Container::Dds).then(|| {
        format!(
            "{} is {}, but Direct3D loads textures only up to {LARGEST_DDS}; \
             lower `max_size`, or set a `device`",
            page.file_name(),
            page.size()
        )
    })
}
