//! Writing into the user's folders, without ever losing a file.

mod dates;
mod delivery;
mod file_list;
mod folder;
mod hidden_folder;
mod move_aside;
mod other_atlases;
mod same_file;
mod single_files;

pub(crate) use dates::{Dates, copy_if_newer, newest_date};
pub(crate) use delivery::{Delivered, Delivery, Leftovers};
pub(crate) use folder::OutputFolder;
pub(crate) use hidden_folder::{CacheFolder, Condition, files_listed_in, hidden_folder};
pub(crate) use other_atlases::Neighbours;
pub(crate) use same_file::with_link_targets;
pub use single_files::write_files;
