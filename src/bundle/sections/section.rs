//! What every section is made of, and the lists that they share.

use alloc::string::String;
use alloc::vec::Vec;

use crate::atlas::{AtlasData, CollectVec};
use crate::bundle::error::{Result, corrupt};
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

/// One kind of section. Its content is blocks, which are columns as the table's are.
pub(super) struct Section {
    pub tag: [u8; 4],
    pub columns: usize,
    /// Adds the section's content to an atlas that has its table.
    pub read: fn(&mut [Reader<'_>], &mut AtlasData, &mut TableBudget) -> Result<()>,
    /// Leaves the columns empty if the atlas has nothing for this section.
    #[cfg(feature = "build")]
    pub write: fn(&AtlasData, &mut [Writer]),
}

/// Reads a count, and then that many items.
pub(super) fn read_list<'a, T>(
    column: &mut Reader<'a>,
    budget: &mut TableBudget,
    mut item: impl FnMut(&mut Reader<'a>, &mut TableBudget) -> Result<T>,
) -> Result<Vec<T>> {
    let count = budget.entries.spend(column.number()?)?;
    (0..count).map(|_| item(column, budget)).try_collect_vec()
}

/// Reads a record for some of `items`, until `column` ends. Each starts with the number of items to
/// pass over since the last.
pub(super) fn read_some<'a, T>(
    column: &mut Reader<'a>,
    items: &mut [T],
    mut record: impl FnMut(&mut Reader<'a>, &mut T) -> Result<()>,
) -> Result<()> {
    let mut later = items.iter_mut();
    while !column.is_empty() {
        let item = later.nth(column.number()?);
        record(
            column,
            item.ok_or(corrupt(
                "a section names a frame or animation that does not exist",
            ))?,
        )?;
    }
    Ok(())
}

/// Writes what [`read_some`] reads, for each of `items` that is there.
#[cfg(feature = "build")]
pub(super) fn write_some<T>(
    column: &mut Writer,
    items: impl Iterator<Item = Option<T>>,
    mut record: impl FnMut(&mut Writer, T),
) {
    let mut passed = 0;
    for item in items {
        match item {
            Some(item) => {
                column.count(core::mem::take(&mut passed));
                record(column, item);
            }
            None => passed += 1,
        }
    }
}

pub(super) fn read_name(column: &mut Reader<'_>, budget: &mut TableBudget) -> Result<String> {
    let bytes = column.bytes()?;
    budget.bytes.spend(bytes.len() as u64)?;
    String::from_utf8(bytes.into()).map_err(|_| corrupt("a name is not UTF-8"))
}
