//! Other tools' names as sprite names: safe as paths, without an extension, and distinct.

use std::collections::HashSet;

use super::Sheet;
use crate::decode::EXTENSIONS;
use crate::error::warning;
use crate::name;

/// File systems allow 255 bytes, and a suffix and an extension may follow.
const LONGEST_PART: usize = 200;

/// A name for each frame, in the atlas's order.
pub(crate) struct SpriteNames {
    pub names: Vec<String>,
    /// One for each name that changed by more than its extension.
    pub warnings: Vec<String>,
}

impl Sheet {
    pub(crate) fn sprite_names(&self) -> SpriteNames {
        self.names_under(|name| name.to_owned(), |_| false)
    }

    /// Like [`sprite_names`](Self::sprite_names), but also fit for this platform's file system.
    pub(super) fn file_stems(&self) -> SpriteNames {
        const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));
        self.names_under(
            |name| {
                if IGNORES_CASE {
                    name.to_lowercase()
                } else {
                    name.to_owned()
                }
            },
            |character| cfg!(windows) && r#"<>:"|?*"#.contains(character),
        )
    }

    pub(crate) fn animation_names(&self) -> Vec<String> {
        let written: Vec<_> = self
            .atlas()
            .animations()
            .iter()
            .map(|animation| animation.name())
            .collect();
        distinct(&written, |name| name.to_owned(), |_| false)
    }

    fn names_under(&self, fold: fn(&str) -> String, is_banned: fn(char) -> bool) -> SpriteNames {
        let written: Vec<_> = self
            .atlas()
            .frames()
            .iter()
            .map(|frame| frame.name())
            .collect();
        let names = distinct(&written, fold, is_banned);
        let warnings = (written.iter().zip(&names))
            .filter(|(written, name)| name::normalise(without_extension(written)) != **name)
            .map(|(written, name)| {
                let message = format!("the frame {written:?} is called {name:?}, since its name is taken or is no safe path");
                warning(&self.path, message)
            })
            .collect();
        SpriteNames { names, warnings }
    }
}

fn without_extension(name: &str) -> &str {
    match name::split_extension(name) {
        (stem, extension) if EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str()) => stem,
        _ => name,
    }
}

/// Names that need no change choose first. The others try without their extension, with it,
/// and then with `~2`, `~3` and so on.
fn distinct(
    written: &[&str],
    fold: fn(&str) -> String,
    is_banned: fn(char) -> bool,
) -> Vec<String> {
    let stems: Vec<_> = written
        .iter()
        .map(|name| safe_path(without_extension(name), is_banned))
        .collect();
    let mut order: Vec<_> = (0..written.len()).collect();
    order.sort_by_key(|&index| stems[index] != written[index]);

    let (mut names, mut taken) = (vec![None; written.len()], HashSet::new());
    for &index in &order {
        names[index] = taken
            .insert(fold(&stems[index]))
            .then(|| stems[index].clone());
    }
    // Counting on from the last clash keeps thousands of equal names linear.
    let mut counts = std::collections::HashMap::new();
    let rename = |(index, name): (usize, Option<String>)| {
        name.unwrap_or_else(|| {
            let (count, mut candidate) = (
                counts.entry(&stems[index]).or_insert(1),
                safe_path(written[index], is_banned),
            );
            while !taken.insert(fold(&candidate)) {
                *count += 1;
                candidate = format!("{}~{count}", stems[index]);
            }
            candidate
        })
    };
    names.into_iter().enumerate().map(rename).collect()
}

/// A relative path that cannot leave its folder.
fn safe_path(name: &str, is_banned: fn(char) -> bool) -> String {
    let name = name::normalise(name).replace(
        |character: char| character.is_control() || is_banned(character),
        "_",
    );
    let shorten = |part: &str| {
        part.char_indices()
            .take_while(|(at, _)| *at < LONGEST_PART)
            .map(|(_, c)| c)
            .collect()
    };
    // Windows ignores trailing dots and spaces, so `.. ` is `..` there.
    let parts: Vec<String> = name
        .split('/')
        .filter(|part| !part.trim_matches(['.', ' ']).is_empty())
        .map(shorten)
        .collect();
    if parts.is_empty() {
        "unnamed".into()
    } else {
        parts.join("/")
    }
}
