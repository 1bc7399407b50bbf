//! Files that are no sprites of their own, but another sprite's map or its drawing at another scale.

use std::collections::{HashMap, HashSet};

use super::job::Source;
use super::named_source::{Companion, NamedSource};
use super::richness::rank_of_type;
use super::roles::{Role, roles};
use super::stems::Stems;
use crate::atlas::{CollectVec, Scale, name, sort};
use crate::host::{Limits, WarningKind, Warnings, parallel};
use crate::options::rules::RuleBook;
use crate::options::settings::PageSetPlan;

/// The sources that belong to others.
pub(super) struct Companions<'b> {
    /// Each with its map, by the name of the sprite.
    by_sprite: HashMap<String, Vec<(Option<usize>, Source)>>,
    book: &'b RuleBook,
}

/// Takes the companions out of `sources`. Of a sprite that has only files such as `hero@2x.png`,
/// the one with the smallest scale stays.
pub(super) fn set_aside<'b>(
    sources: &mut Vec<Source>,
    stems: &Stems,
    book: &'b RuleBook,
    plan: &PageSetPlan,
    warnings: &mut Warnings,
) -> Companions<'b> {
    let by_sprite = HashMap::new();
    let mut companions = Companions { by_sprite, book };
    if plan.maps.is_empty() && !plan.reads_scale_suffixes {
        return companions;
    }
    let names = sources.iter().map(|it| stems.of(it)).collect_vec();
    // Sprites that are left out count here, so that their maps go with them.
    let roles = roles(&names, plan);

    let scaled = roles.iter().filter(|role| role.scale.is_some());
    let scaled: HashSet<_> = scaled.map(|role| role.sprite.clone()).collect();
    // The rules are asked about all other files later, and in parallel.
    let is_plain = |role: &Role| {
        role.map.is_none() && role.missing_sprite.is_none() && !scaled.contains(&role.sprite)
    };
    let mut files = Vec::new();
    for (role, mut source) in roles.into_iter().zip(std::mem::take(sources)) {
        source.scale = role.scale;
        match Some(role).filter(|role| !is_plain(role)) {
            Some(role) if !is_wanted(&source, &role, stems, book, warnings) => {}
            role => files.push((role, source)),
        }
    }
    let main_scales = smallest_scales(files.iter().filter_map(|(role, _)| role.as_ref()));
    for (role, source) in files {
        match role {
            Some(role)
                if role.map.is_some() || main_scales.get(&role.sprite) != Some(&role.scale) =>
            {
                let of_sprite = companions.by_sprite.entry(role.sprite).or_default();
                of_sprite.push((role.map, source));
            }
            _ => sources.push(source),
        }
    }
    companions
}

/// Whether the rules let the file in. It warns if that is a map without a sprite.
fn is_wanted(
    source: &Source,
    role: &Role,
    stems: &Stems,
    book: &RuleBook,
    warnings: &mut Warnings,
) -> bool {
    let rules = stems.ask_about(source, &[], |file| match role.map {
        // A map needs no `include` of its own.
        Some(_) => Some(book.values_for(file)).filter(|rules| !rules.excludes()),
        None => book.values_if_packed(file),
    });
    if let Some(sprite) = &role.missing_sprite
        && rules.as_ref().is_some_and(|rules| !rules.is_quiet())
    {
        warnings.push(WarningKind::MapWithoutSprite.says(format_args!(
            "is named as a map of {sprite:?}, but there is no such sprite, so it is packed as one itself; \
             rename it, or `exclude` it"
        )).at(&source.path));
    }
    rules.is_some()
}

/// The scale of each sprite's own file. One without a scale in its name comes before all others.
fn smallest_scales<'r>(roles: impl Iterator<Item = &'r Role>) -> HashMap<String, Option<Scale>> {
    let mut smallest = HashMap::<_, Option<Scale>>::new();
    for role in roles.filter(|role| role.map.is_none()) {
        let known = smallest.entry(role.sprite.clone()).or_insert(role.scale);
        if role.scale.map(|scale| scale.0) < known.map(|scale| scale.0) {
            *known = role.scale;
        }
    }
    smallest
}

impl Companions<'_> {
    /// Gives each of `sources` its companions.
    pub(super) fn attach(&self, sources: &mut [NamedSource], stems: &Stems, limits: &Limits) {
        if !self.by_sprite.is_empty() {
            parallel::map(sources, |main| self.attach_to(main, stems, limits));
        }
    }

    /// Of two for one purpose, such as `hero_n.aseprite` and its export `hero_n.png`, it prefers
    /// the one of its own type, and else the richer.
    fn attach_to(&self, main: &mut NamedSource, stems: &Stems, limits: &Limits) {
        let Some(found) = self.by_sprite.get(&*main.unscaled_stem()) else {
            return;
        };
        let named = |source: &Source| main.companion(source.clone(), stems, self.book, limits);
        let mut found = found
            .iter()
            .map(|(map, source)| (*map, named(source)))
            .collect_vec();
        let file_type = |file: &NamedSource| {
            let extension = name::split_extension(&file.source.full_name).1;
            extension.to_ascii_lowercase()
        };
        sort::by_key(&mut found, |(_, file)| {
            let is_other_type = file_type(file) != file_type(main);
            (is_other_type, rank_of_type(file.extension()))
        });

        let scale_of = |file: &NamedSource| file.source.scale.or(main.source.scale);
        let mut companions = Vec::<Companion>::new();
        for (map, source) in found {
            let mut known = companions.iter_mut();
            match known.find(|it| it.map == map && scale_of(&it.source) == scale_of(&source)) {
                Some(preferred) => preferred.spares.push(source),
                None => companions.push(Companion {
                    map,
                    source,
                    spares: Vec::new(),
                }),
            }
        }
        // A rule for `hero_n.png` reaches `hero_n@2x.png` too, but is in the pixels of the first.
        sort::by_key(&mut companions, |it| it.source.source.scale.is_some());
        main.set_companions(companions);
    }
}
