//! The formats of other tools, which are all written from one model.

use super::emitter::{Emitted, Emitter};
use crate::atlas::CollectVec;
use crate::format::{Descriptor, Format, ScaledImage};
use crate::host::Result;
use crate::host::cache::Digest;
use crate::stages::bake::{BakedSet, Origin};

/// Each scale has a descriptor of its own, except that one style sheet serves them all.
/// `key` is the emitter's description digest.
pub(super) fn write(emitter: Emitter<'_>, format: Format, key: Digest) -> Result<Emitted> {
    let generate_all = || {
        let colours = emitter.baked.colour_sets();
        let mut all = Emitted::default();
        for set in colours.take(if format == Format::Css { 1 } else { usize::MAX }) {
            all.append(generate(emitter, set, format)?);
        }
        Ok(all)
    };
    // The key covers neither pixels nor what a kept descriptor says beyond its atlas.
    if format == Format::ByteSprite || matches!(emitter.baked.origin, Origin::Kept(_)) {
        generate_all()
    } else {
        emitter.cache.value_or(key.value(&format), generate_all)
    }
}

fn generate(emitter: Emitter<'_>, set: &BakedSet<'_>, format: Format) -> Result<Emitted> {
    let output = &emitter.plan.output;
    let mut descriptor = match &emitter.baked.origin {
        Origin::Kept(sheet) => sheet.descriptor.clone(),
        Origin::Packed => describe(emitter, set, format),
    };
    descriptor.css_prefix.clone_from(&output.css_prefix);
    if format == Format::ByteSprite {
        for (page, pixels) in descriptor.pages.iter_mut().zip(set.pages.iter()) {
            page.pixels = Some(pixels.clone());
        }
    }
    let files = match format {
        Format::Css => output.file_names(),
        _ => emitter.plan.output_of(set.id).file_names(),
    };
    let mut written = descriptor
        .write(format, &files)
        .map_err(|cause| emitter.conflict(cause))?;
    // Nobody asked for the default JSON, so its losses matter only if no other output has the atlas.
    let is_alone = output.formats.len() == 1 && output.templates.is_empty();
    if output.default_formats.contains(&format) && !is_alone {
        written.warnings.clear();
    }
    Ok(Emitted {
        files: written.files,
        warnings: written.warnings,
    })
}

/// The descriptor of `set`, with what `format` can say of the other sets.
fn describe(emitter: Emitter<'_>, set: &BakedSet<'_>, format: Format) -> Descriptor {
    let mut descriptor = Descriptor::from_owned(&set.atlas);
    let image_of = |set: &BakedSet<'_>, page: usize| set.atlas.data().pages[page].file_name.clone();
    let normals = emitter.baked.sets.iter().find(|other| {
        other.id.resolution == set.id.resolution && emitter.plan.page_sets.holds_normals(other.id)
    });
    for (index, page) in descriptor.pages.iter_mut().enumerate() {
        match format {
            Format::Json | Format::JsonArray | Format::Multiatlas => {
                page.set_own_scale(set.atlas.data().scale);
                page.normal_map = normals.map(|normals| image_of(normals, index));
            }
            Format::Css => {
                let colours = emitter.baked.colour_sets();
                let scaled = |other| ScaledImage {
                    image: image_of(other, index),
                    scale: other.atlas.data().scale.0,
                };
                page.scaled_images = colours.map(scaled).collect_vec();
            }
            // The file's name tells its scale.
            _ => {}
        }
    }
    descriptor
}
