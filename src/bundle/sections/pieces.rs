//! The section of diced frames' pieces. A reader must know it, or those frames would be blank.
//!
//! A piece's place on its page is stored less its offset in the sprite. Pieces that are borrowed
//! from one rectangle then have the same numbers, which deflate well.

#[cfg(feature = "build")]
use super::section::write_some;
use super::section::{Section, read_list, read_some};
use crate::atlas::{AtlasData, PieceData};
use crate::bundle::error::Result;
use crate::bundle::limits::TableBudget;
use crate::bundle::table::ROTATIONS;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;
#[cfg(feature = "build")]
use crate::bundle::wire::index_in;
use crate::runtime::{Point, Rect, Size};

pub(super) const SECTION: Section = Section {
    tag: *b"Dice",
    columns: 5,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    let [counts, pages, offsets, sizes, shifts] = columns else {
        return Ok(());
    };
    read_some(counts, &mut atlas.frames, |counts, frame| {
        frame.pieces = read_list(counts, budget, |_, _| {
            let (page, rotation) = (pages.number()?, pages.choice(&ROTATIONS)?);
            let offset = Point::new(offsets.number()?, offsets.number()?);
            let size = Size::new(sizes.number()?, sizes.number()?);
            let position = Point::new(
                shifts.signed(offset.x.into())?,
                shifts.signed(offset.y.into())?,
            );
            Ok(PieceData {
                page,
                rect: Rect::at(position, rotation.apply(size)),
                rotation,
                offset,
            })
        })?;
        Ok(())
    })
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let [counts, pages, offsets, sizes, shifts] = columns else {
        return;
    };
    let lists = (atlas.frames.iter()).map(|it| (!it.pieces.is_empty()).then_some(&it.pieces));
    write_some(counts, lists, |counts, pieces| {
        counts.count(pieces.len());
        for piece in pieces {
            let area = piece.area();
            pages.count(piece.page);
            pages.byte(index_in(&ROTATIONS, &piece.rotation));
            offsets.numbers([area.x, area.y]);
            sizes.numbers([area.width, area.height]);
            shifts.signed(i64::from(piece.rect.x) - i64::from(area.x));
            shifts.signed(i64::from(piece.rect.y) - i64::from(area.y));
        }
    });
}
