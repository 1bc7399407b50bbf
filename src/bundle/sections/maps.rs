//! The section of maps, each a whole bundle with the same layout.
//!
//! Unlike the others it adds nothing to the atlas, and is not made of blocks. So a map's bytes can
//! be lent out as they lie, and a game that uses no map pays only for skipping them.

use alloc::vec::Vec;

use crate::bundle::error::{Result, corrupt};
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const TAG: [u8; 4] = *b"maps";

/// A normal map, or another map, as it lies in a bundle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BundledMap<'a> {
    /// The suffix of its files, such as `_n`.
    pub suffix: &'a str,
    /// A bundle of its own, for [`Bundle::decode`](crate::Bundle::decode). Its pages have the sizes
    /// and the layout of the colour pages.
    pub bytes: &'a [u8],
}

pub(super) fn read(mut content: Reader<'_>) -> Result<Vec<BundledMap<'_>>> {
    let mut maps = Vec::new();
    while !content.is_empty() {
        let suffix =
            str::from_utf8(content.bytes()?).map_err(|_| corrupt("a name is not UTF-8"))?;
        maps.push(BundledMap {
            suffix,
            bytes: content.bytes()?,
        });
        if maps.len() > 255 {
            return Err(corrupt("it has more than 255 maps"));
        }
    }
    Ok(maps)
}

#[cfg(feature = "build")]
pub(super) fn write(maps: &[BundledMap<'_>]) -> Writer {
    let mut content = Writer::default();
    for BundledMap { suffix, bytes } in maps {
        content.bytes(suffix.as_bytes());
        content.bytes(bytes);
    }
    content
}
