//! A template's text, from a file or from those that are built in.

use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::format::text;
use crate::limits::Limits;
use crate::name::split_extension;

struct BuiltIn {
    name: &'static str,
    extension: &'static str,
    holds_rotated_frames: bool,
    text: &'static str,
}

const BUILT_IN: [BuiltIn; 3] = [
    BuiltIn {
        name: "c",
        extension: "h",
        holds_rotated_frames: true,
        text: include_str!("built_in/c.h.j2"),
    },
    BuiltIn {
        name: "godot",
        extension: "tres",
        holds_rotated_frames: false,
        text: include_str!("built_in/godot.tres.j2"),
    },
    BuiltIn {
        name: "love",
        extension: "lua",
        holds_rotated_frames: true,
        text: include_str!("built_in/love.lua.j2"),
    },
];

const CHECKS: &str = include_str!("built_in/checks.j2");

/// The extensions that only say that a file is a template.
const TEMPLATE_EXTENSIONS: [&str; 6] = ["j2", "jinja", "jinja2", "template", "tmpl", "tpl"];

#[derive(Clone, Hash)]
pub(crate) struct Template {
    /// Its file, unless it is built in.
    pub path: Option<PathBuf>,
    /// What messages call it.
    pub label: String,
    /// The extension of the file that it writes.
    pub extension: String,
    pub text: String,
    /// These two let a run fail before it packs. A user's template is taken to hold everything.
    pub holds_diced_frames: bool,
    pub holds_rotated_frames: bool,
}

/// Whether `given` names a built-in template rather than a file. Every bare word does, so that a
/// new built-in can never take the place of a user's file.
pub(crate) fn is_built_in(given: &Path) -> bool {
    !given.to_string_lossy().contains(['.', '/', '\\'])
}

pub(crate) fn missing_feature() -> Error {
    Error::options(
        "`template` needs the `templates` feature; \
         add `features = [\"templates\"]` to spritebake's line in Cargo.toml",
    )
}

fn built_in(given: &Path) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|each| given.as_os_str() == each.name)
}

impl Template {
    /// `given` is a built-in name, or a path that starts at `base`.
    pub(crate) fn load(given: &Path, base: &Path, limits: &Limits) -> Result<Self> {
        if let Some(BuiltIn {
            name,
            extension,
            holds_rotated_frames,
            text,
        }) = built_in(given)
        {
            return Ok(Self {
                path: None,
                label: format!("the {name} template"),
                extension: (*extension).to_owned(),
                // A checkout on Windows may have given the file other line endings.
                text: [CHECKS, text].concat().replace('\r', ""),
                holds_diced_frames: false,
                holds_rotated_frames: *holds_rotated_frames,
            });
        }
        if is_built_in(given) {
            let (word, names) = (given.display(), BUILT_IN.map(|each| each.name).join(", "));
            return Err(Error::options(format_args!(
                "there is no built-in template called {word}, only {names}; for a file, write ./{word}"
            )));
        }
        let path = base.join(given);
        let text = text::from_unicode(&limits.read(&path)?).ok_or_else(|| {
            let message = "the template is neither UTF-8 nor UTF-16; save it as UTF-8";
            Error::at(ErrorKind::BadInput, &path, message)
        })?;
        Ok(Self {
            label: path.display().to_string(),
            extension: output_extension(&path.file_name().unwrap_or_default().to_string_lossy()),
            path: Some(path),
            text,
            holds_diced_frames: true,
            holds_rotated_frames: true,
        })
    }
}

/// `lua` for both `atlas.lua` and `atlas.lua.j2`.
fn output_extension(file_name: &str) -> String {
    let (stem, last) = split_extension(file_name);
    let is_mark = TEMPLATE_EXTENSIONS.contains(&last.to_ascii_lowercase().as_str());
    match if is_mark {
        split_extension(stem).1
    } else {
        last
    } {
        "" => "txt".to_owned(),
        extension => extension.to_owned(),
    }
}
