//! The pages as image files.

use rayon::prelude::*;

use super::emitter::Emitter;
use crate::compression::Compression;
use crate::error::Result;
use crate::format::OutputFile;
use crate::runtime::AlphaMode;
use crate::texture::{self, Texture, png};

/// `fast_rows` has each page's compressed rows, or is empty.
pub(super) fn write(emitter: Emitter<'_>, fast_rows: &[Vec<u8>]) -> Result<Vec<OutputFile>> {
    let Emitter { baked, plan, .. } = emitter;
    let files = match plan.output.texture.texture {
        _ if !plan.output.writes_pages() => Vec::new(),
        Texture::Png => (0..baked.pages.len())
            .into_par_iter()
            .map(|page| write_png(emitter, page, fast_rows.get(page)))
            .collect(),
        _ => write_for_gpu(emitter)?,
    };
    let pages = baked.atlas.data().pages.iter().zip(files);
    Ok(pages
        .map(|(page, bytes)| OutputFile {
            name: page.file_name.clone(),
            bytes,
        })
        .collect())
}

fn write_png(emitter: Emitter<'_>, page: usize, fast_rows: Option<&Vec<u8>>) -> Vec<u8> {
    let Emitter { baked, plan, cache } = emitter;
    if let Some(Some(original)) = baked.pngs.get(page) {
        return original.clone();
    }
    let (image, compression) = (&baked.pages[page], plan.output.page_compression);
    let mut file = match fast_rows {
        Some(rows) if compression == Compression::Fast => png::from_fast_rows(image.size(), rows),
        _ => png::encode(image, compression, cache),
    };
    png::record_alpha(&mut file, baked.atlas.data().alpha_mode);
    file
}

fn write_for_gpu(emitter: Emitter<'_>) -> Result<Vec<Vec<u8>>> {
    let Emitter { baked, plan, cache } = emitter;
    // A kept sheet may be premultiplied already.
    let (mut options, alpha_mode) = (plan.output.texture.clone(), baked.atlas.data().alpha_mode);
    options.premultiply = alpha_mode != AlphaMode::Straight;
    options.srgb |= alpha_mode == AlphaMode::PremultipliedLinear;
    texture::encode_gpu(&baked.pages, &options, cache).map_err(|cause| emitter.conflict(cause))
}
