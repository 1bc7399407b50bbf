//! Files to named sprites: walk, match rules, decode, cut.

mod art;
mod catalogue;
mod load;
mod naming;
mod stored;
pub(crate) mod walk;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use art::Treatment;
pub(crate) use catalogue::Catalogue;
pub(crate) use load::{Loaded, Loader, load};

use crate::pixels::Image;
use crate::sheet::Sheet;

/// One file, or something in memory that stands for one.
pub(crate) struct Source {
    /// Its place among the packer's inputs.
    pub input: usize,
    /// Where to read it, and what messages call it.
    pub path: PathBuf,
    /// Its path below its folder, for generated documentation.
    pub label: String,
    /// Its name with the folder's prefix, and with an extension if it is a file.
    pub full_name: String,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    OnDisk,
    Encoded(Arc<[u8]>),
    Pixels(Arc<Image>),
    Frame { sheet: Arc<Sheet>, index: usize },
}
