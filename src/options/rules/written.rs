//! Where each rule of a book was written, for the editor.

use std::path::PathBuf;

use super::book::RuleBook;
use super::matched::MatchedRules;
use crate::atlas::CollectVec;

pub(crate) struct RulePlace {
    /// It is `None` for a rule of the builder.
    pub file: Option<PathBuf>,
    /// How many rules follow it in that file. A file's `exclude` patterns come first in the book,
    /// so counting from the start would not find it among the `rules`.
    pub followers: usize,
    /// Its name, if it is one of that rule's `animations`.
    pub entry: Option<String>,
}

impl RuleBook {
    /// In rising order of precedence.
    pub(crate) fn places(&self) -> Vec<RulePlace> {
        let mut places = Vec::new();
        for of_file in self.rules.all.chunk_by(|a, b| a.scope.file == b.scope.file) {
            let mut followers = of_file.iter().filter(|it| it.entry_name.is_none()).count();
            for rule in of_file {
                followers -= usize::from(rule.entry_name.is_none());
                places.push(RulePlace {
                    file: rule.scope.file.clone(),
                    followers,
                    entry: rule.entry_name.clone(),
                });
            }
        }
        places
    }
}

impl MatchedRules {
    /// Indexes into [`RuleBook::places`], in rising order.
    pub(crate) fn indexes(&self) -> Vec<usize> {
        self.matches().iter().map(|it| it.entry.index).collect_vec()
    }
}
