//! The section that says at which scale the atlas is, unless that is 1.

use super::section::Section;
use crate::atlas::{AtlasData, Scale};
use crate::bundle::error::{Result, ensure};
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const SECTION: Section = Section {
    tag: *b"scal",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, _: &mut TableBudget) -> Result<()> {
    let mut bytes = [0; 8];
    for byte in &mut bytes {
        *byte = columns[0].byte()?;
    }
    atlas.scale = Scale(f64::from_le_bytes(bytes));
    ensure(atlas.scale.is_in_range(), "its scale is out of range")
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    if atlas.scale != Scale::ONE {
        columns[0].0.extend(atlas.scale.0.to_le_bytes());
    }
}
