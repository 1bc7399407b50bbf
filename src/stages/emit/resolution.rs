//! The pixels of one scale: its colour pages, the pages of its maps, and its bundle.

use super::emitter::{Emitted, Emitter, SetEmitter};
use super::{bundle, pages};
use crate::atlas::CollectVec;
use crate::bundle::BundledMap;
use crate::host::{Error, Result, parallel};
use crate::stages::bake::BakedSet;

pub(super) struct Written {
    pub pages: Emitted,
    pub bundle: Emitted,
}

/// The maps' bundles go inside that of `colours`.
pub(super) fn write(emitter: Emitter<'_>, colours: &BakedSet<'_>) -> Result<Written> {
    let mut maps = emitter.baked.sets.iter().collect_vec();
    maps.retain(|set| set.id.resolution == colours.id.resolution && set.id.map.is_some());
    let maps = Error::all(parallel::map(maps, |map| write_set(emitter, map, &[])))?;
    let bundled = emitter
        .plan
        .page_sets
        .maps
        .iter()
        .zip(&maps)
        .filter_map(|(map, written)| {
            let bytes = &written.bundle.files.first()?.bytes;
            Some(BundledMap {
                suffix: &map.suffix,
                bytes,
            })
        });
    let mut all = write_set(emitter, colours, &bundled.collect_vec())?;
    maps.into_iter().for_each(|map| all.pages.append(map.pages));
    Ok(all)
}

/// A fast bundle and a fast PNG hold the same compressed rows, which are made once.
fn write_set(all: Emitter<'_>, set: &BakedSet<'_>, maps: &[BundledMap<'_>]) -> Result<Written> {
    let output = &all.plan.output_of(set.id);
    let emitter = SetEmitter { all, set, output };
    let fast_rows = bundle::fast_rows(emitter);
    let (pages, bundle) = parallel::join(
        || pages::write(emitter, &fast_rows),
        || bundle::write(emitter, &fast_rows, maps),
    );
    Ok(Written {
        pages: pages?,
        bundle,
    })
}
