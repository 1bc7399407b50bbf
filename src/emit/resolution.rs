//! The pixels of one scale: its colour pages, the pages of its maps, and its bundle.

use super::emitter::{Emitted, Emitter};
use super::{bundle, pages};
use crate::bake::Baked;
use crate::bundle::BundledMap;
use crate::error::{Error, Result};
use crate::parallel;

#[derive(Default)]
pub(super) struct Written {
    pub pages: Emitted,
    pub bundle: Emitted,
}

/// `sets` are the colours and then each map. The maps' bundles go inside the colours'.
pub(super) fn write(emitter: Emitter<'_>, sets: &[&Baked<'_>]) -> Result<Written> {
    let Some((colours, maps)) = sets.split_first() else {
        return Ok(Written::default());
    };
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
    let mut all = write_set(emitter, colours, &Vec::from_iter(bundled))?;
    maps.into_iter().for_each(|map| all.pages.append(map.pages));
    Ok(all)
}

/// A fast bundle and a fast PNG hold the same compressed rows, which are made once.
fn write_set(emitter: Emitter<'_>, baked: &Baked<'_>, maps: &[BundledMap<'_>]) -> Result<Written> {
    let plan = &emitter.plan.for_set(baked.set);
    let emitter = Emitter {
        baked,
        plan,
        cache: emitter.cache,
    };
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
