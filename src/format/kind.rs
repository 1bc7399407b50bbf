//! The formats, and what each can hold.

use std::fmt;

use super::error::{FormatError, shown};
use super::files::FileNames;
use super::syntax::text::is_comment;
use crate::atlas::CollectVec;

/// A way to write down an atlas. It prints as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A Rust module of constants.
    Rust,
    /// The packed binary that holds a whole atlas.
    Bundle,
    /// TexturePacker's JSON hash, which PixiJS and Phaser read.
    Json,
    /// TexturePacker's JSON array.
    JsonArray,
    /// Phaser's JSON with every page in one file.
    Multiatlas,
    /// Sparrow and Starling XML, which HaxeFlixel reads too.
    Sparrow,
    /// TexturePacker's `.txt` for MonoGame and DirectXTK.
    MonoGame,
    /// The `.atlas` of libGDX and Spine.
    LibGdx,
    /// The property list of cocos2d.
    Plist,
    /// A style sheet with one class for each sprite. It cannot be read.
    Css,
    /// The `.spr` of the SpriteSheetTexturePacker content pipeline for MonoGame.
    Spr,
    /// That pipeline's `.ssa`, which adds animations.
    Ssa,
    /// One page and its frames in a zlib stream, for Starling's ByteSprite library.
    ByteSprite,
    /// A web page that shows the atlas.
    Preview,
    /// The JSON that Aseprite exports. It cannot be written.
    Aseprite,
    /// The `spritemap1.json` of Adobe Animate's texture atlas export. It cannot be written.
    Spritemap,
}

/// What a format can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// Frames stored a quarter turn clockwise.
    pub clockwise: bool,
    /// Frames stored a quarter turn counter-clockwise.
    pub counter_clockwise: bool,
    /// Frames whose transparent margins were cut.
    pub trim: bool,
    /// Pivots.
    pub pivots: bool,
    /// The borders of nine-slices.
    pub nine_slices: bool,
    /// Named boxes and points, on frames and on the steps of animations.
    pub boxes: bool,
    /// The pieces of diced frames, and outlines.
    pub meshes: bool,
    /// Animations, if not always their timing.
    pub animations: bool,
    /// The cues of animations.
    pub cues: bool,
    /// Hit masks.
    pub hit_masks: bool,
    /// A font's advances and kerning.
    pub fonts: bool,
    /// The fact that pages are premultiplied.
    pub premultiplied: bool,
    /// Every page in one descriptor, rather than one descriptor for each.
    pub many_pages: bool,
}

impl Capabilities {
    const RECTANGLES: Self = Self::every(false);
    const EVERYTHING: Self = Self::every(true);
    const TRIMMED: Self = Self {
        trim: true,
        ..Self::RECTANGLES
    };

    const fn every(held: bool) -> Self {
        Self {
            clockwise: held,
            counter_clockwise: held,
            trim: held,
            pivots: held,
            nine_slices: held,
            boxes: held,
            meshes: held,
            animations: held,
            cues: held,
            hit_masks: held,
            fonts: held,
            premultiplied: held,
            many_pages: held,
        }
    }
}

/// DirectXTK reads a record into 1,024 characters without a bound, and the numbers need some.
const LONGEST_MONOGAME_NAME: usize = 850;

impl Format {
    /// The formats that can be written.
    pub const WRITABLE: &[Self] = &[
        Self::Rust,
        Self::Bundle,
        Self::Json,
        Self::JsonArray,
        Self::Multiatlas,
        Self::Sparrow,
        Self::MonoGame,
        Self::LibGdx,
        Self::Plist,
        Self::Css,
        Self::Spr,
        Self::Ssa,
        Self::ByteSprite,
        Self::Preview,
    ];

    /// The name on the command line, such as `json-array`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::Bundle => "bundle",
            Self::Json => "json",
            Self::JsonArray => "json-array",
            Self::Multiatlas => "multiatlas",
            Self::Sparrow => "sparrow",
            Self::MonoGame => "monogame",
            Self::LibGdx => "libgdx",
            Self::Plist => "plist",
            Self::Css => "css",
            Self::Spr => "spr",
            Self::Ssa => "ssa",
            Self::ByteSprite => "bytesprite",
            Self::Preview => "preview",
            Self::Aseprite => "aseprite",
            Self::Spritemap => "spritemap",
        }
    }

    const fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Bundle => "bin",
            Self::Json | Self::JsonArray | Self::Multiatlas | Self::Aseprite | Self::Spritemap => {
                "json"
            }
            Self::Sparrow => "xml",
            Self::MonoGame => "txt",
            Self::LibGdx => "atlas",
            Self::Plist | Self::Css | Self::Spr | Self::Ssa => self.name(),
            Self::ByteSprite => "ms",
            Self::Preview => "html",
        }
    }

    /// What the format can hold.
    pub const fn capabilities(self) -> Capabilities {
        match self {
            Self::Rust | Self::Bundle | Self::Preview => Capabilities::EVERYTHING,
            Self::Json | Self::JsonArray | Self::Multiatlas => Capabilities {
                counter_clockwise: false,
                many_pages: matches!(self, Self::Multiatlas),
                ..Capabilities::EVERYTHING
            },
            Self::Sparrow | Self::MonoGame | Self::Plist => Capabilities {
                clockwise: true,
                pivots: true,
                meshes: matches!(self, Self::Plist),
                premultiplied: matches!(self, Self::Plist),
                ..Capabilities::TRIMMED
            },
            Self::LibGdx => Capabilities {
                counter_clockwise: true,
                nine_slices: true,
                animations: true,
                premultiplied: true,
                many_pages: true,
                ..Capabilities::TRIMMED
            },
            Self::Css | Self::ByteSprite => Capabilities {
                many_pages: matches!(self, Self::Css),
                ..Capabilities::TRIMMED
            },
            Self::Spr | Self::Ssa => Capabilities {
                animations: matches!(self, Self::Ssa),
                ..Capabilities::RECTANGLES
            },
            Self::Spritemap => Capabilities {
                clockwise: true,
                ..Capabilities::RECTANGLES
            },
            Self::Aseprite => Capabilities {
                pivots: true,
                nine_slices: true,
                boxes: true,
                animations: true,
                ..Capabilities::TRIMMED
            },
        }
    }

    /// Whether it lists animations in the file of one page, where loaders look for all their frames.
    #[cfg(feature = "build")]
    pub(crate) const fn needs_whole_animations(self) -> bool {
        self.capabilities().animations && !self.capabilities().many_pages
    }

    /// Checks that the format can spell the sprite name `name`.
    ///
    /// # Errors
    /// If it cannot, with the reason.
    pub fn check_name(self, name: &str) -> Result<(), FormatError> {
        self.objection_to(name).map_or(Ok(()), |reason| {
            Err(FormatError::new(format!(
                "the {self} format cannot spell the name {}, which {reason}; \
                 rename it or choose another format",
                shown(name)
            )))
        })
    }

    fn objection_to(self, name: &str) -> Option<&'static str> {
        let outside_xml = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        Some(match self {
            Self::MonoGame | Self::LibGdx | Self::Css if name.is_empty() => "is empty",
            Self::MonoGame | Self::LibGdx | Self::Css if name.contains(char::is_control) => {
                "holds a control character"
            }
            Self::Sparrow | Self::Plist if name.contains(outside_xml) => {
                "holds a character that XML forbids"
            }
            Self::MonoGame if name.contains(' ') => "holds a space",
            Self::MonoGame if name.contains(';') => "holds a semicolon",
            Self::MonoGame if name.starts_with('#') => "starts with #",
            Self::MonoGame if !name.is_ascii() => "is not ASCII",
            Self::MonoGame if name.len() > LONGEST_MONOGAME_NAME => "is longer than 850 bytes",
            Self::LibGdx if name.contains(':') => "holds a colon",
            Self::LibGdx if is_comment(name) => "starts like a comment",
            Self::LibGdx if name.trim() != name => "starts or ends with a space",
            Self::ByteSprite if i16::try_from(name.len()).is_err() => "is longer than 32,767 bytes",
            _ => return None,
        })
    }

    /// The descriptors that an atlas of `page_count` pages is written to: one for all the
    /// pages, or one for each.
    pub fn file_names(self, files: &FileNames, page_count: usize) -> Vec<String> {
        let extension = self.extension();
        if self.capabilities().many_pages {
            return vec![format!("{}.{extension}", files.stem)];
        }
        (0..page_count)
            .map(|page| files.page(page, page_count, extension))
            .collect_vec()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
