//! A run's warnings, with those of one kind summed up in one line.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::cache::{stored_struct, stored_variants};
use super::error::{one_line, some_of};
use crate::atlas::CollectVec;

macro_rules! kinds {
    ($($kind:ident)*) => {
        /// Warnings of one kind have one remedy, so the first of them can stand for all.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum WarningKind {
            $($kind,)*
            /// It is of one kind with those that have this same cause.
            Because(String),
        }

        stored_variants!(WarningKind { $($kind {},)* Because { 0: cause } });
    };
}

kinds! {
    AmbiguousNumbers BlankDocument BlendMode CircularLink DifferingTwin
    DisputedAttribute EditedOutput EmptyTag EmptySlice GappedNinePatch
    LargeSprite LostIndexes LostTiming MapWithoutSprite MissingCssVariable
    NonSquarePixels OnlyColoursRead OtherPalette RenamedFrames RepeatedName
    SliceClash StillOfAnimatedSvg SvgIsOff SvgWithoutPicture UnnamedTag UncutSheet
    UnmatchedPattern UnreadableFont UnreadableProfile UnsupportedFile
    UnusedParts WrongPageSize ZIndex
}

/// Something that the user should know. It becomes a line of text only at the end of a run.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Warning {
    kind: WarningKind,
    path: Option<PathBuf>,
    /// The name of the tag, layer or rule, which tells it from others about the same file.
    subject: Option<String>,
    message: String,
}

stored_struct!(Warning {
    kind,
    path,
    subject,
    message
});

impl WarningKind {
    /// `message` does not name the file.
    pub(crate) fn says(self, message: impl Display) -> Warning {
        Warning {
            kind: self,
            path: None,
            subject: None,
            message: message.to_string(),
        }
    }
}

impl Warning {
    pub(crate) fn at(mut self, file: &Path) -> Self {
        self.path = Some(file.to_owned());
        self
    }

    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.subject = Some(subject.to_owned());
        self
    }

    /// The shortest text that tells it from `first`, which is of the same kind.
    fn example_beside(&self, first: &Self) -> String {
        match (&self.path, &self.subject) {
            (Some(path), _) if self.path != first.path => path.display().to_string(),
            (_, Some(subject)) => format!("{subject:?}"),
            _ => self.message.clone(),
        }
    }
}

/// For a message that sums up its own kind already, as those about a whole descriptor do.
impl From<String> for Warning {
    fn from(message: String) -> Self {
        WarningKind::Because(message.clone()).says(message)
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&match &self.path {
            Some(path) => format!("{}: {}", path.display(), self.message),
            None => self.message.clone(),
        }))
    }
}

#[derive(Clone, Default, Hash)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    pub(crate) fn push(&mut self, warning: Warning) {
        self.0.push(warning);
    }

    pub(crate) fn extend(&mut self, warnings: impl IntoIterator<Item = impl Into<Warning>>) {
        self.0.extend(warnings.into_iter().map(Into::into));
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub(crate) fn retain_kinds(&mut self, keep: impl Fn(&WarningKind) -> bool) {
        self.0.retain(|warning| keep(&warning.kind));
    }

    /// One line for each kind, in the order in which the kinds first came.
    pub(crate) fn lines(&self) -> Vec<String> {
        let (mut by_kind, mut index_of) = (Vec::<Vec<&Warning>>::new(), HashMap::new());
        for warning in &self.0 {
            let index = *index_of.entry(&warning.kind).or_insert(by_kind.len());
            by_kind.resize_with(by_kind.len().max(index + 1), Vec::new);
            by_kind[index].push(warning);
        }
        by_kind
            .iter()
            .map(|all| summary(all[0], &all[1..]))
            .collect_vec()
    }
}

fn summary(first: &Warning, others: &[&Warning]) -> String {
    if others.is_empty() {
        return first.to_string();
    }
    let examples = one_line(&some_of(others.iter().map(|it| it.example_beside(first))));
    format!("{first} (and {} more like it: {examples})", others.len())
}
