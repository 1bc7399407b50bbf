//! Files that differ only in their extension, such as a drawing and its export.

use std::collections::{HashMap, HashSet};

use super::read::{ReadSource, SourceKind};
use crate::atlas::{CollectVec, FrameMeta, name, sort};
use crate::host::cache::{Cache, Digest};
use crate::host::{Result, WarningKind, Warnings, parallel};
use crate::input::gather::{Content, NamedSource, rank_of_type};
use crate::options::settings::Plan;

/// Leaves one source with each name. Of twins that show the same, only the richer stays. A poorer
/// twin that differs gets its extension as a suffix.
pub(super) fn settle(
    sources: &mut [Option<ReadSource<'_>>],
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) -> Result<()> {
    let families = families(sources);
    if families.is_empty() {
        return Ok(());
    }
    let members = families.iter().flatten().copied().collect_vec();
    let picture = |&index: &usize| {
        let digest = sources[index]
            .as_ref()
            .map(|read| read.picture_digest(plan, cache));
        Ok((index, digest.transpose()?))
    };
    let pictures: HashMap<usize, Option<Digest>> = parallel::map(&members, picture)
        .into_iter()
        .collect::<Result<_>>()?;

    let mut taken: HashSet<_> = sources
        .iter()
        .flatten()
        .map(|read| read.source.name.clone())
        .collect();
    for family in families {
        let mut kept: Vec<(usize, ReadSource<'_>)> = Vec::new();
        for index in family {
            let Some(mut twin) = sources[index].take() else {
                continue;
            };
            match kept
                .iter_mut()
                .find(|(other, _)| pictures[other] == pictures[&index])
            {
                Some((_, richer)) if adds_nothing(&twin, richer) => {}
                // A nine-patch, or a rule, can make the poorer type of file say more.
                Some((other, richer))
                    if richer.contents.animations.is_empty() && adds_nothing(richer, &twin) =>
                {
                    twin.name = std::mem::take(&mut richer.name);
                    (*other, *richer) = (index, twin);
                }
                _ => {
                    if let Some((_, richest)) = kept.first() {
                        add_suffix(&mut twin, richest.source, &mut taken, warnings);
                    }
                    kept.push((index, twin));
                }
            }
        }
        for (index, twin) in kept {
            sources[index] = Some(twin);
        }
    }
    Ok(())
}

/// `taken` has the names of all sources.
fn add_suffix(
    twin: &mut ReadSource<'_>,
    richest: &NamedSource,
    taken: &mut HashSet<String>,
    warnings: &mut Warnings,
) {
    let suffix = twin.source.extension().replace('.', "_");
    let mut name = format!("{}_{suffix}", twin.name);
    while !taken.insert(name.clone()) {
        name = format!("{name}_{suffix}");
    }
    let richest = name::split(&richest.source.label).1;
    let message = format!(
        "differs from {richest:?} beside it, so its sprite is called {name:?}; a rule can `exclude` it or give it a `name`"
    );
    twin.source
        .warn(warnings, WarningKind::DifferingTwin.says(message));
    twin.name = name.into();
}

/// The indexes of the files whose sprites would have the same names, the richest first.
fn families(sources: &[Option<ReadSource<'_>>]) -> Vec<Vec<usize>> {
    let (mut families, mut family_of) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, read) in sources.iter().enumerate() {
        if let Some(ReadSource {
            source, contents, ..
        }) = read
            && may_have_twin(
                source,
                &sources[index.saturating_sub(1)..sources.len().min(index + 2)],
            )
        {
            // A still `x` and the frames `x/0`, `x/1` and so on get along.
            let is_one_sprite =
                contents.kind == SourceKind::Still && contents.cels[0].name.is_none();
            let key = (
                source.source.input,
                source.stem(),
                &source.name,
                is_one_sprite,
            );
            let family = *family_of.entry(key).or_insert(families.len());
            families.resize_with(families.len().max(family + 1), Vec::new);
            families[family].push(index);
        }
    }
    families.retain(|family| family.len() > 1);
    let rank = |&index: &usize| {
        let extension = sources[index]
            .as_ref()
            .map_or("", |read| read.source.extension());
        rank_of_type(extension)
    };
    families
        .iter_mut()
        .for_each(|family| sort::by_key(family, rank));
    families
}

/// A quick test that spares most sources a look-up. A folder's files are sorted, so all whose
/// names start with one stem and a dot lie side by side.
fn may_have_twin(source: &NamedSource, neighbourhood: &[Option<ReadSource<'_>>]) -> bool {
    let (full_name, stem) = (&*source.source.full_name, source.stem());
    let has_same_start = |other: &Option<ReadSource<'_>>| {
        // A bad file may lie between two twins.
        other.as_ref().is_none_or(|other| {
            let other = &other.source.source.full_name;
            other.as_bytes().get(stem.len()) == Some(&b'.')
                && other != full_name
                && other.starts_with(stem)
        })
    };
    matches!(source.source.content, Content::OnDisk)
        && full_name != stem
        && neighbourhood.iter().any(has_same_start)
}

/// Whether `one`, which shows the same pictures as `other`, has no attribute or rule that it lacks.
fn adds_nothing(one: &ReadSource<'_>, other: &ReadSource<'_>) -> bool {
    let (own_rules, other_rules) = (&one.source.rules, &other.source.rules);
    let mut cels = one.contents.cels.iter().zip(&other.contents.cels);
    own_rules.is_within(other_rules)
        && cels.all(|(own, other)| own.meta == other.meta || own.meta == FrameMeta::default())
}
