//! The section of animations' cues.

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_list, read_name, read_some};
use crate::atlas::{AtlasData, CueData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const SECTION: Section = Section {
    tag: *b"cues",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    read_some(
        &mut columns[0],
        &mut atlas.animations,
        |column, animation| {
            animation.cues = read_list(column, budget, |column, budget| {
                Ok(CueData {
                    index: column.number()?,
                    name: read_name(column, budget)?,
                })
            })?;
            Ok(())
        },
    )
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let lists = (atlas.animations.iter()).map(|it| (!it.cues.is_empty()).then_some(&it.cues));
    write_some(&mut columns[0], lists, |column, cues| {
        column.count(cues.len());
        for cue in cues {
            column.count(cue.index);
            column.bytes(cue.name.as_bytes());
        }
    });
}
