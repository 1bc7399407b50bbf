//! The part of an engine crate that does not depend on the engine.

mod bundled_tables;
mod supply;

pub(crate) use self::bundled_tables::tables_in;
pub use self::supply::{CompanionPages, LogLevel, NewPages, PageContent, PageSupply};
