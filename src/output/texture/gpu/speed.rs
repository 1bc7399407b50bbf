//! Tells users when block compression is slow for want of optimisation.
//!
//! A library cannot ask how its dependencies were compiled, so this times a few blocks.
//! The result only ever decides a warning.

use std::time::{Duration, Instant};

use super::blocks::{Block, Blocks, Encoder, all_tiles};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;
use crate::pixels::Image;

/// The CPU time that is worth a warning.
const WORTH_A_WARNING: Duration = Duration::from_secs(8);
/// How many of a page's tiles stand for them all.
const SAMPLED_TILES: usize = 24;

/// A warning that names the profile override, if the encoder is unoptimised and `pages` are
/// enough to make that slow.
pub(crate) fn speed_hint(pages: &[Image], options: &TextureOptions) -> Option<String> {
    let encoder = Encoder::new(options)?;
    hint(
        time_per_block(&encoder)?,
        || pages.iter().map(blocks_to_encode).sum(),
        options,
    )
}

fn hint(
    per_block: Duration,
    blocks: impl FnOnce() -> usize,
    options: &TextureOptions,
) -> Option<String> {
    // These thresholds are far from both the optimised and the unoptimised time, which differ about
    // thirtyfold.
    let unoptimised = match options.texture.encoding() {
        Encoding::Bc7 => Duration::from_micros(60),
        _ => Duration::from_micros(20),
    };
    if per_block < unoptimised {
        return None;
    }
    // Mip levels add a third.
    let thirds = if options.levels() > 1 { 4.0 } else { 3.0 };
    let total = per_block.mul_f64(blocks() as f64 * thirds / 3.0);
    (total > WORTH_A_WARNING).then(|| {
        format!(
            "encoding these pages as {} takes about {} s of CPU time when none is cached, because Cargo \
             does not optimise build scripts; to mend that, put `opt-level = 3` under both \
             `[profile.dev.package.dds]` and `[profile.release.package.dds]` in the workspace's Cargo.toml",
            options.texture,
            total.as_secs()
        )
    })
}

/// The shortest of a few timings, so that a busy machine is not mistaken for a slow encoder.
fn time_per_block(encoder: &Encoder) -> Option<Duration> {
    let ramp: Block = std::array::from_fn(|at| {
        if at % 4 == 3 {
            255
        } else {
            (at * (at % 4 + 1)) as u8
        }
    });
    let blocks = [ramp; 4];
    let tries = (0..4).map(|_| {
        let start = Instant::now();
        encoder
            .encode_blocks(&blocks)
            .ok()
            .map(|_| start.elapsed() / blocks.len() as u32)
    });
    tries.min()?
}

/// Estimates the number of distinct blocks from a sample of the page's tiles.
fn blocks_to_encode(page: &Image) -> usize {
    let tiles: Vec<_> = all_tiles(page).collect();
    let step = tiles.len().div_ceil(SAMPLED_TILES) | 1;
    let sampled: usize = tiles
        .iter()
        .step_by(step)
        .map(|&tile| Blocks::of(&page.crop(tile)).distinct.len())
        .sum();
    sampled * tiles.len() / tiles.len().div_ceil(step).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::texture::kind::Texture;

    #[test]
    fn only_much_art_with_an_unoptimised_encoder_earns_a_hint() {
        let options = TextureOptions {
            texture: Texture::DdsBc7,
            ..TextureOptions::default()
        };
        let (slow, quick) = (Duration::from_micros(500), Duration::from_micros(10));
        let text = hint(slow, || 100_000, &options).unwrap();
        assert!(
            text.contains("about 50 s") && text.contains("[profile.dev.package.dds]"),
            "{text}"
        );
        assert_eq!(hint(slow, || 1000, &options), None);
        assert_eq!(hint(quick, || 100_000_000, &options), None);
    }
}
