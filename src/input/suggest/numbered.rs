//! Tells the frames of an animation from other numbered files, such as `sword1` to `sword5`.
//!
//! A figure keeps its colours however it moves, so colours are compared and shapes are not.
//! Variants in the same colours therefore pass for frames.

use crate::atlas::name;
use crate::pixels::Image;
use crate::runtime::Size;

/// The share of their colours that one frame and the next have in common, at least, on average.
const MIN_SHARED: f32 = 0.6;
/// Frames seldom differ in size, so those that do must be more alike.
const MIN_SHARED_IF_RESIZED: f32 = 0.7;
/// What has such a name may change its colours from frame to frame.
const ANIMATION_WORDS: [&str; 5] = ["animat", "effect", "explo", "flash", "frame"];

/// What is compared of an image.
pub(super) struct Look {
    size: Size,
    /// The alpha in each of 64 parts of the colour cube.
    amounts: [u64; 64],
}

impl Look {
    pub(super) fn of(image: &Image) -> Self {
        let mut amounts = [0; 64];
        for &[red, green, blue, alpha] in image.rgba().as_chunks::<4>().0 {
            amounts[(red / 64 * 16 + green / 64 * 4 + blue / 64) as usize] += alpha as u64;
        }
        Self {
            size: image.size(),
            amounts,
        }
    }

    /// From 0 to 1. A blank frame fits into any animation.
    fn shared_with(&self, other: &Self) -> f32 {
        let [own, others] = [self, other].map(|it| it.amounts.iter().sum::<u64>() as f32);
        if own == 0.0 || others == 0.0 {
            return 1.0;
        }
        let shared =
            |at: usize| (self.amounts[at] as f32 / own).min(other.amounts[at] as f32 / others);
        (0..self.amounts.len()).map(shared).sum()
    }
}

/// `looks` are in the order of their numbers.
pub(super) fn are_frames(animation: &str, looks: &[&Look]) -> bool {
    let last_part = name::split(animation).1.to_lowercase();
    if looks.len() < 2 || ANIMATION_WORDS.iter().any(|word| last_part.contains(word)) {
        return true;
    }
    let (mut shared, mut least) = (0.0, MIN_SHARED);
    for pair in looks.windows(2) {
        shared += pair[0].shared_with(pair[1]);
        if pair[0].size != pair[1].size {
            least = MIN_SHARED_IF_RESIZED;
        }
    }
    shared / (looks.len() - 1) as f32 >= least
}
