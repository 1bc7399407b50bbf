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
use super::bake::Baked;
use crate::atlas::CollectVec;
use crate::format::{Format, OutputFile};
use crate::host::cache::Cache;
use crate::host::{Error, Result, parallel};
use crate::options::settings::Plan;

#[derive(Default)]
pub(crate) struct Outputs {
    /// The pages of each set in turn, each followed by any masks and palettes of raw ones.
    pub pages: Vec<OutputFile>,
    /// Every other file, and the warnings about all of them.
    pub descriptors: Emitted,
}

pub(crate) fn emit(baked: &Baked<'_>, plan: &Plan, cache: &Cache) -> Result<Outputs> {
    let emitter = Emitter { baked, plan, cache };
    let colours = baked.colour_sets().collect_vec();
    let (descriptors, resolutions) = parallel::join(
        || descriptors(emitter),
        || parallel::map(colours, |set| resolution::write(emitter, set)),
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
