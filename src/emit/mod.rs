//! From a finished atlas to the bytes of every output.

mod bundle;
mod descriptor;
mod emitter;
mod module;
mod pages;
mod preview;
mod resolution;
mod template;

pub(crate) use self::emitter::Emitted;
use self::emitter::Emitter;
use crate::bake::Baked;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::format::{Format, OutputFile};
use crate::parallel;
use crate::settings::Plan;

#[derive(Default)]
pub(crate) struct Outputs {
    /// The pages of each set in turn, each followed by any masks and palettes of raw ones.
    pub pages: Vec<OutputFile>,
    /// Every other file, and the warnings about all of them.
    pub descriptors: Emitted,
}

pub(crate) fn emit(baked: &Baked<'_>, plan: &Plan, cache: &Cache) -> Result<Outputs> {
    let emitter = Emitter { baked, plan, cache };
    let sets = Vec::from_iter(baked.sets());
    let resolutions = sets.chunks(1 + plan.page_sets.maps.len());
    let (descriptors, resolutions) = parallel::join(
        || descriptors(emitter),
        || parallel::map(resolutions, |sets| resolution::write(emitter, sets)),
    );
    let (mut descriptors, mut pages) = (descriptors?, Vec::new());
    for written in resolutions {
        let written = written?;
        descriptors.append(written.bundle);
        descriptors.warnings.extend(written.pages.warnings);
        pages.extend(written.pages.files);
    }
    // Each scale has the same to say.
    let mut seen = std::collections::HashSet::new();
    descriptors
        .warnings
        .retain(|warning| seen.insert(warning.clone()));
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
    let written = parallel::map(&emitter.plan.output.formats, write);
    let mut all = Emitted::default();
    Error::all(written)?
        .into_iter()
        .for_each(|emitted| all.append(emitted));
    Ok(all)
}
