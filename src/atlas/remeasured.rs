//! An atlas of one scale, in the pixels of constants that may have another.

use super::data::{AtlasData, PageData};
use super::owned::OwnedAtlas;
use super::scale::{Ratio, Scale};
use crate::runtime::{Atlas, Rect};

impl OwnedAtlas {
    /// This atlas with every number in the pixels of `constants`, the generated module's `atlas()`.
    /// A sprite of `NAME@2x.bin` then has the size of its constant, and its [`uv`](crate::Frame::uv)
    /// still finds it on that bundle's pages.
    ///
    /// It is `None` if the rectangles would not be whole pixels. They always are if the two scales
    /// were packed together.
    #[must_use]
    pub fn in_pixels_of(self, constants: Atlas<'_>) -> Option<Self> {
        let scale = scale_of(constants, self.data());
        if scale == self.data().scale {
            return Some(self);
        }
        let ratio = Ratio::near(self.scale() / scale.0)?.inverse();
        let mut data = self.data().clone();
        data.stays_whole(ratio).then(|| {
            data.scale_by(ratio);
            Self::from_sorted(data, self.atlas().id())
        })
    }
}

/// Constants hold their scale only in the names of their pages, such as `NAME@2x.png`.
fn scale_of(constants: Atlas<'_>, loaded: &AtlasData) -> Scale {
    let file_name = constants.pages().first().map(|page| page.file_name());
    let stem = file_name.and_then(|name| Some(name.rsplit_once('.')?.0));
    // The atlas's own name may have an `@` in it, which the names of both then share.
    let marks = |stem: Option<&str>| stem.map_or(0, |stem| stem.matches('@').count());
    let in_name = marks(loaded.pages.first().map(PageData::stem))
        .saturating_sub(usize::from(loaded.scale != Scale::ONE));
    let suffix = stem.filter(|_| marks(stem) > in_name);
    let scale = suffix.and_then(|stem| stem.rsplit_once('@')?.1.split_once('x')?.0.parse().ok());
    scale.map_or(Scale::ONE, Scale)
}

impl AtlasData {
    pub(crate) fn stays_whole(&self, ratio: Ratio) -> bool {
        let is_whole = |number: u32| number.is_multiple_of(ratio.denominator);
        let has_whole_sides =
            |it: Rect| [it.x, it.y, it.width, it.height].into_iter().all(is_whole);
        let mut sizes = (self.pages.iter().map(|page| page.size))
            .chain(self.frames.iter().map(|frame| frame.source_size));
        let mut pieces = (self.frames.iter())
            .flat_map(|frame| frame.pieces.iter().copied().chain([frame.whole()]));
        sizes.all(|size| is_whole(size.width) && is_whole(size.height))
            && pieces.all(|piece| has_whole_sides(piece.rect) && has_whole_sides(piece.area()))
    }
}
