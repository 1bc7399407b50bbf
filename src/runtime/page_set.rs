//! The pages of an atlas at one scale, or those of one of its maps.

/// The image files of all of an atlas's pages: their colours or one of their maps, at one scale.
///
/// Every set has the same layout, so a frame's [`uv`](super::frame::Frame::uv) serves them all, and
/// a game only picks the set. Only the sets that a game refers to are linked into it.
#[derive(Clone, Copy, Debug)]
pub struct PageSet {
    scale: f32,
    map: Option<&'static str>,
    file_names: &'static [&'static str],
    bytes: fn(usize) -> &'static [u8],
    bundle: Option<fn() -> &'static [u8]>,
}

impl PageSet {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        scale: f32,
        map: Option<&'static str>,
        file_names: &'static [&'static str],
        bytes: fn(usize) -> &'static [u8],
    ) -> Self {
        Self {
            scale,
            map,
            file_names,
            bytes,
            bundle: None,
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn with_bundle(mut self, bundle: fn() -> &'static [u8]) -> Self {
        self.bundle = Some(bundle);
        self
    }

    /// Of the colour sets among `sets`, the one for a screen with `scale` pixels to each logical
    /// one: the smallest that need not be enlarged, or else the largest.
    #[must_use]
    pub fn best_for(sets: &[Self], scale: f32) -> Option<Self> {
        Self::index_for(sets, scale).and_then(|index| sets.get(index).copied())
    }

    /// Where among `sets` the one from [`best_for`](Self::best_for) is.
    pub(crate) fn index_for(sets: &[Self], scale: f32) -> Option<usize> {
        let colours = || sets.iter().enumerate().filter(|(_, set)| set.map.is_none());
        let by_scale = |a: &(usize, &Self), b: &(usize, &Self)| a.1.scale.total_cmp(&b.1.scale);
        let sharp = colours()
            .filter(|(_, set)| set.scale >= scale * 0.99)
            .min_by(by_scale);
        sharp
            .or_else(|| colours().max_by(by_scale))
            .map(|(index, _)| index)
    }

    /// Its pixels for each logical pixel, such as 2 for `NAME@2x.png`.
    #[must_use]
    pub const fn scale(&self) -> f32 {
        self.scale
    }

    /// The suffix of its map, such as `_n`, or `None` if it holds the colours.
    #[must_use]
    pub const fn map(&self) -> Option<&'static str> {
        self.map
    }

    /// The name of each page's file.
    #[must_use]
    pub const fn file_names(&self) -> &'static [&'static str] {
        self.file_names
    }

    /// The image file of a page, or nothing if there is no such page or the file is not embedded.
    #[must_use]
    pub fn page_bytes(&self, page: usize) -> &'static [u8] {
        (self.bytes)(page)
    }

    /// The bundle of its scale, if that is embedded in place of the image files. It also holds the maps.
    #[must_use]
    pub fn bundle_bytes(&self) -> Option<&'static [u8]> {
        self.bundle.map(|bytes| bytes())
    }
}
