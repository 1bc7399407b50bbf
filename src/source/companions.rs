//! Files that are no sprites of their own, but another sprite's map or its drawing at another scale.

use std::collections::HashMap;

use super::input::{Content, Source};
use super::select::{Companion, NamedSource, Stems};
use crate::limits::Limits;
use crate::name;
use crate::parallel;
use crate::rules::{RuleBook, Subject};
use crate::scale::Scale;
use crate::settings::PageSetPlan;
use crate::warnings::Warnings;

/// What a source's name says of it: `hero_n@2x.png` is the map `_n` of `hero` at scale 2.
struct Role {
    sprite: String,
    map: Option<usize>,
    scale: Option<Scale>,
}

/// The sources that belong to others, each with its map, by the name of the sprite.
#[derive(Default)]
pub(super) struct Companions(HashMap<String, Vec<(Option<usize>, Source)>>);

/// Takes the companions out of `sources`. A sprite that has only files such as `hero@2x.png` keeps
/// the one with the smallest scale, under the name `hero`.
pub(super) fn set_aside(
    sources: &mut Vec<Source>,
    stems: &Stems,
    book: &RuleBook,
    plan: &PageSetPlan,
    warnings: &mut Warnings,
) -> Companions {
    let mut companions = Companions::default();
    if plan.maps.is_empty() && !plan.reads_scale_suffixes {
        return companions;
    }
    let role_of = |source: &Source| match source.content {
        Content::Font(_) => Role {
            sprite: stems.of(source).to_owned(),
            map: None,
            scale: None,
        },
        _ => Role::of(stems.of(source), plan),
    };
    let rules_for = |source: &Source| {
        let names = [&source.full_name, stems.of(source)];
        book.values_for(Subject::file(Some(source.input), &names))
    };
    // A sprite that is left out stays for now, so that its companions go with it.
    let is_kept =
        |(role, source): &(Role, Source)| role.is_plain() || !rules_for(source).excludes();
    let all: Vec<_> = sources
        .drain(..)
        .map(|source| (role_of(&source), source))
        .filter(is_kept)
        .collect();

    let mut main_scale = HashMap::<String, Option<Scale>>::new();
    for (role, _) in all.iter().filter(|(role, _)| role.map.is_none()) {
        let known = main_scale.entry(role.sprite.clone()).or_insert(role.scale);
        if role.scale.map(|scale| scale.0) < known.map(|scale| scale.0) {
            *known = role.scale;
        }
    }
    for (role, mut source) in all {
        match main_scale.get(&role.sprite) {
            Some(&scale) if role.map.is_some() || role.scale != scale => {
                source.scale = role.scale;
                companions.0.entry(role.sprite).or_default().push((role.map, source));
                continue;
            }
            Some(_) => {
                source.full_name = role.sprite + &source.full_name[stems.of(&source).len()..];
                source.scale = role.scale;
            }
            None if rules_for(&source).is_quiet() => {}
            None => warnings.about(&source.path, format_args!(
                "is named as a map of {:?}, but there is no such sprite, so it is packed as one itself; \
                 rename it, or `exclude` it",
                role.sprite
            )),
        }
        sources.push(source);
    }
    companions
}

impl Role {
    fn is_plain(&self) -> bool {
        self.map.is_none() && self.scale.is_none()
    }

    fn of(stem: &str, plan: &PageSetPlan) -> Self {
        let split_scale = |stem: &str| {
            let (rest, number) = stem.strip_suffix('x')?.rsplit_once('@')?;
            let is_plain = number
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.');
            let scale = Scale(
                number
                    .parse()
                    .ok()
                    .filter(|_| is_plain && plan.reads_scale_suffixes)?,
            );
            (scale.is_in_range() && name::fault(rest).is_none()).then_some((rest.len(), scale))
        };
        let last_scale = split_scale(stem);
        let stem = &stem[..last_scale.map_or(stem.len(), |(length, _)| length)];
        let maps = plan.maps.iter().enumerate();
        let maps = maps.filter_map(|(index, map)| Some((index, stem.strip_suffix(&map.suffix)?)));
        let map = maps
            .filter(|(_, rest)| name::fault(rest).is_none())
            .min_by_key(|(_, rest)| rest.len());
        let stem = map.map_or(stem, |(_, rest)| rest);
        // `hero@2x_n` is as good as `hero_n@2x`.
        let inner_scale = split_scale(stem).filter(|_| last_scale.is_none());
        Self {
            sprite: stem[..inner_scale.map_or(stem.len(), |(length, _)| length)].to_owned(),
            map: map.map(|(index, _)| index),
            scale: last_scale.or(inner_scale).map(|(_, scale)| scale),
        }
    }
}

impl Companions {
    /// Gives each of `sources` its companions, which obey its rules.
    pub(super) fn attach(&self, sources: &mut [NamedSource], stems: &Stems, limits: &Limits) {
        if !self.0.is_empty() {
            parallel::map(sources, |main| self.attach_to(main, stems, limits));
        }
    }

    /// Of two for one purpose, such as `hero_n.aseprite` and its export `hero_n.png`, it takes the
    /// one of its own type.
    fn attach_to(&self, main: &mut NamedSource, stems: &Stems, limits: &Limits) {
        let found = self.0.get(main.file_names()[1]).into_iter().flatten();
        let extension = name::split_extension(&main.source.full_name).1;
        let (own_type, others): (Vec<_>, Vec<_>) =
            found.partition(|(_, source)| name::split_extension(&source.full_name).1 == extension);
        for (map, source) in own_type.into_iter().chain(others) {
            let mut known = main.companions.iter();
            if !known.any(|known| known.map == *map && known.source.source.scale == source.scale) {
                let source = main.companion(source.clone(), stems, limits);
                main.companions.push(Companion { map: *map, source });
            }
        }
    }
}
