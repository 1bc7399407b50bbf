//! Finds the rules of each element, without trying them all.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};

use super::matching::Matcher;
use super::selector::{AttributeTest, Comparison, Compound, Relation, Selector, Test};
use crate::atlas::sort;
use crate::input::decode::cause::Cause;
use crate::input::decode::svg::budget::Budget;

pub(super) struct Rule {
    pub selector: Selector,
    /// The index of its declarations in the style sheet.
    pub block: usize,
}

/// For each node, the indexes into `rules` of those that match it, in order.
pub(super) fn matches(
    rules: &[Rule],
    xml: &Document<'_>,
    budget: &mut Budget,
) -> Result<Vec<Vec<usize>>, Cause> {
    let mut search = Search {
        rules,
        index: &Index::of(rules),
        matcher: Matcher::new(budget),
        from_ancestors: Vec::new(),
        matches: vec![Vec::new(); xml.descendants().count()],
    };
    search.visit(xml.root_element())?;
    Ok(search.matches)
}

/// Something that an element must have to pass a test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    /// Every element has this.
    Any,
    Tag(&'a str),
    Class(&'a str),
    Attribute {
        name: &'a str,
        value: &'a str,
    },
}

/// Where a rule's key must be found.
#[derive(Clone, Copy)]
enum Holder {
    Element,
    Ancestor,
}

/// The indexes of the rules that are filed under one key.
#[derive(Default)]
struct Filed {
    for_element: Vec<usize>,
    for_descendants: Vec<usize>,
}

/// Each rule under its rarest key, so that an element is tried only with the rules that may match.
struct Index<'a>(HashMap<Key<'a>, Filed>);

impl<'a> Index<'a> {
    fn of(rules: &'a [Rule]) -> Self {
        let keys = Vec::from_iter(
            rules
                .iter()
                .map(|rule| required_keys(&rule.selector.compounds)),
        );
        let mut counts = HashMap::new();
        for &(key, _) in keys.iter().flatten() {
            *counts.entry(key).or_insert(0) += 1;
        }
        let mut index = HashMap::<_, Filed>::new();
        for (place, keys) in keys.into_iter().enumerate() {
            let rarest = keys
                .into_iter()
                .min_by_key(|(key, _)| (counts[key], matches!(key, Key::Tag(_))));
            let (key, holder) = rarest.unwrap_or((Key::Any, Holder::Element));
            let filed = index.entry(key).or_default();
            match holder {
                Holder::Element => filed.for_element.push(place),
                Holder::Ancestor => filed.for_descendants.push(place),
            }
        }
        Self(index)
    }
}

fn required_keys(compounds: &[Compound]) -> Vec<(Key<'_>, Holder)> {
    let (mut keys, mut holder) = (Vec::new(), Some(Holder::Element));
    for compound in compounds.iter().rev() {
        let own = compound.tests.iter().filter_map(key_of);
        keys.extend(own.filter_map(|key| Some((key, holder?))));
        holder = matches!(compound.relation, Relation::Ancestor | Relation::Parent)
            .then_some(Holder::Ancestor);
    }
    keys
}

fn key_of(test: &Test) -> Option<Key<'_>> {
    match test {
        Test::Tag(tag) => Some(Key::Tag(tag)),
        Test::Attribute(AttributeTest {
            name,
            comparison,
            value,
            ignores_case: false,
        }) => match comparison {
            Comparison::HasWord if name == "class" => Some(Key::Class(value)),
            Comparison::Equals => Some(Key::Attribute { name, value }),
            _ => None,
        },
        _ => None,
    }
}

struct Search<'a, 'b> {
    rules: &'a [Rule],
    index: &'a Index<'a>,
    matcher: Matcher<'b>,
    /// The rules that are filed under the keys of the current element's ancestors.
    from_ancestors: Vec<usize>,
    matches: Vec<Vec<usize>>,
}

impl<'a> Search<'a, '_> {
    fn visit(&mut self, element: Node<'a, '_>) -> Result<(), Cause> {
        let classes = element
            .attribute("class")
            .unwrap_or_default()
            .split_ascii_whitespace();
        let attributes = element.attributes().map(|attribute| Key::Attribute {
            name: attribute.name(),
            value: attribute.value(),
        });
        let keys = [Key::Any, Key::Tag(element.tag_name().name())].into_iter();
        let keys = keys.chain(classes.map(Key::Class)).chain(attributes);

        let mut candidates = self.from_ancestors.clone();
        let inherited = candidates.len();
        self.matcher.budget.spend_steps(inherited)?;
        for filed in keys.filter_map(|key| self.index.0.get(&key)) {
            self.matcher
                .budget
                .spend_steps(filed.for_element.len() + filed.for_descendants.len())?;
            candidates.extend(&filed.for_element);
            self.from_ancestors.extend(&filed.for_descendants);
        }
        sort::by_key(&mut candidates, |&place| place);
        candidates.dedup();
        for place in candidates {
            if self
                .matcher
                .matches(&self.rules[place].selector.compounds, element)?
            {
                self.matches[element.id().get_usize()].push(place);
            }
        }
        for child in element.children().filter(Node::is_element) {
            self.visit(child)?;
        }
        self.from_ancestors.truncate(inherited);
        Ok(())
    }
}
