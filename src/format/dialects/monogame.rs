//! TexturePacker's `.txt` for MonoGame and DirectXTK: one line for each frame of one page.
//!
//! ```text
//! name;rotated;x;y;width;height;source width;source height;pivot x;pivot y
//! ```
//!
//! The pivot is a fraction of the trimmed sprite, and the trim offset is not written. That is
//! enough to draw a frame, but putting its margins back takes a guess at the pivot. Where the guess
//! could be wrong, our writer puts the offset in a comment above the record.

use crate::atlas::CollectVec;
use crate::format::checked::{CheckedFrame, CheckedPage};
use crate::format::error::{FormatError, shown};
use crate::format::geometry::{Extent, Position, ROUNDING_NOISE, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::model::{Descriptor, FrameEntry, PageEntry, clockwise_if};
use crate::format::syntax::text;
use crate::format::syntax::text::put;

const SHEET_COMMENT: &str = "Sprite sheet:";
const OFFSET_COMMENT: &str = "Trim offset:";
const FIELDS: [&str; 10] = [
    "name",
    "rotated",
    "x",
    "y",
    "width",
    "height",
    "source width",
    "source height",
    "pivot x",
    "pivot y",
];

/// TexturePacker's presets, likeliest first.
const USUAL_PIVOTS: [Position; 9] = [
    Position::new(0.5, 0.5),
    Position::new(0.0, 0.0),
    Position::new(0.5, 1.0),
    Position::new(0.0, 1.0),
    Position::new(0.5, 0.0),
    Position::new(0.0, 0.5),
    Position::new(1.0, 0.5),
    Position::new(1.0, 0.0),
    Position::new(1.0, 1.0),
];

pub(crate) fn recognises(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let deciding = lines.find(|line| !line.starts_with('#') || line.contains(SHEET_COMMENT));
    deciding.is_some_and(|line| {
        line.starts_with('#') || (line.matches(';').count() >= 4 && !line.contains(['{', '\0']))
    })
}

pub(crate) fn read(text: &str, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let mut descriptor = Descriptor::with_page(Format::MonoGame, PageEntry::default());
    let mut stated_offset = None;
    let mut unstated = Vec::new();
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(comment) = content.strip_prefix('#').map(str::trim) {
            if let Some(sheet) = comment.strip_prefix(SHEET_COMMENT) {
                descriptor.pages[0] = read_sheet_comment(sheet);
            } else if let Some(offset) = comment.strip_prefix(OFFSET_COMMENT) {
                stated_offset = pair(offset, ',').map(|(x, y)| Position::new(x, y));
            }
        } else if !content.trim_matches(';').is_empty() {
            tally.add_entries(1)?;
            let mut frame = read_record(content, line)?;
            match stated_offset.take() {
                Some(offset) => frame.move_trim_to(offset),
                None => unstated.push(descriptor.frames.len()),
            }
            descriptor.frames.push(frame);
        }
    }
    guess_offsets(&mut descriptor, &unstated);
    Ok(descriptor)
}

/// Reads `NAME.png (WIDTH x HEIGHT)`.
fn read_sheet_comment(comment: &str) -> PageEntry {
    let (image, size) = comment.rsplit_once('(').unwrap_or((comment, ""));
    let size = pair(size.trim_end_matches([')', ';']), 'x');
    PageEntry {
        image: Some(image.trim().to_owned()).filter(|image| !image.is_empty()),
        size: size.and_then(|(width, height)| Extent::new(width, height).to_page_size()),
        ..PageEntry::default()
    }
}

fn pair(text: &str, separator: char) -> Option<(f64, f64)> {
    let (first, second) = text.split_once(separator)?;
    text::number(first).zip(text::number(second))
}

/// A frame whose trim offset is 0 for now.
fn read_record(record: &str, line: usize) -> Result<FrameEntry, FormatError> {
    let fields: Vec<_> = record
        .split(';')
        .take(FIELDS.len())
        .map(str::trim)
        .collect_vec();
    if fields.len() < FIELDS.len() {
        let (found, wanted) = (fields.len(), FIELDS.join(";"));
        let cause = format!("a record needs 10 fields but this has {found}; they are {wanted}");
        return Err(FormatError::on_line(line, cause));
    }
    let malformed = |field: usize, wanted: &str| {
        let (name, found) = (FIELDS[field], shown(fields[field]));
        FormatError::on_line(
            line,
            format!("the field {name:?} must be {wanted}, not {found}"),
        )
    };
    let number =
        |field: usize| text::number(fields[field]).ok_or_else(|| malformed(field, "a number"));
    // A comma in a pivot can only be some locale's decimal point.
    let fraction = |field: usize| {
        text::number(&fields[field].replace(',', ".")).map_or_else(|| number(field), Ok)
    };

    let rotated = text::flag(fields[1]).ok_or_else(|| malformed(1, "0 or 1"))?;
    let rect = Region::new(number(2)?, number(3)?, number(4)?, number(5)?);
    let mut frame = FrameEntry::new(fields[0], rect);
    frame.line = Some(line);
    frame.rotation = clockwise_if(rotated);
    let source_size = Extent::new(number(6)?, number(7)?);
    if source_size != Extent::default() {
        frame.set_trim(Position::default(), source_size);
    }
    frame.pivot = Some(
        frame
            .size()
            .point_at(Position::new(fraction(8)?, fraction(9)?)),
    );
    Ok(frame)
}

fn guess_offsets(descriptor: &mut Descriptor, unstated: &[usize]) {
    let frames = &mut descriptor.frames;
    let fits_all = |pivot| {
        unstated
            .iter()
            .all(|&frame| frames[frame].offset_for(pivot).is_some())
    };
    let shared = USUAL_PIVOTS.into_iter().find(|&pivot| fits_all(pivot));
    let mut guessed = 0;
    for &frame in unstated {
        let frame = &mut frames[frame];
        if frame.trim.is_some() {
            let fitting = shared
                .into_iter()
                .chain(USUAL_PIVOTS)
                .find_map(|pivot| frame.offset_for(pivot));
            let spare = frame.spare_room();
            let centred = Position::new((spare.width / 2.0).floor(), (spare.height / 2.0).floor());
            frame.move_trim_to(fitting.unwrap_or(centred));
            guessed += 1;
        }
    }
    if guessed > 0 && shared != Some(USUAL_PIVOTS[0]) {
        let basis = shared.map_or("one by one".to_owned(), |Position { x, y }| {
            format!("from a pivot of {x}, {y}")
        });
        let were = if guessed == 1 { "was" } else { "were" };
        descriptor.warnings.push(format!(
            "the monogame format holds no trim offsets, so {guessed} {were} guessed {basis}; \
             frames draw exactly, but their transparent margins may be on the wrong side"
        ));
    }
}

impl Descriptor {
    /// Overrides the guess at the trim offsets of a MonoGame `.txt`, which does not hold them.
    ///
    /// `fraction` is the pivot that it was exported with, such as 0.5, 1 for the middle of each
    /// untrimmed sprite's bottom edge. Frames that it does not suit stay as they are, and all
    /// draw as before.
    pub fn assume_pivot(&mut self, fraction: Position) {
        for frame in &mut self.frames {
            if let Some(offset) = frame.offset_for(fraction) {
                frame.move_trim_to(offset);
            }
        }
    }
}

impl FrameEntry {
    fn spare_room(&self) -> Extent {
        let (source, size) = (self.source_size(), self.size());
        Extent::new(
            (source.width - size.width).max(0.0),
            (source.height - size.height).max(0.0),
        )
    }

    /// The trim offset that would put the pivot at `fraction` of the source, if it is possible.
    fn offset_for(&self, fraction: Position) -> Option<Position> {
        let (pivot, offset, spare) = (self.pivot?, self.offset(), self.spare_room());
        let wanted = self.source_size().point_at(fraction);
        let whole = |offset: f64, most: f64| {
            let rounded = offset.round() + 0.0;
            // Pivots that were saved with six digits are this far out on a large sprite.
            let is_whole = (offset - rounded).abs() < 10.0 * ROUNDING_NOISE;
            (is_whole && (0.0..=most).contains(&rounded)).then_some(rounded)
        };
        Some(Position::new(
            whole(offset.x + wanted.x - pivot.x, spare.width)?,
            whole(offset.y + wanted.y - pivot.y, spare.height)?,
        ))
    }

    /// Changes the trim offset, and keeps the pivot on the same pixel.
    fn move_trim_to(&mut self, offset: Position) {
        if let (Some(trim), Some(pivot)) = (&mut self.trim, &mut self.pivot) {
            pivot.x += offset.x - trim.offset.x;
            pivot.y += offset.y - trim.offset.y;
            trim.offset = offset;
        }
    }
}

pub(crate) fn write(page: &CheckedPage<'_>) -> Result<Vec<u8>, FormatError> {
    // DirectXTK needs a space after `#`, skips 1,000 characters at most, and does not decode UTF-8.
    let is_plain =
        page.image.len() < 900 && page.image.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let image = if is_plain { &page.image } else { "" };
    let mut text =
        String::from("#\n# Sprite sheet data for MonoGame and DirectXTK, from spritebake.\n#\n");
    let out = &mut text;
    put!(
        out,
        "# {SHEET_COMMENT} {image} ({} x {})\n#\n\n",
        page.size.width,
        page.size.height
    );

    let centre = |frame: &CheckedFrame<'_>| {
        Extent::from(frame.rounded.source_size).point_at(USUAL_PIVOTS[0])
    };
    let pivot = |frame: &CheckedFrame<'_>| frame.entry.pivot.unwrap_or(centre(frame));
    let states_offsets = page
        .frames
        .iter()
        .any(|frame| pivot(frame) != centre(frame));
    for frame in &page.frames {
        let rounded = frame.rounded;
        if rounded.size.area() == 0 {
            let fault = "is empty, which the monogame format cannot express; unpack the atlas and repack it";
            return Err(frame.entry.error(fault));
        }
        let (offset, size) = (Position::from(rounded.offset), Extent::from(rounded.size));
        if states_offsets && rounded.is_trimmed() {
            put!(out, "# {OFFSET_COMMENT} {},{}\n", offset.x, offset.y);
        }
        let (rect, source, pivot) = (rounded.rect, rounded.source_size, pivot(frame));
        put!(out, "{};{};", frame.name, u8::from(frame.is_rotated()));
        put!(out, "{};{};{};{};", rect.x, rect.y, rect.width, rect.height);
        put!(out, "{};{};", source.width, source.height);
        let fraction = |pixels: f64, length: f64| {
            if pixels.abs() < 1e-9 {
                0.0
            } else {
                pixels / length
            }
        };
        put!(out, "{};", fraction(pivot.x - offset.x, size.width));
        put!(out, "{}\n", fraction(pivot.y - offset.y, size.height));
    }
    Ok(text.into_bytes())
}
