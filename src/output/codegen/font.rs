//! A font as a constant.

use super::code::{Code, Quoted, int};
use super::module::Module;
use super::tree::{Constant, Tree};

pub(super) fn write(
    code: &mut Code,
    module: &Module<'_>,
    tree: &Tree<'_>,
    constant: &Constant<'_>,
) {
    let font = &module.atlas.data().fonts[constant.index];
    let (name, line_height, baseline) = (constant.name, int(font.line_height), int(font.baseline));
    code.uses(&["BitmapFont", "BitmapGlyph", "KerningPair"]);
    code.line(format_args!(
        "/// The font {}, whose lines are {line_height} px high.",
        Quoted(name)
    ));
    let open = format!(
        "pub const {}: BitmapFont<'static> = BitmapFont::new(",
        constant.identifier
    );
    code.nest(open, ");", |code| {
        code.line(format_args!("{name:?}, {line_height}, {baseline},"));
        code.nest("&[", "],", |code| {
            for glyph in &font.glyphs {
                let frame = glyph.frame.map_or("None".to_owned(), |frame| {
                    format!(
                        "Some({})",
                        tree.path_from(constant.folder, tree.frame(frame))
                    )
                });
                let (character, advance) = (glyph.character.escape_default(), int(glyph.advance));
                let (x, y) = (int(glyph.x), int(glyph.y));
                code.line(format_args!(
                    "BitmapGlyph::new('{character}', {frame}, {x}, {y}, {advance}),"
                ));
            }
        });
        code.nest("&[", "],", |code| {
            for pair in &font.kerning {
                let [first, second] = [pair.first, pair.second].map(char::escape_default);
                let amount = int(pair.amount);
                code.line(format_args!(
                    "KerningPair::new('{first}', '{second}', {amount}),"
                ));
            }
        });
    });
}
