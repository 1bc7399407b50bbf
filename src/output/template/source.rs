//! A template's text, from a file or from those that are built in.

use std::path::{Path, PathBuf};

use crate::atlas::name::split_extension;
use crate::format::syntax::text::Decoded;
use crate::host::{Error, ErrorKind, Limits, Result};

struct BuiltIn {
    name: &'static str,
    extension: &'static str,
    holds: Holds,
    text: &'static str,
}

/// What a template can describe, so that a run can fail before it packs.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Holds {
    pub diced_frames: bool,
    pub rotated_frames: bool,
    pub texture_arrays: bool,
    pub raw_pages: bool,
    pub ktx2_pages: bool,
}

impl Holds {
    const EVERYTHING: Self = Self {
        diced_frames: true,
        rotated_frames: true,
        texture_arrays: true,
        raw_pages: true,
        ktx2_pages: true,
    };
}

const BUILT_IN: [BuiltIn; 3] = [
    BuiltIn {
        name: "c",
        extension: "h",
        holds: Holds {
            diced_frames: false,
            ..Holds::EVERYTHING
        },
        text: include_str!("built_in/c.h.j2"),
    },
    BuiltIn {
        name: "godot",
        extension: "tres",
        holds: Holds {
            diced_frames: false,
            rotated_frames: false,
            texture_arrays: false,
            raw_pages: false,
            ktx2_pages: true,
        },
        text: include_str!("built_in/godot.tres.j2"),
    },
    BuiltIn {
        name: "love",
        extension: "lua",
        holds: Holds {
            diced_frames: false,
            rotated_frames: true,
            texture_arrays: false,
            raw_pages: false,
            ktx2_pages: false,
        },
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
    /// A user's template is taken to hold everything.
    pub holds: Holds,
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
            holds,
            text,
        }) = built_in(given)
        {
            return Ok(Self {
                path: None,
                label: format!("the {name} template"),
                extension: (*extension).to_owned(),
                // A checkout on Windows may have given the file other line endings.
                text: [CHECKS, text].concat().replace('\r', ""),
                holds: *holds,
            });
        }
        if is_built_in(given) {
            let (word, names) = (given.display(), BUILT_IN.map(|each| each.name).join(", "));
            return Err(Error::options(format_args!(
                "there is no built-in template called {word}, only {names}; for a file, write ./{word}"
            )));
        }
        let path = base.join(given);
        let decoded = Decoded::new(&limits.read(&path)?);
        let stretches = decoded.text.split("#}");
        let outside_comments = stretches
            .flat_map(|text| text.split("{#").next())
            .flat_map(str::lines);
        (decoded.check(outside_comments))
            .map_err(|cause| Error::at(ErrorKind::BadInput, &path, cause))?;
        Ok(Self {
            label: path.display().to_string(),
            extension: output_extension(&path.file_name().unwrap_or_default().to_string_lossy()),
            path: Some(path),
            text: decoded.text,
            holds: Holds::EVERYTHING,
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
