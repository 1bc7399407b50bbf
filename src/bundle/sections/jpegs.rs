//! The section of pages that are JPEG files. The codecs leave those pages out.
//!
//! Like that of maps it is not made of blocks, so each file can be lent out as it lies.

use alloc::vec;
use alloc::vec::Vec;

use crate::bundle::error::{Result, corrupt, ensure};
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

/// The capital makes an older decoder refuse the file.
pub(super) const TAG: [u8; 4] = *b"Jpeg";

/// For each of so many pages, its file if it has one.
pub(super) fn read(mut content: Reader<'_>, pages: usize) -> Result<Vec<Option<&[u8]>>> {
    let mut files = vec![None; pages];
    while !content.is_empty() {
        let file = files.get_mut(content.number::<usize>()?);
        let file = file.ok_or(corrupt("a JPEG is for a page that does not exist"))?;
        ensure(
            file.replace(content.bytes()?).is_none(),
            "a page has two JPEGs",
        )?;
    }
    Ok(files)
}

#[cfg(feature = "build")]
pub(super) fn write(files: &[Option<&[u8]>]) -> Writer {
    let mut content = Writer::default();
    for (page, file) in files.iter().enumerate() {
        if let Some(file) = file {
            content.count(page);
            content.bytes(file);
        }
    }
    content
}
