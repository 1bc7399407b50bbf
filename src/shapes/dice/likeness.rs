//! Finds, for each sprite, a few earlier ones that probably have pixels in common with it.
//!
//! Each sprite gives the hashes of some of its 8x8 blocks, called marks. A mark that an earlier
//! sprite has too is a vote for that sprite, at the shift that brings the two blocks together.
//! Votes only suggest: pixels are compared before any is borrowed.

use std::cmp::Reverse;

use crate::pixels::Image;
use crate::runtime::Point;

/// How many of the latest sprites with the same mark get a vote. This keeps the work linear.
const VOTES_PER_MARK: usize = 16;
/// How many candidates each kind of mark may name.
const CANDIDATES: usize = 3;
/// One block in two to this power, of those that are not flat, becomes a free mark.
const RARITY: u32 = 4;
/// Odd, with well-mixed bits: the fractional part of the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A block's hash in the upper half; then its `x` and `y` in the untrimmed sprite, 16 bits each.
pub(super) type Mark = [u8; 8];

/// Set in the hash of a *fixed* mark, which lies on a grid and only matches at the same place.
/// Those find the flat areas that sprites share. The others are *free*: their blocks are chosen by
/// their hashes, so that a sprite that has moved chooses the same ones.
const FIXED: u64 = 1 << 32;

/// An earlier sprite, and how far it must move, in pixels, to lie on this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub sprite: usize,
    pub shift: [i32; 2],
}

/// The marks of `image`, which lies at `offset` in its untrimmed sprite.
pub(super) fn marks(image: &Image, offset: Point) -> Vec<u8> {
    let (width, height) = (image.size().width as usize, image.size().height as usize);
    let pixels = image.rgba().as_chunks::<4>().0;
    let (left, top) = (offset.x as usize, offset.y as usize);
    // Both hashes roll: each step shifts by a byte, so they forget what lies eight steps back.
    let (mut block_hashes, mut last_row) = (vec![0_u64; width], vec![0_u64; width]);
    let (blocks, above) = (block_hashes.as_mut_slice(), last_row.as_mut_slice());
    let (mut marks, mut y) = (Vec::new(), 0);
    while y < height {
        let is_grid_row = (top + y) & 7 == 7 || y + 1 == height;
        let (mut run, mut before, mut x) = (0_u64, 0, 0);
        while x < width {
            let [red, green, blue, alpha] = pixels[y * width + x];
            let pixel =
                red as u64 | (green as u64) << 8 | (blue as u64) << 16 | (alpha as u64) << 24;
            run = (run << 8) ^ (pixel * (MIXER >> 32)) >> 16;
            let block = (blocks[x] << 8) ^ (run ^ run >> 32).wrapping_mul(MIXER) >> 16;
            blocks[x] = block;
            let is_fixed = is_grid_row && ((left + x) & 7 == 7 || x + 1 == width) && block != 0;
            let is_corner = pixel != before && pixel != above[x];
            if is_fixed || is_corner {
                let index = (((left + x) & 0xffff) << 16 | (top + y) & 0xffff) as u64;
                let hash = (block ^ block >> 32).wrapping_mul(MIXER);
                if is_fixed {
                    let hash = (hash ^ index).wrapping_mul(MIXER);
                    marks.push((hash >> 32 << 32 | FIXED | index).to_le_bytes());
                }
                if is_corner && hash >> (64 - RARITY) == 0 {
                    marks.push((hash << RARITY >> 33 << 33 | index).to_le_bytes());
                }
            }
            (before, above[x]) = (pixel, pixel);
            x += 1;
        }
        y += 1;
    }
    marks.into_flattened()
}

/// The candidates of each sprite, given the marks of all. Shifts are multiples of `cell`.
pub(super) fn candidates(marks: &[&[Mark]], cell: i32) -> Vec<Vec<Candidate>> {
    /// One sprite's mark, in a chain of those whose hashes start alike, latest first.
    #[derive(Clone, Copy)]
    struct Entry {
        mark: u64,
        sprite: usize,
        next: usize,
    }
    let total: usize = marks.iter().map(|marks| marks.len()).sum();
    let bits = total.max(2).next_power_of_two().ilog2();
    let end = Entry {
        mark: 0,
        sprite: 0,
        next: 0,
    };
    let (mut chains, mut entries) = (vec![0; 1 << bits], vec![end; total + 1]);
    let (chains, entries, mut used) = (chains.as_mut_slice(), entries.as_mut_slice(), 0);

    let mut all = Vec::with_capacity(marks.len());
    for (sprite, &marks) in marks.iter().enumerate() {
        let (mut ballot, mut at) = (Ballot::new(marks.len()), 0);
        while at < marks.len() {
            let mark = u64::from_le_bytes(marks[at]);
            let chain = (mark >> (64 - bits)) as usize;
            let (mut next, mut steps, mut is_repeat) = (chains[chain], 0, false);
            while next != 0 && steps < VOTES_PER_MARK {
                let entry = &entries[next];
                if entry.mark >> 32 == mark >> 32 {
                    let x = ((mark >> 16) as u16 as i32) - ((entry.mark >> 16) as u16 as i32);
                    let y = (mark as u16 as i32) - (entry.mark as u16 as i32);
                    if entry.sprite == sprite {
                        is_repeat = true;
                    } else if x % cell == 0 && y % cell == 0 {
                        ballot.vote(entry.sprite, x, y, mark & FIXED != 0);
                    }
                }
                (next, steps) = (entry.next, steps + 1);
            }
            if !is_repeat {
                used += 1;
                let next = chains[chain];
                (entries[used], chains[chain]) = (Entry { mark, sprite, next }, used);
            }
            at += 1;
        }
        all.push(ballot.winners());
    }
    all
}

/// The votes of one sprite, in a hash table of our own since the standard one is slow unoptimised.
struct Ballot {
    /// One more than an index into `tallies`, or zero.
    buckets: Box<[u32]>,
    tallies: Vec<Tally>,
}

struct Tally {
    candidate: Candidate,
    fixed: u32,
    free: u32,
}

impl Ballot {
    fn new(marks: usize) -> Self {
        Self {
            buckets: vec![0; (2 * marks * VOTES_PER_MARK).next_power_of_two()].into(),
            tallies: Vec::new(),
        }
    }

    fn vote(&mut self, sprite: usize, x: i32, y: i32, is_fixed: bool) {
        let key = (sprite as u64) << 32 ^ (x as u16 as u64) << 16 ^ y as u16 as u64;
        let mut bucket = (key.wrapping_mul(MIXER) >> 32) as usize;
        loop {
            bucket = (bucket + 1) & (self.buckets.len() - 1);
            if self.buckets[bucket] == 0 {
                let shift = [x, y];
                self.tallies.push(Tally {
                    candidate: Candidate { sprite, shift },
                    fixed: 0,
                    free: 0,
                });
                self.buckets[bucket] = self.tallies.len() as u32;
            }
            let tally = &mut self.tallies.as_mut_slice()[self.buckets[bucket] as usize - 1];
            let known = &tally.candidate;
            if known.sprite == sprite && known.shift[0] == x && known.shift[1] == y {
                *(if is_fixed {
                    &mut tally.fixed
                } else {
                    &mut tally.free
                }) += 1;
                return;
            }
        }
    }

    /// The best by fixed marks, then the best of the rest by free ones. Later sprites win ties.
    fn winners(mut self) -> Vec<Candidate> {
        let mut winners = Vec::new();
        self.tallies.retain(|tally| tally.fixed + tally.free > 1);
        for votes in [|tally: &Tally| tally.fixed, |tally: &Tally| tally.free] {
            for _ in 0..CANDIDATES {
                let rank =
                    |&(_, tally): &(usize, &Tally)| Reverse((votes(tally), tally.candidate.sprite));
                match self.tallies.iter().enumerate().min_by_key(rank) {
                    Some((at, tally)) if votes(tally) > 0 => {
                        winners.push(self.tallies.swap_remove(at).candidate)
                    }
                    _ => break,
                }
            }
        }
        winners
    }
}
