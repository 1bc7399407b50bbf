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
