//! Sparrow and Starling XML: one `<SubTexture>` for each frame of one page.

use std::collections::HashMap;

use crate::atlas::{CollectVec, sort};
use crate::format::checked::CheckedPage;
use crate::format::error::{FormatError, shown};
use crate::format::geometry::{Extent, Position, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::model::{Descriptor, FrameEntry, PageEntry, Trim, clockwise_if};
use crate::format::syntax::text::put;
use crate::format::syntax::xml::Element;
use crate::format::syntax::{text, xml};
use crate::runtime::Flip;

/// Starling gives the pivot of `run1` to every frame whose name starts with `run`, unless that has
/// a pivot other than 0,0. These two are too small to show, and keep it away from a frame that has
/// no pivot and from one whose pivot is its top-left.
const NO_PIVOT: Position = Position::new(0.0, 0.00001);
const TOP_LEFT: Position = Position::new(0.00001, 0.0);

impl Trim {
    /// From Starling's `frame`, which is the untrimmed sprite as seen from the trimmed one.
    pub(crate) fn from_starling(frame: Region) -> Option<Self> {
        (frame.width != 0.0 && frame.height != 0.0).then(|| Self {
            offset: Position::new(0.0 - frame.x, 0.0 - frame.y),
            source_size: frame.size(),
        })
    }

    pub(crate) fn to_starling(self) -> Region {
        // Subtracted rather than negated, so that 0 does not become -0.
        let position = Position::new(0.0 - self.offset.x, 0.0 - self.offset.y);
        Region::at(position, self.source_size)
    }
}

pub(crate) fn read(root: &Element, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    tally.add_entries(1 + root.children.len())?;
    let size = match (number(root, "width")?, number(root, "height")?) {
        (Some(width), Some(height)) => Extent::new(width, height).to_page_size(),
        _ => None,
    };
    let page = PageEntry {
        image: root.attribute("imagePath").map(str::to_owned),
        size,
        ..PageEntry::default()
    };
    let mut descriptor = Descriptor::with_page(Format::Sparrow, page);
    let mut others = Vec::new();
    for element in &root.children {
        if element.name != "SubTexture" {
            others.push(element.name.as_str());
            continue;
        }
        descriptor.frames.push(read_frame(element)?);
    }
    if let (Some(other), []) = (others.first(), &*descriptor.frames) {
        return Err(root.error(format!(
            "holds <{other}> but no <SubTexture>, so it is not Sparrow XML"
        )));
    }
    inherit_pivots(&mut descriptor.frames);
    Ok(descriptor)
}

fn read_frame(element: &Element) -> Result<FrameEntry, FormatError> {
    let lacks = |key: &str| element.error(format!("lacks the attribute {key}"));
    let or_zero = |key| number(element, key).map(Option::unwrap_or_default);
    let length = |key, short| match number(element, key)? {
        Some(length) => Ok(length),
        None => number(element, short)?.ok_or_else(|| lacks(key)),
    };
    let name = element.attribute("name").ok_or_else(|| lacks("name"))?;
    let rect = Region::new(
        or_zero("x")?,
        or_zero("y")?,
        length("width", "w")?,
        length("height", "h")?,
    );
    let frame = Region::new(
        or_zero("frameX")?,
        or_zero("frameY")?,
        or_zero("frameWidth")?,
        or_zero("frameHeight")?,
    );
    let pivot = match (number(element, "pivotX")?, number(element, "pivotY")?) {
        (None, None) => None,
        (x, y) => Some(Position::new(x.unwrap_or(0.0), y.unwrap_or(0.0))),
    };
    Ok(FrameEntry {
        rotation: clockwise_if(flag(element, "rotated")?),
        flip: Flip {
            x: flag(element, "flipX")?,
            y: flag(element, "flipY")?,
        },
        trim: Trim::from_starling(frame),
        pivot,
        line: Some(element.line),
        ..FrameEntry::new(name, rect)
    })
}

fn number(element: &Element, key: &str) -> Result<Option<f64>, FormatError> {
    attribute(element, key, "a number", text::number)
}

fn flag(element: &Element, key: &str) -> Result<bool, FormatError> {
    attribute(element, key, "true or false", text::flag).map(Option::unwrap_or_default)
}

fn attribute<T>(
    element: &Element,
    key: &str,
    wanted: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<Option<T>, FormatError> {
    let Some(value) = element
        .attribute(key)
        .filter(|value| !value.trim().is_empty())
    else {
        return Ok(None);
    };
    let fault = || {
        element.error(format!(
            "has {key}={}, which must be {wanted}",
            shown(value)
        ))
    };
    parse(value).map(Some).ok_or_else(fault)
}

/// The frame's name without its last digits, if it has any.
fn run(frame: &FrameEntry) -> Option<&str> {
    let prefix = frame.name.trim_end_matches(|c: char| c.is_ascii_digit());
    (prefix.len() < frame.name.len()).then_some(prefix)
}

/// Adobe Animate writes a pivot on the first of a run of numbered frames only.
fn inherit_pivots(frames: &mut [FrameEntry]) {
    let mut pivots = HashMap::new();
    for frame in &*frames {
        if let (Some(run), Some(pivot)) = (run(frame), frame.pivot) {
            pivots.entry(run.to_owned()).or_insert(pivot);
        }
    }
    for frame in frames {
        frame.pivot = match frame.pivot {
            None => run(frame).and_then(|run| pivots.get(run)).copied(),
            Some(NO_PIVOT) => None,
            Some(TOP_LEFT) => Some(Position::default()),
            own => own,
        };
    }
}

/// The runs that have a pivot to pass on. They are in order, and none starts with another.
struct Donors<'a>(Vec<&'a str>);

impl<'a> Donors<'a> {
    fn new(page: &CheckedPage<'a>, passes_on: fn(Position) -> bool) -> Self {
        let frames = page.frames.iter().map(|frame| frame.entry);
        let donors = frames.filter(|frame| frame.pivot.is_some_and(passes_on));
        let mut runs = donors.filter_map(run).collect_vec();
        sort::by(&mut runs, Ord::cmp);
        runs.dedup_by(|later, earlier| later.starts_with(*earlier));
        Self(runs)
    }

    fn reach(&self, name: &str) -> bool {
        let earlier = &self.0[..self.0.partition_point(|&run| run <= name)];
        earlier.last().is_some_and(|run| name.starts_with(run))
    }
}

pub(crate) fn write(page: &CheckedPage<'_>) -> Result<Vec<u8>, FormatError> {
    Format::Sparrow.check_name(&page.image)?;
    let mut text = xml::DECLARATION.to_owned();
    let out = &mut text;
    let (image, width, height) = (xml::escape(&page.image), page.size.width, page.size.height);
    put!(
        out,
        "<TextureAtlas imagePath=\"{image}\" width=\"{width}\" height=\"{height}\">\n"
    );
    let any_donors = Donors::new(page, |_| true);
    let moving_donors = Donors::new(page, |pivot| pivot != Position::default());
    for frame in &page.frames {
        let Region {
            x,
            y,
            width,
            height,
        } = frame.entry.rect;
        let name = xml::escape(frame.name);
        put!(
            out,
            r#"  <SubTexture name="{name}" x="{x}" y="{y}" width="{width}" height="{height}""#
        );
        if frame.is_rotated() {
            out.push_str(r#" rotated="true""#);
        }
        if frame.entry.flip.x {
            out.push_str(r#" flipX="true""#);
        }
        if frame.entry.flip.y {
            out.push_str(r#" flipY="true""#);
        }
        if let Some(Region {
            x,
            y,
            width,
            height,
        }) = frame.entry.trim.map(Trim::to_starling)
        {
            put!(
                out,
                r#" frameX="{x}" frameY="{y}" frameWidth="{width}" frameHeight="{height}""#
            );
        }
        let pivot = match frame.entry.pivot {
            None if any_donors.reach(frame.name) => Some(NO_PIVOT),
            Some(Position { x: 0.0, y: 0.0 }) if moving_donors.reach(frame.name) => Some(TOP_LEFT),
            own => own,
        };
        if let Some(Position { x, y }) = pivot {
            put!(out, r#" pivotX="{x}" pivotY="{y}""#);
        }
        out.push_str("/>\n");
    }
    out.push_str("</TextureAtlas>\n");
    Ok(text.into_bytes())
}
