//! An image whose cells are the glyphs of a font.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::coverage::{invert, is_grey_on_black, whiten};
use super::glyph_list::GlyphList;
use crate::atlas::{CollectVec, FontData, GlyphData, sort};
use crate::host::counted;
use crate::input::decode::{Cel, Document};
use crate::options::rules::{CellOrder, Cells, GridFont};
use crate::pixels::{Image, visible_box};
use crate::runtime::Rect;

/// What cutting needs to know besides the rule.
#[derive(Clone, Copy)]
pub(crate) struct CellReading {
    /// How much larger the image is than the one that the rule was written for, if it is another
    /// drawing of that. It then keeps its blank cells, so that each glyph finds its own.
    pub zoom: Option<f64>,
    /// Whether its pixels are colours, and not a map or data.
    pub may_whiten: bool,
    pub most_cells: usize,
}

/// A glyph's picture is its whole cell even in a proportional font, so that maps and scales line up.
/// The error is the cause, without the file.
pub(crate) fn cut_glyphs(
    mut image: Image,
    font: &GridFont,
    reading: CellReading,
) -> Result<Document, String> {
    let CellReading {
        zoom,
        may_whiten,
        most_cells,
    } = reading;
    let grid = font.grid.zoomed(zoom.unwrap_or(1.0));
    let cells = grid.cells(image.size())?;
    if cells.columns() * cells.rows() > most_cells {
        return Err(format!(
            "has more cells than the limit of {most_cells} sprites; correct its `font` rule"
        ));
    }
    let cell = cells.rect(0).size();
    let spacing = font.letter_spacing.unwrap_or(font.is_proportional.into());

    let (mut list, mut seen) = (GlyphList::default(), HashSet::new());
    let (mut bottoms, mut unnamed, mut repeated) = (Vec::new(), 0, String::new());
    if may_whiten && is_grey_on_black(&image) {
        if is_on_white(&image, &cells) {
            invert(&mut image);
        }
        whiten(&mut image, 0);
    } else if may_whiten && font.is_white {
        whiten(&mut image, 3);
    }
    for (number, character) in characters(&font.order, &cells)?.into_iter().enumerate() {
        let picture = image.crop(cells.rect(number));
        let ink = visible_box(&picture, 0);
        let Some(character) = character else {
            unnamed += usize::from(ink.is_some() && zoom.is_none());
            continue;
        };
        if character == ' ' || ink.is_none() && zoom.is_none() {
            continue;
        }
        if !seen.insert(character) {
            repeated.extend(zoom.is_none().then_some(character));
            continue;
        }
        let columns = ink.filter(|_| font.is_proportional).unwrap_or(Rect::new(
            0,
            0,
            cell.width,
            cell.height,
        ));
        let glyph = GlyphData {
            x: -(columns.x as i32),
            ..GlyphData::blank(character, columns.width as i32 + spacing)
        };
        list.push(glyph, Some(Cel::from(picture)));
        bottoms.extend(ink.map(Rect::bottom));
    }
    if seen.is_empty() {
        return Err("is a font, but none of its characters' cells has a pixel".into());
    }
    if unnamed > 0 {
        let cells = counted(unnamed, "cell");
        let message = format!(
            "has no character for {cells} with pixels; add each to `chars`, or a space to leave it out"
        );
        list.warnings.push(message.into());
    }
    if !repeated.is_empty() {
        let message = format!(
            "has {repeated:.40?} again in its `chars`, and only the first cell of each is used; put a space in their place"
        );
        list.warnings.push(message.into());
    }
    Ok(list.into_document(FontData {
        line_height: cell.height,
        baseline: font.baseline.or(commonest(bottoms)).unwrap_or(cell.height),
        ..FontData::default()
    }))
}

/// Letters seldom reach the bottom-right corner of their cell.
fn is_on_white(image: &Image, cells: &Cells) -> bool {
    let count = cells.columns() * cells.rows();
    let is_white = |&number: &usize| {
        let cell = cells.rect(number);
        let corner = Rect::new(cell.right() - 1, cell.bottom() - 1, 1, 1);
        image.crop(corner).rgba() == [255; 4]
    };
    2 * (0..count).filter(is_white).count() > count
}

/// The character of each cell, if it has one.
fn characters(order: &CellOrder, cells: &Cells) -> Result<Vec<Option<char>>, String> {
    let (columns, count) = (cells.columns(), cells.columns() * cells.rows());
    let mut characters = Vec::new();
    match order {
        CellOrder::From(first) => characters.extend((*first..=char::MAX).take(count).map(Some)),
        CellOrder::Listed(text) => {
            for row in text.lines() {
                characters.resize(characters.len().next_multiple_of(columns), None);
                characters.extend(row.nfc().map(Some));
                if row.is_empty() {
                    characters.push(None);
                }
                if characters.len() > count {
                    return Err(format!(
                        "has {} of {}, which are too few for its `chars`; change them or the `cell_size`",
                        counted(cells.rows(), "row"),
                        counted(columns, "cell"),
                    ));
                }
            }
        }
    }
    characters.resize(count, None);
    Ok(characters)
}

fn commonest(mut numbers: Vec<u32>) -> Option<u32> {
    sort::by(&mut numbers, Ord::cmp);
    let runs = numbers.chunk_by(PartialEq::eq).collect_vec();
    runs.into_iter()
        .max_by_key(|run| run.len())
        .map(|run| run[0])
}
