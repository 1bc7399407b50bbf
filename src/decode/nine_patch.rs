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

use super::cause::Cause;
use super::error::DecodeError;
use crate::pixels::Image;
use crate::runtime::{Insets, NineSlice, Point, Rect, Size};

#[derive(Clone, Debug)]
enum MarkerFault {
    TooSmall(Size),
    Colour { at: Point, rgba: [u8; 4] },
    SecondRun { at: Point },
    Unmarked,
}

/// Removes the marker border and returns the nine-slice that it marks.
pub(crate) fn nine_patch(image: &Image) -> Result<(Image, NineSlice), DecodeError> {
    read(image).map_err(|fault| Cause::NinePatch(fault.to_string()).into())
}

fn read(image: &Image) -> Result<(Image, NineSlice), MarkerFault> {
    let Size { width, height } = image.size();
    if width < 3 || height < 3 {
        return Err(MarkerFault::TooSmall(image.size()));
    }
    let inner = Rect::new(1, 1, width - 2, height - 2);
    let row = |y| marked_run(image, (1..width - 1).map(|x| Point::new(x, y)));
    let column = |x| marked_run(image, (1..height - 1).map(|y| Point::new(x, y)));
    let (top, left) = (row(0)?, column(0)?);
    let (bottom, right) = (row(height - 1)?, column(width - 1)?);
    if top.is_none() && left.is_none() {
        return Err(MarkerFault::Unmarked);
    }

    let insets = |across: &Range<u32>, down: &Range<u32>| {
        Insets::new(
            across.start,
            down.start,
            inner.width - across.end,
            inner.height - down.end,
        )
    };
    // An axis without marks stretches as a whole.
    let across = top.unwrap_or(0..inner.width);
    let down = left.unwrap_or(0..inner.height);
    let mut nine_slice = NineSlice::new(insets(&across, &down));
    if bottom.is_some() || right.is_some() {
        let content = insets(&bottom.unwrap_or(across), &right.unwrap_or(down));
        nine_slice = nine_slice.with_padding(content);
    }
    Ok((image.crop(inner), nine_slice))
}

/// Where the run of black pixels lies along `edge`. A second run is an error.
fn marked_run(
    image: &Image,
    edge: impl Iterator<Item = Point>,
) -> Result<Option<Range<u32>>, MarkerFault> {
    let pixels = image.rgba().as_chunks::<4>().0;
    let mut run: Option<Range<u32>> = None;
    for (place, at) in (0..).zip(edge) {
        match pixels[at.y as usize * image.size().width as usize + at.x as usize] {
            [0, 0, 0, 255] => match &mut run {
                None => run = Some(place..place + 1),
                Some(run) if run.end == place => run.end += 1,
                Some(_) => return Err(MarkerFault::SecondRun { at }),
            },
            // Android also takes white for blank, and has red marks for optical bounds.
            [_, _, _, 0] | [255, 255, 255, 255] | [255, 0, 0, 255] => {}
            rgba => return Err(MarkerFault::Colour { at, rgba }),
        }
    }
    Ok(run)
}

impl fmt::Display for MarkerFault {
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
            Self::SecondRun { at } => write!(
                f,
                "a second run of nine-patch markers begins at x {}, y {}; a nine-slice has one \
                 run on each edge, so join them or erase one",
                at.x, at.y
            ),
            Self::Unmarked => write!(
                f,
                "the nine-patch has no black markers on its top or left edge; mark the part \
                 that stretches, or take `.9` out of the name"
            ),
        }
    }
}
