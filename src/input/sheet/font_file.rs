//! The BMFont file that makes unpacked glyphs a font again.

use std::fmt::Write;

use super::loaded::Sheet;
use super::names::FileStems;
use crate::atlas::{CollectVec, FontData, name};
use crate::format::syntax::xml;
use crate::runtime::Size;

impl Sheet {
    /// The path in the folder and the text of each font's file.
    pub(super) fn font_files(&self, files: &FileStems) -> Vec<(String, String)> {
        let fonts = self.data().fonts.iter().zip(&files.fonts);
        let file = |(font, stem): (_, &Option<String>)| {
            let stem = stem.as_ref()?;
            Some((format!("{stem}.fnt"), self.font_text(font, stem, files)))
        };
        fonts.filter_map(file).collect_vec()
    }

    /// Each glyph's unpacked picture is a page of its own. The XML form can spell any file's name.
    fn font_text(&self, font: &FontData, stem: &str, files: &FileStems) -> String {
        let (mut pages, mut glyphs, mut kerning) = (String::new(), String::new(), String::new());
        for (page, glyph) in font.glyphs.iter().enumerate() {
            let (id, mut size) = (u32::from(glyph.character), Size::default());
            if let Some(frame) = glyph.frame {
                size = self.data().frames[frame].source_size;
                let file =
                    xml::escape(&relative(&files.stems[frame], name::split(stem).0)).to_string();
                _ = writeln!(pages, r#"    <page id="{page}" file="{file}.png"/>"#);
            }
            let (width, height, x, y, advance) =
                (size.width, size.height, glyph.x, glyph.y, glyph.advance);
            _ = writeln!(
                glyphs,
                "    <char id=\"{id}\" page=\"{page}\" x=\"0\" y=\"0\" width=\"{width}\" height=\"{height}\" \
                 xoffset=\"{x}\" yoffset=\"{y}\" xadvance=\"{advance}\"/>"
            );
        }
        for pair in &font.kerning {
            let (first, second, amount) =
                (u32::from(pair.first), u32::from(pair.second), pair.amount);
            _ = writeln!(
                kerning,
                r#"    <kerning first="{first}" second="{second}" amount="{amount}"/>"#
            );
        }
        format!(
            "<?xml version=\"1.0\"?>\n<font>\n  <common lineHeight=\"{}\" base=\"{}\"/>\n  \
             <pages>\n{pages}  </pages>\n  <chars>\n{glyphs}  </chars>\n  \
             <kernings>\n{kerning}  </kernings>\n</font>\n",
            font.line_height, font.baseline
        )
    }
}

/// `path` as seen from `folder`. Both start at the unpacked folder.
fn relative(path: &str, folder: &str) -> String {
    if folder.is_empty() {
        return path.to_owned();
    }
    match path
        .strip_prefix(folder)
        .and_then(|rest| rest.strip_prefix('/'))
    {
        Some(rest) => rest.to_owned(),
        None => "../".repeat(folder.split('/').count()) + path,
    }
}
