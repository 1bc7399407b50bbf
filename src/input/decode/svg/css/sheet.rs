//! The rules of all `<style>` elements, and which of them apply to each element.

use resvg::usvg::roxmltree::{Document, Node};

use super::block::Block;
use super::fault::Fault;
use super::index::{self, Rule};
use super::syntax::{self, MAX_NESTING};
use super::{condition, selector};
use crate::atlas::sort;
use crate::input::decode::cause::{Cause, Undrawable};
use crate::input::decode::svg::budget::Budget;
use crate::input::decode::svg::xml::refusal;

#[derive(Default)]
pub(in crate::input::decode::svg) struct StyleSheet {
    blocks: Vec<Block>,
    /// From the weakest to the strongest.
    rules: Vec<Rule>,
    /// The indexes into `rules` of those that match each node. It is empty if there are no rules.
    matches: Vec<Vec<usize>>,
    pub has_animations: bool,
}

impl StyleSheet {
    pub(in crate::input::decode::svg) fn of(
        xml: &Document<'_>,
        budget: &mut Budget,
    ) -> Result<Self, Cause> {
        let mut sheet = Self::default();
        for node in xml.descendants() {
            let added = sheet.add_node(node);
            added.map_err(|what| refusal(node, what))?;
        }
        if !sheet.rules.is_empty() {
            sort::by_key(&mut sheet.rules, |rule| rule.selector.specificity);
            sheet.matches = index::matches(&sheet.rules, xml, budget)?;
        }
        Ok(sheet)
    }

    /// The declarations for `element`, from the weakest to the strongest.
    pub(super) fn blocks_for(&self, element: Node<'_, '_>) -> impl Iterator<Item = &Block> {
        // A node's id is its index in the document.
        let places = self
            .matches
            .get(element.id().get_usize())
            .into_iter()
            .flatten();
        places.map(|&index| &self.blocks[self.rules[index].block])
    }

    fn add_node(&mut self, node: Node<'_, '_>) -> Result<(), Undrawable> {
        if node
            .pi()
            .is_some_and(|instruction| instruction.target == "xml-stylesheet")
        {
            return Err(Undrawable::StyleSheet);
        }
        let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
        if !node.has_tag_name("style") || !node.attribute("type").is_none_or(is_css) {
            return Ok(());
        }
        let media = node.attribute("media").unwrap_or_default();
        if condition::media(media).ok_or_else(|| Undrawable::style(media))? {
            let texts = node
                .children()
                .filter(Node::is_text)
                .filter_map(|child| child.text());
            self.add_rules(&syntax::without_comments(&String::from_iter(texts)), 0)?;
        }
        Ok(())
    }

    fn add_rules(&mut self, mut text: &str, nesting: usize) -> Result<(), Undrawable> {
        loop {
            text = text.trim_start();
            // Old files hide their CSS from older browsers in these.
            if let Some(rest) = text.strip_prefix("<!--").or(text.strip_prefix("-->")) {
                text = rest;
                continue;
            }
            let ends: &[u8] = if text.starts_with('@') { b"{;" } else { b"{" };
            let (prelude, rest) = text.split_at(syntax::find(text, ends).unwrap_or(text.len()));
            let body;
            (body, text) = match rest.strip_prefix('{') {
                Some(rest) => syntax::until(rest, b"}"),
                None => ("", rest.get(1..).unwrap_or_default()),
            };
            match prelude.strip_prefix('@') {
                Some(_) => self.add_at_rule(prelude.trim(), body, nesting)?,
                None => self.add_rule(prelude.trim(), body)?,
            }
            if text.is_empty() {
                return Ok(());
            }
        }
    }

    fn add_at_rule(&mut self, prelude: &str, body: &str, nesting: usize) -> Result<(), Undrawable> {
        let (name, condition) = syntax::identifier(&prelude[1..]).unwrap_or_default();
        let applies = match name.to_ascii_lowercase().trim_start_matches("-webkit-") {
            "import" => return Err(Undrawable::StyleSheet),
            _ if nesting == MAX_NESTING => None,
            "media" => condition::media(condition),
            "supports" => condition::supports(condition),
            "container" | "layer" | "property" | "scope" => None,
            other => {
                self.has_animations |= other == "keyframes";
                Some(false)
            }
        };
        if applies.ok_or_else(|| Undrawable::style(prelude))? {
            self.add_rules(body, nesting + 1)?;
        }
        Ok(())
    }

    fn add_rule(&mut self, selectors: &str, body: &str) -> Result<(), Undrawable> {
        let block = Block::parse(body);
        if block.has_nested_rules {
            return Err(Undrawable::style(&format!("{selectors} {{{body}}}")));
        } else if block.is_empty() {
            return Ok(());
        }
        let list = match selector::parse_list(selectors, 0) {
            Ok(list) => list,
            Err(Fault::Invalid) => return Ok(()),
            Err(Fault::Unsupported) => return Err(Undrawable::style(selectors)),
        };
        let index = self.blocks.len();
        self.blocks.push(block);
        self.rules.extend(list.into_iter().map(|selector| Rule {
            selector,
            block: index,
        }));
        Ok(())
    }
}
