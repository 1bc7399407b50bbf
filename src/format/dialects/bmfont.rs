//! Reads AngelCode's BMFont files, in their text and XML forms.

use std::collections::{BTreeMap, HashMap};

use crate::atlas::{CollectVec, FontData, GlyphData};
use crate::format::error::{FormatError, shown};
use crate::format::syntax::text::Decoded;
use crate::format::syntax::xml::Element;
use crate::format::syntax::{text, xml};
use crate::runtime::{KerningPair, Rect};

/// Far more than a font with every Chinese character takes, and quick to refuse.
const MOST_BYTES: usize = 32 << 20;
/// The largest distance in a font, which keeps every sum of them in range.
const MOST_PIXELS: f64 = 1e6;

/// A font, and where on its own pages the pictures of its glyphs are.
pub(crate) struct FontFile {
    /// Without a name. A glyph's `frame` is an index into `pictures`.
    pub font: FontData,
    pub pictures: Vec<GlyphPicture>,
    /// The pages' image files as they were written.
    pub pages: Vec<String>,
    pub warnings: Vec<String>,
}

pub(crate) struct GlyphPicture {
    pub character: char,
    /// An index into [`FontFile::pages`].
    pub page: usize,
    /// It is not empty.
    pub rect: Rect,
    /// The line of the file, for messages.
    pub line: usize,
}

type Parsed<T> = Result<T, FormatError>;

impl FontFile {
    pub(crate) fn read(bytes: &[u8]) -> Parsed<Self> {
        if bytes.starts_with(b"BMF") {
            let cause = "this font is in BMFont's binary form; export it as text or XML";
            return Err(FormatError::new(cause));
        }
        if bytes.len() > MOST_BYTES {
            let cause = format!("a font may have at most {MOST_BYTES} bytes");
            return Err(FormatError::new(cause));
        }
        let decoded = Decoded::new(bytes);
        let text = &decoded.text;
        let records = match text.trim_start().starts_with('<') {
            true => xml_records(xml::parse(text)?),
            false => text.lines().zip(1..).filter_map(text_record).collect_vec(),
        };
        let file = Records(&records).font_file()?;
        decoded.check(file.pages.iter().map(String::as_str))?;
        Ok(file)
    }
}

/// The elements that the text form has as lines. Some lie in `<pages>`, `<chars>` or `<kernings>`.
fn xml_records(root: Element) -> Vec<Element> {
    let with_children = |mut element: Element| {
        let children = std::mem::take(&mut element.children);
        [element].into_iter().chain(children)
    };
    root.children
        .into_iter()
        .flat_map(with_children)
        .collect_vec()
}

/// A line such as `page id=0 file="ui 1.png"`.
fn text_record((text, line): (&str, usize)) -> Option<Element> {
    let (name, mut rest) = text.trim().split_once(char::is_whitespace)?;
    let mut attributes = Vec::new();
    while let Some((key, after)) = rest.split_once('=') {
        let (value, later) = split_value(after.trim_start());
        let key = key.split_whitespace().next_back().unwrap_or_default();
        attributes.push((key.to_owned(), value.to_owned()));
        rest = later;
    }
    Some(Element {
        name: name.to_owned(),
        line,
        attributes,
        ..Element::default()
    })
}

/// The value that `text` starts with, and what follows it. Nothing in quotes is escaped, and some
/// tools write `letter="""`, so only a quote before a space or the line's end closes a value.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split_once(char::is_whitespace).unwrap_or((text, ""));
    };
    let mut ends = quoted
        .match_indices('"')
        .map(|(at, _)| (&quoted[..at], &quoted[at + 1..]));
    ends.find(|(_, later)| later.chars().next().is_none_or(char::is_whitespace))
        .unwrap_or((quoted, ""))
}

#[derive(Clone, Copy)]
struct Records<'a>(&'a [Element]);

impl<'a> Records<'a> {
    fn all(self, name: &'static str) -> impl Iterator<Item = &'a Element> {
        self.0.iter().filter(move |record| record.name == name)
    }

    fn font_file(self) -> Parsed<FontFile> {
        let common = self.all("common").next().ok_or_else(|| {
            FormatError::new(
                "this is not a BMFont font in text or XML form, since it has no `common` line",
            )
        })?;
        if common.attribute("packed").and_then(text::flag) == Some(true) {
            let fault =
                "has `packed` on, which puts a glyph in each colour channel; export it without";
            return Err(error(common, fault));
        }
        let encoding = self
            .all("info")
            .next()
            .map_or(Encoding::Unicode, Encoding::of);
        let (mut pages, mut index_of_page) = (Vec::new(), HashMap::new());
        for page in self.all("page") {
            let file = page
                .attribute("file")
                .filter(|file| !file.trim().is_empty());
            index_of_page.insert(distance(page, "id")?, pages.len());
            pages.push(file.ok_or_else(|| error(page, "lacks `file`"))?.to_owned());
        }
        let mut file = FontFile {
            font: FontData {
                line_height: distance(common, "lineHeight")?,
                baseline: distance(common, "base")?,
                kerning: self.kerning(encoding)?,
                ..FontData::default()
            },
            pictures: Vec::new(),
            pages,
            warnings: self.warning_of_missing_glyphs().into_iter().collect_vec(),
        };
        // If a character is listed twice, the later one counts.
        let mut by_character = BTreeMap::new();
        for record in self.all("char") {
            by_character.insert(encoding.character(record, "id")?, record);
        }
        for (character, record) in by_character {
            let picture = picture(character, record, &index_of_page)?;
            file.font.glyphs.push(GlyphData {
                character,
                frame: picture.as_ref().map(|_| file.pictures.len()),
                x: signed(record, "xoffset")?,
                y: signed(record, "yoffset")?,
                advance: signed(record, "xadvance")?,
            });
            file.pictures.extend(picture);
        }
        match file.pictures.is_empty() {
            true => Err(FormatError::new("the font has no glyph with a picture")),
            false => Ok(file),
        }
    }

    fn kerning(self, encoding: Encoding) -> Parsed<Vec<KerningPair>> {
        let mut amounts = BTreeMap::new();
        for record in self.all("kerning") {
            let pair = (
                encoding.character(record, "first")?,
                encoding.character(record, "second")?,
            );
            amounts.insert(pair, signed(record, "amount")?);
        }
        let pair = |((first, second), amount)| KerningPair::new(first, second, amount);
        Ok(amounts
            .into_iter()
            .filter(|&(_, amount)| amount != 0)
            .map(pair)
            .collect_vec())
    }

    /// This is no error, since people delete the lines of glyphs that they do not need.
    fn warning_of_missing_glyphs(self) -> Option<String> {
        let stated = distance(self.all("chars").next()?, "count").ok()?;
        let found = self.all("char").count();
        (found < stated as usize).then(|| {
            format!(
                "says that it has {stated} glyphs, but has only {found}; \
                 export it again if it was cut short, or else correct `chars count`"
            )
        })
    }
}

fn picture(
    character: char,
    record: &Element,
    index_of_page: &HashMap<u32, usize>,
) -> Parsed<Option<GlyphPicture>> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| distance(record, key));
    let rect = Rect::new(x?, y?, width?, height?);
    if rect.size().area() == 0 {
        return Ok(None);
    }
    let id = record
        .attribute("page")
        .map_or(Ok(0), |_| distance(record, "page"))?;
    let page = index_of_page.get(&id).ok_or_else(|| {
        error(
            record,
            format_args!("is on page {id}, but no `page` line has that id"),
        )
    })?;
    Ok(Some(GlyphPicture {
        character,
        page: *page,
        rect,
        line: record.line,
    }))
}

/// What the numbers of characters mean.
#[derive(Clone, Copy)]
enum Encoding {
    Unicode,
    Windows1252,
}

impl Encoding {
    /// Several tools write `unicode=0` over Unicode numbers, but those name no `charset`.
    fn of(info: &Element) -> Self {
        match (
            info.attribute("unicode").and_then(text::flag),
            info.attribute("charset"),
        ) {
            (Some(false), Some("ANSI")) => Self::Windows1252,
            _ => Self::Unicode,
        }
    }

    fn character(self, record: &Element, key: &str) -> Parsed<char> {
        let number = number(record, key, -1.0, char::MAX as u32 as f64)?;
        let character = match (self, number) {
            // BMFont's glyph for the characters that the font lacks.
            (_, -1) => Some(char::REPLACEMENT_CHARACTER),
            (Self::Windows1252, 0x80..=0x9f) => encoding_rs::WINDOWS_1252
                .decode(&[number as u8])
                .0
                .chars()
                .next(),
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

fn distance(record: &Element, key: &str) -> Parsed<u32> {
    number(record, key, 0.0, MOST_PIXELS).map(|number| number as u32)
}

fn signed(record: &Element, key: &str) -> Parsed<i32> {
    number(record, key, -MOST_PIXELS, MOST_PIXELS)
}

/// Fractions are rounded. Tools that scale a font write them.
fn number(record: &Element, key: &str, least: f64, most: f64) -> Parsed<i32> {
    let written = record.attribute(key);
    let written = written.ok_or_else(|| error(record, format_args!("lacks `{key}`")))?;
    match text::number(written) {
        Some(number) if (least..=most).contains(&number) => Ok(number.round() as i32),
        _ => Err(error(
            record,
            format_args!(
                "has `{key}` {}, which must be a number from {least} to {most}",
                shown(written)
            ),
        )),
    }
}

fn error(record: &Element, fault: impl std::fmt::Display) -> FormatError {
    FormatError::on_line(record.line, format!("`{}` {fault}", record.name))
}
