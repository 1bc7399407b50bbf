//! Suggested rules, as the text of a `spritebake.json`.

use std::collections::BTreeMap;
use std::fmt;

use super::advice::Advice;
use super::patterns::shared_patterns;
use crate::atlas::CollectVec;
use crate::format::syntax::json_tree::quote;
use crate::shapes::sheet::GridGuess;

/// The rules that [`Packer::suggest`](crate::Packer::suggest) found. It displays as a whole
/// `spritebake.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestions {
    /// Each rule as a JSON object. No file is matched by two that disagree, so their order is free.
    pub rules: Vec<String>,
}

impl Suggestions {
    /// No pattern matches any of `all_files` that has other advice, or none.
    pub(super) fn new(advised: &[(&str, Advice)], all_files: &[&str]) -> Self {
        let texts = advised
            .iter()
            .map(|(_, advice)| advice.to_json())
            .collect_vec();
        let mut files = BTreeMap::new();
        for &path in all_files {
            files.insert(path, None);
        }
        for ((path, _), text) in advised.iter().zip(&texts) {
            files.insert(path, Some(text.as_str()));
        }
        let rule = |(pattern, text): (String, &str)| {
            format!(r#"{{ "match": {}, {text} }}"#, quote(&pattern))
        };
        let rules = shared_patterns(&files).into_iter().map(rule).collect_vec();
        Self { rules }
    }
}

/// A `spritebake.json` that gives each of `sheets` its grid. Paths are below the sprite folder, with
/// their extensions. `all_files` are there so that no wildcard matches a file that is no such sheet.
pub(crate) fn grid_rules(sheets: &[(&str, GridGuess)], all_files: &[&str]) -> String {
    let advised = sheets
        .iter()
        .map(|&(path, grid)| (path, Advice::Grid(grid)));
    Suggestions::new(&advised.collect_vec(), all_files).to_string()
}

impl fmt::Display for Suggestions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rules.is_empty() {
            return writeln!(f, "{{\n  \"rules\": []\n}}");
        }
        let rules = self.rules.join(",\n    ");
        writeln!(f, "{{\n  \"rules\": [\n    {rules}\n  ]\n}}")
    }
}
