//! What a file's name says of it: `hero_n@2x.png` is the map `_n` of `hero`, drawn at scale 2.

use std::collections::HashSet;

use crate::atlas::{CollectVec, Scale, name, sort};
use crate::options::rules::split_marker;
use crate::options::settings::PageSetPlan;

pub(super) struct Role {
    pub sprite: String,
    /// An index into the plan's maps. `None` stands for the colours.
    pub map: Option<usize>,
    pub scale: Option<Scale>,
    /// The sprite whose map the file seems to be, if there is no such sprite.
    pub missing_sprite: Option<String>,
}

/// One way to read a name as that of a map.
struct MapName {
    map: usize,
    sprite: String,
    /// Whether the suffix comes before a frame's number, as in `walk_n_1`.
    is_numbered: bool,
}

/// The role of each of `stems`.
///
/// A file is a map only if its sprite exists, so `walk_n_1` may as well be a walk to the north.
pub(super) fn roles(stems: &[&str], plan: &PageSetPlan) -> Vec<Role> {
    let as_sprite = |stem: &str| {
        let scale = scale_in(stem, plan);
        Role {
            sprite: scale.map_or_else(|| stem.to_owned(), |_| without_scale(stem)),
            map: None,
            scale,
            missing_sprite: None,
        }
    };
    let mut roles = stems.iter().map(|stem| as_sprite(stem)).collect_vec();
    if !plan.maps.is_empty() {
        find_maps(roles.iter_mut().collect_vec(), plan);
    }
    roles
}

fn find_maps(mut roles: Vec<&mut Role>, plan: &PageSetPlan) {
    // A sprite's name is shorter than its map's, so it is known by the time that the map is met.
    sort::by_key(&mut roles, |role| role.sprite.len());
    let (mut sprites, mut unpaired) = (HashSet::new(), Vec::new());
    let facing_west = roles
        .iter()
        .filter_map(|role| strip_suffix(&role.sprite, "_w"));
    let with_compass: HashSet<_> = facing_west.map(str::to_owned).collect();
    for role in roles {
        let mut names = map_names(&role.sprite, plan);
        // Beside `arrow_w`, `arrow_n` points north.
        let is_compass_point = |it: &MapName| {
            let suffix = plan.maps[it.map].suffix.to_ascii_lowercase();
            matches!(&*suffix, "_n" | "_e" | "_s") && with_compass.contains(&it.sprite)
        };
        if !plan
            .maps
            .iter()
            .any(|map| map.suffix.eq_ignore_ascii_case("_w"))
        {
            names.retain(|it| !is_compass_point(it));
        }
        if let Some(found) = names.iter().position(|it| sprites.contains(&it.sprite)) {
            let MapName { map, sprite, .. } = names.swap_remove(found);
            (role.map, role.sprite) = (Some(map), sprite);
        } else {
            sprites.insert(role.sprite.clone());
            unpaired.extend((!names.is_empty()).then_some((role, names)));
        }
    }
    let numbered = sprites.iter().filter_map(|sprite| split_number(sprite));
    let animations: HashSet<_> = numbered.map(|(animation, _)| animation).collect();
    let seems_meant = |name: &MapName| {
        !name.is_numbered
            || split_number(&name.sprite).is_some_and(|(start, _)| animations.contains(start))
    };
    for (role, names) in unpaired {
        role.missing_sprite = names.into_iter().find(seems_meant).map(|it| it.sprite);
    }
}

/// The likeliest comes first: the longest suffix, and one at the very end before any other.
fn map_names(stem: &str, plan: &PageSetPlan) -> Vec<MapName> {
    let mut names = Vec::new();
    // The suffix may also come before a number or a marker, as in `walk_n_1` and `run_n_strip8`.
    let before_marker = split_marker(stem).map(|(start, _)| stem.split_at(start.len()));
    for (start, number) in [(stem, "")]
        .into_iter()
        .chain(split_number(stem))
        .chain(before_marker)
    {
        for (map, each) in plan.maps.iter().enumerate() {
            let rest = strip_suffix(start, &each.suffix).filter(|it| name::fault(it).is_none());
            names.extend(rest.map(|rest| MapName {
                map,
                sprite: format!("{rest}{number}"),
                is_numbered: !number.is_empty(),
            }));
        }
    }
    sort::by_key(&mut names, |name| (name.is_numbered, name.sprite.len()));
    names
}

/// Case counts only in a suffix that starts with a letter, so that `N` does not take `coin` apart.
fn strip_suffix<'s>(stem: &'s str, suffix: &str) -> Option<&'s str> {
    let (rest, end) = stem.split_at_checked(stem.len().checked_sub(suffix.len())?)?;
    let is_word = suffix.starts_with(['_', '-', '.']);
    (end == suffix || is_word && end.eq_ignore_ascii_case(suffix)).then_some(rest)
}

/// Splits `walk_1`, `walk1`, `walk (1)` or `walk/1` into `walk` and all that follows it.
fn split_number(stem: &str) -> Option<(&str, &str)> {
    let numbered = stem.strip_suffix(')').unwrap_or(stem);
    let start = numbered.trim_end_matches(|it: char| it.is_ascii_digit());
    let length = start.trim_end_matches(['_', '-', ' ', '.', '(', '/']).len();
    (start.len() < numbered.len()).then(|| stem.split_at(length))
}

/// Splits `hero@2x_n` into `hero`, `2` and `_n`.
fn split_scale(stem: &str) -> Option<(&str, &str, &str)> {
    let (start, rest) = stem.rsplit_once('@')?;
    let (number, end) = rest.split_once(['x', 'X'])?;
    Some((start, number, end))
}

fn scale_in(stem: &str, plan: &PageSetPlan) -> Option<Scale> {
    let (start, number, end) = split_scale(stem).filter(|_| plan.reads_scale_suffixes)?;
    let is_plain = number.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    // `hero@2x_n` is as good as `hero_n@2x`.
    let mut suffixes = plan.maps.iter().map(|map| &map.suffix);
    let is_last = end.is_empty() || suffixes.any(|it| strip_suffix(end, it) == Some(""));
    let scale = Scale(number.parse().ok()?);
    (is_plain && is_last && scale.is_in_range() && name::fault(start).is_none()).then_some(scale)
}

/// `stem`, which is known to give a scale, without that.
pub(super) fn without_scale(stem: &str) -> String {
    split_scale(stem).map_or_else(|| stem.to_owned(), |(start, _, end)| [start, end].concat())
}
