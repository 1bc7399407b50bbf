//! The formats of other tools, which are all written from one model.

use super::emitter::{Emitted, Emitter};
use crate::atlas::AtlasData;
use crate::cache::Digest;
use crate::error::{Result, some_of};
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
    written.warnings.extend(losses(baked.atlas.data(), format));
    // Nobody asked for the default JSON, so there is no need to say what it drops.
    if plan.output.default_formats.contains(&format) {
        written.warnings.clear();
    }
    Ok(Emitted {
        files: written.files,
        warnings: written.warnings,
    })
}

/// Warnings of what the descriptors' model has no place for, in any format.
fn losses(atlas: &AtlasData, format: Format) -> Vec<String> {
    let masked = atlas.frames.iter().filter(|it| it.meta.hit_mask.is_some());
    let lost = [
        ("hit masks", Vec::from_iter(masked.map(|it| &it.name))),
        (
            "all of a font but its glyphs' frames",
            atlas.fonts.iter().map(|it| &it.name).collect(),
        ),
    ];
    let warning = |(what, names): (&str, Vec<&String>)| {
        let names = some_of(names.iter().map(|name| format!("{name:?}")));
        format!("the {format} format drops {what}: {names}")
    };
    lost.into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(warning)
        .collect()
}
