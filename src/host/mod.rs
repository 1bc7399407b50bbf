//! What a run needs from the machine, and what it tells the user.

pub(crate) mod cache;
pub(crate) mod disk;
mod error;
mod findings;
mod limits;
pub(crate) mod parallel;
mod warnings;

pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, counted, one_line, some_of};
pub(crate) use findings::Findings;
pub use limits::Limits;
pub(crate) use warnings::{Warning, WarningKind, Warnings};
