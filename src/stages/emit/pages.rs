//! The pages as image files.

use super::emitter::{Emitted, SetEmitter};
use crate::atlas::Compression;
use crate::format::OutputFile;
use crate::host::{Result, parallel};
use crate::output::texture;
use crate::output::texture::{EncodedPages, Texture, png};
use crate::runtime::AlphaMode;
use crate::stages::bake::Origin;

/// `fast_rows` has each page's compressed rows, or is empty.
pub(super) fn write(emitter: SetEmitter<'_>, fast_rows: &[Option<Vec<u8>>]) -> Result<Emitted> {
    let SetEmitter { set, output, .. } = emitter;
    if !output.has_page_files {
        return Ok(Emitted::default());
    }
    if output.texture.texture != Texture::Png {
        return write_other(emitter);
    }
    let pages = set.atlas.data().pages.iter().enumerate();
    let files = parallel::map(pages, |(index, page)| OutputFile {
        name: page.file_name.clone(),
        bytes: match set.original(index) {
            Some(original) => original.bytes.to_vec(),
            None => write_png(
                emitter,
                index,
                fast_rows.get(index).and_then(Option::as_ref),
            ),
        },
    });
    Ok(Emitted {
        files,
        warnings: Vec::new(),
    })
}

fn write_png(emitter: SetEmitter<'_>, page: usize, fast_rows: Option<&Vec<u8>>) -> Vec<u8> {
    let SetEmitter { all, set, output } = emitter;
    if let Origin::Kept(sheet) = &all.baked.origin
        && let Some(Some(original)) = sheet.pngs.get(page)
    {
        return original.clone();
    }
    let (image, compression) = (&set.pages[page], output.page_compression);
    let mut file = match fast_rows {
        Some(rows) if compression == Compression::Fast => png::from_fast_rows(image.size(), rows),
        _ => png::encode(image, compression, all.cache),
    };
    png::record_alpha(&mut file, set.atlas.data().alpha_mode);
    file
}

fn write_other(emitter: SetEmitter<'_>) -> Result<Emitted> {
    let SetEmitter { all, set, output } = emitter;
    // A kept sheet may be premultiplied already.
    let (mut options, alpha_mode) = (output.texture.clone(), set.atlas.data().alpha_mode);
    options.premultiply = alpha_mode != AlphaMode::Straight;
    options.srgb |= alpha_mode == AlphaMode::PremultipliedLinear;
    let (atlas, compression) = (set.atlas.atlas(), output.page_compression);
    let EncodedPages {
        mut files,
        warnings,
    } = texture::encode_pages(
        &set.pages,
        set.indexed.as_ref(),
        atlas,
        &options,
        compression,
        all.cache,
    )
    .map_err(|cause| all.conflict(cause))?;
    for (index, file) in files.iter_mut().enumerate() {
        if let Some(original) = set.original(index) {
            file.bytes = original.bytes.to_vec();
        }
    }
    Ok(Emitted { files, warnings })
}
