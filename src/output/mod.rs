//! Writing into the user's folders, without ever losing a file.

mod files;
mod folder;
mod foreign;
mod hidden;
mod list;
mod loose;

pub(crate) use files::{is_among, with_link_targets};
pub(crate) use folder::{Delivered, Delivery, OutputFolder};
pub(crate) use hidden::{CacheFolder, files_listed_in};
pub(crate) use loose::LooseFolder;
pub use loose::write_files;
