//! The rules of a run, as they stand in their files.

use super::document::PathPart;
use super::rules_file::RulesFile;
use crate::format::syntax::json_tree::parse_tree;
use crate::format::syntax::tree::{Node, Tree, Value};
use crate::options::rules::RulePlace;

/// One of a file's `rules`, or one of such a rule's `animations`.
pub(super) struct WrittenRule {
    /// An index into the rules files.
    pub file: usize,
    /// Its index among that file's `rules`.
    pub index: usize,
    pub entry: Option<String>,
    pub pattern: String,
    pub keys: Value,
    /// What messages call it.
    pub label: String,
}

impl WrittenRule {
    /// The rule at each of `places`. It is `None` for an `exclude` pattern.
    pub(super) fn all(places: &[RulePlace], files: &[RulesFile]) -> Vec<Option<Self>> {
        let trees = Vec::from_iter(files.iter().map(|file| parse_tree(&file.text()).ok()));
        let lists = Vec::from_iter(trees.iter().map(|tree| rules_of(tree.as_ref())));
        let find = |place: &RulePlace| {
            let file = (files.iter()).position(|it| Some(&it.path) == place.file.as_ref())?;
            let index = lists[file].len().checked_sub(place.followers + 1)?;
            let rule = lists[file][index];
            let pattern = member(rule, "match")?.text().ok()?;
            let (node, whose) = match &place.entry {
                Some(name) => {
                    let entry = member(member(rule, "animations")?, name)?;
                    (entry, format!("the animation {name:?} of the rule"))
                }
                None => (rule, "the rule".to_owned()),
            };
            let (file_name, line) = (files[file].label(), node.line()?);
            Some(Self {
                label: format!("{whose} for {pattern:?} ({file_name}, line {line})"),
                entry: place.entry.clone(),
                keys: node.value.clone(),
                file,
                index,
                pattern,
            })
        };
        places.iter().map(find).collect()
    }

    pub(super) fn path(&self) -> Vec<PathPart> {
        let mut path = vec!["rules".into(), PathPart::Index(self.index)];
        if let Some(name) = &self.entry {
            path.extend(["animations".into(), name.as_str().into()]);
        }
        path
    }
}

fn member<'a>(object: Node<'a>, key: &str) -> Option<Node<'a>> {
    object.children().find(|it| it.key == key)
}

fn rules_of(file: Option<&Tree>) -> Vec<Node<'_>> {
    match file.and_then(|tree| member(tree.root(), "rules")) {
        Some(list) if !list.value.is_object() => list.children().collect(),
        lone => Vec::from_iter(lone),
    }
}
