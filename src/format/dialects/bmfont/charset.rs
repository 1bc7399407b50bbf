//! What the numbers of a font's characters mean.

use encoding_rs::Encoding;

use super::fields::{Parsed, error, number};
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;

struct CodePage {
    /// Windows' number for it, which the binary form stores.
    number: u8,
    name: &'static str,
    encoding: &'static Encoding,
}

const fn page(number: u8, name: &'static str, encoding: &'static Encoding) -> CodePage {
    CodePage {
        number,
        name,
        encoding,
    }
}

static CODE_PAGES: [CodePage; 12] = [
    page(0, "ANSI", encoding_rs::WINDOWS_1252),
    page(77, "MAC", encoding_rs::MACINTOSH),
    page(128, "SHIFTJIS", encoding_rs::SHIFT_JIS),
    page(161, "GREEK", encoding_rs::WINDOWS_1253),
    page(162, "TURKISH", encoding_rs::WINDOWS_1254),
    page(163, "VIETNAMESE", encoding_rs::WINDOWS_1258),
    page(177, "HEBREW", encoding_rs::WINDOWS_1255),
    page(178, "ARABIC", encoding_rs::WINDOWS_1256),
    page(186, "BALTIC", encoding_rs::WINDOWS_1257),
    page(204, "RUSSIAN", encoding_rs::WINDOWS_1251),
    page(222, "THAI", encoding_rs::WINDOWS_874),
    page(238, "EASTEUROPE", encoding_rs::WINDOWS_1250),
];

pub(super) fn name_of(number: u8) -> &'static str {
    let found = CODE_PAGES.iter().find(|page| page.number == number);
    found.map_or("", |page| page.name)
}

/// Unicode, unless it has a code page.
#[derive(Clone, Copy, Default)]
pub(super) struct Charset(Option<&'static Encoding>);

impl Charset {
    /// Several tools write `unicode=0` over Unicode numbers, but those name no `charset`.
    pub(super) fn of(info: &Element) -> Self {
        let is_legacy = info.attribute("unicode").and_then(text::flag) == Some(false);
        let name = info
            .attribute("charset")
            .filter(|_| is_legacy)
            .unwrap_or_default();
        let found = CODE_PAGES
            .iter()
            .find(|page| page.name.eq_ignore_ascii_case(name));
        Self(found.map(|page| page.encoding))
    }

    pub(super) fn character(self, record: &Element, key: &str) -> Parsed<char> {
        let number = number(record, key, -1.0, char::MAX as u32 as f64)?;
        let character = match (self.0, number) {
            // BMFont's glyph for the characters that the font lacks.
            (_, -1) => Some(char::REPLACEMENT_CHARACTER),
            (Some(encoding), 0x80..=0xff) => {
                let byte = [number as u8];
                let text = encoding.decode_without_bom_handling_and_without_replacement(&byte);
                text.and_then(|it| it.chars().next())
                    .or(Some(byte[0].into()))
            }
            _ => char::from_u32(number as u32),
        };
        character.ok_or_else(|| {
            error(
                record,
                format_args!("has `{key}` {number}, which is no character"),
            )
        })
    }
}
