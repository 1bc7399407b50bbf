//! Gives indexed pages the indexes that the art has.

use super::baked::Baked;
use crate::settings::Plan;
use crate::source::SharedPalette;
use crate::texture::{IndexedPages, StandIn};
use crate::warnings::Warnings;

/// Indexes the colour pages of `set` and of the sets that it holds, and ends the use of stand-ins.
pub(crate) fn keep_indexes(
    set: &mut Baked<'_>,
    shared: &SharedPalette,
    plan: &Plan,
    warnings: &mut Warnings,
) {
    let mut fault = None;
    for other in set
        .others
        .iter_mut()
        .filter(|other| other.set.map.is_none())
    {
        fault = index(other, shared, plan).err().or(fault);
    }
    fault = index(set, shared, plan).err().or(fault);
    if let Some((file, fault)) = shared.example.as_ref().zip(fault) {
        warnings.about(
            file,
            format_args!("the indexes of its palette are not kept, since {fault}"),
        );
    }
}

fn index(set: &mut Baked<'_>, shared: &SharedPalette, plan: &Plan) -> Result<(), String> {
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
