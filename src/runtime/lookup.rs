//! Finding things in an atlas by name. Each is a binary search, but for the last resort for a path.

use super::animation::Animation;
use super::atlas::Atlas;
use super::font::BitmapFont;
use super::frame::Frame;
use super::grid::FrameGrid;
use super::order::natural_order;
use super::tile_map::TileMap;

/// The most bytes at the end of a path with backslashes that can be a name.
const LONGEST_ENDING: usize = 512;

impl<'a> Atlas<'a> {
    /// The frame called `name`, such as `tiles/door`. If the name repeats, the first.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Frame<'a>> {
        find(self.frames(), name, Frame::name)
    }

    /// The animation called `name`, such as `hero/walk`.
    #[must_use]
    pub fn animation(&self, name: &str) -> Option<Animation<'a>> {
        find(self.animations(), name, Animation::name)
    }

    /// The font called `name`, such as `fonts/ui`.
    #[must_use]
    pub fn font(&self, name: &str) -> Option<BitmapFont<'a>> {
        find(self.fonts(), name, BitmapFont::name)
    }

    /// The map called `name`, such as `levels/island`.
    #[must_use]
    pub fn tile_map(&self, name: &str) -> Option<TileMap<'a>> {
        find(self.tile_maps(), name, TileMap::name)
    }

    /// The cells of the image called `name`, such as `tiles/ground`, if it was cut by a grid.
    #[must_use]
    pub fn grid(&self, name: &str) -> Option<FrameGrid<'a>> {
        let below = |frame: &Frame<'a>| frame.name().strip_prefix(name)?.strip_prefix('/');
        let is_before = |frame: &Frame<'_>| natural_order(frame.name(), name).is_le();
        let later = self
            .frames()
            .get(self.frames().partition_point(is_before)..)?;
        let frames = later.get(..later.partition_point(|frame| below(frame).is_some()))?;
        // The names that start with a digit lie together, and a grid's first or last is a cell's.
        let rest = |frame: &Frame<'a>| below(frame).unwrap_or("");
        let start = frames.partition_point(|frame| rest(frame) < "0");
        let end = frames.partition_point(|frame| rest(frame) < ":");
        let numbered = frames.get(start..end)?;
        let is_cell = |frame: &Frame<'a>| FrameGrid::number_in(rest(frame)).is_some();
        let has_cells = is_cell(numbered.first()?) || is_cell(numbered.last()?);
        let name = frames.first()?.name().get(..name.len())?;
        has_cells.then_some(FrameGrid::new(name, frames))
    }

    /// The frame of the image that a level editor calls `path`, such as
    /// `..\sprites\tiles\door.png`: the one with the longest name that the path ends in. If there is
    /// none, it is the only one whose name ends as the path does. An animated file gives its first frame.
    #[must_use]
    pub fn get_by_path(&self, path: &str) -> Option<Frame<'a>> {
        self.by_path(path, |name| {
            self.get(name).or_else(|| self.grid(name)?.cell(0))
        })
    }

    /// The cells of the tileset image that a level editor calls `path`. It is found as in
    /// [`get_by_path`](Self::get_by_path).
    #[must_use]
    pub fn grid_by_path(&self, path: &str) -> Option<FrameGrid<'a>> {
        self.by_path(path, |name| self.grid(name))
    }

    fn by_path<T>(&self, path: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        longest_ending(path, &find).or_else(|| self.only_namesake(path, &find))
    }

    /// A map names an image from its own folder, so a name may have more folders than the path.
    fn only_namesake<T>(&self, path: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let stem = stem.strip_suffix(".9").unwrap_or(stem);
        let parts = stem
            .rsplit(['/', '\\'])
            .take_while(|part| !matches!(*part, "" | "." | ".."));
        let (file, mut found) = (parts.clone().next()?, None);
        for frame in self.frames() {
            // The frame is the image itself, or else one of its cells.
            let folder = frame
                .name()
                .rsplit_once('/')
                .map_or("", |(folder, _)| folder);
            for &name in &[frame.name(), folder] {
                let mut own = name.rsplit('/');
                if name.ends_with(file)
                    && parts.clone().all(|part| own.next() == Some(part))
                    && found != Some(name)
                    && find(name).is_some()
                    && found.replace(name).is_some()
                {
                    return None;
                }
            }
        }
        find(found?)
    }
}

/// What `find` gives for the longest ending of `path` that is a name, with or without the path's
/// extension and a `.9` before that.
fn longest_ending<T>(path: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    let mut buffer = [0; LONGEST_ENDING];
    let path = with_forward_slashes(path, &mut buffer)?;
    let stem = match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => Some(stem),
        _ => None,
    };
    let (mut best, mut length) = (None, 0);
    for &spelling in &[stem, stem.and_then(|it| it.strip_suffix(".9")), Some(path)] {
        let mut ending = spelling;
        while let Some(name) = ending.filter(|name| name.len() > length) {
            if let Some(found) = find(name) {
                (best, length) = (Some(found), name.len());
            }
            ending = name.split_once('/').map(|(_, below)| below);
        }
    }
    best
}

/// `path`, or as many of its last parts as fit `buffer` if it has backslashes to replace.
fn with_forward_slashes<'a>(mut path: &'a str, buffer: &'a mut [u8]) -> Option<&'a str> {
    if !path.contains('\\') {
        return Some(path);
    }
    while path.len() > buffer.len() {
        path = path.split_once(['/', '\\'])?.1;
    }
    let copy = buffer.get_mut(..path.len())?;
    for (copied, byte) in copy.iter_mut().zip(path.bytes()) {
        *copied = if byte == b'\\' { b'/' } else { byte };
    }
    ::core::str::from_utf8(copy).ok()
}

fn find<'a, T: Copy>(sorted: &[T], name: &str, name_of: impl Fn(&T) -> &'a str) -> Option<T> {
    let index = sorted.partition_point(|item| natural_order(name_of(item), name).is_lt());
    sorted
        .get(index)
        .filter(|item| name_of(item) == name)
        .copied()
}
