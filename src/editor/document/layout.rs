//! Where the values, commas and comments of a JSON text lie, and how new ones fit in among them.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::{Token, TokenAndRange};
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast, parse_to_ast};

use super::path::PathPart;
use crate::format::syntax::json_tree::quote;
use crate::format::syntax::tree::Value;

/// A new member that would make its line longer than this starts another.
const LINE_WIDTH: usize = 100;

pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

pub(super) struct Layout<'t> {
    text: &'t str,
    root: ast::Value<'t>,
    /// With the comments.
    tokens: Vec<TokenAndRange<'t>>,
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

fn splice(range: Range<usize>, text: impl Into<String>) -> Splice {
    let text = text.into();
    Splice { range, text }
}

fn is_comment(token: &TokenAndRange<'_>) -> bool {
    matches!(token.token, Token::CommentLine(_) | Token::CommentBlock(_))
}

/// Each item of a list, or each member of an object with its key.
fn members(container: &ast::Value<'_>) -> Vec<Range<usize>> {
    match container {
        ast::Value::Object(object) => object.properties.iter().map(span).collect(),
        ast::Value::Array(array) => array.elements.iter().map(span).collect(),
        _ => Vec::new(),
    }
}

/// The value that `step` leads to, and its index among the members.
fn child<'a, 't>(
    parent: &'a ast::Value<'t>,
    step: &PathPart,
) -> Option<(usize, &'a ast::Value<'t>)> {
    match (parent, step) {
        (ast::Value::Array(array), &PathPart::Index(at)) => Some((at, array.elements.get(at)?)),
        (ast::Value::Object(object), PathPart::Key(key)) => {
            let at = (object.properties.iter()).position(|it| it.name.as_str() == key)?;
            Some((at, &object.properties[at].value))
        }
        _ => None,
    }
}

impl<'t> Layout<'t> {
    pub(super) fn of(text: &'t str) -> Result<Self, String> {
        let collect = CollectOptions {
            comments: CommentCollectionStrategy::AsTokens,
            tokens: true,
        };
        let parsed = parse_to_ast(text, &collect, &ParseOptions::default());
        let parsed = parsed.map_err(|cause| cause.to_string())?;
        Ok(Self {
            text,
            root: parsed.value.ok_or("it is empty")?,
            tokens: parsed.tokens.unwrap_or_default(),
        })
    }

    pub(super) fn replace(&self, path: &[PathPart], value: &Value) -> Option<Vec<Splice>> {
        let range = span(self.find(path)?);
        let spelt = self.spell(value, self.indent_at(range.start), self.column(range.start));
        let text = self.comments_in(&range) + &spelt;
        Some(vec![splice(range, text)])
    }

    /// Gives the member at `index` of the object at `path` another key.
    pub(super) fn rename(&self, path: &[PathPart], index: usize, key: &str) -> Option<Vec<Splice>> {
        let member = self.find(path)?.as_object()?.properties.get(index)?;
        Some(vec![splice(span(&member.name), quote(key))])
    }

    /// Makes an object the only item of a list.
    pub(super) fn bracket(&self, path: &[PathPart]) -> Vec<Splice> {
        match self
            .find(path)
            .filter(|it| it.as_object().is_some())
            .map(span)
        {
            Some(Range { start, end }) => vec![splice(start..start, "["), splice(end..end, "]")],
            None => Vec::new(),
        }
    }

    /// Adds a member at `index` to the object or the list at `path`.
    pub(super) fn insert(
        &self,
        path: &[PathPart],
        index: usize,
        key: Option<&str>,
        value: &Value,
    ) -> Option<Vec<Splice>> {
        let container = self.find(path)?;
        let (members, newline) = (members(container), self.newline());
        let label = key.map_or(String::new(), |key| quote(key) + ": ");
        let inline = label.clone() + &value.on_one_line(self.padding());
        let on_new_line = |indent: &str| {
            let spelt = self.spell(value, indent, indent.len() + label.len());
            format!("{newline}{indent}{label}{spelt}")
        };

        let Some(neighbour) = members.get(index.saturating_sub(1)) else {
            let closing = container.end() - 1;
            let start = self.text[..closing].trim_end().len();
            let indent = self.indent_at(container.start());
            // The file itself and its list of rules have a line for each member.
            let text = match path.len() <= 1 || start > container.start() + 1 {
                true => on_new_line(&(indent.to_owned() + self.indent_unit())) + newline + indent,
                false => format!("{0}{inline}{0}", self.padding()),
            };
            return Some(vec![splice(start..closing, text)]);
        };
        let fits = self.column(neighbour.end) + inline.len() + 4 <= LINE_WIDTH;
        let indent = match self.starts_line(neighbour.start) {
            true => Some(self.indent_at(neighbour.start).to_owned()),
            false => (!fits && index > 0).then(|| self.indent_to(members[0].start)),
        };
        if index == 0 {
            let (at, text) = match indent {
                Some(indent) => (
                    self.past_comments(container.start() + 1),
                    on_new_line(&indent) + ",",
                ),
                None => (neighbour.start, inline + ", "),
            };
            return Some(vec![splice(at..at, text)]);
        }
        let end = neighbour.end;
        let Some(indent) = indent else {
            return Some(vec![splice(end..end, format!(", {inline}"))]);
        };
        // A comment at the end of the neighbour's line stays with the neighbour.
        let comma = self.comma_after(end);
        let at = self.past_comments(comma.as_ref().map_or(end, |comma| comma.end));
        Some(match comma {
            Some(_) => vec![splice(at..at, on_new_line(&indent) + ",")],
            None => vec![splice(end..end, ","), splice(at..at, on_new_line(&indent))],
        })
    }

    /// Removes a member with its comma, and its line if nothing else is on that.
    pub(super) fn remove(&self, path: &[PathPart]) -> Option<Vec<Splice>> {
        let (last, above) = path.split_last()?;
        let container = self.find(above)?;
        let (members, (index, _)) = (members(container), child(container, last)?);
        let mut range = members[index].clone();
        let kept = self.comments_in(&range);
        let own_comma = self.comma_after(range.end);
        let previous = index.checked_sub(1).map(|at| members[at].end);
        let mut comma = own_comma.clone().or_else(|| self.comma_after(previous?));
        if let Some(comma) = comma.take_if(|comma| comma.start == range.end) {
            range.end = comma.end;
        }
        let (before, after) = (&self.text[..range.start], &self.text[range.end..]);
        let rest = after.trim_start_matches([' ', '\t']);
        let follows_comment = self
            .tokens_before(range.start)
            .last()
            .is_some_and(is_comment);
        if !kept.is_empty() {
            // The comments take its place.
        } else if rest.starts_with(['\r', '\n']) && self.starts_line(range.start) {
            let end_of_previous_line = before.trim_end_matches([' ', '\t']).trim_end_matches('\n');
            range.start = self.line_start(range.start).saturating_sub(1);
            range.start -= usize::from(end_of_previous_line.ends_with('\r'));
            range.end = self.text.len() - rest.len();
        } else if own_comma.is_some() && !rest.starts_with(['\r', '\n']) {
            range.end = self.text.len() - rest.len();
        } else if !follows_comment {
            range.start = before.trim_end().len();
        }
        let mut splices = Vec::from_iter(comma.map(|comma| splice(comma, "")));
        splices.push(splice(range, kept));
        splices.sort_by_key(|it| it.range.start);
        Some(splices)
    }

    fn find(&self, path: &[PathPart]) -> Option<&ast::Value<'t>> {
        (path.iter()).try_fold(&self.root, |parent, step| Some(child(parent, step)?.1))
    }

    /// `value` on one line if it fits after `column`, and else with a line for each member.
    fn spell(&self, value: &Value, indent: &str, column: usize) -> String {
        let inline = value.on_one_line(self.padding());
        if column + inline.len() <= LINE_WIDTH || value.members().is_empty() {
            return inline;
        }
        let (newline, inner) = (self.newline(), indent.to_owned() + self.indent_unit());
        let lines = value.members().iter().map(|(key, value)| {
            let start = format!("{inner}{}: ", quote(key));
            format!("{newline}{start}{}", self.spell(value, &inner, start.len()))
        });
        format!("{{{}{newline}{indent}}}", Vec::from_iter(lines).join(","))
    }

    /// The comments inside text that is about to go, ready to stand in front of what follows.
    fn comments_in(&self, range: &Range<usize>) -> String {
        let inside = self.tokens_from(range.start).iter();
        let comments = inside.take_while(|it| it.start() < range.end);
        let line_break = self.newline().to_owned() + self.indent_at(range.start);
        let kept = comments.filter(|it| is_comment(it)).flat_map(|comment| {
            let is_line = matches!(comment.token, Token::CommentLine(_));
            [
                &self.text[span(comment)],
                if is_line { &line_break } else { " " },
            ]
        });
        kept.collect()
    }

    fn tokens_before(&self, at: usize) -> &[TokenAndRange<'t>] {
        &self.tokens[..self.tokens.partition_point(|it| it.start() < at)]
    }

    fn tokens_from(&self, at: usize) -> &[TokenAndRange<'t>] {
        &self.tokens[self.tokens_before(at).len()..]
    }

    fn comma_after(&self, at: usize) -> Option<Range<usize>> {
        let next = self.tokens_from(at).iter().find(|it| !is_comment(it))?;
        (next.token == Token::Comma).then(|| span(next))
    }

    /// The end of the comments that follow `at` on its line.
    fn past_comments(&self, mut at: usize) -> usize {
        for token in self.tokens_from(at) {
            if !is_comment(token) || self.text[at..token.start()].contains('\n') {
                break;
            }
            at = token.end();
        }
        at
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn column(&self, at: usize) -> usize {
        self.text[self.line_start(at)..at].chars().count()
    }

    fn indent_at(&self, at: usize) -> &'t str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn starts_line(&self, at: usize) -> bool {
        self.line_start(at) + self.indent_at(at).len() == at
    }

    /// What puts the start of another line right below `at`.
    fn indent_to(&self, at: usize) -> String {
        let indent = self.indent_at(at);
        indent.to_owned() + &" ".repeat(self.column(at) - indent.len())
    }

    fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    fn indent_unit(&self) -> &'t str {
        let mut indents = self.tokens.iter().map(|it| self.indent_at(it.start()));
        indents.find(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    /// What the file has inside the braces of most of its objects.
    fn padding(&self) -> &'static str {
        let count = |start| self.text.matches(start).count();
        if count("{\"") > count("{ \"") {
            ""
        } else {
            " "
        }
    }
}
