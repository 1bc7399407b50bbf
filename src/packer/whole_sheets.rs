//! Packs again with sheets whole, since a cut that no rule asked for must not stop a build.

use super::packed::Packed;
use crate::atlas::CollectVec;
use crate::host::{Error, ErrorKind, Result, Warnings};
use crate::input::gather::{DefaultCut, Inputs, Work};

/// After this many runs that each undo the cuts that an error names, the next undoes them all.
const MOST_NARROW_ATTEMPTS: usize = 4;

/// `first_error` is that of the run with every cut. It is also the result if nothing helps, since
/// later errors may only follow from the missing frames.
pub(super) fn without_default_cuts(
    inputs: &Inputs,
    first_error: Error,
    attempt: &dyn Fn(&Work, Warnings) -> Result<Packed>,
) -> Result<Packed> {
    let (Work::Pack(sources), cuts) = (&inputs.work, &inputs.default_cuts) else {
        return Err(first_error);
    };
    let (mut is_undone, mut warnings) = (vec![false; cuts.len()], inputs.warnings.clone());
    let mut error = first_error.clone();
    for round in 0.. {
        let mut suspects = (0..cuts.len()).filter(|&at| !is_undone[at]).collect_vec();
        let is_named = |&at: &usize| cuts[at].is_named_in(&error);
        let is_about_a_bad_file = matches!(error.kind(), ErrorKind::BadInput | ErrorKind::Io)
            && error.paths().count() > 0;
        if is_about_a_bad_file || round < MOST_NARROW_ATTEMPTS && suspects.iter().any(is_named) {
            suspects.retain(is_named);
        }
        if suspects.is_empty() {
            break;
        }
        for at in suspects {
            is_undone[at] = true;
            cuts[at].warn(&error, &mut warnings);
        }
        let undone = cuts
            .iter()
            .zip(&is_undone)
            .filter_map(|(cut, &is)| is.then_some(cut));
        match attempt(
            &Work::Pack(DefaultCut::undo(undone, sources)),
            warnings.clone(),
        ) {
            Ok(packed) => return Ok(packed),
            Err(next) => error = next,
        }
    }
    Err(first_error)
}
