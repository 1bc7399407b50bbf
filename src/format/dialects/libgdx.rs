//! The `.atlas` of libGDX and Spine. A line is a name, or `key: values` for the latest name.
//!
//! Unlike every other format, it turns frames counter-clockwise and counts the vertical trim offset
//! from the bottom. The frames of an animation share a name and differ in `index`.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::atlas::{AnimationEntry, CollectVec, sort};
use crate::format::checked::{CheckedDescriptor, CheckedFrame};
use crate::format::error::{FormatError, shown, warn_once};
use crate::format::geometry::{Extent, Position, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::losses::warn_of_animations;
use crate::format::model::{Descriptor, FrameEntry, PageEntry, insets};
use crate::format::syntax::text;
use crate::format::syntax::text::{is_comment, put};
use crate::runtime::{AlphaMode, Insets, NineSlice, Rotation};

const PAGE_KEYS: &[&str] = &["size", "format", "filter", "repeat", "pma", "scale"];
const DEFAULT_SETTINGS: [(&str, &str); 3] = [
    ("format", "RGBA8888"),
    ("filter", "Nearest,Nearest"),
    ("repeat", "none"),
];
const REGION_KEYS: &[&str] = &["bounds", "xy"];
/// The most digits that an index is padded to.
const MOST_DIGITS: usize = 32;

pub(crate) fn recognises(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !is_comment(line));
    let Some(image) = lines.find(|line| !line.is_empty() && split_field(line).is_none()) else {
        return false;
    };
    let keys = lines
        .filter(|line| !line.is_empty())
        .take(3)
        .filter_map(|line| split_field(line));
    let mut keys = keys.map(|(key, _)| key.trim());
    image != "{" && keys.any(|key| PAGE_KEYS.contains(&key) || REGION_KEYS.contains(&key))
}

/// A line's key and values. The colon in `C:\art\ui.png` does not count.
fn split_field(line: &str) -> Option<(&str, &str)> {
    (line.split_once(':'))
        .filter(|(key, values)| key.len() != 1 || !values.starts_with(['\\', '/']))
}

/// A name and the keys below it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    follows_blank: bool,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    key: &'a str,
    values: &'a str,
    line: usize,
}

impl Field<'_> {
    fn expected(&self, wanted: &str) -> FormatError {
        let cause = format!(
            "{} must be {wanted}, not {}",
            shown(self.key),
            shown(self.values)
        );
        FormatError::on_line(self.line, cause)
    }
}

impl<'a> Block<'a> {
    fn field(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.key == key)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>, FormatError> {
        let Some(field) = self.field(key) else {
            return Ok(None);
        };
        let numbers: Option<Vec<_>> = field.values.split(',').map(text::number).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            None if N == 1 => Err(field.expected("a number")),
            None => Err(field.expected(&format!("{N} numbers with commas between them"))),
            numbers => Ok(numbers),
        }
    }

    /// Four numbers under `whole`, or two under each of the older keys `halves`.
    fn region(&self, whole: &str, halves: [&str; 2]) -> Result<Option<Region>, FormatError> {
        if let Some([x, y, width, height]) = self.numbers(whole)? {
            return Ok(Some(Region::new(x, y, width, height)));
        }
        let [x, y] = self.numbers(halves[0])?.unwrap_or_default();
        Ok(self
            .numbers(halves[1])?
            .map(|[width, height]| Region::new(x, y, width, height)))
    }

    fn has_any(&self, keys: &[&str]) -> bool {
        self.fields.iter().any(|field| keys.contains(&field.key))
    }

    /// A blank line should mark each page, but editors add and remove them, so keys count first.
    fn is_page(&self) -> bool {
        !self.has_any(REGION_KEYS) && (self.follows_blank || self.has_any(&PAGE_KEYS[1..]))
    }
}

fn blocks<'a>(text: &'a str, tally: &mut Tally) -> Result<Vec<Block<'a>>, FormatError> {
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let mut follows_blank = true;
    for (line, content) in (1..).zip(text.lines().map(str::trim)) {
        if is_comment(content) {
            continue;
        }
        if content.is_empty() {
            follows_blank = true;
        } else if let Some((key, values)) = split_field(content) {
            let field = Field {
                key: key.trim(),
                values: values.trim(),
                line,
            };
            follows_blank = blocks.is_empty();
            let Some(block) = blocks.last_mut() else {
                continue;
            };
            if REGION_KEYS.contains(&field.key) && block.field(field.key).is_some() {
                let (key, name) = (field.key, shown(block.name));
                let cause = format!("{name} has {key} twice; does the next name hold a colon?");
                return Err(FormatError::on_line(line, cause));
            }
            block.fields.push(field);
        } else {
            tally.add_entries(1)?;
            blocks.push(Block {
                name: content,
                line,
                follows_blank,
                fields: Vec::new(),
            });
            follows_blank = false;
        }
    }
    Ok(blocks)
}

pub(crate) fn read(text: &str, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let mut descriptor = Descriptor {
        format: Some(Format::LibGdx),
        ..Descriptor::default()
    };
    let mut indexed = Vec::new();
    for block in blocks(text, tally)? {
        if block.is_page() {
            read_page(&mut descriptor, &block)?;
            continue;
        }
        let mut frame = read_frame(&block)?;
        frame.page = (descriptor.pages.len().checked_sub(1))
            .ok_or_else(|| frame.error("comes before the name of any image"))?;
        if let Some([index]) = block.numbers("index")?
            && index >= 0.0
        {
            tally.add_entries(1)?;
            // Leading zeros are kept, so that `run_01` comes back under its name.
            let written = block.field("index").map_or("", |field| field.values);
            let width = if is_digits(written) {
                written.len().min(MOST_DIGITS)
            } else {
                0
            };
            frame.name = format!("{}_{:0width$}", block.name, index as u32);
            indexed.push((block.name, (index as u32, descriptor.frames.len())));
        }
        descriptor.frames.push(frame);
    }
    for (name, mut frames) in sort::into_groups(indexed) {
        sort::by(&mut frames, Ord::cmp);
        // A region that is listed twice is one step.
        let all = &descriptor.frames;
        frames.dedup_by(|a, b| a.0 == b.0 && all[a.1].repeats(&all[b.1]));
        let frames = frames.into_iter().map(|(_, frame)| frame).collect_vec();
        descriptor
            .animations
            .push(AnimationEntry::new(name, frames));
    }
    Ok(descriptor)
}

fn read_page(descriptor: &mut Descriptor, block: &Block<'_>) -> Result<(), FormatError> {
    let size = block.numbers("size")?;
    let settings = DEFAULT_SETTINGS.into_iter().filter_map(|(key, default)| {
        let value = block.field(key)?.values.replace(' ', "");
        (value != default).then_some((key, value))
    });
    descriptor.pages.push(PageEntry {
        image: Some(block.name.to_owned()),
        size: size.and_then(|[width, height]| Extent::new(width, height).to_page_size()),
        scale: (block.numbers("scale")?.map(|[scale]| scale))
            .filter(|&scale| scale > 0.0 && scale != 1.0),
        libgdx_settings: settings.collect_vec(),
        ..PageEntry::default()
    });
    if let Some(field) = block.field("pma")
        && text::flag(field.values).ok_or_else(|| field.expected("true or false"))?
    {
        descriptor.alpha_mode = AlphaMode::Premultiplied;
    }
    Ok(())
}

fn read_frame(block: &Block<'_>) -> Result<FrameEntry, FormatError> {
    let mut frame = FrameEntry::new(block.name, Region::default());
    frame.line = Some(block.line);
    let upright = block
        .region("bounds", ["xy", "size"])?
        .filter(|_| block.has_any(REGION_KEYS));
    let upright = upright.ok_or_else(|| frame.error("has neither bounds nor xy and size"))?;
    if let Some(field) = block.field("rotate") {
        frame.rotation = match (text::flag(field.values), text::number(field.values)) {
            (Some(false), _) => Rotation::None,
            (Some(true), _) | (_, Some(90.0)) => Rotation::CounterClockwise,
            (_, Some(270.0)) => Rotation::Clockwise,
            _ => return Err(field.expected("true, false, 90 or 270")),
        };
    }
    frame.rect = Region::at(upright.position(), upright.size().turned_by(frame.rotation));
    if let Some(source) = block.region("offsets", ["offset", "orig"])?
        && source.size() != Extent::default()
    {
        let top = source.height - upright.height - source.y;
        frame.set_trim(Position::new(source.x, top), source.size());
    }
    if let Some(split) = block.numbers::<4>("split")? {
        let clockwise = |[left, right, top, bottom]: [f64; 4]| insets([left, top, right, bottom]);
        let nine_slice = NineSlice::new(clockwise(split));
        frame.nine_slice = Some(block.numbers::<4>("pad")?.map_or(nine_slice, |pad| {
            // A side of -1 is unset, and falls back to the border.
            let pad = std::array::from_fn(|side| {
                if pad[side] < 0.0 {
                    split[side]
                } else {
                    pad[side]
                }
            });
            nine_slice.with_padding(clockwise(pad))
        }));
    }
    Ok(frame)
}

/// Writes the older syntax with every key in its place, which all readers take.
pub(crate) fn write(
    checked: &CheckedDescriptor<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>, FormatError> {
    let indexes = indexes(checked, warnings);
    let mut text = String::new();
    let out = &mut text;
    for page in &checked.pages {
        Format::LibGdx.check_name(&page.image)?;
        put!(
            out,
            "\n{}\nsize: {},{}\n",
            page.image,
            page.size.width,
            page.size.height
        );
        for (key, default) in DEFAULT_SETTINGS {
            let setting = page
                .entry
                .libgdx_settings
                .iter()
                .find(|it| it.0 == key)
                .map(|it| &it.1);
            put!(out, "{key}: {}\n", setting.map_or(default, String::as_str));
        }
        if checked.descriptor.alpha_mode != AlphaMode::Straight {
            out.push_str("pma: true\n");
        }
        for frame in &page.frames {
            let (name, index) = indexes[frame.index].unwrap_or((frame.name, "-1"));
            put!(out, "{name}\n");
            push_geometry(out, frame);
            put!(out, "  index: {index}\n");
        }
    }
    Ok(text.into_bytes())
}

fn push_geometry(out: &mut String, frame: &CheckedFrame<'_>) {
    let rounded = frame.rounded;
    put!(out, "  rotate: {}\n", frame.is_rotated());
    put!(out, "  xy: {}, {}\n", rounded.rect.x, rounded.rect.y);
    put!(
        out,
        "  size: {}, {}\n",
        rounded.size.width,
        rounded.size.height
    );
    let nine_slice = frame.entry.nine_slice;
    let borders = nine_slice.map(|slice| slice.borders());
    for (key, insets) in [
        ("split", borders),
        ("pad", nine_slice.and_then(|slice| slice.padding())),
    ] {
        if let Some(Insets {
            left,
            top,
            right,
            bottom,
        }) = insets
        {
            put!(out, "  {key}: {left}, {right}, {top}, {bottom}\n");
        }
    }
    put!(
        out,
        "  orig: {}, {}\n",
        rounded.source_size.width,
        rounded.source_size.height
    );
    put!(
        out,
        "  offset: {}, {}\n",
        rounded.offset.x,
        rounded.far_offset().y
    );
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// For each frame, the animation's name and the index that stand for its name, as `walk` and `03`
/// do for `walk_03`. Other names are kept whole, as libGDX's own packer keeps them.
fn indexes<'a>(
    checked: &CheckedDescriptor<'a>,
    warnings: &mut Vec<String>,
) -> Vec<Option<(&'a str, &'a str)>> {
    let names = checked.names;
    // A file of libGDX's own may give a region and an animation one name, and stays as it was.
    let mut taken = HashSet::new();
    if checked.descriptor.format != Some(Format::LibGdx) {
        taken.extend(names.iter().map(|name| &**name));
    }
    let mut indexes = vec![None; names.len()];
    let (mut misnamed, mut shadowing, mut untimed) = (Vec::new(), Vec::new(), Vec::new());
    for animation in checked.animations {
        let name = animation.name.as_str();
        if animation.is_inferred && animation.frames.len() == 1 {
            continue;
        }
        let Some(digits) = digits_of_frames(animation, names) else {
            misnamed.push(animation);
            continue;
        };
        // `findRegion` would give the animation's first frame in place of that sprite.
        if taken.contains(name) {
            shadowing.push(animation);
            continue;
        }
        for (&frame, digits) in animation.frames.iter().zip(digits) {
            indexes[frame] = Some((name, digits));
        }
        untimed.extend((!animation.has_default_playback()).then_some(name));
    }
    let what =
        "the libgdx format drops animations whose frames are not named NAME_1, NAME_2 and so on";
    warn_of_animations(warnings, what, misnamed);
    let what = "the libgdx format drops animations that have the name of a sprite";
    warn_of_animations(warnings, what, shadowing);
    let what = "the libgdx format drops the timing of animations";
    warn_once(warnings, what, untimed);
    indexes
}

/// What follows `NAME_` in the name of each frame, if those are rising numbers that libGDX can read.
fn digits_of_frames<'a>(
    animation: &AnimationEntry,
    names: &'a [Cow<'a, str>],
) -> Option<Vec<&'a str>> {
    Format::LibGdx.check_name(&animation.name).ok()?;
    let mut last = -1;
    let digits = |&frame: &usize| {
        let digits = names[frame]
            .strip_prefix(&animation.name)?
            .strip_prefix('_')?;
        let number: i32 = digits.parse().ok()?;
        let rises = std::mem::replace(&mut last, number) < number;
        (rises && is_digits(digits) && digits.len() <= MOST_DIGITS).then_some(digits)
    };
    animation.frames.iter().map(digits).collect()
}
