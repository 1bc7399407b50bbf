//! From a file's records to its font.

use std::collections::HashMap;

use super::charset::Charset;
use super::fields::{Parsed, distance, error, signed};
use super::records;
use crate::atlas::{CollectVec, FontData, GlyphData, sort};
use crate::format::error::FormatError;
use crate::format::syntax::text;
use crate::format::syntax::xml::Element;
use crate::runtime::{KerningPair, Rect, Size};

/// Far more than a font with every Chinese character takes, and quick to refuse.
const MOST_BYTES: usize = 32 << 20;

/// A font, and where on its own pages the pictures of its glyphs are.
#[derive(Clone)]
pub(crate) struct FontFile {
    /// Without a name. A glyph's `frame` is an index into `pictures`.
    pub font: FontData,
    pub pictures: Vec<GlyphPicture>,
    /// The pages' image files as they were written.
    pub pages: Vec<String>,
    /// The size that it says its pages have.
    pub page_size: Option<Size>,
    pub is_distance_field: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct GlyphPicture {
    pub character: char,
    /// An index into [`FontFile::pages`].
    pub page: usize,
    /// It is not empty.
    pub rect: Rect,
    /// The index in RGBA of the one channel that holds it, if others hold other glyphs.
    pub channel: Option<usize>,
}

impl FontFile {
    pub(crate) fn read(bytes: &[u8]) -> Parsed<Self> {
        if bytes.len() > MOST_BYTES {
            let cause = format!("a font may have at most {MOST_BYTES} bytes");
            return Err(FormatError::new(cause));
        }
        let records = records::read(bytes)?;
        let first = |name| all(&records, name).next();
        let common = first("common").ok_or_else(|| {
            FormatError::new("this is not a BMFont font, since it has no `common` line")
        })?;
        let mut reader = Reader {
            charset: first("info").map(Charset::of).unwrap_or_default(),
            is_packed: common.attribute("packed").and_then(text::flag) == Some(true),
            ..Reader::default()
        };
        let pages = all(&records, "page").map(|page| reader.page(page));
        let pages = pages.try_collect_vec()?;
        let (glyphs, pictures) = reader.glyphs(&records);
        if pictures.is_empty() {
            let flaw = reader.flaws.into_iter().next();
            return Err(
                flaw.unwrap_or_else(|| FormatError::new("the font has no glyph with a picture"))
            );
        }
        let font = FontData {
            name: String::new(),
            line_height: distance(common, "lineHeight")?,
            baseline: distance(common, "base")?,
            glyphs,
            kerning: reader.kerning(&records),
        };
        let [width, height] = ["scaleW", "scaleH"].map(|key| distance(common, key).ok());
        let warnings = [
            reader.warning_of_flaws(),
            warning_of_missing_glyphs(&records),
        ];
        Ok(Self {
            font,
            pictures,
            pages,
            page_size: width
                .zip(height)
                .map(|(width, height)| Size::new(width, height)),
            is_distance_field: first("distanceField").is_some(),
            warnings: warnings.into_iter().flatten().collect_vec(),
        })
    }
}

fn all<'a>(records: &'a [Element], name: &'static str) -> impl Iterator<Item = &'a Element> {
    records.iter().filter(move |record| record.name == name)
}

#[derive(Default)]
struct Reader {
    charset: Charset,
    is_packed: bool,
    index_of_page: HashMap<u32, usize>,
    page_count: usize,
    /// Why some glyphs and kerning pairs are left out.
    flaws: Vec<FormatError>,
}

impl Reader {
    /// Gives the name of its file.
    fn page(&mut self, page: &Element) -> Parsed<String> {
        self.index_of_page
            .insert(distance(page, "id")?, self.page_count);
        self.page_count += 1;
        let file = page
            .attribute("file")
            .filter(|file| !file.trim().is_empty());
        Ok(file.ok_or_else(|| error(page, "lacks `file`"))?.to_owned())
    }

    fn glyphs(&mut self, records: &[Element]) -> (Vec<GlyphData>, Vec<GlyphPicture>) {
        let mut found = Vec::new();
        for record in all(records, "char") {
            match self.glyph(record) {
                Ok(glyph) => found.push(glyph),
                Err(flaw) => self.flaws.push(flaw),
            }
        }
        // libGDX and its tools give the glyph for missing characters the id 0.
        if !found
            .iter()
            .any(|(it, _)| it.character == char::REPLACEMENT_CHARACTER)
        {
            let drawn = found
                .iter_mut()
                .filter(|(it, picture)| it.character == '\0' && picture.is_some());
            drawn.for_each(|(it, _)| it.character = char::REPLACEMENT_CHARACTER);
        }
        keep_last_of_each(&mut found, |(glyph, _)| glyph.character);
        let (mut glyphs, mut pictures) = (Vec::new(), Vec::new());
        for (glyph, picture) in found {
            let (character, frame) = (glyph.character, picture.map(|_| pictures.len()));
            glyphs.push(GlyphData { frame, ..glyph });
            pictures.extend(picture.map(|picture| GlyphPicture {
                character,
                ..picture
            }));
        }
        (glyphs, pictures)
    }

    fn glyph(&self, record: &Element) -> Parsed<(GlyphData, Option<GlyphPicture>)> {
        let character = self.charset.character(record, "id")?;
        // Hiero lets a glyph's padding start above or to the left of its page.
        let (x, y) = (signed(record, "x")?, signed(record, "y")?);
        let (left_of_page, above_page) = (-x.min(0), -y.min(0));
        let rect = Rect::new(
            x.max(0) as u32,
            y.max(0) as u32,
            distance(record, "width")?.saturating_sub(left_of_page as u32),
            distance(record, "height")?.saturating_sub(above_page as u32),
        );
        let glyph = GlyphData {
            character,
            frame: None,
            x: signed(record, "xoffset")? + left_of_page,
            y: signed(record, "yoffset")? + above_page,
            advance: signed(record, "xadvance")?,
        };
        if rect.size().area() == 0 {
            return Ok((glyph, None));
        }
        let id = record
            .attribute("page")
            .map_or(Ok(0), |_| distance(record, "page"))?;
        let page = *self.index_of_page.get(&id).ok_or_else(|| {
            error(
                record,
                format_args!("is on page {id}, but no `page` line has that id"),
            )
        })?;
        let bits = distance(record, "chnl").ok().filter(|_| self.is_packed);
        let channel = [4, 2, 1, 8].iter().position(|&bit| Some(bit) == bits);
        Ok((
            glyph,
            Some(GlyphPicture {
                character,
                page,
                rect,
                channel,
            }),
        ))
    }

    fn kerning(&mut self, records: &[Element]) -> Vec<KerningPair> {
        let (charset, mut pairs) = (self.charset, Vec::new());
        let read = |record| {
            let [first, second] = ["first", "second"].map(|key| charset.character(record, key));
            Ok(KerningPair::new(first?, second?, signed(record, "amount")?))
        };
        for record in all(records, "kerning") {
            match read(record) {
                Ok(pair) => pairs.push(pair),
                Err(flaw) => self.flaws.push(flaw),
            }
        }
        keep_last_of_each(&mut pairs, |pair| (pair.first, pair.second));
        pairs.retain(|pair| pair.amount != 0);
        pairs
    }

    fn warning_of_flaws(&self) -> Option<String> {
        Some(match &self.flaws[..] {
            [] => return None,
            [only] => format!("{only}, so it is left out"),
            [first, others @ ..] => {
                format!("{first}, so it is left out, as are {} more", others.len())
            }
        })
    }
}

/// Sorts `items`. If something is listed twice, the later one counts.
fn keep_last_of_each<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    items.reverse();
    sort::by_key(items, &key);
    items.dedup_by_key(|item| key(item));
}

/// This is no error, since people delete the lines of glyphs that they do not need.
fn warning_of_missing_glyphs(records: &[Element]) -> Option<String> {
    let stated = distance(all(records, "chars").next()?, "count").ok()?;
    let found = all(records, "char").count();
    (found < stated as usize).then(|| {
        format!(
            "says that it has {stated} glyphs, but has only {found}; \
             export it again if it was cut short, or else correct `chars count`"
        )
    })
}
