//! What a key needs before it can have an effect.

/// Something that may or may not be true of a file, a sprite or an animation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    File,
    AsepriteFile,
    SvgFile,
    FontFile,
    Typeface,
    ImageFile,
    KeyColour,
    /// It is not a frame that a descriptor lists.
    FileOfPictures,

    Sprite,
    SpriteOrAnimation,
    NotNineSlice,
    NotData,
    NotStandalone,
    Diced,
    /// No rule has the sprite diced. The option `dice` leaves whole what gains nothing from it.
    MayStayWhole,
    Scaled,
    Masked,
    /// The sprite is not in an animation that its file declares, and is no glyph.
    Loose,
    Numbered,

    Animation,
    /// The animation has a frame that no artist has timed, or the rule names it.
    OpenTiming,
    /// It is an animation, or a sprite that would not be trimmed otherwise.
    SharesTrim,
}

impl Need {
    /// What a rule matches if nothing meets this need, to follow "it matches".
    pub(super) fn lack(self) -> &'static str {
        match self {
            Self::File => "no file that this key applies to",
            Self::AsepriteFile => "no Aseprite file",
            Self::SvgFile => "no SVG file",
            Self::FontFile => {
                "no BMFont file; a TrueType font needs a `size`, and an image a `cell_size`"
            }
            Self::Typeface => "no TrueType or OpenType font",
            Self::ImageFile => "no image file",
            Self::KeyColour => "no file that has a pixel of that colour",
            Self::FileOfPictures => {
                "no file, or only sheets that a descriptor cuts; use `frames` for those"
            }
            Self::Sprite | Self::SpriteOrAnimation => "no sprite",
            Self::NotNineSlice => "only nine-slices, which are never trimmed, rotated or diced",
            Self::NotData => "only `data`, which is never trimmed, diced or smoothed",
            Self::NotStandalone => {
                "only `standalone` sprites, which are never trimmed, rotated, diced or grouped"
            }
            Self::Diced => "no sprite that has `dice` on",
            Self::MayStayWhole => "only sprites that have `dice` on",
            Self::Scaled => "no sprite that is scaled",
            Self::Masked => "no sprite that has `hit_mask` on",
            Self::Loose => "only glyphs, or the sprites of files that name their own animations",
            Self::Numbered => "no sprite whose name ends in a number",
            Self::Animation => {
                "no animation; match one by its name, or make one with `frames`, `grid` or `animations`"
            }
            Self::OpenTiming => {
                "only animations that their files time; to replace that timing, name the file or \
                 the animation without a wildcard"
            }
            Self::SharesTrim => "no animation or sprite that it would trim",
        }
    }
}
