//! Pages, frames and animations together.

use super::animation::Animation;
use super::atlas_id::AtlasId;
use super::font::BitmapFont;
use super::frame::Frame;
use super::geometry::Size;
use super::grid::FrameGrid;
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
    fonts: &'a [BitmapFont<'a>],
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
            fonts: &[],
            alpha_mode,
        }
    }

    /// Sets the fonts, which are in [`natural_order`] of their names.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_fonts(mut self, fonts: &'a [BitmapFont<'a>]) -> Self {
        self.fonts = fonts;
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

    /// The font called `name`, such as `fonts/ui`.
    #[must_use]
    pub fn font(&self, name: &str) -> Option<BitmapFont<'a>> {
        find(self.fonts, name, BitmapFont::name)
    }

    /// The cells of the image called `name`, such as `tiles/ground`, if it was cut by a grid.
    #[must_use]
    pub fn grid(&self, name: &str) -> Option<FrameGrid<'a>> {
        let below = |frame: &Frame<'a>| frame.name().strip_prefix(name)?.strip_prefix('/');
        let is_before = |frame: &Frame<'_>| natural_order(frame.name(), name).is_le();
        let later = self.frames.get(self.frames.partition_point(is_before)..)?;
        let frames = later.get(..later.partition_point(|frame| below(frame).is_some()))?;
        let mut rests = frames.iter().filter_map(below);
        let has_cells = rests.any(|rest| FrameGrid::number_in(rest).is_some());
        let name = frames.first()?.name().get(..name.len())?;
        has_cells.then_some(FrameGrid::new(name, frames))
    }

    /// The frame of the image that a level editor calls `path`, such as
    /// `..\sprites\tiles\door.png`: the one with the longest name that the path ends in.
    ///
    /// It looks at every frame, so call it when a level loads and keep the result.
    #[must_use]
    pub fn get_by_path(&self, path: &str) -> Option<Frame<'a>> {
        self.get(longest_ending(path, self.frames.iter().map(Frame::name))?)
    }

    /// The cells of the tileset image that a level editor calls `path`. It is found as in
    /// [`get_by_path`](Self::get_by_path).
    #[must_use]
    pub fn grid_by_path(&self, path: &str) -> Option<FrameGrid<'a>> {
        let names = self.frames.iter().filter_map(|frame| {
            let (folder, last) = frame.name().rsplit_once('/')?;
            FrameGrid::number_in(last).map(|_| folder)
        });
        self.grid(longest_ending(path, names)?)
    }
}

/// The longest of `names` that `path` ends in, with or without its extension and a `.9` before it.
fn longest_ending<'a>(path: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let stem = match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains(['/', '\\']) => stem,
        _ => path,
    };
    let spellings = [path, stem, stem.strip_suffix(".9").unwrap_or(stem)];
    let ends_in = |path: &str, name: &str| {
        let mut backwards =
            (path.bytes().rev()).map(|byte| if byte == b'\\' { b'/' } else { byte });
        name.bytes()
            .rev()
            .all(|byte| backwards.next() == Some(byte))
            && matches!(backwards.next(), None | Some(b'/'))
    };
    names
        .filter(|name| spellings.iter().any(|path| ends_in(path, name)))
        .max_by_key(|name| name.len())
}

fn find<'a, T: Copy>(sorted: &[T], name: &str, name_of: impl Fn(&T) -> &'a str) -> Option<T> {
    let index = sorted.partition_point(|item| natural_order(name_of(item), name).is_lt());
    sorted
        .get(index)
        .filter(|item| name_of(item) == name)
        .copied()
}
