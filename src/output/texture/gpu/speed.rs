//! Tells users when block compression is slow for want of optimisation.
//!
//! A library cannot ask how its dependencies were compiled, so this times a few blocks.
//! The result only ever decides a warning.

use std::time::{Duration, Instant};

use super::blocks::{Blocks, Encoder, all_tiles};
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
    let encoder = Encoder::new(options).ok()??;
    hint(
        time_per_block(&encoder)?,
        || {
            pages
                .iter()
                .map(|page| blocks_to_encode(page, encoder.side()))
                .sum()
        },
        options,
    )
}

fn hint(
    per_block: Duration,
    blocks: impl FnOnce() -> usize,
    options: &TextureOptions,
) -> Option<String> {
    // These thresholds are far from both the optimised and the unoptimised time, which differ at
    // least tenfold.
    let (package, unoptimised) = match options.texture.encoding() {
        Encoding::Astc4x4 | Encoding::Astc6x6 => ("ctt-astcenc", Duration::from_micros(60)),
        Encoding::Etc2 => ("ctt-etcpak", Duration::from_micros(2)),
        Encoding::Bc7 => ("dds", Duration::from_micros(60)),
        _ => ("dds", Duration::from_micros(20)),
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
             `[profile.dev.package.{package}]` and `[profile.release.package.{package}]` in the workspace's Cargo.toml",
            options.texture,
            total.as_secs()
        )
    })
}

/// The shortest of a few timings, so that a busy machine is not mistaken for a slow encoder.
fn time_per_block(encoder: &Encoder) -> Option<Duration> {
    const BLOCKS: u32 = 4;
    let ramp = (0..encoder.side().pow(2) * 4).map(|at| match at % 4 {
        3 => 255,
        channel => (at * (channel + 1)) as u8,
    });
    let column = Vec::from_iter(ramp).repeat(BLOCKS as usize);
    let tries = (0..4).map(|_| {
        let start = Instant::now();
        let encoded = encoder.codec.encode(&column).ok();
        encoded.map(|_| start.elapsed() / BLOCKS)
    });
    tries.min()?
}

/// Estimates the number of distinct blocks from a sample of the page's tiles.
fn blocks_to_encode(page: &Image, side: u32) -> usize {
    let tiles: Vec<_> = all_tiles(page, side).collect();
    let step = tiles.len().div_ceil(SAMPLED_TILES) | 1;
    let sampled: usize = tiles
        .iter()
        .step_by(step)
        .map(|&tile| Blocks::of(&page.crop(tile), side).distinct())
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
        let astc = TextureOptions {
            texture: Texture::KtxAstc4x4,
            ..TextureOptions::default()
        };
        let text = hint(slow, || 100_000, &astc).unwrap();
        assert!(text.contains("[profile.dev.package.ctt-astcenc]"), "{text}");
        assert_eq!(hint(slow, || 1000, &options), None);
        assert_eq!(hint(quick, || 100_000_000, &options), None);
    }
}
