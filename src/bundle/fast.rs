//! The `fast` codec: each page is the zlib stream of a PNG whose rows are not filtered.

use alloc::vec::Vec;
use core::ops::Range;

use super::error::{Result, corrupt, ensure};
use super::sections::Attached;
use super::wire::{Reader, inflate};
use crate::atlas::{CollectVec, PageData};
use crate::pixels::Image;
use crate::runtime::Size;

/// Decodes the `wanted` ones of `pages`. A JPEG page is left blank.
pub(super) fn read_pages(
    mut body: Reader<'_>,
    pages: &[PageData],
    attached: &Attached<'_>,
    wanted: Range<usize>,
) -> Result<Vec<Image>> {
    let streams = (0..pages.len())
        .map(|page| {
            attached
                .jpeg(page)
                .is_none()
                .then(|| body.bytes())
                .transpose()
        })
        .try_collect_vec()?;
    body.finish()?;
    wanted
        .map(|page| match streams[page] {
            Some(zlib) => read_page(zlib, pages[page].size),
            None => Ok(Image::blank(pages[page].size)),
        })
        .try_collect_vec()
}

fn read_page(zlib: &[u8], size: Size) -> Result<Image> {
    // The zlib header and Adler-32 are skipped, since the file's own checksum covers them.
    let [_, _, deflated @ .., _, _, _, _] = zlib else {
        return Err(corrupt("a page is not a zlib stream"));
    };
    let (length, height) = (size.area() as usize * 4, size.height as usize);
    let stride = length.checked_div(height).unwrap_or(0);
    let mut rows = inflate(deflated, length + height)?;
    for y in 0..height {
        let filter = y * (stride + 1);
        ensure(rows[filter] == 0, "a row is filtered")?;
        rows.copy_within(filter + 1..=filter + stride, y * stride);
    }
    rows.truncate(length);
    Image::from_rgba(size, rows).ok_or(corrupt("a page has the wrong size"))
}
