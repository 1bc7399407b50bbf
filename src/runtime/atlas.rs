//! Pages, frames and animations together.

use super::animation::Animation;
use super::atlas_id::AtlasId;
use super::font::BitmapFont;
use super::frame::Frame;
use super::geometry::Size;
use super::tile_map::TileMap;

/// How a page's colours relate to its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlphaMode {
    /// Colours are as the artist painted them.
    #[default]
    Straight,
    /// The stored values were multiplied by alpha, for a texture that is sampled as it is.
    Premultiplied,
    /// Colours were multiplied by alpha in linear light, for an sRGB texture.
    PremultipliedLinear,
}

/// One output image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page<'a> {
    file_name: &'a str,
    size: Size,
    frames: &'a [Frame<'a>],
}

impl<'a> Page<'a> {
    /// A page that holds `frames`.
    #[must_use]
    pub const fn new(file_name: &'a str, size: Size, frames: &'a [Frame<'a>]) -> Self {
        Self {
            file_name,
            size,
            frames,
        }
    }

    /// The path of the image file, from the descriptor's folder. The packer's have no folder.
    #[must_use]
    pub const fn file_name(&self) -> &'a str {
        self.file_name
    }

    /// The image's size.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The frames on this page, in the order of [`Frame::index_in_page`].
    #[must_use]
    pub const fn frames(&self) -> &'a [Frame<'a>] {
        self.frames
    }
}

/// Pages, frames and animations, without pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atlas<'a> {
    pages: &'a [Page<'a>],
    frames: &'a [Frame<'a>],
    animations: &'a [Animation<'a>],
    fonts: &'a [BitmapFont<'a>],
    tile_maps: &'a [TileMap<'a>],
    alpha_mode: AlphaMode,
}

impl<'a> Atlas<'a> {
    /// An atlas whose `frames` and `animations` are each in [`natural_order`](super::order::natural_order) of their names.
    #[must_use]
    pub const fn new(
        pages: &'a [Page<'a>],
        frames: &'a [Frame<'a>],
        animations: &'a [Animation<'a>],
        alpha_mode: AlphaMode,
    ) -> Self {
        Self {
            pages,
            frames,
            animations,
            fonts: &[],
            tile_maps: &[],
            alpha_mode,
        }
    }

    /// Sets the fonts, which are in [`natural_order`](super::order::natural_order) of their names.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_fonts(mut self, fonts: &'a [BitmapFont<'a>]) -> Self {
        self.fonts = fonts;
        self
    }

    /// Sets the maps, which are in the same order.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_tile_maps(mut self, tile_maps: &'a [TileMap<'a>]) -> Self {
        self.tile_maps = tile_maps;
        self
    }

    /// What its frames and animations give as their `atlas_id`.
    #[must_use]
    pub const fn id(&self) -> AtlasId {
        match self.frames {
            [first, ..] => first.atlas_id(),
            [] => AtlasId::NONE,
        }
    }

    /// The pages, in the order of [`Frame::page`].
    #[must_use]
    pub const fn pages(&self) -> &'a [Page<'a>] {
        self.pages
    }

    /// Every frame, in natural name order.
    #[must_use]
    pub const fn frames(&self) -> &'a [Frame<'a>] {
        self.frames
    }

    /// Every animation, in natural name order.
    #[must_use]
    pub const fn animations(&self) -> &'a [Animation<'a>] {
        self.animations
    }

    /// Every font, in natural name order.
    #[must_use]
    pub const fn fonts(&self) -> &'a [BitmapFont<'a>] {
        self.fonts
    }

    /// Every map, in natural name order.
    #[must_use]
    pub const fn tile_maps(&self) -> &'a [TileMap<'a>] {
        self.tile_maps
    }

    /// Whether the pages are premultiplied.
    #[must_use]
    pub const fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }
}
