//! Cuts the sprites in turn, each with the best of its candidates as its parent.

use std::convert::Infallible;

use super::borrow::{Division, Loan};
use super::cells::Cells;
use super::likeness::{self, Candidate};
use super::subject::{Spacing, Subject};
use crate::atlas::{CollectVec, sort};
use crate::host::cache::{Cache, Digest, stored_struct};
use crate::host::parallel;
use crate::shapes::mask::Bounds;

/// The most pieces of a sprite that fits on a page.
const MOST_PIECES: usize = 64;

/// A rectangle of a sprite, in the cells of its masks, and where its pixels come from.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub bounds: Bounds,
    pub original: Original,
    /// How far the original's sprite must move, in pixels, to lie on this one.
    pub shift: [i32; 2],
}

/// The piece that first showed some pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Original {
    pub sprite: usize,
    pub piece: usize,
}

/// The pieces of every sprite.
pub(crate) struct Diced<'a> {
    pub(super) subjects: &'a [Subject<'a>],
    pub(super) spacing: Spacing,
    pub(super) pieces: Vec<Vec<Piece>>,
}

/// Cuts every sprite. Each may borrow from those before it, so like should lie near like.
pub(crate) fn dice<'a>(subjects: &'a [Subject<'a>], spacing: Spacing, cache: &Cache) -> Diced<'a> {
    let candidates = find_candidates(subjects, spacing, cache);
    let mut diced = Diced {
        subjects,
        spacing,
        pieces: vec![Vec::new(); subjects.len()],
    };
    for wave in waves(&candidates) {
        let cut = |&sprite: &usize| diced.cut(sprite, &candidates[sprite], cache);
        let pieces = parallel::map(&wave, cut);
        for (sprite, pieces) in wave.into_iter().zip(pieces) {
            diced.pieces[sprite] = pieces;
        }
    }
    diced
}

fn find_candidates(
    subjects: &[Subject<'_>],
    spacing: Spacing,
    cache: &Cache,
) -> Vec<Vec<Candidate>> {
    let marks_of = |subject: &Subject<'_>| {
        let key = Digest::of("marks")
            .number(subject.digest.0)
            .value(&subject.offset);
        cache.get_or(key, || likeness::marks(&subject.layers[0], subject.offset))
    };
    let marks = parallel::map(subjects, marks_of);
    let mut order = (0..subjects.len()).collect_vec();
    sort::by_key(&mut order, |&sprite| subjects[sprite].group);
    let mut all = vec![Vec::new(); subjects.len()];
    for group in order.chunk_by(|&a, &b| subjects[a].group == subjects[b].group) {
        let marks = group
            .iter()
            .map(|&sprite| marks[sprite].as_chunks().0)
            .collect_vec();
        for (&sprite, mut found) in group
            .iter()
            .zip(likeness::candidates(&marks, spacing.cell as i32))
        {
            for candidate in &mut found {
                candidate.sprite = group[candidate.sprite];
            }
            all[sprite] = found;
        }
    }
    all
}

/// Sorts the sprites so that each one's candidates are all in earlier waves.
fn waves(candidates: &[Vec<Candidate>]) -> Vec<Vec<usize>> {
    let (mut waves, mut wave_of) = (Vec::<Vec<usize>>::new(), Vec::<usize>::new());
    for (sprite, candidates) in candidates.iter().enumerate() {
        let after = candidates
            .iter()
            .map(|candidate| wave_of[candidate.sprite] + 1);
        let wave = after.max().unwrap_or(0);
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(sprite);
        wave_of.push(wave);
    }
    waves
}

/// A sprite's division, and which of its candidates the loans are from.
struct Choice {
    division: Division,
    parent: usize,
}

stored_struct!(Choice { division, parent });
stored_struct!(Division { own, loans });
stored_struct!(Loan { bounds, original });
stored_struct!(Bounds {
    left,
    top,
    right,
    bottom
});

impl Diced<'_> {
    pub(super) fn cells(&self, sprite: usize) -> Cells<'_> {
        Cells::new(&self.subjects[sprite], self.spacing)
    }

    fn cut(&self, sprite: usize, candidates: &[Candidate], cache: &Cache) -> Vec<Piece> {
        let identify = |key: Digest, sprite: usize| {
            let subject = &self.subjects[sprite];
            key.number(subject.digest.0).value(&subject.offset)
        };
        let offers = candidates
            .iter()
            .map(|&candidate| self.offer(candidate, sprite))
            .collect_vec();
        let mut key = identify(Digest::of("pieces"), sprite)
            .value(&(self.spacing, self.subjects[sprite].price));
        for (candidate, offer) in candidates.iter().zip(&offers) {
            key = identify(key, candidate.sprite)
                .value(&candidate.shift)
                .value(offer);
        }
        let Ok(Choice { division, parent }) = cache.value_or(key, || {
            Ok::<_, Infallible>(self.choose(sprite, candidates, &offers))
        });

        let own = division
            .own
            .iter()
            .enumerate()
            .map(|(piece, &bounds)| Piece {
                bounds,
                original: Original { sprite, piece },
                shift: [0, 0],
            });
        let borrowed = division.loans.iter().map(|loan| {
            let Candidate { sprite, shift } = candidates[parent];
            let lent = self.pieces[sprite][loan.original];
            Piece {
                bounds: loan.bounds,
                original: lent.original,
                shift: [lent.shift[0] + shift[0], lent.shift[1] + shift[1]],
            }
        });
        own.chain(borrowed).collect_vec()
    }

    /// The pieces of `candidate` as they lie on `sprite`.
    fn offer(&self, candidate: Candidate, sprite: usize) -> Vec<Loan> {
        let (from, to) = (
            self.cells(candidate.sprite).origin,
            self.cells(sprite).origin,
        );
        let along =
            |axis: usize| from[axis] - to[axis] + candidate.shift[axis] / self.spacing.cell as i32;
        let (x, y, pieces) = (along(0), along(1), self.pieces[candidate.sprite].as_slice());
        let lend = |piece: &Piece| {
            let mut original = 0;
            while pieces[original].original != piece.original {
                original += 1;
            }
            Loan {
                bounds: piece.bounds.moved(x, y),
                original,
            }
        };
        pieces.iter().map(lend).collect_vec()
    }

    /// The cheapest division. The price rises until there are few enough pieces.
    fn choose(&self, sprite: usize, candidates: &[Candidate], offers: &[Vec<Loan>]) -> Choice {
        let cells = self.cells(sprite);
        let needed = cells.needed(self.spacing.reach);
        let unlike = (candidates.iter())
            .map(|candidate| cells.unlike(&self.subjects[candidate.sprite], candidate.shift))
            .collect_vec();
        let mut costs = self.subjects[sprite].costs(self.spacing);
        loop {
            let mut best = Choice {
                division: Division::alone(&needed, costs),
                parent: 0,
            };
            for (parent, (unlike, offer)) in unlike.iter().zip(offers).enumerate() {
                if let Some(division) = Division::borrowing(&needed, unlike, offer, costs)
                    && division.cost(costs) < best.division.cost(costs)
                {
                    best = Choice { division, parent };
                }
            }
            if best.division.pieces() <= MOST_PIECES {
                best.division.tidy(&needed, costs);
                return best;
            }
            costs.price *= 2;
        }
    }
}
