//! Reads the fields of a binary descriptor from a stream, with errors that name the field.

use std::io::{self, Read};

use crate::format::error::FormatError;
use crate::format::kind::Format;

pub(crate) struct BinaryReader<R> {
    pub format: Format,
    pub stream: R,
}

impl<R: Read> BinaryReader<R> {
    pub fn error(&self, fault: impl AsRef<str>) -> FormatError {
        FormatError::new(format!("the {} file {}", self.format, fault.as_ref()))
    }

    pub fn failed(&self, error: &io::Error, field: &str) -> FormatError {
        self.error(match error.kind() {
            io::ErrorKind::UnexpectedEof => format!("is cut short in {field}"),
            _ => format!("is corrupt in {field}: {error}"),
        })
    }

    pub fn array<const N: usize>(&mut self, field: &str) -> Result<[u8; N], FormatError> {
        let mut bytes = [0; N];
        (self.stream.read_exact(&mut bytes)).map_err(|error| self.failed(&error, field))?;
        Ok(bytes)
    }

    /// Reads `length` bytes. Memory grows only as they arrive, since the file may lie about `length`.
    pub fn bytes(&mut self, length: u64, field: &str) -> Result<Vec<u8>, FormatError> {
        let mut bytes = Vec::new();
        match self.stream.by_ref().take(length).read_to_end(&mut bytes) {
            Ok(read) if read as u64 == length => Ok(bytes),
            Ok(_) => Err(self.failed(&io::ErrorKind::UnexpectedEof.into(), field)),
            Err(error) => Err(self.failed(&error, field)),
        }
    }

    pub fn text(&mut self, length: u64, field: &str) -> Result<String, FormatError> {
        String::from_utf8(self.bytes(length, field)?)
            .map_err(|_| self.error(format!("has {field} that is not UTF-8")))
    }

    /// A count or a length, which these formats store with a sign.
    pub fn unsigned(&self, number: impl Into<i64>, field: &str) -> Result<usize, FormatError> {
        let number = number.into();
        usize::try_from(number).map_err(|_| self.error(format!("has {number} as {field}")))
    }
}
