//! The section of hit masks. One column has their areas, and the other their bits.

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_some};
use crate::atlas::{AtlasData, MaskData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;
use crate::runtime::Rect;

pub(super) const SECTION: Section = Section {
    tag: *b"mask",
    columns: 2,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    let mut bits = columns[1];
    read_some(&mut columns[0], &mut atlas.frames, |areas, frame| {
        let area = Rect::new(
            areas.number()?,
            areas.number()?,
            areas.number()?,
            areas.number()?,
        );
        let length = budget.bytes.spend(MaskData::length_for(area.size()))?;
        let bits = bits.take(length)?.into();
        frame.meta.hit_mask = Some(MaskData { area, bits });
        Ok(())
    })?;
    columns[1] = bits;
    Ok(())
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let masks = atlas
        .frames
        .iter()
        .map(|frame| frame.meta.hit_mask.as_ref());
    let mut bits = Writer::default();
    write_some(&mut columns[0], masks, |areas, mask| {
        let area = mask.area;
        areas.numbers([area.x, area.y, area.width, area.height]);
        bits.0.extend_from_slice(&mask.bits);
    });
    columns[1] = bits;
}
