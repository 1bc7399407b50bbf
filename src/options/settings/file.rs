//! Reads a `spritebake.json`.

use std::path::Path;

use super::given::{Environment, Settings};
use super::options::{
    LayoutSettings, LimitSettings, OutputSettings, PageSetSettings, SpriteSettings, TextureSettings,
};
use crate::atlas::{CollectVec, Compression, Resample};
use crate::format::Format;
use crate::format::syntax::json_tree;
use crate::format::syntax::tree::Node;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::layout::{Effort, Strategy};
use crate::options::rules::{FromJson, Object, Parsed, Rule};
use crate::output::template;
use crate::output::texture::{Device, Texture};

#[derive(Default)]
pub(crate) struct SettingsFile {
    pub includes: Vec<String>,
    /// The `exclude` patterns, and then the `rules`.
    pub rules: Vec<Rule>,
    pub settings: Settings,
    /// A key that only the file at the top of the first folder may hold, if there is one.
    pub first_option: Option<String>,
}

impl SettingsFile {
    pub(crate) fn read(path: &Path, environment: &Environment) -> Result<Self> {
        let bytes = match environment.drafts.get(path) {
            Some(draft) => draft.clone(),
            None => Limits::default().read(path)?,
        };
        let tree = json_tree::parse(&bytes)
            .map_err(|cause| Error::at(ErrorKind::BadInput, path, cause))?;
        let file = tree.root().object(|keys| {
            let includes = keys.get("include")?.unwrap_or_default();
            let excludes: Vec<String> = keys.get("exclude")?.unwrap_or_default();
            let rules: Vec<Rule> = keys.get("rules")?.unwrap_or_default();
            let excludes = excludes
                .into_iter()
                .map(|pattern| Rule::new(pattern).exclude(true));
            Ok(Self {
                includes,
                rules: excludes.chain(rules).collect_vec(),
                first_option: keys.first_unread().map(|member| member.key.to_owned()),
                settings: settings(keys, path)?,
            })
        });
        file.map_err(|cause| Error::at(ErrorKind::Options, path, cause))
    }
}

fn settings(keys: &mut Object<'_>, file: &Path) -> Parsed<Settings> {
    let mut outputs = OutputSettings::read(keys)?;
    let compression = keys.get("compression")?;
    outputs.page_compression = outputs.page_compression.or(compression);
    outputs.bundle_compression = outputs.bundle_compression.or(compression);
    let templates: Vec<String> = keys.get("template")?.unwrap_or_default();
    let from_file = |given: String| match template::is_built_in(given.as_ref()) {
        true => given.into(),
        false => file.with_file_name("").join(given.replace('\\', "/")),
    };
    Ok(Settings {
        templates: templates.into_iter().map(from_file).collect_vec(),
        outputs,
        formats: keys.get("formats")?,
        added_formats: keys.get("format")?.unwrap_or_default(),
        sprites: SpriteSettings::read(keys)?,
        page_sets: PageSetSettings::read(keys)?,
        maps: keys.get("map")?.unwrap_or_default(),
        layout: LayoutSettings::read(keys)?,
        textures: TextureSettings::read(keys)?,
        limits: LimitSettings::read(keys)?,
        for_export: false,
    })
}

/// Reads each of these enums by the name that it has on the command line.
macro_rules! by_name {
    ($($type:ident::$all:ident),*) => {$(
        impl FromJson for $type {
            fn from_json(node: Node<'_>) -> Parsed<Self> {
                node.named(Self::$all, Self::name)
            }
        }
    )*};
}

by_name!(
    Compression::ALL,
    Device::ALL,
    Effort::ALL,
    Format::WRITABLE,
    Resample::ALL,
    Strategy::ALL,
    Texture::ALL
);
