//! The generated Rust module.

use super::emitter::{Emitted, Emitter};
use crate::atlas::CollectVec;
use crate::format::Format;
use crate::host::Result;
use crate::host::cache::Digest;
use crate::output::codegen;
use crate::stages::bake::BakedSet;

/// `key` is the emitter's description digest.
pub(super) fn write(emitter: Emitter<'_>, key: Digest) -> Result<Emitted> {
    let Emitter { baked, plan, cache } = emitter;
    if plan.output.thumbnails {
        generate(
            emitter,
            &codegen::thumbnails(baked.atlas().atlas(), &baked.sets.base().pages, cache),
        )
    } else {
        cache.value_or(key.value(&Format::Rust), || generate(emitter, &[]))
    }
}

fn generate(emitter: Emitter<'_>, thumbnails: &[String]) -> Result<Emitted> {
    let Emitter { baked, plan, .. } = emitter;
    let bundle_file = |set: &BakedSet<'_>| {
        let names = plan.output_of(set.id).file_names();
        Format::Bundle.file_names(&names, 1).concat()
    };
    let bundled = baked.colour_sets().filter(|_| plan.output.embeds_bundle);
    let code = codegen::generate(&codegen::Module {
        name: &plan.output.name,
        atlas: baked.atlas(),
        sources: &baked.sources,
        thumbnails,
        raw_format: plan.output.texture.texture.raw_format(),
        page_sets: &emitter.page_set_files(),
        embed: plan.output.embed,
        bundles: &bundled.map(bundle_file).collect_vec(),
        shared_types: plan.output.shared_types,
        types: codegen::FolderTypes {
            ids: &plan.output.ids,
            serde: plan.output.serde,
            variants: &plan.output.variants,
        },
    })?;
    Ok(Emitted {
        files: vec![emitter.file(Format::Rust, code.into_bytes())],
        warnings: Vec::new(),
    })
}
