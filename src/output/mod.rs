//! Writing into the user's folders, without ever losing a file.

mod dates;
mod delivery;
mod files;
mod folder;
mod foreign;
mod hidden;
mod list;
mod loose;
mod neighbours;

pub(crate) use dates::{Dates, newest_date};
pub(crate) use delivery::{Delivered, Delivery, Leftovers};
pub(crate) use files::with_link_targets;
pub(crate) use folder::OutputFolder;
pub(crate) use hidden::{CacheFolder, Condition, files_listed_in, hidden_folder};
pub use loose::write_files;
pub(crate) use neighbours::Neighbours;
