//! From a finished atlas to the bytes of every output.

mod bundle;
mod descriptor;
mod emitter;
mod module;
mod pages;
mod preview;
mod template;

use rayon::prelude::*;

pub(crate) use self::emitter::Emitted;
use self::emitter::Emitter;
use crate::bake::Baked;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::format::{Format, OutputFile};
use crate::settings::Plan;

#[derive(Default)]
pub(crate) struct Outputs {
    /// The pages, and then any masks and palettes of raw ones.
    pub pages: Vec<OutputFile>,
    /// Every other file, and the warnings about all of them.
    pub descriptors: Emitted,
}

pub(crate) fn emit(baked: &Baked<'_>, plan: &Plan, cache: &Cache) -> Result<Outputs> {
    let emitter = Emitter { baked, plan, cache };
    let (descriptors, images) = rayon::join(|| descriptors(emitter), || pages_and_bundle(emitter));
    let (mut descriptors, (pages, bundle)) = (descriptors?, images?);
    descriptors.append(bundle);
    descriptors.warnings.extend(pages.warnings);
    let pages = pages.files;
    if plan.output.writes(Format::Preview) {
        descriptors.files.push(preview::write(emitter, &pages));
    }
    template::write(emitter, &pages, &mut descriptors)?;
    Ok(Outputs { pages, descriptors })
}

/// The outputs that need no compressed pixels.
fn descriptors(emitter: Emitter<'_>) -> Result<Emitted> {
    let key = emitter.description_digest();
    let write = |&format: &Format| match format {
        Format::Bundle | Format::Preview => Ok(Emitted::default()),
        Format::Rust => module::write(emitter, key),
        _ => descriptor::write(emitter, format, key),
    };
    let written: Vec<_> = emitter.plan.output.formats.par_iter().map(write).collect();
    let mut all = Emitted::default();
    Error::all(written)?
        .into_iter()
        .for_each(|emitted| all.append(emitted));
    Ok(all)
}

/// A fast bundle and a fast PNG hold the same compressed rows, which are made once.
fn pages_and_bundle(emitter: Emitter<'_>) -> Result<(Emitted, Emitted)> {
    let fast_rows = bundle::fast_rows(emitter);
    let (pages, bundle) = rayon::join(
        || pages::write(emitter, &fast_rows),
        || bundle::write(emitter, &fast_rows),
    );
    Ok((pages?, bundle))
}
