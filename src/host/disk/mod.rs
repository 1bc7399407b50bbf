//! Writing into the user's folders, without ever losing a file.
//!
//! A run locks the output folder and writes its files under temporary names. It then removes the old
//! descriptors and pages, renames the new pages into place, and renames the descriptors last. Whenever
//! a run is killed, a descriptor that exists therefore describes the pages beside it, and a full disk
//! causes a failure before anything is replaced. Files are not synced to disk. After a power cut, the
//! next run finds any damaged file by its hash and writes it again.
//!
//! Engines watch the folder of `copy_to`, so in that folder an unchanged descriptor is left alone and
//! each page is replaced in one step. A run that is killed may leave a mix of old and new pages there,
//! but they have the same layout.
//!
//! `.NAME.spritebake/files` in the output folder lists each written file with its hash. Only a listed
//! file that still has that hash is ever removed or replaced; any other is moved aside. The lists of
//! the other atlases there tell which files are theirs; in `OUT_DIR`, only those of the running script
//! count. Unpacked files are written in the same way, and listed in `.spritebake/written`. Where a file
//! system has no locks, a run goes on without one, as Cargo does. `preview-writer`, beside the list,
//! tells which packer wrote the preview, so that only its failures are noted there.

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
