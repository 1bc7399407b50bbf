//! Where a rule was written, which bounds what it sees.

use std::fmt::Display;
use std::path::PathBuf;

use crate::atlas::name;
use crate::host::{Error, ErrorKind};

/// The default is the builder, whose rules see everything.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Scope {
    pub file: Option<PathBuf>,
    /// The only input whose sprites it sees.
    pub input: Option<usize>,
    /// The folder that its names are relative to.
    pub folder: String,
}

impl Scope {
    pub(crate) fn error(&self, message: impl Display) -> Error {
        match &self.file {
            Some(file) => Error::at(ErrorKind::Options, file, message),
            None => Error::options(message),
        }
    }

    /// The whole name for one that a rule gives.
    pub(super) fn resolve(&self, relative: &str) -> String {
        let relative = name::normalise(relative);
        name::join(
            &self.folder,
            relative.trim_start_matches("./").trim_start_matches('/'),
        )
    }

    /// `None` stands for something that no input owns, such as an animation that a rule makes.
    pub(super) fn sees_input(&self, input: Option<usize>) -> bool {
        self.input
            .zip(input)
            .is_none_or(|(own, other)| own == other)
    }

    /// What follows the folder in `name`, if it lies below it.
    pub(super) fn relative<'n>(&self, name: &'n str) -> Option<&'n str> {
        match self.folder.as_str() {
            "" => Some(name),
            folder => name.strip_prefix(folder)?.strip_prefix('/'),
        }
    }
}
