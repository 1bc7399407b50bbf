//! The value of the `cues` key.

use super::field::{Field, FromField, Parsed};
use crate::atlas::CueData;

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Cues {
    pub all: Vec<CueData>,
    /// What messages call the rule. It is empty until the rule is in a book.
    pub rule: String,
}

impl Cues {
    pub(super) fn new(cues: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        let cue = |(index, name): (usize, _)| CueData {
            index,
            name: Into::into(name),
        };
        Self {
            all: cues.into_iter().map(cue).collect(),
            rule: String::new(),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self.all.iter().find(|cue| cue.name.is_empty()) {
            Some(cue) => Err(format!("the cue on frame {} has no name", cue.index)),
            None => Ok(()),
        }
    }
}

impl FromField for Cues {
    fn from_field(field: &Field<'_>) -> Parsed<Self> {
        let by_frame = field.entries(|frame, names| match frame.trim().parse::<usize>() {
            Ok(index) => Ok(Vec::from_iter(
                names
                    .read::<Vec<String>>()?
                    .into_iter()
                    .map(|name| (index, name)),
            )),
            Err(_) => field.expected(&format!(
                r#"an object such as {{"1": "step"}}, but its key {frame:?} is no frame number"#
            )),
        })?;
        Ok(Self::new(by_frame.concat()))
    }
}
