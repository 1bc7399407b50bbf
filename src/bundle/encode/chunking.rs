//! Decides where one chunk ends and the next begins.

use std::cmp::Reverse;

use crate::atlas::CollectVec;
use crate::bundle::container::checksum;
use crate::bundle::subimages::{Subimage, area};
use crate::bundle::wire::shared_prefix;

/// Splits `subimages` into runs of at most `most` pixels, or of one subimage.
///
/// A run that is too long is split where neighbouring names have least in common. That keeps
/// animations and folders together, and since it hardly depends on sizes, adding or changing
/// a sprite seldom moves a boundary.
pub(super) fn split<'a>(subimages: &'a [Subimage<'a>], most: u64) -> Vec<&'a [Subimage<'a>]> {
    let boundary = |pair: &[Subimage<'_>]| Boundary {
        shared: shared_prefix(pair[0].name, pair[1].name),
        tie_break: checksum(pair[1].name.as_bytes()),
    };
    let boundaries = subimages.windows(2).map(boundary).collect_vec();
    let mut chunks = Vec::new();
    let mut pending = vec![(subimages, boundaries.as_slice())];
    while let Some((run, boundaries)) = pending.pop() {
        match best_split(run, boundaries, most) {
            Some(at) => pending.extend([
                (&run[at..], &boundaries[at..]),
                (&run[..at], &boundaries[..at - 1]),
            ]),
            None if run.is_empty() => {}
            None => chunks.push(run),
        }
    }
    chunks
}

/// The boundary between two subimages. The one that sorts first is the best to split at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Boundary {
    /// How many bytes the two names start with in common.
    shared: usize,
    /// A hash of the second name, which breaks ties without regard to position.
    tie_break: u64,
}

/// How many subimages go in the first half, if `run` is too long and can be split.
fn best_split(run: &[Subimage<'_>], boundaries: &[Boundary], most: u64) -> Option<usize> {
    let total = area(run);
    if total <= most {
        return None;
    }
    let mut before = 0;
    let ranked = boundaries
        .iter()
        .zip(run)
        .zip(1..)
        .map(|((boundary, subimage), at)| {
            before += subimage.rect.size().area();
            let smaller = before.min(total - before);
            // All splits that leave at least a quarter of a chunk on both sides rank alike here.
            (
                Reverse(smaller.min(most / 4)),
                boundary,
                Reverse(smaller),
                at,
            )
        });
    ranked.min().map(|(.., at)| at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Rect, Rotation};

    const MOST: u64 = 100_000;

    fn chunks_of(sprites: &[(String, u32)]) -> Vec<Vec<(String, u32)>> {
        let subimages = sprites.iter().map(|(name, side)| Subimage {
            name,
            page: 0,
            rect: Rect::new(0, 0, *side, *side),
            rotation: Rotation::None,
            extrude: 0,
            pieces: &[],
        });
        let sprite = |subimage: &Subimage<'_>| (subimage.name.to_owned(), subimage.rect.width);
        let subimages: Vec<_> = subimages.collect();
        let chunks = split(&subimages, MOST);
        assert!(
            chunks
                .iter()
                .all(|chunk| (MOST / 4..=MOST).contains(&area(chunk)))
        );
        chunks
            .iter()
            .map(|chunk| chunk.iter().map(sprite).collect())
            .collect()
    }

    #[test]
    fn adding_a_sprite_leaves_most_chunks_as_they_were() {
        let mut rng = fastrand::Rng::with_seed(0);
        let sprites = (0..900).map(|at| {
            (
                format!("unit_{}/walk_{}", at / 30, at % 30),
                rng.u32(20..60),
            )
        });
        let sprites: Vec<_> = sprites.collect();
        let before = chunks_of(&sprites);
        assert_eq!(before.concat(), sprites);
        let mut redone = 0;
        for at in (0..900).step_by(45) {
            let mut more = sprites.clone();
            more.insert(at + 1, (format!("{}b", sprites[at].0), 50));
            redone += chunks_of(&more)
                .iter()
                .filter(|chunk| !before.contains(chunk))
                .count();
        }
        assert!(
            before.len() >= 15 && redone <= 30,
            "{redone} of {} chunks in 20 edits",
            before.len()
        );
    }
}
