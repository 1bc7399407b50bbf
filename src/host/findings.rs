//! What a run has found wrong, short of stopping.

use super::error::{Error, ErrorKind, Result};
use super::warnings::Warnings;

#[derive(Default)]
pub(crate) struct Findings {
    pub warnings: Warnings,
    /// The run goes on without these files until the layout is known, so that it can report the
    /// faults of the good ones too.
    pub bad_files: Vec<Error>,
}

impl Findings {
    /// Notes the error of a bad file, and goes on without it.
    pub(crate) fn unless_bad<T>(&mut self, result: Result<Option<T>>) -> Option<T> {
        result.unwrap_or_else(|error| {
            self.bad_files.push(error);
            None
        })
    }

    /// Passes `result` on unless there are bad files.
    pub(crate) fn or_bad_files<T>(&mut self, result: Result<T>) -> Result<T> {
        if !self.bad_files.is_empty() {
            // Other kinds of error may only follow from the missing sprites.
            let is_own =
                |error: &&Error| matches!(error.kind(), ErrorKind::Name | ErrorKind::DoesNotFit);
            let own = result.as_ref().err().filter(is_own).cloned();
            Error::gather(self.bad_files.drain(..).chain(own))?;
        }
        result
    }
}
