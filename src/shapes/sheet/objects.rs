//! Finds the sprites on a sheet that has no grid, by the transparency between them.

use std::collections::VecDeque;

use super::ink::Ink;
use crate::atlas::{CollectVec, sort};
use crate::pixels::Image;
use crate::runtime::Rect;

const MIN_OBJECTS: usize = 4;
/// An image with more blots is rain or noise. This also bounds the cost of comparing them all.
const MAX_BLOTS: usize = 2048;
/// A blot whose sides are both shorter is a speck, which belongs to the object next to it.
const MIN_SIDE: u32 = 8;
/// How far the objects' colours must be from their average, in the sum of the three channels.
const MIN_VARIETY: u64 = 36;

/// Pixels of ink that belong together.
#[derive(Clone, Copy)]
struct Blot {
    bounds: Rect,
    /// The sums of its red, green, blue and alpha.
    sums: [u64; 4],
}

/// Boxes that do not overlap and hold all the ink, in reading order. It is `None` for an image
/// that seems to be one picture.
pub(crate) fn separate_objects(image: &Image) -> Option<Vec<Rect>> {
    let ink = Ink::of(image);
    // Regions drop all that is outside them, and a plain colour may be part of the picture.
    if ink.had_backdrop {
        return None;
    }
    let (mut objects, mut specks) = (Vec::new(), Vec::new());
    for blot in without_overlaps(blots(ink)?) {
        match blot.bounds.width.max(blot.bounds.height) >= MIN_SIDE {
            true => objects.push(blot),
            false => specks.push(blot),
        }
    }
    if specks.len() > 4 * objects.len() {
        return None;
    }
    for speck in specks {
        let nearest = (objects.iter_mut()).min_by_key(|it| gap(it.bounds, speck.bounds))?;
        nearest.absorb(speck);
    }
    let objects = without_overlaps(objects);
    are_sprites(&objects).then(|| in_reading_order(&objects))
}

/// The connected parts of `ink`, unless there are too many.
fn blots(mut ink: Ink) -> Option<Vec<Blot>> {
    let mut blots = Vec::new();
    for at in 0..ink.pixels.len() {
        if ink.pixels[at][3] > 0 {
            if blots.len() == MAX_BLOTS {
                return None;
            }
            blots.push(wipe_blot(&mut ink, at));
        }
    }
    Some(blots)
}

/// Takes the blot that has the pixel `start` out of `ink`.
fn wipe_blot(ink: &mut Ink, start: usize) -> Blot {
    let (width, height) = (ink.width, ink.height);
    let mut take = |x: usize, y: usize| (x, y, std::mem::take(&mut ink.pixels[y * width + x]));
    let dot = |x: usize, y: usize, pixel: [u8; 4]| Blot {
        bounds: Rect::new(x as u32, y as u32, 1, 1),
        sums: pixel.map(u64::from),
    };
    let mut blot = dot(start % width, start / width, [0; 4]);
    let mut pending = VecDeque::from([take(start % width, start / width)]);
    while let Some((x, y, pixel)) = pending.pop_front() {
        blot.absorb(dot(x, y, pixel));
        for y in y.saturating_sub(1)..height.min(y + 2) {
            for x in x.saturating_sub(1)..width.min(x + 2) {
                let (x, y, pixel) = take(x, y);
                if pixel[3] > 0 {
                    pending.push_back((x, y, pixel));
                }
            }
        }
    }
    blot
}

/// Joins the blots whose boxes overlap, since a region cannot leave out a part of its box.
fn without_overlaps(blots: Vec<Blot>) -> Vec<Blot> {
    let mut apart = Vec::<Blot>::new();
    for mut blot in blots {
        while let Some(at) = apart.iter().position(|it| gap(it.bounds, blot.bounds) < 0) {
            blot.absorb(apart.swap_remove(at));
        }
        apart.push(blot);
    }
    apart
}

/// The pixels between two boxes. It is negative if they overlap.
fn gap(a: Rect, b: Rect) -> i64 {
    let across = i64::from(a.x.max(b.x)) - i64::from(a.right().min(b.right()));
    let down = i64::from(a.y.max(b.y)) - i64::from(a.bottom().min(b.bottom()));
    across.max(down)
}

/// One picture can be in parts too. But a figure outweighs its sparks, and the letters of a title
/// or the shards of an explosion have much the same colour.
fn are_sprites(objects: &[Blot]) -> bool {
    let Some(mut whole) = objects.first().copied() else {
        return false;
    };
    objects[1..].iter().for_each(|&it| whole.absorb(it));
    let mut variety = 0;
    for object in objects {
        let (own, average) = (object.colour(), whole.colour());
        variety += (0..3).map(|it| own[it].abs_diff(average[it])).sum::<u64>();
    }
    objects.len() >= MIN_OBJECTS
        && objects.iter().all(|it| it.sums[3] <= whole.sums[3] / 2)
        && variety >= MIN_VARIETY * objects.len() as u64
}

/// A row is the topmost object that is left, and all that start above its middle.
fn in_reading_order(objects: &[Blot]) -> Vec<Rect> {
    let mut boxes = objects.iter().map(|it| it.bounds).collect_vec();
    sort::by_key(&mut boxes, |it| (it.y, it.x));
    let mut rest = boxes.as_mut_slice();
    while let Some(&top) = rest.first() {
        let length = rest.partition_point(|it| it.y <= top.y + top.height / 2);
        let (row, below) = rest.split_at_mut(length);
        sort::by_key(row, |it| (it.x, it.y));
        rest = below;
    }
    boxes
}

impl Blot {
    fn absorb(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        for channel in 0..4 {
            self.sums[channel] += other.sums[channel];
        }
    }

    fn colour(&self) -> [u64; 4] {
        self.sums.map(|sum| sum * 255 / self.sums[3].max(1))
    }
}
