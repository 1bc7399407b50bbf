//! The cascade: the one value that each property has on an element.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::Node;

use super::block::{Block, Declaration, Variable};
use super::property::Property;
use super::sheet::StyleSheet;
use super::syntax;
use super::value::Value;
use super::variables::Variables;
use crate::input::decode::cause::{Cause, Undrawable};
use crate::input::decode::svg::budget::Budget;

/// An element's attributes, with its CSS written into them.
#[derive(Default)]
pub(in crate::input::decode::svg) struct Style<'a> {
    pub attributes: Vec<(&'a str, String)>,
    /// What its children inherit.
    pub variables: Variables,
    /// Something that a browser would draw otherwise.
    pub undrawable: Option<Undrawable>,
    /// A variable that it uses without a fallback, and that has no value.
    pub missing_variable: Option<String>,
}

impl<'a> Style<'a> {
    pub(in crate::input::decode::svg) fn of(
        element: Node<'a, '_>,
        sheet: &StyleSheet,
        inherited: &Variables,
        budget: &mut Budget,
    ) -> Result<Self, Cause> {
        let (tag, is_root) = (
            element.tag_name().name(),
            element.parent_element().is_none(),
        );
        let (mut style, mut presentation, mut inline) =
            (Self::default(), Block::default(), Block::default());
        for attribute in element
            .attributes()
            .filter(|attribute| attribute.namespace().is_none())
        {
            let (name, text) = (attribute.name(), attribute.value());
            match Property::named(name) {
                Some(property) if property.is_attribute && property.applies_to(tag, is_root) => {
                    let declaration = |value| Declaration {
                        property,
                        value,
                        is_important: false,
                    };
                    presentation
                        .declarations
                        .extend(Value::of_attribute(property, text).map(declaration));
                }
                // Browsers ignore most other properties as attributes. These two are SVG's own.
                Some(property)
                    if !property.is_attribute
                        && !matches!(
                            (tag, name),
                            ("path", "d") | ("feDisplacementMap", "scale")
                        ) => {}
                _ if name == "style" => inline = Block::parse(&syntax::without_comments(text)),
                _ => style.attributes.push((name, text.into())),
            }
        }

        let mut declarations = BTreeMap::<&str, &Declaration>::new();
        let mut variables = BTreeMap::<&str, &Variable>::new();
        for block in [&presentation]
            .into_iter()
            .chain(sheet.blocks_for(element))
            .chain([&inline])
        {
            budget.spend_steps(block.declarations.len() + block.variables.len())?;
            for new in &block.declarations {
                let old = declarations.entry(new.property.name).or_insert(new);
                if new.is_important || !old.is_important {
                    *old = new;
                }
            }
            for new in &block.variables {
                let old = variables.entry(&new.name).or_insert(new);
                if new.is_important || !old.is_important {
                    *old = new;
                }
            }
        }
        let texts = variables
            .into_iter()
            .map(|(name, variable)| (name, variable.text.as_str()));
        style.variables = inherited.with(texts.collect(), budget)?;
        for Declaration {
            property, value, ..
        } in declarations.into_values()
        {
            if property.applies_to(tag, is_root) {
                style.apply(property, value, budget)?;
            }
        }
        Ok(style)
    }

    fn apply(
        &mut self,
        property: &Property,
        value: &Value,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        match value {
            Value::Plain(text) | Value::Converted(text) => self.set(property.name, text.clone()),
            Value::Unset => {}
            Value::Unsupported(text) => self.refuse(property.name, text),
            // A variable is read too late for any earlier declaration to take its place.
            Value::WithVariables(text) => match self.variables.substitute(text, budget)? {
                Ok(text) => match Value::parse(property, &text) {
                    None | Some(Value::WithVariables(_)) => {}
                    Some(value) => self.apply(property, &value, budget)?,
                },
                Err(name) => {
                    self.missing_variable = Some(name.chars().take(Undrawable::QUOTED).collect())
                }
            },
        }
        Ok(())
    }

    pub(in crate::input::decode::svg) fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| *known == name);
        found.map(|(_, value)| value.as_str())
    }

    pub(in crate::input::decode::svg) fn take(&mut self, name: &str) -> Option<String> {
        let index = self
            .attributes
            .iter()
            .position(|(known, _)| *known == name)?;
        Some(self.attributes.swap_remove(index).1)
    }

    pub(in crate::input::decode::svg) fn set(&mut self, name: &'a str, value: String) {
        self.take(name);
        self.attributes.push((name, value));
    }

    pub(in crate::input::decode::svg) fn refuse(&mut self, name: &str, value: &str) {
        let start = String::from_iter(value.chars().take(Undrawable::QUOTED));
        self.undrawable = Some(Undrawable::style(&format!("{name}: {start}")));
    }
}
