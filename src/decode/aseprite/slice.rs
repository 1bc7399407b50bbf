//! Slices as pivots, nine-slices and named boxes.

use std::cmp::Ordering;

use crate::atlas::BoxData;
use crate::decode::cause::Cause;
use crate::decode::document::Cel;
use crate::decode::reader::Reader;
use crate::runtime::{Insets, NineSlice, Pivot, Size, natural_order};

pub(super) struct Slice {
    name: String,
    /// In the order of their frames. Each holds until the next.
    keys: Vec<SliceKey>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SliceKey {
    frame: usize,
    /// An empty one hides the slice.
    bounds: SignedRect,
    /// From the corner of `bounds`.
    centre: Option<SignedRect>,
    /// From the corner of `bounds`.
    pivot: Option<[i32; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SignedRect {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

impl SignedRect {
    fn read(chunk: &mut Reader<'_>) -> Result<Self, Cause> {
        Ok(Self {
            x: coordinate(chunk)?,
            y: coordinate(chunk)?,
            width: coordinate(chunk)?.max(0) as u32,
            height: coordinate(chunk)?.max(0) as u32,
        })
    }

    fn size(self) -> Size {
        Size::new(self.width, self.height)
    }
}

fn coordinate(chunk: &mut Reader<'_>) -> Result<i32, Cause> {
    // This is far beyond any canvas, yet small enough that sums of coordinates cannot overflow.
    const FURTHEST: i32 = 1 << 20;
    let value = chunk.array().map(i32::from_le_bytes)?;
    if (-FURTHEST..=FURTHEST).contains(&value) {
        Ok(value)
    } else {
        Err(Cause::damaged(format!("a slice reaches {value} pixels")))
    }
}

impl Slice {
    pub(super) fn read(mut chunk: Reader<'_>) -> Result<Self, Cause> {
        let (count, flags, _reserved) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let name = chunk.text()?;
        let mut keys = Vec::new();
        for _ in 0..count {
            keys.push(SliceKey {
                frame: chunk.u32()? as usize,
                bounds: SignedRect::read(&mut chunk)?,
                centre: match flags & 1 {
                    0 => None,
                    _ => Some(SignedRect::read(&mut chunk)?),
                },
                pivot: match flags & 2 {
                    0 => None,
                    _ => Some([coordinate(&mut chunk)?, coordinate(&mut chunk)?]),
                },
            });
        }
        keys.sort_by_key(|key| key.frame);
        Ok(Self { name, keys })
    }

    /// By name, and slices of one name by what they hold.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        natural_order(&self.name, &other.name).then_with(|| self.keys.cmp(&other.keys))
    }

    fn key(&self, frame: usize) -> Option<&SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        (self.keys[..begun].last()).filter(|key| key.bounds.size().area() > 0)
    }
}

impl SliceKey {
    fn pivot(&self) -> Option<Pivot> {
        let [x, y] = self.pivot?;
        Some(Pivot::from_pixels(
            f64::from(self.bounds.x) + f64::from(x),
            f64::from(self.bounds.y) + f64::from(y),
        ))
    }

    /// The borders reach from the centre to the edges of the canvas.
    fn nine_slice(&self, canvas: Size) -> Option<NineSlice> {
        let centre = self.centre.filter(|centre| centre.size().area() > 0)?;
        let borders = |corner: i32, offset: i32, length: u32, side: u32| {
            let start = i64::from(corner) + i64::from(offset);
            let on_canvas = |edge: i64| edge.clamp(0, side.into()) as u32;
            (
                on_canvas(start),
                side - on_canvas(start + i64::from(length)),
            )
        };
        let (left, right) = borders(self.bounds.x, centre.x, centre.width, canvas.width);
        let (top, bottom) = borders(self.bounds.y, centre.y, centre.height, canvas.height);
        Some(NineSlice::new(Insets::new(left, top, right, bottom)))
    }
}

/// Refuses slices that would make more than `limit` boxes on `frame_count` frames.
pub(super) fn check_box_count(
    slices: &[Slice],
    frame_count: usize,
    limit: usize,
) -> Result<(), Cause> {
    // Each box holds a copy of its name, so a long name counts as several boxes.
    const BYTES_IN_A_BOX: usize = 64;
    let weights = slices
        .iter()
        .map(|slice| 1 + slice.name.len() / BYTES_IN_A_BOX);
    if weights.sum::<usize>().saturating_mul(frame_count) > limit {
        return Err(Cause::TooManyBoxes { limit });
    }
    Ok(())
}

/// Every slice becomes a box. The first with a pivot gives the pivot; likewise the nine-slice.
pub(super) fn apply(slices: &[Slice], cels: &mut [Cel], warnings: &mut Vec<String>) {
    let (mut pivot_clash, mut centre_clash) = (None, None);
    for (frame, cel) in cels.iter_mut().enumerate() {
        let shown: Vec<(&str, &SliceKey)> = slices
            .iter()
            .filter_map(|slice| Some((slice.name.as_str(), slice.key(frame)?)))
            .collect();
        let canvas = cel.image.size();
        cel.meta.pivot = first(&shown, SliceKey::pivot, &mut pivot_clash);
        cel.meta.nine_slice = first(&shown, |key| key.nine_slice(canvas), &mut centre_clash);
        cel.meta.boxes = (shown.iter())
            .map(|&(name, key)| BoxData {
                name: name.into(),
                x: key.bounds.x,
                y: key.bounds.y,
                size: key.bounds.size(),
            })
            .collect();
    }
    for (what, clash) in [("pivot", pivot_clash), ("nine-slice", centre_clash)] {
        warnings.extend(clash.map(|Clash { used, ignored }| {
            format!(
                "the slices {used:?} and {ignored:?} each give a {what}, and a sprite has only \
                 one; that of {used:?} is used, so clear the other"
            )
        }));
    }
}

/// Two slices that disagree.
struct Clash<'s> {
    used: &'s str,
    ignored: &'s str,
}

fn first<'s, T: PartialEq>(
    shown: &[(&'s str, &SliceKey)],
    value: impl Fn(&SliceKey) -> Option<T>,
    clash: &mut Option<Clash<'s>>,
) -> Option<T> {
    let mut values = (shown.iter()).filter_map(|&(name, key)| Some((name, value(key)?)));
    let (used, chosen) = values.next()?;
    if let Some((ignored, _)) = values.find(|(_, other)| *other != chosen) {
        clash.get_or_insert(Clash { used, ignored });
    }
    Some(chosen)
}
