//! Pages, frames and animations together.

use super::animation::Animation;
use super::frame::Frame;
use super::geometry::Size;
use super::order::natural_order;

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
    alpha_mode: AlphaMode,
}

impl<'a> Atlas<'a> {
    /// An atlas whose `frames` and `animations` are each in [`natural_order`] of their names.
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
            alpha_mode,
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

    /// Whether the pages are premultiplied.
    #[must_use]
    pub const fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }

    /// The frame called `name`, such as `tiles/door`. If the name repeats, the first.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Frame<'a>> {
        find(self.frames, name, Frame::name)
    }

    /// The animation called `name`, such as `hero/walk`.
    #[must_use]
    pub fn animation(&self, name: &str) -> Option<Animation<'a>> {
        find(self.animations, name, Animation::name)
    }
}

fn find<'a, T: Copy>(sorted: &[T], name: &str, name_of: impl Fn(&T) -> &'a str) -> Option<T> {
    let index = sorted.partition_point(|item| natural_order(name_of(item), name).is_lt());
    sorted
        .get(index)
        .filter(|item| name_of(item) == name)
        .copied()
}
