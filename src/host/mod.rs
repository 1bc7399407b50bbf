//! What a run needs from the machine, and what it tells the user.

// A game that reloads its art needs only errors, and the way in which values are stored.
#![cfg_attr(not(feature = "build"), allow(dead_code, unused_imports))]

pub(crate) mod cache;
#[cfg(feature = "build")]
pub(crate) mod disk;
mod error;
#[cfg(feature = "build")]
mod findings;
mod hidden_names;
#[cfg(feature = "build")]
mod limits;
#[cfg(feature = "build")]
pub(crate) mod parallel;
#[cfg(feature = "build")]
mod warnings;

pub use error::{Error, ErrorKind};
pub(crate) use error::{Result, counted, one_line, some_of};
#[cfg(feature = "build")]
pub(crate) use findings::Findings;
pub(crate) use hidden_names::is_hidden;
#[cfg(feature = "build")]
pub use limits::Limits;
#[cfg(feature = "build")]
pub(crate) use warnings::{Warning, WarningKind, Warnings};
