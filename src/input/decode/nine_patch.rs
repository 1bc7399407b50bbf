//! The marker border of a `.9.png`.
//!
//! ```text
//! . . # # # . .    top and left: black where the picture stretches
//! . o o o o o .
//! # o o o o o #    bottom and right, if marked: black where content goes
//! . o o o o o .
//! . # # # # . .
//! ```

use std::fmt;
use std::ops::Range;

use crate::atlas::CollectVec;
use crate::host::{Warning, WarningKind};
use crate::pixels::Image;
use crate::runtime::{Insets, NineSlice, Point, Rect, Size};

/// How far a channel may be from 0 or 255 and still count as that. Palette optimisers, colour
/// profiles and soft brushes all leave marks that only look black.
const TOLERANCE: u8 = 63;

pub(crate) struct NinePatch {
    /// The picture without its border.
    pub image: Image,
    pub nine_slice: NineSlice,
    /// What the artist should know, without the file's name.
    pub warning: Option<Warning>,
}

/// Prints what is wrong with the border and the way out. The caller adds the file's name.
#[derive(Clone, Debug)]
pub(crate) enum BorderError {
    TooSmall(Size),
    Colour { at: Point, rgba: [u8; 4] },
    Unmarked,
}

/// Removes the marker border and reads the nine-slice that it marks.
pub(crate) fn nine_patch(image: &Image) -> Result<NinePatch, BorderError> {
    let Size { width, height } = image.size();
    if width < 3 || height < 3 {
        return Err(BorderError::TooSmall(image.size()));
    }
    let inner = Rect::new(1, 1, width - 2, height - 2);
    let row = |y| Marks::along(image, (1..width - 1).map(|x| Point::new(x, y)));
    let column = |x| Marks::along(image, (1..height - 1).map(|y| Point::new(x, y)));
    let (top, left) = (row(0)?, column(0)?);
    let (bottom, right) = (row(height - 1)?, column(width - 1)?);
    if top.span.is_none() && left.span.is_none() {
        return Err(BorderError::Unmarked);
    }
    let edges = [
        ("top", &top),
        ("left", &left),
        ("bottom", &bottom),
        ("right", &right),
    ];
    let warning = edges
        .iter()
        .find(|(_, marks)| marks.has_gaps)
        .map(|(edge, _)| {
            WarningKind::GappedNinePatch.says(format!(
            "the nine-patch has several runs of markers on its {edge} edge, and a nine-slice has \
             only one, so the gaps between them count as marked; join the runs or keep one"
        ))
        });

    let insets = |across: &Range<u32>, down: &Range<u32>| {
        Insets::new(
            across.start,
            down.start,
            inner.width - across.end,
            inner.height - down.end,
        )
    };
    // An axis without marks stretches as a whole.
    let across = top.span.unwrap_or(0..inner.width);
    let down = left.span.unwrap_or(0..inner.height);
    let mut nine_slice = NineSlice::new(insets(&across, &down));
    if bottom.span.is_some() || right.span.is_some() {
        let content = insets(&bottom.span.unwrap_or(across), &right.span.unwrap_or(down));
        nine_slice = nine_slice.with_padding(content);
    }
    Ok(NinePatch {
        image: image.crop(inner),
        nine_slice,
        warning,
    })
}

/// The black pixels of one edge.
#[derive(Default)]
struct Marks {
    /// From the first to the last, counted without the corner.
    span: Option<Range<u32>>,
    has_gaps: bool,
}

impl Marks {
    fn along(image: &Image, edge: impl Iterator<Item = Point>) -> Result<Self, BorderError> {
        let (pixels, width) = (image.rgba().as_chunks::<4>().0, image.size().width as usize);
        let rgba = |at: Point| pixels[at.y as usize * width + at.x as usize];
        let edge = edge.map(|at| (at, BorderPixel::of(rgba(at)))).collect_vec();
        let is_mark = |place: usize| matches!(edge.get(place), Some((_, BorderPixel::Mark)));
        let mut marks = Self::default();
        for (place, &(at, pixel)) in edge.iter().enumerate() {
            match pixel {
                BorderPixel::Mark => marks.add(place as u32),
                BorderPixel::Blank => {}
                // Scaling a nine-patch softens the ends of its runs.
                BorderPixel::HalfMark if is_mark(place + 1) || is_mark(place.wrapping_sub(1)) => {}
                _ => return Err(BorderError::Colour { at, rgba: rgba(at) }),
            }
        }
        Ok(marks)
    }

    fn add(&mut self, place: u32) {
        let span = self.span.get_or_insert(place..place);
        self.has_gaps |= span.end != place;
        span.end = place + 1;
    }
}

#[derive(Clone, Copy)]
enum BorderPixel {
    Mark,
    Blank,
    /// Black, but about half transparent.
    HalfMark,
    Other,
}

impl BorderPixel {
    fn of(rgba: [u8; 4]) -> Self {
        let snapped = rgba.map(|channel| match channel {
            ..=TOLERANCE => 0,
            _ if channel >= 255 - TOLERANCE => 255,
            _ => channel,
        });
        match snapped {
            [0, 0, 0, 255] => Self::Mark,
            // Android also takes white for blank, and has red marks for optical bounds.
            [_, _, _, 0] | [255, 255, 255, 255] | [255, 0, 0, 255] => Self::Blank,
            [0, 0, 0, _] => Self::HalfMark,
            _ => Self::Other,
        }
    }
}

impl fmt::Display for BorderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall(size) => write!(
                f,
                "a nine-patch needs a one-pixel marker border around its picture, but this is \
                 only {size}; add the border or take `.9` out of the name"
            ),
            Self::Colour { at, rgba } => write!(
                f,
                "the nine-patch marker at x {}, y {} is #{:08x}; make each pixel of the border \
                 opaque black or transparent, or take `.9` out of the name",
                at.x,
                at.y,
                u32::from_be_bytes(*rgba)
            ),
            Self::Unmarked => write!(
                f,
                "the nine-patch has no black markers on its top or left edge; mark the part \
                 that stretches, or take `.9` out of the name"
            ),
        }
    }
}
