//! A run's warnings, with those of one kind summed up in one line.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::error::{one_line, some_of, warning};

#[derive(Clone, Default, Hash)]
pub(crate) struct Warnings(Vec<Warning>);

#[derive(Clone, Hash)]
struct Warning {
    file: Option<PathBuf>,
    message: String,
}

impl Warnings {
    /// Adds a warning about one file. Names in `message` belong in double quotes, since two
    /// warnings are of one kind if they differ only in what is quoted and in their numbers.
    pub(crate) fn about(&mut self, file: &Path, message: impl Display) {
        let (file, message) = (Some(file.to_owned()), message.to_string());
        self.0.push(Warning { file, message });
    }

    /// Adds whole lines, of which those that start with the path of `file` are about it.
    pub(crate) fn lines_about(&mut self, file: &Path, lines: &[String]) {
        let start = warning(file, "");
        for line in lines {
            match line.strip_prefix(&start) {
                Some(message) => self.about(file, message),
                None => self.push(line.clone()),
            }
        }
    }

    /// Adds a whole line.
    pub(crate) fn push(&mut self, message: String) {
        self.0.push(Warning {
            file: None,
            message,
        });
    }

    pub(crate) fn extend(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.push(line));
    }

    /// One line for each kind, in the order in which the kinds first came.
    pub(crate) fn lines(&self) -> Vec<String> {
        let (mut kinds, mut place_of) = (Vec::<Vec<&Warning>>::new(), HashMap::new());
        for warning in &self.0 {
            let place = *place_of.entry(warning.kind()).or_insert(kinds.len());
            kinds.resize_with(kinds.len().max(place + 1), Vec::new);
            kinds[place].push(warning);
        }
        kinds
            .iter()
            .map(|kind| summary(kind[0], &kind[1..]))
            .collect()
    }
}

fn summary(first: &Warning, others: &[&Warning]) -> String {
    let line = match &first.file {
        Some(file) => warning(file, &first.message),
        None => one_line(&first.message),
    };
    if others.is_empty() {
        return line;
    }
    let examples = others.iter().map(|other| other.example_beside(first));
    one_line(&format!(
        "{line} (and {} more like it: {})",
        others.len(),
        some_of(examples)
    ))
}

impl Warning {
    /// The message without its particulars.
    fn kind(&self) -> String {
        let unescaped = self.message.replace("\\\\", "").replace("\\\"", "");
        let outside_quotes = unescaped.split('"').step_by(2);
        outside_quotes
            .flat_map(str::chars)
            .filter(|c| !c.is_ascii_digit())
            .collect()
    }

    /// The shortest text that tells it from `first`, which is of the same kind.
    fn example_beside(&self, first: &Self) -> String {
        match &self.file {
            Some(file) if self.file != first.file => file.display().to_string(),
            _ => {
                let pairs = self.message.split('"').zip(first.message.split('"'));
                let quoted = pairs.skip(1).step_by(2).find(|(own, other)| own != other);
                quoted.map_or_else(|| self.message.clone(), |(own, _)| format!("\"{own}\""))
            }
        }
    }
}
