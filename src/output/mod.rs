//! Writing into the user's folders, without ever losing a file.

mod dates;
mod files;
mod folder;
mod foreign;
mod hidden;
mod list;
mod loose;

pub(crate) use dates::{Dates, newest_date};
pub(crate) use files::{is_among, with_link_targets};
pub(crate) use folder::{Delivered, Delivery, OutputFolder};
pub(crate) use hidden::{CacheFolder, Condition, files_listed_in, hidden_folder};
pub(crate) use loose::LooseFolder;
pub use loose::write_files;
