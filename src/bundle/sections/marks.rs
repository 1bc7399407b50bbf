//! The section of frames' named points, and of the boxes and points on animations' steps.

use alloc::vec::Vec;

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_list, read_name, read_some};
use crate::atlas::{AtlasData, BoxData, MarkList, PointData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;
use crate::runtime::{Pivot, Size};

pub(super) const SECTION: Section = Section {
    tag: *b"mark",
    columns: 2,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    read_some(&mut columns[0], &mut atlas.frames, |column, frame| {
        frame.meta.marks.points = read_points(column, budget)?;
        Ok(())
    })?;
    read_some(
        &mut columns[1],
        &mut atlas.animations,
        |column, animation| {
            animation.marks = read_list(column, budget, |column, budget| {
                Ok(MarkList {
                    boxes: read_list(column, budget, read_box)?,
                    points: read_points(column, budget)?,
                })
            })?;
            Ok(())
        },
    )
}

fn read_box(column: &mut Reader<'_>, budget: &mut TableBudget) -> Result<BoxData> {
    Ok(BoxData {
        name: read_name(column, budget)?,
        x: column.signed(0)?,
        y: column.signed(0)?,
        size: Size::new(column.number()?, column.number()?),
    })
}

fn read_points(column: &mut Reader<'_>, budget: &mut TableBudget) -> Result<Vec<PointData>> {
    read_list(column, budget, |column, budget| {
        Ok(PointData {
            name: read_name(column, budget)?,
            position: Pivot {
                x: column.signed(0)?,
                y: column.signed(0)?,
            },
        })
    })
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let points = atlas.frames.iter().map(|it| &it.meta.marks.points[..]);
    let points = points.map(|it| (!it.is_empty()).then_some(it));
    write_some(&mut columns[0], points, write_points);
    let steps = (atlas.animations.iter()).map(|it| (!it.marks.is_empty()).then_some(&it.marks));
    write_some(&mut columns[1], steps, |column, steps| {
        column.count(steps.len());
        for MarkList { boxes, points } in steps {
            column.count(boxes.len());
            for BoxData { name, x, y, size } in boxes {
                column.bytes(name.as_bytes());
                column.signed((*x).into());
                column.signed((*y).into());
                column.numbers([size.width, size.height]);
            }
            write_points(column, points);
        }
    });
}

#[cfg(feature = "build")]
fn write_points(column: &mut Writer, points: &[PointData]) {
    column.count(points.len());
    for PointData { name, position } in points {
        column.bytes(name.as_bytes());
        column.signed(position.x);
        column.signed(position.y);
    }
}
