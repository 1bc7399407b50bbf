//! A folder's `Id`: an enum with a variant for each sprite in it and below it.

use super::code::{Code, Quoted, count, list};
use super::tree::Tree;
use crate::atlas::{AtlasData, CollectVec};
use crate::host::{Error, ErrorKind, Result};
use crate::output::identifier;
use crate::output::identifier::{Case, Claim};

pub(super) struct IdEnum {
    pub folder: usize,
    /// The folder's frames, but for glyphs, which are used through their fonts.
    frames: Vec<usize>,
    /// One for each of those.
    variants: Vec<String>,
}

impl IdEnum {
    pub(super) fn new(tree: &Tree<'_>, data: &AtlasData, folder: usize) -> Result<Self> {
        let name = tree.folders[folder].name;
        let frames = tree.folders[folder].frames.clone();
        let frames = frames.filter(|&frame| !data.is_glyph(frame)).collect_vec();
        if frames.is_empty() {
            let message = format!(
                "`ids` names the folder {name:?}, which holds no sprite; glyphs get no ids"
            );
            return Err(Error::options(message));
        }
        let claims = frames
            .iter()
            .map(|&frame| Claim {
                name: tree.name_below(folder, tree.frame(frame).name),
                suffix: "",
            })
            .collect_vec();
        match identifier::distinct(&claims, Case::Camel) {
            (variants, None) => Ok(Self {
                folder,
                frames,
                variants,
            }),
            (variants, Some(clash)) => {
                let (first, second) = (claims[clash.first].name, claims[clash.second].name);
                let message = format!(
                    "the sprites {first:?} and {second:?} in {name:?} would both be `Id::{}`; rename one",
                    variants[clash.first]
                );
                Err(Error::new(ErrorKind::Name, message))
            }
        }
    }

    pub(super) fn write(&self, code: &mut Code, tree: &Tree<'_>, serde: bool) {
        let folder = &tree.folders[self.folder];
        let frames = self.frames.iter().map(|&frame| tree.frame(frame));
        let variants = frames.zip(&self.variants);
        code.uses(&[
            "Frame",
            "FrameOrAnimation",
            "UnknownSpriteName",
            "natural_order",
        ]);
        code.lines(
            "
/// One of the sprites in this folder or below it. Unlike a `Frame`, it means the same when the art
/// changes, and a `match` on it can be exhaustive. It prints and parses as the sprite's whole name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(dead_code, clippy::enum_variant_names, clippy::upper_case_acronyms)]",
        );
        code.nest("pub enum Id {", "}", |code| {
            for (frame, variant) in variants.clone() {
                code.line(format_args!("/// {}.", Quoted(frame.name)));
                code.line(format_args!("{variant},"));
            }
        });
        code.lines("\n#[allow(dead_code, clippy::too_many_lines)]");
        code.nest("impl Id {", "}", |code| {
            let all = list(self.variants.iter().map(|it| format!("Self::{it}")));
            let length = count(self.variants.len());
            code.line("/// Every id, in natural name order.");
            code.line(format_args!("pub const ALL: [Self; {length}] = [{all}];"));
            code.lines("\n/// The sprite's frame.\n#[must_use]");
            code.nest(
                "pub const fn frame(self) -> Frame<'static> {",
                "}",
                |code| {
                    code.nest("match self {", "}", |code| {
                        for (frame, variant) in variants {
                            let path = tree.path_from(self.folder, frame);
                            code.line(format_args!("Self::{variant} => {path},"));
                        }
                    });
                },
            );
            code.lines(NAME_METHOD);
        });
        code.lines(&CONVERSIONS.replace("FOLDER", &format!("{:?}", folder.name)));
        if serde {
            code.lines(SERDE);
        }
    }
}

const NAME_METHOD: &str = "
/// The sprite's whole name, which finds it in a reloaded atlas too.
#[must_use]
pub const fn name(self) -> &'static str {
    self.frame().name()
}";

// A variant may be called `Err` or `Error`, so these never write `Self::Err`.
const CONVERSIONS: &str = "
impl ::core::str::FromStr for Id {
    type Err = UnknownSpriteName;

    fn from_str(name: &str) -> Result<Self, UnknownSpriteName> {
        let all: &[Self] = &Self::ALL;
        let index = all.binary_search_by(|id| natural_order(id.name(), name));
        let found = index.ok().and_then(|index| all.get(index));
        found.copied().ok_or(UnknownSpriteName::new(FOLDER))
    }
}

impl ::core::fmt::Display for Id {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.pad(self.name())
    }
}

impl From<Id> for Frame<'_> {
    fn from(id: Id) -> Self {
        id.frame()
    }
}

impl From<Id> for FrameOrAnimation<'_> {
    fn from(id: Id) -> Self {
        Self::Frame(id.frame())
    }
}";

/// Written out, so that the game does not need serde's `derive` feature.
const SERDE: &str = r#"
impl ::serde::Serialize for Id {
    fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> ::serde::Deserialize<'de> for Id {
    fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ByName;
        impl ::serde::de::Visitor<'_> for ByName {
            type Value = Id;

            fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str("the name of a sprite")
            }

            fn visit_str<E: ::serde::de::Error>(self, name: &str) -> Result<Id, E> {
                name.parse().map_err(|error| E::custom(format_args!("{name:?}: {error}")))
            }
        }
        deserializer.deserialize_str(ByName)
    }
}"#;
