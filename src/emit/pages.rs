//! The pages as image files.

use super::emitter::{Emitted, Emitter};
use crate::compression::Compression;
use crate::error::Result;
use crate::format::OutputFile;
use crate::parallel;
use crate::runtime::AlphaMode;
use crate::texture::{self, EncodedPages, Texture, png};

/// `fast_rows` has each page's compressed rows, or is empty.
pub(super) fn write(emitter: Emitter<'_>, fast_rows: &[Vec<u8>]) -> Result<Emitted> {
    let Emitter { baked, plan, .. } = emitter;
    if !plan.output.has_page_files {
        return Ok(Emitted::default());
    }
    if plan.output.texture.texture != Texture::Png {
        return write_other(emitter);
    }
    let pages = baked.atlas.data().pages.iter().enumerate();
    let files = parallel::map(pages, |(index, page)| OutputFile {
        name: page.file_name.clone(),
        bytes: write_png(emitter, index, fast_rows.get(index)),
    });
    Ok(Emitted {
        files,
        warnings: Vec::new(),
    })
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

fn write_other(emitter: Emitter<'_>) -> Result<Emitted> {
    let Emitter { baked, plan, cache } = emitter;
    // A kept sheet may be premultiplied already.
    let (mut options, alpha_mode) = (plan.output.texture.clone(), baked.atlas.data().alpha_mode);
    options.premultiply = alpha_mode != AlphaMode::Straight;
    options.srgb |= alpha_mode == AlphaMode::PremultipliedLinear;
    let (atlas, compression) = (baked.atlas.atlas(), plan.output.page_compression);
    let EncodedPages { files, warnings } = texture::encode_pages(
        &baked.pages,
        baked.indexed.as_ref(),
        atlas,
        &options,
        compression,
        cache,
    )
    .map_err(|cause| emitter.conflict(cause))?;
    Ok(Emitted { files, warnings })
}
