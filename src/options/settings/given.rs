//! All the options that one file, or the builder, has given.

use std::ops::BitOrAssign;
use std::path::PathBuf;

use super::options::{
    LayoutSettings, LimitSettings, OutputSettings, PageSetSettings, SpriteSettings, TextureSettings,
};
use crate::format::Format;
use crate::host::Limits;
use crate::options::rules::RuleBook;

/// Declares [`Settings`]. Each field names the function that lays a later value over it, so that
/// none can be left out of the merge.
macro_rules! settings {
    ($($(#[$doc:meta])* $field:ident: $type:ty => $overlay:expr,)*) => {
        #[derive(Clone, Debug, Default, Hash)]
        pub(crate) struct Settings {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Settings {
            fn overlay_fields(&mut self, later: &Self) {
                $($overlay(&mut self.$field, &later.$field);)*
            }
        }
    };
}

settings! {
    sprites: SpriteSettings => SpriteSettings::overlay,
    page_sets: PageSetSettings => PageSetSettings::overlay,
    /// The suffixes of the maps other than the normal map.
    maps: Vec<String> => Vec::extend_from_slice,
    layout: LayoutSettings => LayoutSettings::overlay,
    textures: TextureSettings => TextureSettings::overlay,
    outputs: OutputSettings => OutputSettings::overlay,
    limits: LimitSettings => LimitSettings::overlay,
    /// What replaces the default formats.
    formats: Option<Vec<Format>> => replace_if_given,
    added_formats: Vec<Format> => Vec::extend_from_slice,
    /// Each is a built-in name or a path.
    templates: Vec<PathBuf> => Vec::extend_from_slice,
    /// Whether the defaults are the command line's.
    for_export: bool => bool::bitor_assign,
}

fn replace_if_given(formats: &mut Option<Vec<Format>>, later: &Option<Vec<Format>>) {
    if later.is_some() {
        formats.clone_from(later);
    }
}

/// The defaults that Cargo supplies. Outside a build script there are none.
#[derive(Clone, Default)]
pub(crate) struct Environment {
    /// Where relative paths start.
    pub base: PathBuf,
    pub jobs: Option<usize>,
    pub is_release: bool,
    pub is_build_script: bool,
    /// A running game wants the atlas and its pixels, and no files.
    pub is_game: bool,
    /// The run only suggests rules.
    pub is_suggesting: bool,
    /// Rules files as the editor would save them, by their paths. They are read in place of those on disk.
    pub drafts: std::collections::BTreeMap<PathBuf, Vec<u8>>,
}

/// What an option or a rule turns on for at least one sprite. Some outputs cannot hold these.
pub(super) struct InUse {
    pub trimming: bool,
    pub rotation: bool,
    pub dicing: bool,
}

impl InUse {
    pub(super) fn new(settings: &Settings, rules: &RuleBook) -> Self {
        let on = Some(true);
        Self {
            trimming: settings.sprites.trim == on || rules.any(|it| it.trims(false)),
            rotation: settings.layout.rotate == on || rules.any(|it| it.sprite.rotate == on),
            dicing: settings.sprites.dice == on || rules.any(|it| it.sprite.dice == on),
        }
    }
}

impl Settings {
    /// Takes over every option that `later` has.
    pub(crate) fn overlay(&mut self, later: &Self) {
        if later.formats.is_some() {
            self.added_formats.clear();
        }
        self.overlay_fields(later);
    }

    pub(crate) fn replace_formats(&mut self, formats: Vec<Format>) {
        self.formats = Some(formats);
        self.added_formats.clear();
    }

    /// The limits are needed to gather the inputs, which comes before the plan.
    pub(crate) fn limits(&self) -> Limits {
        let LimitSettings {
            max_image_side,
            max_total_pixels,
            max_sprites,
            max_file_size,
        } = self.limits;
        let default = Limits::default();
        Limits {
            max_image_side: max_image_side.unwrap_or(default.max_image_side),
            max_total_pixels: max_total_pixels.unwrap_or(default.max_total_pixels),
            max_sprites: max_sprites.unwrap_or(default.max_sprites),
            max_file_size: max_file_size.unwrap_or(default.max_file_size),
        }
    }
}
