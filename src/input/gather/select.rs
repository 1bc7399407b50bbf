//! Picks the sources that the rules let in, without decoding any.

use super::job::Source;
use super::named_source::NamedSource;
use super::stems::Stems;
use crate::atlas::CollectVec;
use crate::host::{Limits, Result, parallel};
use crate::options::rules::RuleBook;

/// Reads every file, since a file's size and date do not show that it is unchanged.
pub(super) fn select(
    sources: Vec<Source>,
    stems: &Stems,
    rules: &RuleBook,
    limits: &Limits,
) -> Vec<NamedSource> {
    let selected = parallel::map(sources, |source| {
        let mut source = NamedSource::new(source, rules, stems)?;
        source.fault = source.examine(limits).err();
        Some(source)
    });
    selected.into_iter().flatten().collect_vec()
}

/// Checks all the sources together against the limits.
pub(crate) fn check_limits(sources: &[NamedSource], limits: &Limits) -> Result<()> {
    if let Some(last) = sources.last() {
        limits.check_sprites(&last.source.path, sources.len())?;
    }
    // An image past the limits counts for nothing here, so that decoding names it.
    let each = sources
        .iter()
        .flat_map(NamedSource::files_and_spares)
        .filter_map(|source| Some(source.header?.pixels));
    let pixels = each
        .filter(|&pixels| pixels <= limits.max_total_pixels)
        .fold(0, u64::saturating_add);
    limits.check_pixels("the sprites", pixels)
}
