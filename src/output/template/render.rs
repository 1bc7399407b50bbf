//! Runs a template, and collects the files that it writes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Output, State, UndefinedBehavior, Value};

use super::model::model;
use super::source::Template;
use super::{escape, fuel};
use crate::atlas::{OwnedAtlas, PageSetFiles, name};
use crate::format::syntax::{json_tree, xml};
use crate::format::{OutputFile, Written};
use crate::host::{Error, ErrorKind, Result, one_line};
use crate::output::texture::Texture;

/// Unoptimised, the engine's own limit of 500 would overflow a thread's stack.
const DEEPEST_RECURSION: usize = 100;

/// The most bytes in a file's name on common file systems.
const LONGEST_FILE_NAME: usize = 255;

type EngineResult<T> = Result<T, minijinja::Error>;

/// What the template has given besides its own text. The engine's callbacks share it.
#[derive(Clone, Default)]
struct Collected(Arc<Mutex<Extras>>);

#[derive(Default)]
struct Extras {
    files: Vec<OutputFile>,
    /// Their names in lower case, since some file systems ignore case.
    taken: HashSet<String>,
    warnings: Vec<String>,
    warned: HashSet<String>,
}

/// Writes `atlas`, whose files have the stem `name` and whose pages are in the format `texture`.
pub(crate) fn render(
    template: &Template,
    atlas: &OwnedAtlas,
    name: &str,
    page_sets: &[PageSetFiles<'_>],
    texture: Texture,
) -> Result<Written> {
    let collected = Collected::default();
    let run = || {
        let text = environment(&collected, atlas)?.render_named_str(
            "template",
            &template.text,
            model(atlas, name, page_sets, texture),
        )?;
        // A template that puts all its text into `file` blocks has no file of its own.
        if !text.trim().is_empty() || collected.lock().files.is_empty() {
            collected.add_file(text, &format!("{name}.{}", template.extension))?;
        }
        Ok(())
    };
    run().map_err(|cause| explain(template, &cause))?;
    let Extras {
        files, warnings, ..
    } = std::mem::take(&mut *collected.lock());
    let label = &template.label;
    let warnings = warnings
        .iter()
        .map(|text| one_line(&format!("{label}: {text}")));
    Ok(Written {
        files,
        warnings: warnings.collect(),
    })
}

fn environment(collected: &Collected, atlas: &OwnedAtlas) -> EngineResult<Environment<'static>> {
    let mut engine = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    // A line that holds only a tag leaves nothing behind.
    syntax
        .trim_blocks(true)
        .lstrip_blocks(true)
        .keep_trailing_newline(true);
    engine.set_syntax(syntax.build()?);
    engine.set_undefined_behavior(UndefinedBehavior::Strict);
    engine.set_auto_escape_callback(|_| AutoEscape::None);
    engine.set_formatter(print);
    engine.set_fuel(Some(fuel::fuel_for(atlas)));
    engine.set_recursion_limit(DEEPEST_RECURSION);
    // A namespace is the only value that can change. With one, a loop could make a list that holds
    // itself or is endlessly deep, which overflows the stack when it is printed or dropped.
    engine.remove_global("namespace");

    engine.add_filter("c_string", escape::c_string);
    engine.add_filter("csv_field", escape::csv_field);
    engine.add_filter("identifier", escape::identifier);
    engine.add_filter("json_string", json_tree::quote);
    engine.add_filter("lua_string", escape::lua_string);
    engine.add_filter("xml_text", |text: &str| {
        xml::escape(text).replace('\'', "&#39;")
    });

    let files = collected.clone();
    engine.add_filter("file", move |text: &Value, name: &str| {
        files.add_file(text_of(text)?, name).map(|()| "")
    });
    let warnings = collected.clone();
    engine.add_function("warn", move |text: &Value| {
        let (text, mut extras) = (text_of(text)?, warnings.lock());
        if extras.warned.insert(text.clone()) {
            extras.warnings.push(text);
        }
        EngineResult::Ok("")
    });
    engine.add_function("fail", |text: &Value| -> EngineResult<Value> {
        Err(failure(text_of(text)?))
    });
    Ok(engine)
}

fn text_of(value: &Value) -> EngineResult<String> {
    if value.is_undefined() {
        return Err(minijinja::ErrorKind::UndefinedError.into());
    }
    Ok(value.to_string())
}

/// Jinja prints `True` and `None`, which hardly any format that a game reads would accept.
fn print(out: &mut Output<'_>, state: &mut State<'_, '_>, value: &Value) -> EngineResult<()> {
    match value.kind() {
        ValueKind::Bool => Ok(write!(out, "{}", value.is_true())?),
        ValueKind::None => Err(failure(
            "a value that is none cannot be printed; test it with `if`",
        )),
        _ => minijinja::escape_formatter(out, state, value),
    }
}

impl Collected {
    fn lock(&self) -> MutexGuard<'_, Extras> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_file(&self, text: String, name: &str) -> EngineResult<()> {
        let mut extras = self.lock();
        let fault = if name.contains(['/', '\\', ':']) {
            "holds / \\ or :, but files lie directly in the output folder; use a frame's `id`"
        } else if name.is_empty() || name.len() > LONGEST_FILE_NAME {
            "must have 1 to 255 bytes"
        } else if name.contains(char::is_control) || name.ends_with(['.', ' ']) {
            "holds a control character, or ends with a dot or a space"
        } else if name.contains(['?', '*', '<', '>', '|', '"']) {
            "holds one of ? * < > | \", which Windows refuses; use a frame's `id`"
        } else if name::is_windows_device(name) || is_own_folder(name) {
            "is reserved"
        } else if !extras.taken.insert(name.to_lowercase()) {
            "is written twice"
        } else {
            let (name, bytes) = (name.to_owned(), text.into_bytes());
            extras.files.push(OutputFile { name, bytes });
            return Ok(());
        };
        Err(failure(format!("the file name {name:?} {fault}")))
    }
}

/// Whether it is the name of a hidden folder that spritebake keeps among its outputs.
fn is_own_folder(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.') && (name.ends_with(".spritebake") || name.ends_with(".spritebake-cache"))
}

fn failure(text: impl Into<String>) -> minijinja::Error {
    minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, text.into())
}

fn explain(template: &Template, error: &minijinja::Error) -> Error {
    use minijinja::ErrorKind::{InvalidOperation, OutOfFuel};

    let (kind, cause) = match (error.kind(), error.detail()) {
        (OutOfFuel, _) => {
            let cause = "the template was stopped, since it does far more work than the atlas \
                         calls for; look for loops inside loops";
            (ErrorKind::Limit, cause.to_owned())
        }
        (InvalidOperation, Some(detail)) => (ErrorKind::BadInput, detail.to_owned()),
        (kind, Some(detail)) => (ErrorKind::BadInput, format!("{kind}: {detail}")),
        (kind, None) => (ErrorKind::BadInput, kind.to_string()),
    };
    match (&template.path, error.line()) {
        (Some(path), Some(line)) => Error::at(kind, path, format_args!("line {line}: {cause}")),
        (Some(path), None) => Error::at(kind, path, cause),
        (None, _) => Error::options(format_args!("{}: {cause}", template.label)),
    }
}
