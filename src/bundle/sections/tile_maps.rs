//! The section of tile maps.

use super::section::{Section, read_name};
use crate::atlas::{AtlasData, TileMapData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const SECTION: Section = Section {
    tag: *b"levl",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    let column = &mut columns[0];
    while !column.is_empty() {
        budget.entries.spend(1)?;
        atlas.tile_maps.push(TileMapData {
            name: read_name(column, budget)?,
            bytes: column.bytes()?.into(),
        });
    }
    Ok(())
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    for map in &atlas.tile_maps {
        columns[0].bytes(map.name.as_bytes());
        columns[0].bytes(&map.bytes);
    }
}
