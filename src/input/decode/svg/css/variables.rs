//! Custom properties, and `var()`.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::syntax;
use crate::input::decode::cause::Cause;
use crate::input::decode::svg::budget::Budget;

/// How many variables may lead from one to the next.
const MAX_DEPTH: usize = 64;

/// The variables that an element sees. A clone is cheap.
#[derive(Clone, Default)]
pub(in crate::input::decode::svg) struct Variables(Option<Rc<Scope>>);

/// The variables that one element declares, with `None` for those that have no valid value.
struct Scope {
    values: HashMap<String, Option<String>>,
    parent: Variables,
}

/// A text with the values of its variables written in, or else the name of one that has none.
pub(super) type Substituted = Result<String, String>;

impl Variables {
    /// These with the ones that an element declares, by their names.
    pub(super) fn with(
        &self,
        declared: BTreeMap<&str, &str>,
        budget: &mut Budget,
    ) -> Result<Self, Cause> {
        if declared.is_empty() {
            return Ok(self.clone());
        }
        let mut resolver = Resolver::new(self, declared, budget);
        while let Some(&name) = resolver.pending.keys().next() {
            resolver.resolve(name, 0)?;
        }
        let (values, parent) = (resolver.resolved, self.clone());
        Ok(Self(Some(Rc::new(Scope { values, parent }))))
    }

    pub(super) fn substitute(&self, text: &str, budget: &mut Budget) -> Result<Substituted, Cause> {
        Resolver::new(self, BTreeMap::new(), budget).substitute(text, 0)
    }

    fn get(&self, name: &str) -> Option<&String> {
        let mut scopes =
            std::iter::successors(self.0.as_deref(), |scope| scope.parent.0.as_deref());
        scopes.find_map(|scope| scope.values.get(name))?.as_ref()
    }
}

/// Works out the variables of one element, which may use each other in any order.
struct Resolver<'a> {
    inherited: &'a Variables,
    pending: BTreeMap<&'a str, &'a str>,
    resolved: HashMap<String, Option<String>>,
    budget: &'a mut Budget,
}

impl<'a> Resolver<'a> {
    fn new(
        inherited: &'a Variables,
        pending: BTreeMap<&'a str, &'a str>,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            inherited,
            pending,
            resolved: HashMap::new(),
            budget,
        }
    }

    fn resolve(&mut self, name: &str, depth: usize) -> Result<(), Cause> {
        let text = match self.pending.remove(name) {
            None | Some("inherit" | "unset") => return Ok(()),
            Some(text) => text,
        };
        // While it is being worked out it has no value, which ends a circle.
        self.resolved.insert(name.into(), None);
        if text != "initial" {
            let value = self.substitute(text, depth + 1)?.ok();
            self.resolved.insert(name.into(), value);
        }
        Ok(())
    }

    fn substitute(&mut self, text: &str, depth: usize) -> Result<Substituted, Cause> {
        /// About what it takes to look a variable up, or to store one.
        const STEPS: usize = 16;
        if depth > MAX_DEPTH {
            return Err(Cause::Unsupported(format!(
                "its CSS variables nest more than {MAX_DEPTH} deep"
            )));
        }
        self.budget.spend(text.len() as u64)?;
        self.budget.spend_steps(STEPS)?;
        let (lower, mut written, mut rest) = (text.to_ascii_lowercase(), String::new(), text);
        while let Some(at) = lower[text.len() - rest.len()..].find("var(") {
            written += &rest[..at];
            let arguments;
            (arguments, rest) = syntax::until(&rest[at + "var(".len()..], b")");
            let (name, fallback) = match arguments.split_once(',') {
                Some((name, fallback)) => (name.trim(), Some(fallback.trim())),
                None => (arguments.trim(), None),
            };
            self.resolve(name, depth)?;
            let known = self
                .resolved
                .get(name)
                .map_or_else(|| self.inherited.get(name), Option::as_ref);
            let value = match (known.cloned(), fallback) {
                (Some(value), _) => value,
                (None, None) => return Ok(Err(name.into())),
                (None, Some(fallback)) => match self.substitute(fallback, depth + 1)? {
                    Ok(value) => value,
                    missing => return Ok(missing),
                },
            };
            self.budget.spend(value.len() as u64)?;
            self.budget.spend_steps(STEPS)?;
            written += &value;
        }
        Ok(Ok(written + rest))
    }
}
