//! Reads a `spritebake.json`. Its option keys are the builder's method names.

use std::path::Path;

use super::settings::Settings;
use crate::compression::Compression;
use crate::error::{Error, ErrorKind, Result};
use crate::format::tree::Value;
use crate::format::{Format, json_value};
use crate::layout::{Effort, Strategy};
use crate::limits::Limits;
use crate::rules::field::{Field, Key, Parsed, set};
use crate::rules::{Rule, json};
use crate::runtime::Size;
use crate::texture::{Device, Texture};

#[derive(Default)]
pub(super) struct SettingsFile {
    pub settings: Settings,
    /// A key that only the root's file may hold, if there is one.
    pub first_option: Option<String>,
    pub includes: Vec<String>,
    pub excludes: Vec<String>,
    pub rules: Vec<Rule>,
}

const FOLDER_KEYS: &[Key<SettingsFile>] = &[
    ("rules", |file, field| {
        set(&mut file.rules, field.list(json::rule))
    }),
    ("include", |file, field| {
        set(&mut file.includes, field.list(|item| item.text()))
    }),
    ("exclude", |file, field| {
        set(&mut file.excludes, field.list(|item| item.text()))
    }),
];

/// One line for each key: where its value goes, and how `$field` is read.
macro_rules! option_keys {
    ($field:ident; $($key:literal => $($slot:ident).+ = $read:expr,)*) => {
        &[$(($key, |file, $field| set(&mut file.settings.$($slot).+, $read)),)*]
    };
}

const OPTION_KEYS: &[Key<SettingsFile>] = option_keys! {
    field;
    "name" => name = field.text(),
    "trim" => trims = field.boolean(),
    "trim_threshold" => trim.threshold = field.whole::<u8>(),
    "trim_margin" => trim.margin = field.whole::<u32>(),
    "bleed" => bleed = field.boolean(),
    "dedupe" => dedupe = field.boolean(),
    "rotate" => layout.rotate = field.boolean(),
    "padding" => layout.padding = field.whole::<u32>(),
    "extrude" => extrude = field.whole::<u32>(),
    "border" => layout.border = field.whole::<u32>(),
    "align" => layout.align = field.whole::<u32>(),
    "max_size" => max_size = field.array(|side| side.whole()).map(|[width, height]| Size::new(width, height)),
    "fixed_size" => layout.fixed_size = field.boolean(),
    "power_of_two" => layout.power_of_two = field.boolean(),
    "square" => layout.square = field.boolean(),
    "multiple_of" => layout.multiple_of = field.whole::<u32>(),
    "equal_pages" => layout.equal_pages = field.boolean(),
    "max_pages" => layout.max_pages = field.whole::<u32>(),
    "strategy" => layout.strategy = field.named(Strategy::ALL, Strategy::name),
    "effort" => layout.effort = field.named(Effort::ALL, Effort::name),
    "texture" => texture.texture = field.named(Texture::ALL, Texture::name),
    "srgb" => texture.srgb = field.boolean(),
    "premultiply" => texture.premultiply = field.boolean(),
    "mip_levels" => texture.mip_levels = field.whole::<u32>(),
    "texture_array" => texture.array = field.boolean(),
    "device" => texture.device = field.named(Device::ALL, Device::name),
    "format" => added_formats = formats(field),
    "formats" => formats = formats(field),
    "numbered_pages" => numbered_pages = field.boolean(),
    "page_compression" => page_compression = compression(field),
    "bundle_compression" => bundle_compression = compression(field),
    "embed" => embed = field.boolean(),
    "shared_types" => shared_types = field.boolean(),
    "thumbnails" => thumbnails = field.boolean(),
    "max_image_side" => limits.max_image_side = field.whole::<u32>(),
    "max_total_pixels" => limits.max_total_pixels = field.whole::<u64>(),
    "max_sprites" => limits.max_sprites = field.whole::<usize>(),
    "max_file_size" => limits.max_file_size = field.whole::<u64>(),
};

/// It yields to the two narrower keys, wherever they stand.
const COMPRESSION_KEY: Key<SettingsFile> = ("compression", |file, field| {
    let both = compression(field)?;
    file.settings.page_compression.get_or_insert(both);
    file.settings.bundle_compression.get_or_insert(both);
    Ok(())
});

fn compression(field: &Field<'_>) -> Parsed<Compression> {
    field.named(Compression::ALL, Compression::name)
}

fn formats(field: &Field<'_>) -> Parsed<Vec<Format>> {
    field.list(|item| item.named(Format::WRITABLE, Format::name))
}

impl SettingsFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let bytes = Limits::default().read(path)?;
        let mut file = Self::default();
        let value = json_value::parse(&bytes)
            .map_err(|cause| Error::at(ErrorKind::BadInput, path, cause))?;
        let keys = [FOLDER_KEYS, OPTION_KEYS, &[COMPRESSION_KEY]].concat();
        Field::root(&value)
            .object(&mut file, &keys)
            .map_err(|cause| Error::at(ErrorKind::Options, path, cause))?;
        if let Value::Object(members) = value {
            let mut keys = members.into_iter().map(|(key, _)| key);
            file.first_option = keys.find(|key| FOLDER_KEYS.iter().all(|(known, _)| known != key));
        }
        Ok(file)
    }
}
