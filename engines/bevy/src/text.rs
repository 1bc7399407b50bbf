//! The component for text in a bitmap font.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_sprite::Anchor;
use spritebake::{BitmapFont, BitmapText, LineAlign};

use crate::atlases::Atlases;
use crate::saving::{ArtName, Link};

/// Shows text in a bitmap font of an atlas.
///
/// The entity's `Anchor` is the point of the text that lies on the entity, or its place in a UI
/// node. The default is the top-left. As with a [`BakedSprite`](crate::BakedSprite), the entity's
/// `Sprite` or `ImageNode` gives the colour.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Anchor::TOP_LEFT, AnchorOverride)]
#[non_exhaustive]
pub struct BakedText {
    /// The font. Reflection sees its name.
    #[reflect(ignore, default = "no_font")]
    pub font: BitmapFont<'static>,
    /// The text, in which `\n` starts a new line.
    pub text: String,
    /// The width at which lines break, in the font's pixels. A UI node also breaks them at its own.
    pub wrap: Option<u32>,
    /// How large one pixel of the font is. Unlike a `UiTransform`, it counts in layout. The default is 1.
    pub scale: f32,
    align: Align,
    font_name: Link,
}

/// A [`LineAlign`] that can be reflected.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
enum Align {
    Left,
    Centre,
    Right,
}

/// Under a material, the `Anchor` must place a texture that is larger than the text. This keeps
/// the game's value for as long as the component holds ours.
#[derive(Component, Clone, Default)]
pub(crate) struct AnchorOverride {
    pub original: Anchor,
    pub applied: Option<Anchor>,
}

impl BakedText {
    /// `text` in `font`.
    pub fn new(font: BitmapFont<'static>, text: impl Into<String>) -> Self {
        Self {
            font,
            text: text.into(),
            wrap: None,
            scale: 1.0,
            align: Align::Left,
            font_name: Link::to(name_of(font)),
        }
    }

    /// Sets the width at which lines break.
    #[must_use]
    pub fn wrap(mut self, width: u32) -> Self {
        self.wrap = Some(width);
        self
    }

    /// Sets how large one pixel of the font is.
    #[must_use]
    pub fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self
    }

    /// Sets where each line lies in the text's box. The default is left.
    #[must_use]
    pub fn align(mut self, align: LineAlign) -> Self {
        self.set_align(align);
        self
    }

    /// Changes what [`align`](Self::align) set.
    pub fn set_align(&mut self, align: LineAlign) {
        self.align = match align {
            LineAlign::Centre => Align::Centre,
            LineAlign::Right => Align::Right,
            _ => Align::Left,
        };
    }

    /// Where each line lies in the text's box.
    pub fn line_align(&self) -> LineAlign {
        match self.align {
            Align::Left => LineAlign::Left,
            Align::Centre => LineAlign::Centre,
            Align::Right => LineAlign::Right,
        }
    }

    /// The text in the latest version of its font, or `None` if that is gone.
    pub(crate) fn lines<'a>(&'a self, atlases: &'a Atlases) -> Option<BitmapText<'a, 'a>> {
        atlases.check(self.font.atlas_id(), self.font.name());
        let text = atlases.font(self.font)?.text(&self.text);
        let text = text.align(self.line_align());
        Some(self.wrap.map_or(text, |width| text.wrap(width)))
    }
}

impl Default for BakedText {
    fn default() -> Self {
        Self::new(no_font(), "")
    }
}

fn no_font() -> BitmapFont<'static> {
    BitmapFont::new("", 0, 0, &[], &[])
}

fn name_of(font: BitmapFont<'_>) -> ArtName {
    ArtName::new(font.atlas_id(), font.name())
}

/// Keeps each font and its reflected name in step, whichever of them was set.
pub(crate) fn link_fonts(
    atlases: Res<Atlases>,
    mut texts: Query<&mut BakedText, Changed<BakedText>>,
) {
    for mut text in &mut texts {
        let BakedText {
            font, font_name, ..
        } = text.bypass_change_detection();
        font_name.sync(font, name_of, |name| {
            name.find(&atlases, |atlas, name| atlas.font(name))
        });
    }
}
