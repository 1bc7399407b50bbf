//! Chooses the rule that an edit goes into, or the place for a new one.

use std::collections::BTreeSet;

use super::change::{AppliesTo, Change, is_for_files};
use super::snapshot::Snapshot;
use super::target::{Reach, Target, below, pattern_for};
use super::written_rule::WrittenRule;

pub(super) enum Placement<'a> {
    Into(&'a WrittenRule),
    New(NewRule),
}

pub(super) struct NewRule {
    /// An index into the rules files.
    pub file: usize,
    /// Where it goes among that file's `rules`.
    pub index: usize,
    pub pattern: String,
}

/// A change, with all that it is for.
struct Wish<'a> {
    change: &'a Change,
    reach: &'a Reach,
    /// What a new rule for it would match.
    pattern: &'a str,
    /// Whether it sets the rate of an animation that an artist has timed.
    replaces_timing: bool,
}

/// How a rule that is already there bears on a change.
enum Relation {
    /// It reaches just the same, so the change could go into it.
    Alike,
    /// It sets the same key for a part. The change leaves that standing by coming before it.
    Exception,
    /// It sets the same key for as much or more, so the change must come after it.
    Rival,
    Unrelated,
}

impl Wish<'_> {
    /// `own` is what `rule` reaches.
    fn relation_to(&self, rule: &WrittenRule, own: &Reach) -> Relation {
        let change = self.change;
        // Through a wildcard or a folder, `fps` leaves an artist's timing alone.
        let is_too_vague = self.replaces_timing
            && rule.entry.is_none()
            && rule.pattern != self.pattern
            && !change.is_set_in(&rule.keys);
        if can_hold(rule, own, self.reach, change) && !is_too_vague {
            return Relation::Alike;
        }
        let applies_to = match change.applies_to {
            AppliesTo::SpriteOrAnimation if rule.entry.is_some() => AppliesTo::Animation,
            other => other,
        };
        let (own, wanted) = (own.at(applies_to), self.reach.at(applies_to));
        if !change.loses_to(&rule.keys, true) || own.is_disjoint(wanted) {
            Relation::Unrelated
        } else if own.is_subset(wanted) && own != wanted {
            Relation::Exception
        } else {
            Relation::Rival
        }
    }
}

impl Reach {
    fn at(&self, applies_to: AppliesTo) -> &BTreeSet<usize> {
        match applies_to {
            AppliesTo::File => &self.files,
            AppliesTo::Animation => &self.animations,
            AppliesTo::Sprite | AppliesTo::SpriteOrAnimation => &self.sprites,
        }
    }
}

/// The rule for `target` that would stand last in the innermost file that can hold it, and its reach.
pub(super) fn new_rule(snapshot: &Snapshot, target: &Target) -> Result<(NewRule, Reach), String> {
    let Snapshot {
        files, catalogue, ..
    } = snapshot;
    let (file, pattern) = match target {
        Target::Names(names) => {
            let holds_all = |&at: &usize| {
                names
                    .iter()
                    .all(|it| below(&files[at].folder, it).is_some())
            };
            let innermost = (0..files.len())
                .filter(holds_all)
                .max_by_key(|&at| files[at].folder.len());
            let file = innermost.unwrap_or(0);
            (file, pattern_for(catalogue, &files[file].folder, names)?)
        }
        Target::Pattern(pattern) => (0, pattern.clone()),
        Target::Rule(number) => {
            let rule = snapshot.rule(*number).ok_or("There is no such rule.")?;
            (rule.file, rule.pattern.clone())
        }
    };
    let reach = match target {
        Target::Rule(number) => Reach::of_rule(catalogue, *number),
        _ => Reach::of_pattern(catalogue, &files[file].folder, &pattern)?,
    };
    let in_file = snapshot
        .written_rules()
        .filter(|(_, it)| it.file == file && it.entry.is_none());
    let index = in_file.count();
    Ok((
        NewRule {
            file,
            index,
            pattern,
        },
        reach,
    ))
}

/// Where `change` belongs, and all that it is for.
pub(super) fn place<'a>(
    snapshot: &'a Snapshot,
    target: &Target,
    change: &Change,
) -> Result<(Placement<'a>, Reach), String> {
    let (mut new, reach) = new_rule(snapshot, target)?;
    if let Target::Rule(number) = target
        && let Some(rule) = snapshot.rule(*number)
    {
        if rule.entry.is_none() || !matches!(change.applies_to, AppliesTo::File | AppliesTo::Sprite)
        {
            return Ok((Placement::Into(rule), reach));
        }
        // One of a rule's `animations` cannot hold a pivot, but a rule for what it makes can.
        let names = reach
            .animations
            .iter()
            .map(|&at| snapshot.catalogue.animations[at].name.clone());
        return place(snapshot, &Target::Names(names.collect()), change);
    }
    if reach.at(change.applies_to).is_empty() {
        return Err(format!(
            "{:?} matches nothing that `{}` applies to.",
            new.pattern, change.key
        ));
    }

    let is_timed = |&at: &usize| snapshot.catalogue.animations[at].details.is_timed;
    let wish = Wish {
        change,
        reach: &reach,
        pattern: &new.pattern,
        replaces_timing: change.key == "fps" && reach.animations.iter().any(is_timed),
    };
    let (mut alike, mut last_rival, mut exceptions) = (Vec::new(), None, Vec::new());
    for number in rules_on(snapshot, &reach) {
        let Some(rule) = snapshot.rule(number) else {
            continue;
        };
        let own = Reach::of_rule(&snapshot.catalogue, number);
        match wish.relation_to(rule, &own) {
            Relation::Alike => alike.push((number, rule)),
            Relation::Exception => exceptions.push((number, rule)),
            Relation::Rival => {
                last_rival = Some(number);
                exceptions.clear();
            }
            Relation::Unrelated => {}
        }
    }
    let is_in_order = |number| {
        last_rival.is_none_or(|rival| rival < number)
            && exceptions.first().is_none_or(|(first, _)| number < *first)
    };
    let with_key = alike.iter().rfind(|(_, rule)| change.is_set_in(&rule.keys));
    // An entry of `animations` follows its rule, but a rule for whole files is the plainer place.
    let plainest = || {
        let usable = alike.iter().filter(|(number, _)| is_in_order(*number));
        usable.max_by_key(|(_, rule)| rule.entry.is_none() && rule.pattern == new.pattern)
    };
    if let Some((_, rule)) = with_key.or_else(plainest) {
        return Ok((Placement::Into(rule), reach));
    }
    if let Some((_, first)) = exceptions
        .iter()
        .find(|(_, rule)| rule.file == new.file && rule.entry.is_none())
    {
        new.index = first.index;
    }
    Ok((Placement::New(new), reach))
}

/// The numbers of the rules that match any of `reach`.
pub(super) fn rules_on(snapshot: &Snapshot, reach: &Reach) -> BTreeSet<usize> {
    let all = &snapshot.catalogue;
    let of_sprites = reach.sprites.iter().flat_map(|&at| &all.sprites[at].rules);
    let of_animations = reach
        .animations
        .iter()
        .flat_map(|&at| &all.animations[at].rules);
    of_sprites.chain(of_animations).copied().collect()
}

/// Whether `change` in `rule`, which reaches `own`, would affect just `wanted`.
fn can_hold(rule: &WrittenRule, own: &Reach, wanted: &Reach, change: &Change) -> bool {
    let (is_entry, is_same_art) = (rule.entry.is_some(), own.sprites == wanted.sprites);
    let is_same_animations = own.animations == wanted.animations;
    rule.keys.get("exclude").is_none()
        && match change.applies_to {
            AppliesTo::File => {
                // The change would stop the rule from matching anything but files.
                let loses_nothing = is_for_files(&rule.keys) || (is_same_art && is_same_animations);
                own.files == wanted.files && rule.keys.get("frames").is_none() && loses_nothing
            }
            AppliesTo::Sprite => is_same_art,
            AppliesTo::SpriteOrAnimation if is_entry => {
                is_same_animations && wanted.files.is_empty()
            }
            AppliesTo::SpriteOrAnimation => is_same_animations && is_same_art,
            AppliesTo::Animation => {
                let has_key = change.is_set_in(&rule.keys) && !change.spreads_mark_of(&rule.keys);
                is_same_animations && (is_entry || is_same_art || has_key)
            }
        }
}
