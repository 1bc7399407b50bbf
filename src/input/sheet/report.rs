//! What is in a sheet, for people to read.

use std::fmt::{self, Formatter};
use std::path::Path;

use super::fill::covered;
use super::loaded::Sheet;
use super::open::{Images, open};
use super::ranking::Ranking;
use crate::atlas::OwnedAtlas;
use crate::format::Format;
use crate::host::{Limits, Result, counted, one_line};
use crate::runtime::{
    AlphaMode, Animation, Atlas, Direction, Frame, Insets, Pivot, Point, Rect, Repeat, Rotation,
};

/// What [`Sheet::inspect`] found. It prints a line for each page, frame and animation, and then
/// what packing saved and what takes the most of the pages.
#[derive(Debug)]
pub struct Report {
    format: Format,
    atlas: OwnedAtlas,
    warnings: Vec<String>,
}

impl Sheet {
    /// Describes a file. Unlike [`open`](Self::open), it only warns of an image that it cannot read.
    ///
    /// # Errors
    /// If a descriptor is missing or malformed, or passes a limit.
    pub fn inspect(path: impl AsRef<Path>) -> Result<Report> {
        Self::inspect_with_limits(path, &Limits::default())
    }

    /// Like [`inspect`](Self::inspect), with other limits.
    ///
    /// # Errors
    /// As for [`inspect`](Self::inspect).
    pub fn inspect_with_limits(path: impl AsRef<Path>, limits: &Limits) -> Result<Report> {
        open(path.as_ref(), Images::IfPresent, limits).map(Report::of)
    }
}

impl Report {
    fn of(sheet: Sheet) -> Self {
        Self {
            format: sheet.format,
            atlas: sheet.atlas,
            warnings: sheet.warnings,
        }
    }

    /// The format of the file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The pages, frames and animations.
    pub fn atlas(&self) -> Atlas<'_> {
        self.atlas.atlas()
    }

    /// What was odd about the files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let atlas = self.atlas();
        let alpha = match atlas.alpha_mode() {
            AlphaMode::Straight => "straight",
            AlphaMode::Premultiplied => "premultiplied",
            AlphaMode::PremultipliedLinear => "premultiplied in linear light",
        };
        writeln!(
            f,
            "format: {}\nalpha: {alpha}\npages: {}",
            self.format,
            atlas.pages().len()
        )?;
        for (index, (page, covered)) in atlas.pages().iter().zip(covered(atlas)).enumerate() {
            let (file, size, full) = (
                one_line(page.file_name()),
                page.size(),
                100.0 * covered as f64 / page.size().area().max(1) as f64,
            );
            let count = counted(page.frames().len(), "frame");
            writeln!(f, "  {index}: {file} {size}, {count}, {full:.1}% full")?;
        }
        writeln!(f, "frames: {}", atlas.frames().len())?;
        atlas
            .frames()
            .iter()
            .try_for_each(|frame| write_frame(f, frame))?;
        writeln!(f, "animations: {}", atlas.animations().len())?;
        atlas
            .animations()
            .iter()
            .try_for_each(|animation| write_animation(f, animation))?;
        Ranking(atlas).fmt(f)
    }
}

fn write_frame(f: &mut Formatter<'_>, frame: &Frame<'_>) -> fmt::Result {
    let (name, Rect { x, y, .. }) = (one_line(frame.name()), frame.rect());
    if frame.is_diced() {
        let (size, pieces) = (frame.source_size(), frame.stored_pieces().count());
        write!(f, "  {name}: {size} in {} from", counted(pieces, "piece"))?;
    } else {
        write!(f, "  {name}: {} at {x},{y} on", frame.size())?;
    }
    write!(f, " page {}", frame.page())?;
    match frame.rotation() {
        Rotation::None => {}
        Rotation::Clockwise => f.write_str(", turned clockwise")?,
        Rotation::CounterClockwise => f.write_str(", turned counter-clockwise")?,
    }
    if let Some(outline) = frame.outline() {
        write!(f, ", outline of {} vertices", outline.vertices().len())?;
    }
    if frame.is_trimmed() && !frame.is_diced() {
        let Point { x, y } = frame.offset();
        write!(f, ", trimmed from {} at {x},{y}", frame.source_size())?;
    }
    if frame.exact_pivot() != Pivot::centre_of(frame.source_size()) {
        write!(f, ", pivot {},{}", frame.pivot().x, frame.pivot().y)?;
    }
    if let Some(nine_slice) = frame.nine_slice() {
        let Insets {
            left,
            top,
            right,
            bottom,
        } = nine_slice.borders();
        write!(f, ", nine-slice {left},{top},{right},{bottom}")?;
    }
    for named in frame.boxes() {
        write!(
            f,
            ", box {} {} at {},{}",
            one_line(named.name()),
            named.size(),
            named.x(),
            named.y()
        )?;
    }
    for named in frame.points() {
        let (name, at) = (one_line(named.name()), named.position());
        write!(f, ", point {name} at {},{}", at.x, at.y)?;
    }
    writeln!(f)
}

fn write_animation(f: &mut Formatter<'_>, animation: &Animation<'_>) -> fmt::Result {
    let (name, count) = (
        one_line(animation.name()),
        counted(animation.frames().len(), "frame"),
    );
    let milliseconds = animation.pass_duration().as_micros() as f64 / 1000.0;
    let direction = match animation.direction() {
        Direction::Forward => "forward",
        Direction::Reverse => "reverse",
        Direction::PingPong => "ping-pong",
        Direction::PingPongReverse => "ping-pong-reverse",
    };
    write!(f, "  {name}: {count} in {milliseconds} ms, {direction}, ")?;
    match animation.repeat() {
        Repeat::Forever => writeln!(f, "for ever"),
        Repeat::Times(..=1) => writeln!(f, "once"),
        Repeat::Times(times) => writeln!(f, "{times} times"),
    }
}
