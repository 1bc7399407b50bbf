//! Slices as pivots, nine-slices, named boxes and points, or as sprites of their own.

use std::cmp::Ordering;

use crate::atlas::{BoxData, CollectVec, PointData, names_the_pivot, sort};
use crate::host::{Warning, WarningKind};
use crate::input::decode::cause::Cause;
use crate::input::decode::document::Cel;
use crate::input::decode::reader::Reader;
use crate::pixels::Image;
use crate::runtime::{Insets, NineSlice, Pivot, Point, Rect, Size, natural_order};

pub(super) struct Slice {
    pub name: String,
    /// In the order of their frames. Each holds until the next.
    keys: Vec<SliceKey>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Its pixels, which are transparent where it leaves the canvas.
    fn cut_from(self, canvas: &Image) -> Image {
        let on_canvas = |start: i32, length: u32, side: u32| {
            let end = (start + length as i32).max(0) as u32;
            start.max(0) as u32..end.min(side)
        };
        let across = on_canvas(self.x, self.width, canvas.size().width);
        let down = on_canvas(self.y, self.height, canvas.size().height);
        let mut image = Image::blank(self.size());
        if !across.is_empty() && !down.is_empty() {
            let inside = Rect::new(
                across.start,
                down.start,
                across.len() as u32,
                down.len() as u32,
            );
            let position = Point::new((-self.x).max(0) as u32, (-self.y).max(0) as u32);
            image.paste(&canvas.crop(inside), position);
        }
        image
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
        sort::by_key(&mut keys, |key| key.frame);
        Ok(Self { name, keys })
    }

    /// By name, and slices of one name by what they hold.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        natural_order(&self.name, &other.name).then_with(|| self.keys.cmp(&other.keys))
    }

    /// The greatest width and height that it has on any frame. `None` if it is always hidden.
    pub(super) fn largest_size(&self) -> Option<Size> {
        let sizes = self.keys.iter().map(|key| key.bounds.size());
        (sizes.filter(|size| size.area() > 0))
            .reduce(|a, b| Size::new(a.width.max(b.width), a.height.max(b.height)))
    }

    /// The slice as a sprite, cut from the `canvas` of a frame. `None` if it is hidden there.
    pub(super) fn cut(&self, canvas: &Image, frame: usize) -> Option<Cel> {
        let key = self.key(frame)?;
        let mut cel = Cel::from(key.bounds.cut_from(canvas));
        // The sprite's own corner is the origin of its pivot and borders.
        let bounds = SignedRect {
            x: 0,
            y: 0,
            ..key.bounds
        };
        let key = SliceKey { bounds, ..*key };
        cel.meta.pivot = key.pivot();
        cel.meta.nine_slice = key.nine_slice(bounds.size());
        Some(cel)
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

    /// Its pivot, or else the middle of its only pixel.
    fn point(&self) -> Option<Pivot> {
        let [x, y] = [self.bounds.x, self.bounds.y].map(|edge| f64::from(edge) + 0.5);
        let is_one_pixel = self.bounds.size().area() == 1;
        self.pivot()
            .or(is_one_pixel.then(|| Pivot::from_pixels(x, y)))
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

/// Every slice becomes a box, and some a point too. The first with a pivot gives the pivot, unless
/// one is named for that, and the first with a centre gives the nine-slice.
/// It returns a warning for each of the two on which slices disagree.
pub(super) fn apply(slices: &[Slice], cels: &mut [Cel]) -> Vec<Warning> {
    let (mut pivot_clash, mut centre_clash) = (None, None);
    for (frame, cel) in cels.iter_mut().enumerate() {
        let shown: Vec<(&str, &SliceKey)> = slices
            .iter()
            .filter_map(|slice| Some((slice.name.as_str(), slice.key(frame)?)))
            .collect_vec();
        let canvas = cel.image.size();
        let mut named = shown.iter().filter(|(name, _)| names_the_pivot(name));
        cel.meta.pivot = (named.find_map(|(_, key)| key.pivot()))
            .or_else(|| first(&shown, SliceKey::pivot, &mut pivot_clash));
        cel.meta.nine_slice = first(&shown, |key| key.nine_slice(canvas), &mut centre_clash);
        cel.meta.marks.boxes = (shown.iter())
            .map(|&(name, key)| BoxData {
                name: name.into(),
                x: key.bounds.x,
                y: key.bounds.y,
                size: key.bounds.size(),
            })
            .collect_vec();
        let point = |&(name, key): &(&str, &SliceKey)| {
            let (name, position) = (name.into(), key.point()?);
            Some(PointData { name, position })
        };
        cel.meta.marks.points = shown.iter().filter_map(point).collect_vec();
    }
    let mut warnings = Vec::new();
    for (what, clash, remedy) in [
        (
            "pivot",
            pivot_clash,
            "add a slice called \"pivot\", or clear the other",
        ),
        ("nine-slice", centre_clash, "clear the other"),
    ] {
        warnings.extend(clash.map(|Clash { used, ignored }| {
            WarningKind::SliceClash
                .says(format!(
                    "the slices {used:?} and {ignored:?} each give a {what}, and a sprite has only \
                 one; that of {used:?} is used, so {remedy}"
                ))
                .about(ignored)
        }));
    }
    warnings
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
