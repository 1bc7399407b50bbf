//! The way from the top of a JSON file to one of its values.

#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) enum PathPart {
    Key(String),
    Index(usize),
}

impl From<&str> for PathPart {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}
