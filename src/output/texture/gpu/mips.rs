//! Mip levels: a box filter in linear light, weighted by alpha.
//!
//! A wider filter would be sharper, but would reach into the next sprite.

use rayon::prelude::*;

use crate::pixels::compose::bleed;
use crate::pixels::srgb::SRGB_TABLES;
use crate::pixels::{Image, Mixing, Original, divide, premultiply, resample};
use crate::runtime::{AlphaMode, Point, Rect, Size};

/// The level below `image`, whose sides are even and whose alpha is as `mode` says.
pub(super) fn halve(image: &Image, mode: AlphaMode) -> Image {
    let size = image.size();
    let mut half = Image::blank(Size::new(size.width / 2, size.height / 2));
    let stride = image.stride();
    let rows = half
        .rgba_mut()
        .par_chunks_mut(stride / 2)
        .zip(image.rgba().par_chunks(stride * 2));
    rows.for_each(|(out, pair)| {
        let (upper, lower) = pair.split_at(stride);
        halve_row(
            upper.as_chunks().0,
            lower.as_chunks().0,
            mode,
            out.as_chunks_mut().0,
        );
    });
    match mode {
        AlphaMode::Straight => bleed(&mut half),
        AlphaMode::Premultiplied => premultiply(&mut half, mode),
        AlphaMode::PremultipliedLinear => {}
    }
    half
}

/// Like [`halve`], for an opaque page of normals.
pub(super) fn halve_normals(image: &Image) -> Image {
    let size = image.size();
    let whole = Original {
        pixels: image,
        offset: Point::default(),
        size,
    };
    resample(
        whole,
        0.5,
        Rect::new(0, 0, size.width / 2, size.height / 2),
        Mixing::Normals,
    )
}

/// Averages two rows into one. The result has straight alpha, except for colours premultiplied in
/// linear light, which can be averaged as they are. It uses index loops, since calls are costly
/// unoptimised.
fn halve_row(upper: &[[u8; 4]], lower: &[[u8; 4]], mode: AlphaMode, out: &mut [[u8; 4]]) {
    let (linear, srgb) = (&SRGB_TABLES.linear, SRGB_TABLES.srgb.as_slice());
    let (must_divide, is_weighted) = (
        mode == AlphaMode::Premultiplied,
        mode == AlphaMode::PremultipliedLinear,
    );
    let (mut x, width) = (0, out.len());
    while x < width {
        let quad = [
            upper[2 * x],
            upper[2 * x + 1],
            lower[2 * x],
            lower[2 * x + 1],
        ];
        let coverage =
            quad[0][3] as usize + quad[1][3] as usize + quad[2][3] as usize + quad[3][3] as usize;
        let alpha = ((coverage + 2) / 4) as u8;
        if alpha > 0 {
            let mut sums = [0, 0, 0];
            let mut at = 0;
            while at < 4 {
                let [mut red, mut green, mut blue, own_alpha] = quad[at];
                if must_divide && own_alpha > 0 && own_alpha < 255 {
                    [red, green, blue] = [
                        straight(red, own_alpha),
                        straight(green, own_alpha),
                        straight(blue, own_alpha),
                    ];
                }
                let weight = if is_weighted { 1 } else { own_alpha as usize };
                sums[0] += linear[red as usize] as usize * weight;
                sums[1] += linear[green as usize] as usize * weight;
                sums[2] += linear[blue as usize] as usize * weight;
                at += 1;
            }
            let total = if is_weighted { 4 } else { coverage };
            out[x] = [
                srgb[sums[0] / total],
                srgb[sums[1] / total],
                srgb[sums[2] / total],
                alpha,
            ];
        }
        x += 1;
    }
}

fn straight(value: u8, alpha: u8) -> u8 {
    divide(value as usize, alpha as usize).min(255) as u8
}
