//! The part of the plan that says which files are written, and how.

use super::formats;
use super::given::{Environment, Settings};
use super::options::{OutputSettings, TextureSettings};
use crate::atlas::Compression;
use crate::format::{FileNames, Format};
use crate::host::Result;
use crate::output::template::Template;
use crate::output::texture::{Texture, TextureOptions};

#[derive(Clone, Hash)]
pub(crate) struct OutputPlan {
    /// The stem of every file.
    pub name: String,
    pub numbered_pages: bool,
    pub formats: Vec<Format>,
    /// Those of `formats` that are written only because they are defaults.
    pub default_formats: Vec<Format>,
    pub templates: Vec<Template>,
    /// Whether the pages are files of their own.
    pub has_page_files: bool,
    pub css_prefix: String,
    pub texture: TextureOptions,
    pub page_compression: Compression,
    pub bundle_compression: Compression,
    pub embed: bool,
    /// Whether the module's `baked()` holds the bundle rather than the page files.
    pub embeds_bundle: bool,
    pub shared_types: bool,
    pub thumbnails: bool,
    pub ids: Vec<String>,
    pub serde: bool,
    pub variants: Vec<String>,
}

impl OutputPlan {
    pub(super) fn new(
        settings: &Settings,
        name: &str,
        templates: &[Template],
        environment: &Environment,
    ) -> Result<Self> {
        let OutputSettings {
            name: _,
            numbered_pages,
            page_compression,
            bundle_compression,
            ref css_prefix,
            embed,
            shared_types,
            thumbnails,
            ref ids,
            serde,
            ref variants,
        } = settings.outputs;
        let compression = match environment.is_release || settings.for_export {
            true => Compression::Small,
            false => Compression::Fast,
        };
        let mut plan = Self {
            name: name.to_owned(),
            numbered_pages: numbered_pages.unwrap_or(false),
            formats: Vec::new(),
            default_formats: Vec::new(),
            templates: templates.to_vec(),
            has_page_files: true,
            css_prefix: css_prefix.clone().unwrap_or_default(),
            texture: texture_options(&settings.textures),
            page_compression: page_compression.unwrap_or(compression),
            bundle_compression: bundle_compression.unwrap_or(compression),
            embed: embed.unwrap_or(true),
            embeds_bundle: false,
            shared_types: shared_types.unwrap_or(false),
            thumbnails: thumbnails.unwrap_or(false),
            ids: ids.clone().unwrap_or_default(),
            serde: serde.unwrap_or(false),
            variants: variants.clone().unwrap_or_default(),
        };
        plan.default_formats = formats::defaults(settings, &plan.file_names());
        plan.formats = formats::all(settings, &plan.default_formats, &plan.file_names())?;
        plan.has_page_files = formats::need_pages(&plan.formats) || !templates.is_empty();
        plan.embeds_bundle =
            plan.embed && plan.writes(Format::Bundle) && settings.textures.texture.is_none();
        Ok(plan)
    }

    pub(crate) fn file_names(&self) -> FileNames {
        let mut files = FileNames::new(&self.name);
        files.numbered_pages = self.numbered_pages;
        files
    }

    pub(crate) fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    pub(crate) fn writes_png(&self) -> bool {
        self.has_page_files && matches!(self.texture.texture, Texture::Png | Texture::Png8)
    }
}

fn texture_options(settings: &TextureSettings) -> TextureOptions {
    let TextureSettings {
        texture,
        srgb,
        premultiply,
        mip_levels,
        texture_array,
        device,
        dither,
        supercompress,
        flip_y,
    } = *settings;
    TextureOptions {
        texture: texture.unwrap_or_default(),
        srgb: srgb.unwrap_or(false),
        premultiply: premultiply.unwrap_or(false),
        mip_levels,
        array: texture_array.unwrap_or(false),
        device,
        holds_normals: false,
        dither: dither.unwrap_or(false),
        supercompress: supercompress.unwrap_or(false),
        flip_y: flip_y.unwrap_or(false),
    }
}
