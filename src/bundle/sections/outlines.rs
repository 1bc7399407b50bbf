//! The section of outlines.

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_list, read_some};
use crate::atlas::{AtlasData, OutlineData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;

pub(super) const SECTION: Section = Section {
    tag: *b"outl",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    read_some(&mut columns[0], &mut atlas.frames, |column, frame| {
        let vertices = read_list(column, budget, |it, _| Ok([it.number()?, it.number()?]))?;
        let triangles = read_list(column, budget, |it, _| {
            Ok([it.number()?, it.number()?, it.number()?])
        })?;
        frame.outline = Some(OutlineData {
            vertices,
            triangles,
        });
        Ok(())
    })
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let outlines = atlas.frames.iter().map(|frame| frame.outline.as_ref());
    write_some(&mut columns[0], outlines, |column, outline| {
        column.count(outline.vertices.len());
        for &vertex in &outline.vertices {
            column.numbers(vertex);
        }
        column.count(outline.triangles.len());
        for triangle in &outline.triangles {
            column.numbers(triangle.map(u32::from));
        }
    });
}
