//! Other tools' names as sprite names: safe as paths, without an extension, and distinct.

use std::collections::{HashMap, HashSet};

use super::loaded::Sheet;
use crate::atlas::{CollectVec, FontData, name};
use crate::host::{Warning, WarningKind, some_of};
use crate::input::decode::is_image_extension;
use crate::options::rules::has_placeholder;

/// File systems allow 255 bytes, and a suffix and an extension may follow.
const LONGEST_PART: usize = 200;

/// A rule's pattern has at most 1,024 bytes, which must hold a path with its escapes. It also
/// leaves room for the output folder where a whole path has at most that many, as on macOS.
const LONGEST_PATH: usize = 320;

/// A name for each frame, in the atlas's order.
pub(crate) struct SpriteNames {
    pub names: Vec<String>,
    /// About the names that changed by more than their extension.
    pub warning: Option<Warning>,
}

/// What each frame is called once it is unpacked, in the atlas's order.
pub(super) struct FileStems {
    /// The path of its file, without `.png`.
    pub stems: Vec<String>,
    /// The name that it gets when it is packed again. A rule gives it where it is not the stem.
    pub sprites: Vec<String>,
    /// For each font, the path of its file without `.fnt`. One without a picture has no file.
    pub fonts: Vec<Option<String>>,
    pub warning: Option<Warning>,
}

/// What the names must suit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Sprites,
    /// The patterns of rules.
    Patterns,
    /// `NAME.png` in a folder that will be packed.
    Files,
}

impl Sheet {
    pub(crate) fn sprite_names(&self) -> SpriteNames {
        let names = distinct(&self.frame_names(), Purpose::Sprites);
        let warning = self.warn_of_changes(&names);
        SpriteNames { names, warning }
    }

    pub(super) fn file_stems(&self) -> FileStems {
        let stems = distinct(&self.frame_names(), Purpose::Files);
        let mut sprites = distinct(&self.frame_names(), Purpose::Sprites);
        // A rule's `name` cannot spell what it would take for a placeholder.
        for (sprite, stem) in sprites.iter_mut().zip(&stems) {
            if has_placeholder(sprite) || sprite.len() > LONGEST_PATH {
                sprite.clone_from(stem);
            }
        }
        let fonts = &self.data().fonts;
        let names = fonts.iter().map(|font| font.name.as_str()).collect_vec();
        let has_picture = |font: &FontData| font.glyphs.iter().any(|glyph| glyph.frame.is_some());
        let fonts = (fonts.iter().zip(distinct(&names, Purpose::Files)))
            .map(|(font, stem)| has_picture(font).then_some(stem));
        let warning = self.warn_of_changes(&stems);
        FileStems {
            stems,
            sprites,
            fonts: fonts.collect_vec(),
            warning,
        }
    }

    pub(crate) fn animation_names(&self) -> Vec<String> {
        self.animation_names_for(Purpose::Sprites)
    }

    /// The animations' names as rules can give them.
    pub(super) fn animation_stems(&self) -> Vec<String> {
        self.animation_names_for(Purpose::Patterns)
    }

    fn animation_names_for(&self, purpose: Purpose) -> Vec<String> {
        let animations = self.atlas().animations().iter();
        distinct(&animations.map(|each| each.name()).collect_vec(), purpose)
    }

    fn frame_names(&self) -> Vec<&str> {
        let frames = self.atlas().frames().iter();
        frames.map(|frame| frame.name()).collect_vec()
    }

    fn warn_of_changes(&self, names: &[String]) -> Option<Warning> {
        let short = |name: &str| match prefix(name, 80) {
            whole if whole == name => format!("{name:?}"),
            start => format!("{start:?}..."),
        };
        let changes = (self.frame_names().into_iter().zip(names))
            .filter(|(written, name)| name::normalise(without_extension(written)) != **name)
            .map(|(written, name)| match written == name {
                true => format!("{} keeps its extension", short(name)),
                false => format!("{} is called {}", short(written), short(name)),
            })
            .collect_vec();
        if changes.is_empty() {
            return None;
        }
        let changes = some_of(changes.iter());
        let message = format!("some frames' names are taken or are no safe paths, so {changes}");
        Some(WarningKind::RenamedFrames.says(message).at(&self.path))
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
    let stems = (written.iter())
        .map(|name| safe_path(without_extension(name), purpose))
        .collect_vec();
    let (unchanged, changed): (Vec<_>, Vec<_>) =
        (0..written.len()).partition(|&index| stems[index] == written[index]);

    // Two names clash if the file system takes them for one.
    let ignores_case = purpose == Purpose::Files && cfg!(any(windows, target_os = "macos"));
    let key = |name: &str| {
        if ignores_case {
            name.to_lowercase()
        } else {
            name.to_owned()
        }
    };
    // The file of `a` cannot lie beside the folder of `a.png/b`.
    let files = stems.iter().filter(|_| purpose == Purpose::Files);
    let keys = files.map(|stem| key(stem)).collect_vec();
    let folders: HashSet<&str> = (keys.iter())
        .flat_map(|key| key.match_indices(".png/").map(|(end, _)| &key[..end]))
        .collect();
    let mut taken = HashSet::new();
    let mut claim = |name: &str| {
        let key = key(name);
        !folders.contains(key.as_str()) && taken.insert(key)
    };

    let mut names = vec![None; written.len()];
    for index in [unchanged, changed].concat() {
        names[index] = claim(&stems[index]).then(|| stems[index].clone());
    }
    // Counting on from the last clash keeps thousands of equal names linear.
    let mut counts = HashMap::new();
    let rename = |(index, name): (usize, Option<String>)| {
        name.unwrap_or_else(|| {
            let count = counts.entry(&stems[index]).or_insert(1);
            let mut candidate = safe_path(written[index], purpose);
            while !claim(&candidate) {
                *count += 1;
                candidate = format!("{}~{count}", stems[index]);
            }
            candidate
        })
    };
    names.into_iter().enumerate().map(rename).collect_vec()
}

/// A relative path that cannot leave its folder.
fn safe_path(name: &str, purpose: Purpose) -> String {
    let is_file = purpose == Purpose::Files;
    let is_banned =
        |c: char| c.is_control() || is_file && cfg!(windows) && r#"<>:"|?*"#.contains(c);
    let name = name::normalise(name).replace(is_banned, "_");
    let name = if purpose == Purpose::Sprites {
        &name
    } else {
        prefix(&name, LONGEST_PATH)
    };
    // Windows ignores trailing dots and spaces, so `.. ` is `..` there.
    let parts = (name.split('/').map(|part| prefix(part, LONGEST_PART)))
        .filter(|part| !part.trim_matches(['.', ' ']).is_empty())
        .map(|part| {
            if is_file {
                plain_file_name(part)
            } else {
                part.to_owned()
            }
        });
    let path = parts.collect_vec().join("/");
    match path.strip_suffix(".9") {
        // The packer would look for a nine-patch's marks in it.
        Some(start) if is_file => format!("{start}_9"),
        _ if path.is_empty() => "unnamed".into(),
        _ => path,
    }
}

/// `part`, changed if the packer would pass it over as hidden, or Windows would take it for a
/// device. That is done on every system, since a folder of art is often shared between them.
fn plain_file_name(part: &str) -> String {
    let (stem, rest) = part.split_at(part.find('.').unwrap_or(part.len()));
    if stem.is_empty() || name::is_windows_device(part) {
        format!("{stem}_{rest}")
    } else {
        part.to_owned()
    }
}

/// The characters of `text` that start within its first `bytes`.
fn prefix(text: &str, bytes: usize) -> &str {
    let end = (bytes..text.len()).find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(text.len())]
}
