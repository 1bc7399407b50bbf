//! The characters of the files that `chars_from` names.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::atlas::{CollectVec, name};
use crate::format::syntax::json_tree;
use crate::format::syntax::text::Decoded;
use crate::format::syntax::tree::Value;
use crate::host::{Error, ErrorKind, Limits, Result, is_hidden};
use crate::options::rules::{Glob, TrueType};
use crate::runtime::pen::has_no_width;

/// Printable ASCII, and the characters that `font` adds for the file at `path`, in order. Its
/// patterns start in `folder`. `watched` gets the files and folders whose change could change them.
pub(super) fn characters_in(
    font: &TrueType,
    path: &Path,
    folder: &Path,
    limits: &Limits,
    watched: &mut Vec<PathBuf>,
) -> Result<Vec<char>> {
    let mut set = CharacterSet::default();
    set.add(&String::from_iter(' '..='~'));
    set.add(&font.chars);
    for pattern in &font.chars_from {
        for file in files_matching(pattern, path, folder, limits, watched)? {
            let decoded = Decoded::new(&limits.read(&file)?);
            if decoded.is_lossy {
                let message = "is in `chars_from`, but is not Unicode text; save it as UTF-8";
                return Err(Error::at(ErrorKind::BadInput, &file, message));
            }
            set.add(&decoded.text);
            // Many programs write all but ASCII as escapes in JSON.
            if decoded.text.contains("\\u")
                && let Ok(tree) = json_tree::parse_tree(&decoded.text)
            {
                set.add_strings(&tree.value);
            }
        }
    }
    let found =
        (set.0.iter().zip(0..)).filter_map(|(&has, number)| char::from_u32(number).filter(|_| has));
    Ok(found.filter(|&it| !is_invisible(it)).collect_vec())
}

/// Whether each code point occurs.
#[derive(Default)]
struct CharacterSet(Vec<bool>);

impl CharacterSet {
    fn add(&mut self, text: &str) {
        let mut has_accent = false;
        for character in text.chars() {
            has_accent |= matches!(character, '\u{300}'..='\u{36f}');
            self.insert(character);
        }
        // The game may show such text as it is, or with its accents composed.
        if has_accent {
            text.nfc().for_each(|character| self.insert(character));
        }
    }

    fn add_strings(&mut self, json: &Value) {
        match json {
            Value::String(text) => self.add(text),
            Value::Array(items) => items.iter().for_each(|item| self.add_strings(item)),
            Value::Object(members) => members.iter().for_each(|(_, item)| self.add_strings(item)),
            _ => {}
        }
    }

    fn insert(&mut self, character: char) {
        if character as usize >= self.0.len() {
            self.0.resize(character as usize + 1, false);
        }
        self.0[character as usize] = true;
    }
}

fn is_invisible(character: char) -> bool {
    character.is_control() || has_no_width(character)
}

fn files_matching(
    pattern: &str,
    font: &Path,
    folder: &Path,
    limits: &Limits,
    watched: &mut Vec<PathBuf>,
) -> Result<Vec<PathBuf>> {
    let whole = folder.join(pattern);
    // The search starts in the last folder that the pattern spells out.
    let (start, rest) = match pattern
        .find(['*', '?', '[', '{'])
        .filter(|_| !whole.exists())
    {
        Some(wildcard) => pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |at| at + 1)),
        None => (pattern, "**"),
    };
    let start = match folder.join(start) {
        path if path.as_os_str().is_empty() => PathBuf::from("."),
        path => path,
    };
    let refuse = |cause: &str| {
        let error = Error::at(
            ErrorKind::Options,
            font,
            format_args!("{pattern:?} in its `chars_from` {cause}"),
        );
        error.involving(vec![start.clone()])
    };
    if start.is_file() {
        watched.push(start.clone());
        return Ok(vec![start]);
    }
    let glob = Glob::new(&format!("/{rest}"))
        .map_err(|cause| refuse(&format!("is no pattern: {cause}")))?;
    let depth = if rest.contains("**") {
        usize::MAX
    } else {
        rest.split('/').count()
    };
    let entries = WalkDir::new(&start)
        .follow_links(true)
        .max_depth(depth)
        .sort_by_file_name()
        .into_iter();
    let entries =
        entries.filter_entry(|it| it.depth() == 0 || !is_hidden(&it.file_name().to_string_lossy()));
    let mut files = Vec::new();
    for (count, entry) in entries.flatten().enumerate() {
        if count > limits.max_sprites {
            return Err(refuse(
                "makes a search through more files than `max_sprites`; narrow it",
            ));
        }
        let below = entry.path().strip_prefix(&start).unwrap_or(entry.path());
        if entry.file_type().is_file()
            && glob.matches_itself(&name::normalise(&below.to_string_lossy()))
        {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(refuse(&format!(
            "matches no file; it was looked for as {}",
            whole.display()
        )));
    }
    // Cargo would take every build for a change to a package's own folder.
    match start.join("Cargo.toml").exists() {
        true => watched.extend_from_slice(&files),
        false => watched.push(start),
    }
    Ok(files)
}
