//! The section of bitmap fonts.

use super::section::{Section, read_list, read_name};
use crate::atlas::{AtlasData, FontData, GlyphData};
use crate::bundle::error::{Result, corrupt};
use crate::bundle::limits::TableBudget;
use crate::bundle::wire::Reader;
#[cfg(feature = "build")]
use crate::bundle::wire::Writer;
use crate::runtime::KerningPair;

pub(super) const SECTION: Section = Section {
    tag: *b"font",
    columns: 1,
    read,
    #[cfg(feature = "build")]
    write,
};

fn read(columns: &mut [Reader<'_>], atlas: &mut AtlasData, budget: &mut TableBudget) -> Result<()> {
    let column = &mut columns[0];
    while !column.is_empty() {
        budget.entries.spend(1)?;
        atlas.fonts.push(FontData {
            name: read_name(column, budget)?,
            line_height: column.number()?,
            baseline: column.number()?,
            glyphs: read_list(column, budget, |column, _| read_glyph(column))?,
            kerning: read_list(column, budget, |column, _| {
                let (first, second) = (read_character(column)?, read_character(column)?);
                Ok(KerningPair::new(first, second, column.signed(0)?))
            })?,
        });
    }
    Ok(())
}

fn read_glyph(column: &mut Reader<'_>) -> Result<GlyphData> {
    Ok(GlyphData {
        character: read_character(column)?,
        frame: column.number::<usize>()?.checked_sub(1),
        x: column.signed(0)?,
        y: column.signed(0)?,
        advance: column.signed(0)?,
    })
}

fn read_character(column: &mut Reader<'_>) -> Result<char> {
    char::from_u32(column.number()?).ok_or(corrupt("a font has a character that does not exist"))
}

#[cfg(feature = "build")]
fn write(atlas: &AtlasData, columns: &mut [Writer]) {
    let column = &mut columns[0];
    for font in &atlas.fonts {
        column.bytes(font.name.as_bytes());
        column.numbers([font.line_height, font.baseline]);
        column.count(font.glyphs.len());
        for glyph in &font.glyphs {
            column.number(glyph.character.into());
            column.count(glyph.frame.map_or(0, |frame| frame + 1));
            for pixels in [glyph.x, glyph.y, glyph.advance] {
                column.signed(pixels.into());
            }
        }
        column.count(font.kerning.len());
        for pair in &font.kerning {
            column.numbers([pair.first.into(), pair.second.into()]);
            column.signed(pair.amount.into());
        }
    }
}
