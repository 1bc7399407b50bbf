//! Chooses a palette for art that has too many colours.
//!
//! `quantizr` proposes the colours. Its own mapping would make some opaque pixels translucent and
//! is slow unoptimised, so it is given only a sample, and the mapping is done here.

use super::colour_map::Rgba;
use super::palette::{GREY, Palette, over_grey};
use crate::atlas::CollectVec;

/// `quantizr` sums channels in `f32`, which is exact for up to this many pixels. With an inexact
/// mean it can try to split a cluster of one colour, and panic.
const MOST_SAMPLES: u64 = 1 << 16;

/// A proposed colour with at least this alpha is made opaque.
const NEARLY_OPAQUE: u8 = 248;

/// A palette of at most `most` colours, from 2 to 256, for a sorted histogram. It has a
/// transparent colour if the art has one, and an opaque colour if the art has one.
///
/// It is exact if the colours fit. If they do not and the `palette` feature is off, there is none.
pub(in crate::output::texture) fn quantise(counts: &[(Rgba, u64)], most: usize) -> Option<Palette> {
    if counts.len() <= most {
        return Some(Palette::new(
            counts.iter().map(|&(colour, _)| colour).collect_vec(),
        ));
    }
    let (clear, visible) = counts.split_at(usize::from(counts[0].0[3] == 0));
    let mut colours = propose(&sample(visible), most - clear.len())?;
    if visible.last().is_some_and(|(colour, _)| colour[3] == 255) {
        colours.sort_by_key(|colour| colour[3]);
        for (rank, colour) in colours.iter_mut().rev().enumerate() {
            if rank == 0 || colour[3] >= NEARLY_OPAQUE {
                colour[3] = 255;
            }
        }
    }
    let mut colours = refine(Palette::new(colours), visible);
    colours.splice(0..0, clear.iter().map(|&(colour, _)| colour));
    Some(Palette::new(colours))
}

#[cfg(not(feature = "palette"))]
fn propose(_: &[Rgba], _: usize) -> Option<Vec<Rgba>> {
    None
}

#[cfg(feature = "palette")]
fn propose(sample: &[Rgba], most: usize) -> Option<Vec<Rgba>> {
    let mut options = quantizr::Options::default();
    let image = quantizr::Image::new(sample.as_flattened(), sample.len(), 1);
    let (Ok(image), Ok(())) = (image, options.set_max_colors(most as i32)) else {
        // `quantizr` makes at least two colours. Refining turns any single one into the mean.
        return Some(vec![[255; 4]]);
    };
    let result = quantizr::QuantizeResult::quantize(&image, &options);
    let palette = result.get_palette();
    let entries = palette.entries.iter().take(palette.count as usize);
    let colours = entries.map(|entry| [entry.r, entry.g, entry.b, entry.a].map(u64::from));
    Some(colours.map(|colour| straight(colour, 1)).collect_vec())
}

/// Evenly spaced pixels of the histogram, as they look over grey.
fn sample(counts: &[(Rgba, u64)]) -> Vec<Rgba> {
    let step = (counts.iter().map(|&(_, count)| count).sum::<u64>()).div_ceil(MOST_SAMPLES);
    let (mut sample, mut seen) = (Vec::new(), 0);
    for &(colour, count) in counts {
        seen += count;
        while (sample.len() as u64) < seen / step {
            sample.push(over_grey(colour).map(|channel| channel as u8));
        }
    }
    sample
}

/// Moves each colour to the mean of the pixels that are nearest to it, and drops unused ones. This
/// takes in the pixels that the sample left out. Opaque colours stay opaque.
fn refine(mut palette: Palette, visible: &[(Rgba, u64)]) -> Vec<Rgba> {
    let mut clusters = vec![([0; 4], 0); palette.colours().len()];
    for &(colour, count) in visible {
        let (sums, total) = &mut clusters[usize::from(palette.index_of(colour))];
        let [red, green, blue, alpha] = over_grey(colour);
        sums[0] += red as u64 * count;
        sums[1] += green as u64 * count;
        sums[2] += blue as u64 * count;
        sums[3] += alpha as u64 * count;
        *total += count;
    }
    let used = (palette.colours().iter().zip(clusters)).filter(|(_, (_, total))| *total > 0);
    used.map(|(old, (sums, total))| {
        let [red, green, blue, alpha] = straight(sums, total);
        [red, green, blue, if old[3] == 255 { 255 } else { alpha }]
    })
    .collect()
}

/// The mean of `count` colours over grey that add up to `sums`, as a visible straight colour.
fn straight([red, green, blue, alpha]: [u64; 4], count: u64) -> Rgba {
    let alpha = alpha.max(count);
    let background = GREY as u64 * (255 * count - alpha);
    let divide =
        |sum: u64| (((sum * 255).saturating_sub(background) + alpha / 2) / alpha).min(255) as u8;
    [
        divide(red),
        divide(green),
        divide(blue),
        ((alpha + count / 2) / count) as u8,
    ]
}
