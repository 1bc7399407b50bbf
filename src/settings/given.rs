//! All the options that one file, or the builder, has given.

use std::path::PathBuf;

use super::options::{
    LayoutSettings, LimitSettings, OutputSettings, PageSetSettings, SpriteSettings, TextureSettings,
};
use crate::cache::stored_struct;
use crate::format::Format;
use crate::limits::Limits;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Settings {
    pub sprites: SpriteSettings,
    pub page_sets: PageSetSettings,
    /// The suffixes of the maps other than the normal map.
    pub maps: Vec<String>,
    pub layout: LayoutSettings,
    pub textures: TextureSettings,
    pub outputs: OutputSettings,
    pub limits: LimitSettings,
    /// What replaces the default formats.
    pub formats: Option<Vec<Format>>,
    pub added_formats: Vec<Format>,
    /// Each is a built-in name or a path.
    pub templates: Vec<PathBuf>,
    /// Whether the defaults are the command line's.
    pub for_export: bool,
}

stored_struct!(Settings {
    sprites,
    page_sets,
    maps,
    layout,
    textures,
    outputs,
    limits,
    formats,
    added_formats,
    templates,
    for_export
});

/// The defaults that Cargo supplies. Outside a build script there are none.
#[derive(Default)]
pub(crate) struct Environment {
    /// Where relative paths start.
    pub base: PathBuf,
    pub jobs: Option<usize>,
    pub is_release: bool,
    pub is_build_script: bool,
    /// A running game wants the atlas and its pixels, and no files.
    pub is_game: bool,
}

impl Settings {
    /// Takes over every option that `later` has.
    pub(crate) fn overlay(&mut self, later: &Self) {
        let Self {
            sprites,
            page_sets,
            maps,
            layout,
            textures,
            outputs,
            limits,
            formats,
            added_formats,
            templates,
            for_export,
        } = later;
        self.sprites.overlay(sprites);
        self.page_sets.overlay(page_sets);
        self.maps.extend_from_slice(maps);
        self.layout.overlay(layout);
        self.textures.overlay(textures);
        self.outputs.overlay(outputs);
        self.limits.overlay(limits);
        if let Some(formats) = formats {
            self.replace_formats(formats.clone());
        }
        self.added_formats.extend(added_formats);
        self.templates.extend_from_slice(templates);
        self.for_export |= for_export;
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
