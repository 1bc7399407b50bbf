//! The section that holds the atlas's name.

use super::section::{Section, read_name};
use crate::atlas::AtlasData;
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const SECTION: Section = Section {
    tag: *b"name",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    atlas.name = read_name(&mut columns[0], budget)?;
    Ok(())
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    columns[0].bytes(atlas.name.as_bytes());
}
