//! The `fast` codec: each page is the zlib stream of a PNG whose rows are not filtered.

use alloc::vec::Vec;

use super::error::{Result, corrupt, ensure};
use super::wire::{Reader, inflate};
use crate::atlas::PageData;
use crate::pixels::Image;
use crate::runtime::Size;

pub(super) fn read_pages(mut body: Reader<'_>, pages: &[PageData]) -> Result<Vec<Image>> {
    let pages = pages.iter().map(|page| read_page(body.bytes()?, page.size));
    let pages = pages.collect::<Result<_>>()?;
    body.finish().map(|()| pages)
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
