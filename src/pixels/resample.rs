//! Scales one sprite. No library is used, since those that were tried take five to ten times as
//! long unoptimised, and none of them worked in linear light.

use std::ops::Range;
use std::sync::LazyLock;

use super::image::Image;
use super::normals;
use super::srgb::SRGB_TABLES;
use crate::atlas::CollectVec;
use crate::runtime::{Point, Rect, Size};

/// The light that each value of a channel stands for, from 0 to 65,535.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| SRGB_TABLES.linear.map(f32::from));

/// How old pixels make a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mixing {
    /// They do not mix: the nearest is copied.
    Nearest,
    /// Colours mix in linear light, each as much as it is opaque.
    Colours,
    /// Directions mix as vectors, and the result has length 1 again.
    Normals,
}

/// A sprite of `size`, which is transparent except for `pixels` at `offset`.
#[derive(Clone, Copy)]
pub(crate) struct Original<'a> {
    pub pixels: &'a Image,
    pub offset: Point,
    pub size: Size,
}

/// The old columns, or rows, that make one new one.
struct Taps {
    first: usize,
    /// One for each column from `first` on. They add up to less than 1 where some of the new
    /// pixel is transparent.
    weights: Vec<f32>,
}

/// [`Taps`] in a form that takes no call to read.
struct HeldTaps {
    /// A column of [`Original::pixels`].
    first: usize,
    weights: Box<[f32]>,
    count: usize,
    /// Whether one or two old columns make all of the new one.
    is_narrow: bool,
}

/// The part `rect` of the sprite after scaling by `factor`. Beyond the sprite it is transparent.
///
/// A smaller pixel is the mean of the area that it covers, which cannot ring at an outline.
/// A larger sprite is interpolated linearly, with its edge held, so that tiles still meet.
pub(crate) fn resample(original: Original<'_>, factor: f64, rect: Rect, mixing: Mixing) -> Image {
    let Original {
        pixels,
        offset,
        size,
    } = original;
    let taps = |new: Range<u32>, length, start, held| -> Vec<HeldTaps> {
        new.map(|new| within(weights(new, factor, length, mixing), start, held))
            .collect_vec()
    };
    let columns = taps(
        rect.x..rect.right(),
        size.width,
        offset.x,
        pixels.size().width,
    );
    let rows = taps(
        rect.y..rect.bottom(),
        size.height,
        offset.y,
        pixels.size().height,
    );
    let mut scaled = Image::blank(rect.size());
    let new_rows = scaled
        .rgba_mut()
        .as_chunks_mut()
        .0
        .chunks_mut(columns.len().max(1));
    for (new_row, row) in new_rows.zip(&rows).filter(|(_, row)| row.count > 0) {
        match mixing {
            Mixing::Nearest => copy_row(pixels, row, &columns, new_row),
            _ => mix_row(pixels, row, &columns, mixing, new_row),
        }
    }
    scaled
}

/// The taps of the new column `new`, among the `length` columns of the whole sprite.
fn weights(new: u32, factor: f64, length: u32, mixing: Mixing) -> Taps {
    let (start, end) = (f64::from(new) / factor, f64::from(new + 1) / factor);
    let (last, inside_end) = (f64::from(length - 1), end.min(length.into()));
    // The share of the new pixel that lies on the sprite.
    let share = (inside_end - start) * factor;
    let (first, weights) = if share < 1e-6 {
        (0.0, Vec::new())
    } else if mixing == Mixing::Nearest {
        (((start + end) / 2.0).floor().min(last), vec![1.0])
    } else if factor > 1.0 {
        let centre = ((start + end) / 2.0 - 0.5).clamp(0.0, last);
        (
            centre.floor(),
            vec![(1.0 - centre.fract()) * share, centre.fract() * share],
        )
    } else {
        let covered = |old: u32| (f64::from(old + 1).min(end) - f64::from(old).max(start)) * factor;
        (
            start.floor(),
            (start as u32..inside_end.ceil() as u32)
                .map(covered)
                .collect_vec(),
        )
    };
    Taps {
        first: first as usize,
        weights: weights
            .into_iter()
            .map(|weight| weight as f32)
            .collect_vec(),
    }
}

/// Only the taps among the `held` columns from `start` on, and counted from there.
fn within(Taps { first, weights }: Taps, start: u32, held: u32) -> HeldTaps {
    let (start, end) = (start as usize, (start + held) as usize);
    let kept = weights
        .into_iter()
        .take(end.saturating_sub(first))
        .skip(start.saturating_sub(first));
    let weights: Box<[f32]> = kept.collect();
    HeldTaps {
        first: first.saturating_sub(start),
        count: weights.len(),
        is_narrow: weights.len() <= 2 && weights.iter().sum::<f32>() > 0.9999,
        weights,
    }
}

// These two use index loops, since calls are costly unoptimised.

fn copy_row(image: &Image, row: &HeldTaps, columns: &[HeldTaps], out: &mut [[u8; 4]]) {
    let old = &image.rgba().as_chunks::<4>().0[row.first * image.size().width as usize..];
    let (mut x, count) = (0, out.len());
    while x < count {
        if columns[x].count > 0 {
            out[x] = old[columns[x].first];
        }
        x += 1;
    }
}

fn mix_row(
    image: &Image,
    row: &HeldTaps,
    columns: &[HeldTaps],
    mixing: Mixing,
    out: &mut [[u8; 4]],
) {
    let (old, width) = (image.rgba().as_chunks::<4>().0, image.size().width as usize);
    let is_normal = mixing == Mixing::Normals;
    let values: &[f32; 256] = if is_normal {
        &normals::COMPONENTS
    } else {
        &LINEAR
    };
    let (srgb, down) = (SRGB_TABLES.srgb.as_slice(), &*row.weights);
    let (mut x, count, height) = (0, out.len(), row.count);
    let (top, to_last_row) = (row.first * width, (height - 1) * width);
    let may_copy = row.is_narrow && !is_normal;
    while x < count {
        let column = &columns[x];
        let (across, corner, length) = (&*column.weights, top + column.first, column.count);
        // Most art is largely flat or empty, and equal pixels need no mixing.
        if may_copy && column.is_narrow {
            let (a, b) = (old[corner], old[corner + length - 1]);
            let (c, d) = (
                old[corner + to_last_row],
                old[corner + to_last_row + length - 1],
            );
            let mut channel = 0;
            while channel < 4
                && a[channel] == b[channel]
                && a[channel] == c[channel]
                && a[channel] == d[channel]
            {
                channel += 1;
            }
            if channel == 4 {
                if a[3] != 0 {
                    out[x] = a;
                }
                x += 1;
                continue;
            }
        }
        let (mut red, mut green, mut blue, mut alpha) = (0.0, 0.0, 0.0, 0.0);
        let mut below = 0;
        while below < height {
            let (start, mut right) = (corner + below * width, 0);
            while right < length {
                let pixel = old[start + right];
                if pixel[3] != 0 {
                    let weight = down[below] * across[right] * pixel[3] as f32;
                    red += values[pixel[0] as usize] * weight;
                    green += values[pixel[1] as usize] * weight;
                    blue += values[pixel[2] as usize] * weight;
                    alpha += weight;
                }
                right += 1;
            }
            below += 1;
        }
        if alpha >= 0.5 {
            out[x] = if is_normal {
                normals::pixel([red, green, blue])
            } else {
                // `as` saturates, so rounding cannot leave the table.
                let (red, green, blue) =
                    (red / alpha + 0.5, green / alpha + 0.5, blue / alpha + 0.5);
                [
                    srgb[red as u16 as usize],
                    srgb[green as u16 as usize],
                    srgb[blue as u16 as usize],
                    (alpha + 0.5) as u8,
                ]
            };
        }
        x += 1;
    }
}
