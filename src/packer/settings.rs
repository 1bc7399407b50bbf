//! Every option that can change an output, as the user gave it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::compression::Compression;
use crate::format::Format;
use crate::layout;
use crate::limits::Limits;
use crate::runtime::Size;
use crate::sprite::Trim;
use crate::texture::TextureOptions;

/// One call on the builder.
pub(super) type Choice = Arc<dyn Fn(&mut Settings) + Send + Sync>;

/// `None` means that the default depends on something else.
#[derive(Clone, Debug, Hash)]
pub(super) struct Settings {
    pub name: Option<String>,
    pub trims: bool,
    pub trim: Trim,
    pub bleed: bool,
    pub dedupe: Option<bool>,
    pub extrude: Option<u32>,
    /// Stands in for the one in `layout`.
    pub max_size: Option<Size>,
    pub layout: layout::Options,
    pub texture: TextureOptions,
    pub page_compression: Option<Compression>,
    pub bundle_compression: Option<Compression>,
    /// What replaces the default formats.
    pub formats: Option<Vec<Format>>,
    pub added_formats: Vec<Format>,
    pub for_export: bool,
    pub numbered_pages: bool,
    pub embed: bool,
    pub shared_types: bool,
    pub thumbnails: bool,
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            trims: false,
            trim: Trim::default(),
            bleed: true,
            dedupe: None,
            extrude: None,
            max_size: None,
            layout: layout::Options::default(),
            texture: TextureOptions::default(),
            page_compression: None,
            bundle_compression: None,
            formats: None,
            added_formats: Vec::new(),
            for_export: false,
            numbered_pages: false,
            embed: true,
            shared_types: false,
            thumbnails: false,
            limits: Limits::default(),
        }
    }
}

impl Settings {
    /// Whether a format that is being written was asked for, and is no mere default.
    pub(super) fn is_chosen(&self, format: Format) -> bool {
        self.formats.is_some() || self.added_formats.contains(&format)
    }

    pub(super) fn with(mut self, choices: &[Choice]) -> Self {
        for choice in choices {
            choice(&mut self);
        }
        self
    }
}

/// The defaults that Cargo supplies. Outside a build script there are none.
#[derive(Default)]
pub(crate) struct Environment {
    /// Where relative paths start.
    pub base: PathBuf,
    pub jobs: Option<usize>,
    pub is_release: bool,
    pub is_build_script: bool,
}
