//! Every kind of font, through the packer.

#![cfg(feature = "build")]

#[path = "../support/mod.rs"]
mod support;

mod bmfont;
mod grids;
mod kinds_of_bmfont;
#[cfg(feature = "ttf")]
mod references;
#[cfg(feature = "ttf")]
mod true_type;

use spritebake::{Atlas, Image};

/// The alpha of `text` in the atlas's first font, with `#` for opaque, `.` for clear and `+` for neither.
fn written(atlas: Atlas<'_>, pages: &[Image], text: &str) -> Vec<String> {
    let font = atlas.fonts()[0];
    let size = font.measure(text);
    let mut rows = vec![vec!['.'; size.width as usize]; size.height as usize];
    for glyph in font.text(text).glyphs() {
        let Some(frame) = glyph.frame else { continue };
        let (picture, width) = (
            support::restore(pages, &frame),
            frame.source_size().width as usize,
        );
        for (at, pixel) in picture
            .rgba()
            .chunks(4)
            .enumerate()
            .filter(|(_, it)| it[3] > 0)
        {
            let (x, y) = (glyph.x + (at % width) as i32, glyph.y + (at / width) as i32);
            rows[y as usize][x as usize] = if pixel[3] == 255 { '#' } else { '+' };
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}

#[test]
#[cfg(not(feature = "ttf"))]
fn a_true_type_rule_names_the_feature() {
    let packer = spritebake::Packer::new(support::repository().join("test-assets/fonts"));
    let rule = spritebake::Rule::new("blocks").font(spritebake::TrueType::size(8.0));
    support::assert_fails(packer.rule(rule), &["blocks.ttf", "feature `ttf`"]);
}
