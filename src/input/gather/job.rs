//! What the builder was told to pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::atlas::Scale;
use crate::input::font::{BmFont, Typeface};
use crate::input::sheet::Sheet;
use crate::options::rules::Rule;
use crate::pixels::Image;

/// The builder's inputs and rules. With its settings, these decide the outputs.
#[derive(Clone, Default, Hash)]
pub(crate) struct Job {
    pub inputs: Vec<Input>,
    pub includes: Vec<String>,
    pub rules: Vec<Rule>,
}

/// One call that gives the builder something to pack.
#[derive(Clone, Hash)]
pub(crate) enum Input {
    Folder {
        path: PathBuf,
        prefix: String,
    },
    /// A sheet whose layout stays.
    KeptSheet(PathBuf),
    /// A sheet whose frames are packed anew.
    RepackedSheet(PathBuf),
    Pixels {
        name: String,
        image: Arc<Image>,
    },
    Encoded {
        file_name: String,
        bytes: Arc<[u8]>,
    },
}

/// One art file of an input, or something in memory that stands for one.
#[derive(Clone)]
pub(crate) struct Source {
    /// Its input's index among the builder's.
    pub input: usize,
    /// Where to read it, and what messages call it.
    pub path: PathBuf,
    /// Its path below its folder, for generated documentation.
    pub label: String,
    /// Its name with the folder's prefix, and with an extension if it is a file.
    pub full_name: String,
    /// The scale that its file's name gives, as `hero@2x.png` does, once that has been read.
    pub scale: Option<Scale>,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    OnDisk,
    Encoded(Arc<[u8]>),
    Pixels(Arc<Image>),
    BmFont(Arc<BmFont>),
    Typeface(Arc<Typeface>),
    Frame {
        sheet: Arc<Sheet>,
        index: usize,
        /// The folder that the sheet's animations are named in, which may be empty.
        folder: Arc<str>,
    },
}

impl Content {
    /// Whether it is a frame that shows a glyph of its sheet.
    pub(crate) fn is_glyph(&self) -> bool {
        matches!(self, Self::Frame { sheet, index, .. } if sheet.data().is_glyph(*index))
    }
}

impl Input {
    /// A sprite in memory goes by its name.
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Folder { path, .. } | Self::KeptSheet(path) | Self::RepackedSheet(path) => path,
            Self::Pixels { name, .. }
            | Self::Encoded {
                file_name: name, ..
            } => name.as_ref(),
        }
    }

    pub(crate) fn is_on_disk(&self) -> bool {
        !matches!(self, Self::Pixels { .. } | Self::Encoded { .. })
    }
}
