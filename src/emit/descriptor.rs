//! The formats of other tools, which are all written from one model.

use super::emitter::{Emitted, Emitter};
use crate::cache::Digest;
use crate::error::Result;
use crate::format::{Descriptor, Format};

/// `key` is the emitter's description digest.
pub(super) fn write(emitter: Emitter<'_>, format: Format, key: Digest) -> Result<Emitted> {
    // The key covers neither pixels nor what a kept descriptor says beyond its atlas.
    if format == Format::ByteSprite || emitter.baked.descriptor.is_some() {
        generate(emitter, format)
    } else {
        emitter
            .cache
            .value_or(key.value(&format), || generate(emitter, format))
    }
}

fn generate(emitter: Emitter<'_>, format: Format) -> Result<Emitted> {
    let Emitter { baked, plan, .. } = emitter;
    let mut descriptor =
        (baked.descriptor.clone()).unwrap_or_else(|| Descriptor::from_atlas(baked.atlas.atlas()));
    if format == Format::ByteSprite {
        for (page, pixels) in descriptor.pages.iter_mut().zip(baked.pages.iter()) {
            page.pixels = Some(pixels.clone());
        }
    }
    let written = descriptor.write(format, &plan.output.file_names());
    let mut written = written.map_err(|cause| emitter.conflict(cause))?;
    // Nobody asked for the default JSON, so there is no need to say what it drops.
    if plan.output.default_formats.contains(&format) {
        written.warnings.clear();
    }
    Ok(Emitted {
        files: written.files,
        warnings: written.warnings,
    })
}
