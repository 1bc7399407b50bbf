//! The builder's options. Most are declared in `settings/options.rs`, with their documentation.

use super::builder::Packer;
use crate::atlas::{CollectVec, Compression, Resample, Scale};
use crate::format::Format;
use crate::layout::{Effort, Strategy};
use crate::options::settings::{
    layout_setters, limit_setters, output_setters, page_set_setters, sprite_setters,
    texture_setters,
};
use crate::output::texture::{Device, Texture};
use crate::runtime::Size;

/// Sprites.
impl Packer {
    sprite_setters!(settings.sprites);
}

/// Scales and maps.
impl Packer {
    page_set_setters!(settings.page_sets);

    /// Like [`normal_map`](Self::normal_map), for any further map that holds colours, such as an
    /// emissive one. Call it once for each suffix.
    pub fn map(mut self, suffix: impl Into<String>) -> Self {
        self.settings.maps.push(suffix.into());
        self
    }
}

/// Layout.
impl Packer {
    layout_setters!(settings.layout);
}

/// Textures.
impl Packer {
    texture_setters!(settings.textures);
}

/// Outputs.
impl Packer {
    /// Adds an output. It displaces a default one that wants the same file.
    /// The defaults are [`Format::Rust`], [`Format::Json`] and [`Format::Bundle`].
    pub fn format(mut self, format: Format) -> Self {
        self.settings.added_formats.push(format);
        self
    }

    /// Replaces the outputs. Pages are written unless every format holds its own pixels.
    pub fn formats(mut self, formats: impl IntoIterator<Item = Format>) -> Self {
        self.settings
            .replace_formats(formats.into_iter().collect_vec());
        self
    }

    /// Adds the files that a template writes. `template` is `godot`, `love`, `c`, or the path of
    /// one of your own; `docs/templates.md` tells what it sees. It needs the `templates` feature.
    pub fn template(mut self, template: impl AsRef<std::path::Path>) -> Self {
        self.settings.templates.push(template.as_ref().to_owned());
        self
    }

    /// Takes the command line's defaults: JSON alone, and [`Compression::Small`].
    pub fn for_export(mut self) -> Self {
        self.settings.for_export = true;
        self
    }

    /// How hard PNG pages and the bundle are compressed, which never changes layout or pixels.
    /// The default is [`Compression::Fast`], or [`Compression::Small`] in a release build.
    pub fn compression(self, compression: Compression) -> Self {
        self.page_compression(compression)
            .bundle_compression(compression)
    }

    output_setters!(settings.outputs);
}

/// Limits.
impl Packer {
    limit_setters!(settings.limits);
}
