//! The placeholders in a rule's `name`.

use crate::atlas::CollectVec;

/// A name such as `alien/{1}/{}`, taken apart.
pub(super) struct NameTemplate(Vec<Part>);

enum Part {
    Text(String),
    /// `{}`: the last part of the old name.
    OldName,
    /// `{1}` and so on, counted from 0 here.
    Wildcard(usize),
}

impl NameTemplate {
    /// `wildcards` is how many the rule's pattern has. The error is the cause, without the rule.
    pub(super) fn parse(mut text: &str, wildcards: usize) -> Result<Self, String> {
        let mut parts = Vec::new();
        while let Some([before, inside, after]) = around_placeholder(text) {
            parts.push(Part::Text(before.to_owned()));
            parts.push(match inside.parse::<usize>() {
                _ if inside.is_empty() => Part::OldName,
                Ok(number) if (1..=wildcards).contains(&number) => Part::Wildcard(number - 1),
                _ => return Err(unknown(inside, wildcards)),
            });
            text = after;
        }
        parts.push(Part::Text(text.to_owned()));
        Ok(Self(parts))
    }

    fn has_wildcards(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Wildcard(_)))
    }

    pub(super) fn fill(&self, old_name: &str, captures: &[String]) -> String {
        let name: String = (self.0.iter())
            .map(|part| match part {
                Part::Text(text) => text,
                Part::OldName => old_name,
                Part::Wildcard(index) => captures.get(*index).map_or("", String::as_str),
            })
            .collect();
        // A `**` may have matched no folder at all.
        match self.has_wildcards() {
            true => name
                .split('/')
                .filter(|part| !part.is_empty())
                .collect_vec()
                .join("/"),
            false => name,
        }
    }
}

pub(crate) fn has_placeholder(name: &str) -> bool {
    around_placeholder(name).is_some()
}

/// What stands before, inside and after the first pair of braces.
fn around_placeholder(text: &str) -> Option<[&str; 3]> {
    let (before, rest) = text.split_once('{')?;
    let (inside, after) = rest.split_once('}')?;
    Some([before, inside, after])
}

fn unknown(placeholder: &str, wildcards: usize) -> String {
    let known = match wildcards {
        0 => "the pattern has no wildcard, so there is only {}".to_owned(),
        1 => "there are only {} and {1}".to_owned(),
        _ => format!("there are only {{}} and {{1}} to {{{wildcards}}}"),
    };
    format!("the `name` has the unknown placeholder {{{placeholder}}}; {known}")
}
