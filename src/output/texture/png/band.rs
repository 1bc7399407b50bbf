//! Filters and compresses a band of rows, which is the unit of caching and of parallel work.

use super::colour_type::ColourType;
use super::filter::Filter;
use super::zlib::{self, Matches};
use crate::atlas::Compression;

/// The filters that do best on most art: `None` for flat colour and pixel art, and the others for
/// paintings.
const LIKELY_FILTERS: [Filter; 3] = [Filter::None, Filter::Sub, Filter::Paeth];

/// A trial compresses one patch in `SAMPLE_SHARE`, each of this many bytes by this many rows.
const PATCH_BYTES: usize = 192;
const PATCH_ROWS: usize = 16;
const SAMPLE_SHARE: usize = 24;

pub(super) struct Band<'a> {
    /// The row before the band, or nothing at the top of the image.
    pub above: &'a [u8],
    pub rgba: &'a [u8],
    pub stride: usize,
}

impl Band<'_> {
    /// Filters the band and deflates it at `level`, as one segment of a zlib stream.
    pub(super) fn compress(
        &self,
        colour_type: &ColourType,
        compression: Compression,
        level: u8,
    ) -> Vec<u8> {
        if compression == Compression::Fast {
            let mut data = Vec::with_capacity(self.rgba.len() + self.rgba.len() / self.stride);
            for row in self.rgba.chunks(self.stride) {
                data.push(Filter::None as u8);
                colour_type.write_row(row, &mut data);
            }
            return zlib::segment(zlib::deflate(&data, level, Matches::All), &data);
        }
        let rows = Rows::new(self, colour_type);
        let whole =
            |Method { filter, matches }| zlib::deflate(&rows.filtered(filter), 6, matches).len();
        let sampled =
            |Method { filter, matches }| zlib::deflate(&rows.sample(filter), 4, matches).len();
        let method = match (compression, colour_type) {
            (Compression::Smallest, _) => Method::best(&Filter::ALL, whole),
            // Filters gain nothing on palette indices, whose differences mean little.
            (_, ColourType::Indexed(_)) => Method::PLAIN,
            _ => Method::best(&LIKELY_FILTERS, sampled),
        };
        let data = rows.filtered(method.filter);
        zlib::segment(zlib::deflate(&data, level, method.matches), &data)
    }
}

#[derive(Clone, Copy)]
struct Method {
    filter: Filter,
    matches: Matches,
}

impl Method {
    const PLAIN: Self = Self {
        filter: Filter::None,
        matches: Matches::All,
    };

    /// The method with the least `size`, or the first of several that tie.
    fn best(filters: &[Filter], size: impl Fn(Self) -> usize) -> Self {
        let methods = filters.iter().flat_map(|&filter| {
            [Matches::All, Matches::Long].map(|matches| Self { filter, matches })
        });
        methods
            .filter(|method| method.filter != Filter::None || method.matches == Matches::All)
            .min_by_key(|&method| size(method))
            .unwrap_or(Self::PLAIN)
    }
}

/// The row above a band and then the band's own, converted to the file's colour type.
struct Rows {
    bytes: Vec<u8>,
    length: usize,
    /// How far back a filter finds the pixel to the left.
    step: usize,
}

impl Rows {
    fn new(band: &Band<'_>, colour_type: &ColourType) -> Self {
        let length = (band.stride / 4 * colour_type.bits()).div_ceil(8);
        let mut bytes = vec![0; if band.above.is_empty() { length } else { 0 }];
        bytes.reserve_exact(length * (band.rgba.len() / band.stride + 1));
        for row in band
            .above
            .chunks(band.stride)
            .chain(band.rgba.chunks(band.stride))
        {
            colour_type.write_row(row, &mut bytes);
        }
        Self {
            bytes,
            length,
            step: colour_type.bits().div_ceil(8),
        }
    }

    fn count(&self) -> usize {
        self.bytes.len() / self.length - 1
    }

    fn filtered(&self, filter: Filter) -> Vec<u8> {
        let mut out = Vec::with_capacity((self.length + 1) * self.count());
        for row in 0..self.count() {
            self.filter_part(filter, row, 0, self.length, &mut out);
        }
        out
    }

    /// Patches from all over the band, filtered. They are tall enough to show repeats from row to row.
    fn sample(&self, filter: Filter) -> Vec<u8> {
        let (across, down) = (
            self.length.div_ceil(PATCH_BYTES),
            self.count().div_ceil(PATCH_ROWS),
        );
        let mut out = Vec::new();
        let patches = (across * down).div_ceil(SAMPLE_SHARE);
        for patch in 0..patches {
            // The patches lie along the band's diagonal.
            let along = |extent: usize| (2 * patch + 1) * extent / (2 * patches);
            let (start, top) = (along(across) * PATCH_BYTES, along(down) * PATCH_ROWS);
            for row in top..self.count().min(top + PATCH_ROWS) {
                self.filter_part(
                    filter,
                    row,
                    start,
                    self.length.min(start + PATCH_BYTES),
                    &mut out,
                );
            }
        }
        out
    }

    fn filter_part(&self, filter: Filter, row: usize, start: usize, end: usize, out: &mut Vec<u8>) {
        let (above, row) = self.bytes[row * self.length..].split_at(self.length);
        filter.apply(&row[start..end], &above[start..end], self.step, out);
    }
}
