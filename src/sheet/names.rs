//! Other tools' names as sprite names: safe as paths, without an extension, and distinct.

use std::collections::HashSet;

use super::loaded::Sheet;
use crate::decode::is_image_extension;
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

/// What the names must suit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Sprites,
    /// `NAME.png` on this platform's file system.
    Files,
}

impl Purpose {
    /// What this file system compares: two names clash if their keys are equal.
    fn key(self, name: &str) -> String {
        match self {
            Self::Files if cfg!(any(windows, target_os = "macos")) => name.to_lowercase(),
            _ => name.to_owned(),
        }
    }

    fn bans(self, character: char) -> bool {
        character.is_control()
            || (self == Self::Files && cfg!(windows) && r#"<>:"|?*"#.contains(character))
    }

    /// The keys that folders take: the file of `a` cannot lie beside the folder of `a.png/b`.
    fn taken_by_folders(self, names: &[String]) -> HashSet<String> {
        let mut taken = HashSet::new();
        if self == Self::Files {
            for key in names.iter().map(|name| self.key(name)) {
                let ends = key.match_indices(".png/").map(|(end, _)| end);
                taken.extend(ends.map(|end| key[..end].to_owned()));
            }
        }
        taken
    }
}

impl Sheet {
    pub(crate) fn sprite_names(&self) -> SpriteNames {
        self.names_for(Purpose::Sprites)
    }

    pub(super) fn file_stems(&self) -> SpriteNames {
        self.names_for(Purpose::Files)
    }

    pub(crate) fn animation_names(&self) -> Vec<String> {
        let written: Vec<_> = self
            .atlas()
            .animations()
            .iter()
            .map(|animation| animation.name())
            .collect();
        distinct(&written, Purpose::Sprites)
    }

    fn names_for(&self, purpose: Purpose) -> SpriteNames {
        let written: Vec<_> = self
            .atlas()
            .frames()
            .iter()
            .map(|frame| frame.name())
            .collect();
        let names = distinct(&written, purpose);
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
        (stem, extension) if is_image_extension(extension) => stem,
        _ => name,
    }
}

/// Names that need no change choose first. The others try without their extension, with it,
/// and then with `~2`, `~3` and so on.
fn distinct(written: &[&str], purpose: Purpose) -> Vec<String> {
    let stems: Vec<_> = written
        .iter()
        .map(|name| safe_path(without_extension(name), purpose))
        .collect();
    let mut order: Vec<_> = (0..written.len()).collect();
    order.sort_by_key(|&index| stems[index] != written[index]);

    let (mut names, mut taken) = (vec![None; written.len()], purpose.taken_by_folders(&stems));
    for &index in &order {
        names[index] = taken
            .insert(purpose.key(&stems[index]))
            .then(|| stems[index].clone());
    }
    // Counting on from the last clash keeps thousands of equal names linear.
    let mut counts = std::collections::HashMap::new();
    let rename = |(index, name): (usize, Option<String>)| {
        name.unwrap_or_else(|| {
            let (count, mut candidate) = (
                counts.entry(&stems[index]).or_insert(1),
                safe_path(written[index], purpose),
            );
            while !taken.insert(purpose.key(&candidate)) {
                *count += 1;
                candidate = format!("{}~{count}", stems[index]);
            }
            candidate
        })
    };
    names.into_iter().enumerate().map(rename).collect()
}

/// A relative path that cannot leave its folder.
fn safe_path(name: &str, purpose: Purpose) -> String {
    let name = name::normalise(name).replace(|character| purpose.bans(character), "_");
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
