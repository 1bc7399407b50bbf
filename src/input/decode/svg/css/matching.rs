//! Tries selectors on elements.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Node, NodeId};

use super::selector::{AttributeTest, Comparison, Compound, Nth, Relation, Selector, Test};
use crate::input::decode::cause::Cause;
use crate::input::decode::svg::budget::Budget;

/// A look-up in a hash table takes about as long as this many tests.
const LOOK_UP_STEPS: usize = 4;

pub(super) struct Matcher<'b> {
    pub budget: &'b mut Budget,
    /// Whether the start of a selector, known by its last compound, matches a node or one beyond
    /// it. Without this, `a b c` would take exponential time on nested groups.
    searched: HashMap<(*const Compound, NodeId), bool>,
    places: HashMap<NodeId, Places>,
}

/// Where an element lies among its siblings: from the start and from the end, each from 1.
#[derive(Clone, Copy, Default)]
struct Places {
    among_all: [i64; 2],
    among_its_type: [i64; 2],
}

impl<'b> Matcher<'b> {
    pub(super) fn new(budget: &'b mut Budget) -> Self {
        Self {
            budget,
            searched: HashMap::new(),
            places: HashMap::new(),
        }
    }

    pub(super) fn matches(
        &mut self,
        compounds: &[Compound],
        element: Node<'_, '_>,
    ) -> Result<bool, Cause> {
        let Some((last, earlier)) = compounds.split_last() else {
            return Ok(true);
        };
        self.budget.spend_steps(1 + last.tests.len())?;
        for test in &last.tests {
            if !self.passes(test, element)? {
                return Ok(false);
            }
        }
        match (related(element, last.relation), last.relation) {
            _ if earlier.is_empty() => Ok(true),
            (None, _) => Ok(false),
            (Some(other), Relation::Parent | Relation::PreviousSibling) => {
                self.matches(earlier, other)
            }
            (Some(other), relation) => self.search(earlier, other, relation),
        }
    }

    /// Whether `compounds` match `start`, or any element that `relation` leads on to.
    fn search(
        &mut self,
        compounds: &[Compound],
        start: Node<'_, '_>,
        relation: Relation,
    ) -> Result<bool, Cause> {
        let selector = &raw const compounds[compounds.len() - 1];
        let (mut visited, mut is_found) = (Vec::new(), false);
        for element in std::iter::successors(Some(start), |&from| related(from, relation)) {
            self.budget.spend_steps(2 * LOOK_UP_STEPS)?;
            let key = (selector, element.id());
            if let Some(&known) = self.searched.get(&key) {
                is_found = known;
                break;
            }
            visited.push(key);
            is_found = self.matches(compounds, element)?;
            if is_found {
                break;
            }
        }
        self.searched
            .extend(visited.into_iter().map(|key| (key, is_found)));
        Ok(is_found)
    }

    fn passes(&mut self, test: &Test, element: Node<'_, '_>) -> Result<bool, Cause> {
        Ok(match test {
            Test::Tag(tag) => element.tag_name().name() == tag,
            Test::Attribute(test) => {
                let value = element.attribute(test.name.as_str());
                let length = value.map_or(0, |value| value.len() + test.value.len());
                self.budget
                    .spend((element.attributes().len() + length) as u64)?;
                value.is_some_and(|value| test.accepts(value))
            }
            Test::Nth(nth) => {
                self.budget.spend_steps(LOOK_UP_STEPS)?;
                nth.accepts(self.places_of(element))
            }
            Test::Root => element.parent_element().is_none(),
            Test::Empty => !element.has_children(),
            Test::Any(list) => self.matches_any(list, element)?,
            Test::Not(list) => !self.matches_any(list, element)?,
            Test::Never => false,
        })
    }

    fn matches_any(&mut self, list: &[Selector], element: Node<'_, '_>) -> Result<bool, Cause> {
        for selector in list {
            if self.matches(&selector.compounds, element)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// All the siblings are counted when the first is asked for.
    fn places_of(&mut self, element: Node<'_, '_>) -> Places {
        if !self.places.contains_key(&element.id()) {
            let siblings = element
                .parent()
                .into_iter()
                .flat_map(|parent| parent.children());
            let mut siblings = Vec::from_iter(siblings.filter(Node::is_element));
            for direction in 0..2 {
                let mut counts = HashMap::new();
                for (index, sibling) in (1..).zip(&siblings) {
                    let count = counts.entry(sibling.tag_name().name()).or_insert(0);
                    *count += 1;
                    let places = self.places.entry(sibling.id()).or_default();
                    places.among_all[direction] = index;
                    places.among_its_type[direction] = *count;
                }
                siblings.reverse();
            }
        }
        self.places[&element.id()]
    }
}

fn related<'a, 'x>(element: Node<'a, 'x>, relation: Relation) -> Option<Node<'a, 'x>> {
    match relation {
        Relation::Ancestor | Relation::Parent => element.parent_element(),
        Relation::PreviousSibling | Relation::EarlierSibling => element.prev_sibling_element(),
    }
}

impl AttributeTest {
    fn accepts(&self, value: &str) -> bool {
        let compare = |value: &str, wanted: &str| match self.comparison {
            Comparison::Exists => true,
            Comparison::Equals => value == wanted,
            _ if wanted.is_empty() => false,
            Comparison::HasWord => value.split_ascii_whitespace().any(|word| word == wanted),
            Comparison::HasLanguage => (value.strip_prefix(wanted))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            Comparison::StartsWith => value.starts_with(wanted),
            Comparison::EndsWith => value.ends_with(wanted),
            Comparison::Contains => value.contains(wanted),
        };
        if self.ignores_case {
            compare(
                &value.to_ascii_lowercase(),
                &self.value.to_ascii_lowercase(),
            )
        } else {
            compare(value, &self.value)
        }
    }
}

impl Nth {
    fn accepts(&self, places: Places) -> bool {
        let places = if self.of_type {
            places.among_its_type
        } else {
            places.among_all
        };
        let distance = places[usize::from(self.from_end)] - self.first;
        match self.step {
            0 => distance == 0,
            step => distance % step == 0 && distance / step >= 0,
        }
    }
}
