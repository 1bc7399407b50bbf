//! Our own key `meta.bitmapFonts`.

use super::values::{separator, signed, whole};
use crate::atlas::{CollectVec, FontData, GlyphData, sort};
use crate::format::error::FormatError;
use crate::format::font::FontEntry;
use crate::format::limits::Tally;
use crate::format::syntax::json_tree::{push_quoted, quote};
use crate::format::syntax::text::put;
use crate::format::syntax::tree::Node;
use crate::runtime::KerningPair;

/// Adds the key to a `meta` that has others before it.
pub(super) fn push(out: &mut String, fonts: &[FontEntry]) {
    if fonts.is_empty() {
        return;
    }
    out.push_str(",\n    \"bitmapFonts\": {");
    for (index, font) in fonts.iter().enumerate() {
        out.push_str(separator(index));
        push_font(out, font);
    }
    out.push_str("\n    }");
}

fn push_font(out: &mut String, FontEntry { font, frame_names }: &FontEntry) {
    put!(out, "\n      {}: {{", quote(&font.name));
    put!(out, "\n        \"lineHeight\": {},", font.line_height);
    put!(out, "\n        \"baseline\": {},", font.baseline);
    out.push_str("\n        \"glyphs\": [");
    for (index, glyph) in font.glyphs.iter().enumerate() {
        let GlyphData {
            character,
            frame,
            x,
            y,
            advance,
        } = *glyph;
        let (comma, code) = (separator(index), u32::from(character));
        put!(out, "{comma}\n          {{\"code\":{code}");
        if let Some(frame) = frame {
            out.push_str(r#","frame":"#);
            push_quoted(out, &frame_names[frame]);
        }
        put!(out, r#","x":{x},"y":{y},"advance":{advance}}}"#);
    }
    out.push_str("\n        ],\n        \"kerning\": [");
    for (index, pair) in font.kerning.iter().enumerate() {
        let (first, second, amount) = (u32::from(pair.first), u32::from(pair.second), pair.amount);
        put!(out, "{}\n          ", separator(index));
        put!(
            out,
            r#"{{"first":{first},"second":{second},"amount":{amount}}}"#
        );
    }
    out.push_str("\n        ]\n      }");
}

pub(crate) fn read(meta: Node<'_>, tally: &mut Tally) -> Result<Vec<FontEntry>, FormatError> {
    let mut fonts = Vec::new();
    for node in meta.children_of("bitmapFonts") {
        let font = read_font(node)?;
        tally.add_entries(font.entries())?;
        fonts.push((node.key, font));
    }
    Ok(last_of_each(fonts))
}

fn read_font(node: Node<'_>) -> Result<FontEntry, FormatError> {
    let (mut glyphs, mut frame_names) = (Vec::new(), Vec::new());
    for glyph in node.required("glyphs")?.children() {
        let frame = glyph.optional("frame", Node::text)?;
        let glyph = GlyphData {
            character: character(glyph.required("code")?)?,
            frame: frame.as_ref().map(|_| frame_names.len()),
            x: signed(glyph.required("x")?)?,
            y: signed(glyph.required("y")?)?,
            advance: signed(glyph.required("advance")?)?,
        };
        glyphs.push((glyph.character, glyph));
        frame_names.extend(frame);
    }
    let mut kerning = Vec::new();
    for pair in node.children_of("kerning") {
        let first = character(pair.required("first")?)?;
        let second = character(pair.required("second")?)?;
        let amount = signed(pair.required("amount")?)?;
        kerning.push(((first, second), KerningPair::new(first, second, amount)));
    }
    let font = FontData {
        name: node.key.to_owned(),
        line_height: whole(node.required("lineHeight")?)?,
        baseline: whole(node.required("baseline")?)?,
        glyphs: last_of_each(glyphs),
        kerning: last_of_each(kerning),
    };
    Ok(FontEntry { font, frame_names })
}

/// Of two fonts, glyphs or pairs with one key, the later counts, as in a BMFont file.
fn last_of_each<K: Ord, V>(pairs: Vec<(K, V)>) -> Vec<V> {
    let groups = sort::into_groups(pairs).into_iter();
    groups
        .filter_map(|(_, mut values)| values.pop())
        .collect_vec()
}

fn character(node: Node<'_>) -> Result<char, FormatError> {
    char::from_u32(whole(node)?).ok_or_else(|| node.expected("the code point of a character"))
}
