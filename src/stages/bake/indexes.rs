//! Gives indexed pages the indexes that the art has.

use super::baked::{Baked, BakedSet};
use crate::host::{WarningKind, Warnings};
use crate::input::load::SharedPalette;
use crate::options::settings::Plan;
use crate::output::texture::{IndexedPages, StandIn};

/// Indexes the colour pages, and ends the use of stand-ins.
pub(crate) fn keep_indexes(
    baked: &mut Baked<'_>,
    shared: &SharedPalette,
    plan: &Plan,
    warnings: &mut Warnings,
) {
    let mut fault = None;
    for set in baked.sets.iter_mut().filter(|set| set.id.map.is_none()) {
        fault = fault.or(index(set, shared, plan).err());
    }
    if let Some((file, fault)) = shared.example.as_ref().zip(fault) {
        warnings.push(
            WarningKind::LostIndexes
                .says(format_args!(
                    "the indexes of its palette are not kept, since {fault}"
                ))
                .at(file),
        );
    }
}

fn index(set: &mut BakedSet<'_>, shared: &SharedPalette, plan: &Plan) -> Result<(), String> {
    let indexed = IndexedPages::new(
        &set.pages,
        set.atlas.atlas(),
        set.atlas.data().alpha_mode,
        &shared.palette,
        &shared.stand_ins,
        plan.output.texture.texture,
    );
    if !shared.stand_ins.is_empty() {
        for page in set.pages.to_mut() {
            StandIn::take_out_of(&shared.stand_ins, page);
        }
    }
    indexed.map(|indexed| set.indexed = Some(indexed))
}
