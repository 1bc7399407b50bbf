//! Writing into the user's folders, without ever losing a file.

mod files;
mod folder;
mod foreign;
mod hidden;
mod list;

pub(crate) use files::{is_among, with_link_targets, write_file};
pub(crate) use folder::{Delivered, Delivery, OutputFolder};
pub(crate) use hidden::{CacheFolder, files_listed_in};
