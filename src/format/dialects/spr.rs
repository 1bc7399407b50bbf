//! The `.spr` and `.ssa` of the SpriteSheetTexturePacker content pipeline for MonoGame.
//!
//! Little-endian, with no magic. A string is a LEB128 length and UTF-8.
//!
//! ```text
//! string sheet name, i32 width, i32 height
//! i32 count, and for each frame:      string name, i32 x, y, width, height
//! .ssa only:
//! i32 count, and for each animation:  string name, f32 seconds a frame, i32 n, n x i32 frame
//! ```

use std::time::Duration;

use crate::atlas::name::split_extension;
use crate::atlas::{AnimationEntry, CollectVec};
use crate::format::checked::{CheckedDescriptor, CheckedPage};
use crate::format::error::{FormatError, shown, warn_once};
use crate::format::geometry::{Extent, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::losses::warn_of_animations;
use crate::format::model::{Descriptor, FrameEntry, PageEntry};
use crate::format::syntax::binary::BinaryReader;
use crate::format::to_atlas::LONGEST_SIDE;
use crate::runtime::timeline::Timeline;
use crate::runtime::{Repeat, Size};

/// The largest width, height or count in a header. The format has no magic number, so this is what
/// tells it from text, in which any four bytes make a larger number.
const LARGEST_IN_HEADER: usize = LONGEST_SIDE as usize;

impl BinaryReader<&[u8]> {
    fn int(&mut self, field: &str) -> Result<i32, FormatError> {
        self.array(field).map(i32::from_le_bytes)
    }

    fn count(&mut self, field: &str) -> Result<usize, FormatError> {
        let count = self.int(field)?;
        self.unsigned(count, field)
    }

    fn string(&mut self, field: &str) -> Result<String, FormatError> {
        let mut length = 0;
        for shift in [0, 7, 14, 21, 28] {
            let [byte] = self.array(field)?;
            length |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return self.text(length, field);
            }
        }
        Err(self.error(format!("has {field} of impossible length")))
    }
}

struct SprHeader {
    sheet_name: String,
    size: Option<Size>,
    frame_count: usize,
}

fn header(reader: &mut BinaryReader<&[u8]>) -> Option<SprHeader> {
    let sheet_name = reader.string("").ok().filter(|name| !name.contains('\0'))?;
    let mut small = || {
        reader
            .count("")
            .ok()
            .filter(|&number| number <= LARGEST_IN_HEADER)
    };
    let (width, height, frame_count) = (small()?, small()?, small()?);
    let size = Extent::new(width as f64, height as f64).to_page_size();
    Some(SprHeader {
        sheet_name,
        size,
        frame_count,
    })
}

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    // UTF-16 without a byte order mark can pass for a header with an empty name.
    !matches!(bytes, [0, 1..=255, 0, 1..=255, ..])
        && header(&mut BinaryReader {
            format: Format::Spr,
            stream: bytes,
        })
        .is_some_and(|header| header.size.is_some())
}

pub(crate) fn read(bytes: &[u8], tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let reader = &mut BinaryReader {
        format: Format::Spr,
        stream: bytes,
    };
    let SprHeader {
        sheet_name,
        size,
        frame_count,
    } = header(reader).ok_or_else(|| reader.error("has no header"))?;
    let page = PageEntry {
        size,
        ..PageEntry::default()
    };
    let mut descriptor = Descriptor::with_page(Format::Spr, page);
    tally.add_entries(1 + frame_count)?;
    for _ in 0..frame_count {
        let name = reader.string("a sprite's name")?;
        tally.add_name(name.len())?;
        let mut number = || reader.int("a sprite's rectangle").map(f64::from);
        let rect = Region::new(number()?, number()?, number()?, number()?);
        descriptor.frames.push(FrameEntry::new(name, rect));
    }
    if reader.stream.is_empty() {
        descriptor.pages[0].image = Some(format!("{}.png", split_extension(&sheet_name).0));
        return Ok(descriptor);
    }

    // More bytes mean an `.ssa`, whose importer finds the image by the file's own name.
    reader.format = Format::Ssa;
    descriptor.format = Some(Format::Ssa);
    let mut empty = Vec::new();
    for _ in 0..reader.count("the number of animations")? {
        let animation = read_animation(reader, frame_count, tally)?;
        if animation.frames.is_empty() {
            empty.push(animation.name);
        } else {
            descriptor.animations.push(animation);
        }
    }
    let what = "animations without frames are left out";
    warn_once(
        &mut descriptor.warnings,
        what,
        empty.iter().map(String::as_str),
    );
    Ok(descriptor)
}

fn read_animation(
    reader: &mut BinaryReader<&[u8]>,
    frame_count: usize,
    tally: &mut Tally,
) -> Result<AnimationEntry, FormatError> {
    let name = reader.string("an animation's name")?;
    tally.add_name(name.len())?;
    let seconds = f32::from_le_bytes(reader.array("an animation's speed")?);
    if !seconds.is_finite() || seconds < 0.0 {
        return Err(reader.error(format!("has {seconds} seconds a frame in {}", shown(&name))));
    }
    let length = reader.count("an animation's length")?;
    tally.add_entries(length.max(1))?;
    let mut frames = Vec::new();
    for _ in 0..length {
        let frame = reader.count("an animation's frame")?;
        if frame >= frame_count {
            let name = shown(&name);
            return Err(reader.error(format!("has no sprite number {frame}, which {name} shows")));
        }
        frames.push(frame);
    }
    let mut animation = AnimationEntry::new(name, frames);
    // Rounded, since an `f32` cannot hold 0.1.
    animation.durations.fill(Duration::from_micros(
        (f64::from(seconds) * 1e6).round() as u64
    ));
    Ok(animation)
}

pub(crate) fn write(checked: &CheckedDescriptor<'_>, warnings: &mut Vec<String>) -> Vec<Vec<u8>> {
    let mut files = checked
        .pages
        .iter()
        .map(|page| frame_table(checked, page))
        .collect_vec();
    if checked.format == Format::Ssa {
        let on_each_page = animations_by_page(checked, warnings);
        for ((bytes, page), animations) in files.iter_mut().zip(&checked.pages).zip(on_each_page) {
            push_count(bytes, animations.len());
            for animation in animations {
                push_animation(bytes, page, animation);
            }
        }
    }
    files
}

fn frame_table(checked: &CheckedDescriptor<'_>, page: &CheckedPage<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let file_name = &checked.file_names[page.index];
    // The `.spr` importer finds the image by changing this name's extension.
    let has_extension = checked.format == Format::Spr;
    push_string(
        &mut bytes,
        if has_extension {
            file_name
        } else {
            split_extension(file_name).0
        },
    );
    bytes.extend(
        [page.size.width, page.size.height]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    push_count(&mut bytes, page.frames.len());
    for frame in &page.frames {
        let rect = frame.rounded.rect;
        push_string(&mut bytes, frame.name);
        bytes.extend(
            [rect.x, rect.y, rect.width, rect.height]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
    }
    bytes
}

fn animations_by_page<'a>(
    checked: &CheckedDescriptor<'a>,
    warnings: &mut Vec<String>,
) -> Vec<Vec<&'a AnimationEntry>> {
    let mut by_page = checked.animations_by_page();
    let mut spanning = Vec::new();
    for animations in &mut by_page {
        spanning.extend(animations.extract_if(.., |each| checked.spans_pages(each)));
    }
    let held_with = |has: fn(&AnimationEntry) -> bool| {
        let held = by_page.iter().flatten();
        held.filter_map(move |each| has(each).then_some(&*each.name))
    };
    let uneven = held_with(|each| each.durations.windows(2).any(|pair| pair[0] != pair[1]));
    let finite = held_with(|each| each.repeat != Repeat::Forever);
    let what = "the ssa format drops animations that span pages";
    warn_of_animations(warnings, what, spanning);
    warn_once(
        warnings,
        "the ssa format averages the durations of an animation's frames",
        uneven,
    );
    warn_once(warnings, "the ssa format drops repeat counts", finite);
    by_page
}

fn push_animation(bytes: &mut Vec<u8>, page: &CheckedPage<'_>, animation: &AnimationEntry) {
    // The format only plays forward, so the direction is spelled out.
    let timeline = Timeline::new(&animation.durations, animation.direction, animation.repeat);
    let frames = timeline
        .indexes()
        .map(|index| animation.frames[index])
        .collect_vec();
    let total: f64 = animation.durations.iter().map(Duration::as_secs_f64).sum();
    push_string(bytes, &animation.name);
    bytes.extend(((total / animation.durations.len() as f64) as f32).to_le_bytes());
    push_count(bytes, frames.len());
    for frame in frames {
        push_count(
            bytes,
            page.frames.partition_point(|on_page| on_page.index < frame),
        );
    }
}

fn push_count(bytes: &mut Vec<u8>, count: usize) {
    bytes.extend((count as u32).to_le_bytes());
}

fn push_string(bytes: &mut Vec<u8>, text: &str) {
    let mut length = text.len();
    while length >= 0x80 {
        bytes.push(length as u8 | 0x80);
        length >>= 7;
    }
    bytes.push(length as u8);
    bytes.extend_from_slice(text.as_bytes());
}
