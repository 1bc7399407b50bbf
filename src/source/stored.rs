//! How a file's [`Art`] lies in the cache.

use std::sync::Arc;
use std::time::Duration;

use super::art::{Art, Kind, Piece};
use crate::atlas::{AnimationData, BoxData};
use crate::cache::{Reader, Stored, Writer};
use crate::pixels::Image;
use crate::runtime::{Direction, Insets, NineSlice, Pivot, Point, Rect, Repeat, Size};
use crate::sprite::Picture;

/// In the order of their discriminants.
const KINDS: [Kind; 3] = [Kind::Still, Kind::GridCells, Kind::Timeline];
const DIRECTIONS: [Direction; 4] = [
    Direction::Forward,
    Direction::Reverse,
    Direction::PingPong,
    Direction::PingPongReverse,
];

impl Stored for Art {
    fn write(&self, out: &mut Writer) {
        out.number(self.kind as u64);
        out.list(&self.pieces, |out, piece| {
            out.numbers(&[piece.number]);
            piece.picture.write(out);
        });
        out.list(&self.tags, |out, tag| {
            out.list(&tag.frames, |out, &frame| out.number(frame as u64));
            out.list(&tag.durations, |out, shown| {
                out.number(shown.as_nanos() as u64)
            });
            out.number(tag.direction as u64);
            out.text(&tag.name);
            tag.repeat.write(out);
        });
        out.list(&self.warnings, |out, warning| out.text(warning));
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(Self {
            kind: *KINDS.get(input.number()? as usize)?,
            pieces: input.list(|input| {
                Some(Piece {
                    number: input.number()? as u32,
                    picture: Picture::read(input)?,
                })
            })?,
            tags: input.list(|input| {
                Some(AnimationData {
                    frames: input.list(|input| Some(input.number()? as usize))?,
                    durations: input.list(|input| input.number().map(Duration::from_nanos))?,
                    direction: *DIRECTIONS.get(input.number()? as usize)?,
                    name: input.text()?,
                    repeat: Repeat::read(input)?,
                })
            })?,
            warnings: input.list(Reader::text)?,
        })
    }
}

impl Stored for Picture {
    fn write(&self, out: &mut Writer) {
        let (source, kept) = (self.source_size, self.kept());
        out.numbers(&[
            source.width,
            source.height,
            kept.x,
            kept.y,
            kept.width,
            kept.height,
        ]);
        out.bytes(self.pixels.rgba());
        out.digest(self.digest);
        out.list(self.visible.as_slice(), |out, rect| {
            out.numbers(&[rect.x, rect.y, rect.width, rect.height])
        });
        out.list(self.pivot.as_slice(), |out, pivot| {
            out.number(pivot.x as u64);
            out.number(pivot.y as u64);
        });
        out.list(self.nine_slice.as_slice(), |out, nine_slice| {
            nine_slice.write(out)
        });
        out.list(&self.boxes, |out, part| {
            out.numbers(&[
                part.x as u32,
                part.y as u32,
                part.size.width,
                part.size.height,
            ]);
            out.text(&part.name);
        });
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        let [source_width, source_height, x, y, width, height] = input.numbers()?;
        Some(Self {
            source_size: Size::new(source_width, source_height),
            offset: Point::new(x, y),
            pixels: Arc::new(Image::from_rgba(
                Size::new(width, height),
                input.bytes()?.to_vec(),
            )?),
            digest: input.digest()?,
            visible: input.option(|input| {
                input
                    .numbers()
                    .map(|[x, y, width, height]| Rect::new(x, y, width, height))
            })?,
            pivot: input.option(|input| {
                Some(Pivot {
                    x: input.number()? as i64,
                    y: input.number()? as i64,
                })
            })?,
            nine_slice: input.option(NineSlice::read)?,
            boxes: input.list(|input| {
                let [x, y, width, height] = input.numbers()?;
                Some(BoxData {
                    x: x as i32,
                    y: y as i32,
                    size: Size::new(width, height),
                    name: input.text()?,
                })
            })?,
        })
    }
}

impl Stored for NineSlice {
    fn write(&self, out: &mut Writer) {
        let insets = |out: &mut Writer, sides: &Insets| {
            out.numbers(&[sides.left, sides.top, sides.right, sides.bottom])
        };
        insets(out, &self.borders());
        out.list(self.padding().as_slice(), insets);
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        fn insets(input: &mut Reader<'_>) -> Option<Insets> {
            input
                .numbers()
                .map(|[left, top, right, bottom]| Insets::new(left, top, right, bottom))
        }
        let nine_slice = Self::new(insets(input)?);
        Some(
            input
                .option(insets)?
                .map_or(nine_slice, |padding| nine_slice.with_padding(padding)),
        )
    }
}

impl Stored for Repeat {
    fn write(&self, out: &mut Writer) {
        out.number(match *self {
            Self::Forever => u64::MAX,
            Self::Times(times) => times.into(),
        });
    }

    fn read(input: &mut Reader<'_>) -> Option<Self> {
        Some(u32::try_from(input.number()?).map_or(Self::Forever, Self::Times))
    }
}
