//! One change to the keys of a rule.

use std::collections::BTreeMap;

use crate::format::syntax::tree::{Node, Value};
use crate::options::rules::{FromJson, Parsed, Span};

/// What a key applies to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AppliesTo {
    File,
    Sprite,
    Animation,
    /// A box or a point goes on a sprite, or on every step of an animation.
    SpriteOrAnimation,
}

/// The only keys that the editor writes. None of them can name a file to read or to write.
const KEYS: &[(&str, AppliesTo)] = &[
    ("grid", AppliesTo::File),
    ("regions", AppliesTo::File),
    ("animations", AppliesTo::File),
    ("sheet", AppliesTo::File),
    ("pivot", AppliesTo::Sprite),
    ("nine_slice", AppliesTo::Sprite),
    ("hit_mask", AppliesTo::Sprite),
    ("hit_threshold", AppliesTo::Sprite),
    ("animate", AppliesTo::Sprite),
    ("fps", AppliesTo::Animation),
    ("durations", AppliesTo::Animation),
    ("direction", AppliesTo::Animation),
    ("repeat", AppliesTo::Animation),
    ("cues", AppliesTo::Animation),
    ("boxes", AppliesTo::SpriteOrAnimation),
    ("points", AppliesTo::SpriteOrAnimation),
];

/// Whether `rule` has a key for whole files, and so matches nothing else.
pub(super) fn is_for_files(rule: &Value) -> bool {
    (KEYS.iter()).any(|&(key, applies_to)| applies_to == AppliesTo::File && rule.get(key).is_some())
}

pub(super) struct Change {
    pub key: &'static str,
    pub applies_to: AppliesTo,
    part: Part,
    /// The name that a named part had, if it is being renamed.
    was: Option<String>,
    /// It is `None` to remove the part.
    pub value: Option<Value>,
}

/// The part of a key's value that changes.
enum Part {
    Whole,
    /// A box, a point, or one of the `animations`.
    Named(String),
    /// A box or a point on one step.
    OnStep {
        name: String,
        step: usize,
    },
    Cue {
        name: String,
        step: usize,
    },
}

impl FromJson for Change {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.object(|keys| {
            let key = keys
                .node("key")
                .ok_or_else(|| node.error("needs a `key`"))?;
            let name = key.text()?;
            let known = KEYS.iter().find(|(known, _)| *known == name);
            let &(key, applies_to) =
                known.ok_or_else(|| key.expected("a key that the editor writes"))?;
            let value = keys.node("value").map(|it| it.value.clone());
            let (part, applies_to) = match (key, keys.get("name")?, keys.get("step")?) {
                ("cues", Some(name), Some(step)) => (Part::Cue { name, step }, applies_to),
                ("boxes" | "points", Some(name), Some(step)) => {
                    (Part::OnStep { name, step }, AppliesTo::Animation)
                }
                ("boxes" | "points" | "animations", Some(name), None) => {
                    (Part::Named(name), applies_to)
                }
                (_, None, None) => (Part::Whole, applies_to),
                _ => return Err(node.error("has a `name` or a `step` that does not fit its `key`")),
            };
            let value = value.filter(|it| *it != Value::Null);
            Ok(Self {
                key,
                applies_to,
                part,
                was: keys.get("was")?,
                value,
            })
        })
    }
}

impl Change {
    /// The key that a later rule can override this one with, besides itself.
    fn rival(&self) -> Option<&'static str> {
        let pairs = [
            ("fps", "durations"),
            ("durations", "fps"),
            ("grid", "regions"),
            ("regions", "grid"),
        ];
        pairs
            .iter()
            .find(|(key, _)| *key == self.key)
            .map(|(_, rival)| *rival)
    }

    /// The old name and the new one, if it renames one of a rule's `animations`.
    pub(super) fn renamed_entry(&self) -> Option<(&str, &str)> {
        match (&self.part, self.applies_to) {
            (Part::Named(name), AppliesTo::File) => Some((self.was.as_ref()?, name)),
            _ => None,
        }
    }

    /// The name of the part that it renames, if `rule` has no such part.
    pub(super) fn old_name_missing_in(&self, rule: &Value) -> Option<&str> {
        let is_missing = |was: &&str| rule.get(self.key).and_then(|it| it.get(was)).is_none();
        self.was.as_deref().filter(is_missing)
    }

    /// Whether `rule` has a value for the same thing.
    pub(super) fn is_set_in(&self, rule: &Value) -> bool {
        let own = rule.get(self.key);
        match &self.part {
            Part::Whole => own.or_else(|| rule.get(self.rival()?)).is_some(),
            Part::Named(name) | Part::OnStep { name, .. } => {
                own.and_then(|it| it.get(name)).is_some()
            }
            Part::Cue { .. } => own.is_some(),
        }
    }

    /// Whether the value of `other` wins over this change. Marks on steps win over those of whole
    /// animations in any order, and cues add up.
    pub(super) fn loses_to(&self, other: &Value, is_later: bool) -> bool {
        let steps = |name| {
            other
                .get(self.key)
                .and_then(|it| it.get(name))
                .map_or(&[][..], Value::members)
        };
        match &self.part {
            Part::Cue { .. } => false,
            Part::OnStep { name, step } => {
                is_later && steps(name).iter().any(|(key, _)| covers(key, *step))
            }
            Part::Named(name) if self.applies_to != AppliesTo::File && !steps(name).is_empty() => {
                true
            }
            _ => is_later && self.is_set_in(other),
        }
    }

    /// Whether it needs the animations' length, to spread a mark of `rule` over their steps.
    pub(super) fn spreads_mark_of(&self, rule: &Value) -> bool {
        let Part::OnStep { name, .. } = &self.part else {
            return false;
        };
        rule.get(self.key)
            .and_then(|it| it.get(name))
            .is_some_and(|it| !it.is_object())
    }

    /// `length` is the number of steps in the shortest animation that `rule` reaches.
    pub(super) fn apply(&self, rule: &mut Value, length: usize) {
        let mut all = rule.get(self.key).cloned().unwrap_or(Value::EMPTY);
        match &self.part {
            Part::Whole => {
                // A rule can have both a grid and regions, but only one timing.
                if self.applies_to == AppliesTo::Animation && self.value.is_some() {
                    self.rival().inspect(|rival| rule.set(rival, None));
                }
                return rule.set(self.key, self.value.clone());
            }
            Part::Named(name) => {
                if let (Value::Object(members), Some(was)) = (&mut all, &self.was)
                    && members.iter().all(|(key, _)| key != name)
                    && let Some((key, _)) = members.iter_mut().find(|(key, _)| key == was)
                {
                    key.clone_from(name);
                }
                all.set(name, self.value.clone());
            }
            Part::OnStep { name, step } => {
                let mut steps = by_step(all.get(name), length);
                match &self.value {
                    Some(numbers) => steps.insert(*step, numbers.clone()),
                    None => steps.remove(step),
                };
                all.set(name, in_ranges(steps).unless_empty());
            }
            Part::Cue { name, step } => set_cue(&mut all, *step, name, self.value.is_some()),
        }
        rule.set(self.key, all.unless_empty());
    }
}

fn covers(key: &str, step: usize) -> bool {
    Span::parse(key)
        .is_some_and(|span| (span.first.min(span.last)..=span.highest()).contains(&step))
}

/// The numbers that a box or a point has on each step.
fn by_step(mark: Option<&Value>, length: usize) -> BTreeMap<usize, Value> {
    let on_step = |step| match mark? {
        Value::Object(members) => Some(
            members
                .iter()
                .rfind(|(key, _)| covers(key, step))?
                .1
                .clone(),
        ),
        everywhere => Some(everywhere.clone()),
    };
    (0..length)
        .filter_map(|step| Some((step, on_step(step)?)))
        .collect()
}

/// Neighbours with the same numbers share a key, such as `"1..2"`.
fn in_ranges(steps: BTreeMap<usize, Value>) -> Value {
    let steps = Vec::from_iter(steps);
    let runs = steps.chunk_by(|(a, one), (b, other)| a + 1 == *b && one == other);
    let member = |run: &[(usize, Value)]| match run {
        [(first, numbers), .., (last, _)] => (format!("{first}..{last}"), numbers.clone()),
        _ => (run[0].0.to_string(), run[0].1.clone()),
    };
    Value::Object(runs.map(member).collect())
}

fn set_cue(cues: &mut Value, step: usize, name: &str, is_on: bool) {
    let Value::Object(members) = cues else { return };
    let step_of = |key: &str| key.trim().parse::<usize>().ok();
    let at = members
        .iter()
        .position(|(key, _)| step_of(key) == Some(step));
    let at = at.unwrap_or_else(|| {
        let at = members
            .iter()
            .take_while(|(key, _)| step_of(key) < Some(step))
            .count();
        members.insert(at, (step.to_string(), Value::Array(Vec::new())));
        at
    });
    let (mut names, name) = (
        members[at].1.items().to_vec(),
        Value::String(name.to_owned()),
    );
    match is_on {
        true if !names.contains(&name) => names.push(name),
        true => return,
        false => names.retain(|it| *it != name),
    }
    match &names[..] {
        [] => drop(members.remove(at)),
        [only] => members[at].1 = only.clone(),
        _ => members[at].1 = Value::Array(names),
    }
}
