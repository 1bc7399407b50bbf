//! Where one chunk ends and the next begins.

use std::cmp::Reverse;

use crate::bundle::container::checksum;
use crate::bundle::pieces::{Piece, area};
use crate::bundle::wire::shared_prefix;

/// Splits `pieces` into runs of at most `most` pixels, or of one piece.
///
/// A run that is too long is split where neighbouring names have least in common. That keeps
/// animations and folders together, and since it hardly depends on sizes, adding or changing
/// a sprite seldom moves a boundary.
pub(super) fn split<'a>(pieces: &'a [Piece<'a>], most: u64) -> Vec<&'a [Piece<'a>]> {
    let seam = |pair: &[Piece<'_>]| Seam {
        shared: shared_prefix(pair[0].name, pair[1].name),
        lot: checksum(pair[1].name.as_bytes()),
    };
    let seams: Vec<_> = pieces.windows(2).map(seam).collect();
    let mut chunks = Vec::new();
    let mut pending = vec![(pieces, seams.as_slice())];
    while let Some((run, seams)) = pending.pop() {
        match best_split(run, seams, most) {
            Some(at) => {
                pending.extend([(&run[at..], &seams[at..]), (&run[..at], &seams[..at - 1])])
            }
            None if run.is_empty() => {}
            None => chunks.push(run),
        }
    }
    chunks
}

/// The place between two pieces. The least is the best to split at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seam {
    shared: usize,
    lot: u64,
}

/// The number of pieces to put first, if `run` needs splitting and can be split.
fn best_split(run: &[Piece<'_>], seams: &[Seam], most: u64) -> Option<usize> {
    let total = area(run);
    if total <= most {
        return None;
    }
    let mut before = 0;
    let ranked = seams.iter().zip(run).zip(1..).map(|((seam, piece), at)| {
        before += piece.rect.size().area();
        let smaller = before.min(total - before);
        // Any split that leaves no sliver is as good as another.
        (Reverse(smaller.min(most / 4)), seam, Reverse(smaller), at)
    });
    ranked.min().map(|(.., at)| at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Rect, Rotation};

    const MOST: u64 = 100_000;

    fn chunks_of(sprites: &[(String, u32)]) -> Vec<Vec<(String, u32)>> {
        let pieces = sprites.iter().map(|(name, side)| Piece {
            name,
            page: 0,
            rect: Rect::new(0, 0, *side, *side),
            rotation: Rotation::None,
            extrude: 0,
        });
        let sprite = |piece: &Piece<'_>| (piece.name.to_owned(), piece.rect.width);
        let pieces: Vec<_> = pieces.collect();
        let chunks = split(&pieces, MOST);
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
