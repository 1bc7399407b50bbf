//! The model that encoder and decoder share. For each pixel it offers guesses until one is right,
//! and codes a residual if none is.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::coder::Coder;
use super::colours::{ColourEntry, Suggestion, distance, hash, move_to_front, positions_of};
use super::matches::{MatchModel, MatchPointer};
use super::neighbourhood::{Guesses, Neighbourhood, Outcome, PixelRecord};
use super::probability::{Estimate, Question, bit_length, bits};
use super::residual::ResidualCoder;
use crate::atlas::CollectVec;
use crate::bundle::subimages::Pixel;
use crate::runtime::Size;

/// Blank rows above each subimage and blank pixels before each row, so that every neighbour exists.
const MARGIN: usize = 2;

const BY_NEIGHBOURS_BITS: u32 = 15;
const BY_REFERENCE_BITS: u32 = 10;

pub(super) struct Model<'a, C> {
    pub coder: C,
    sizes: &'a [Size],
    /// The subimages so far, each with its margins.
    canvas: Box<[Pixel]>,
    starts: Vec<usize>,
    matches: MatchModel,
    /// The colour last seen after each arrangement of the four nearest neighbours.
    by_neighbours: Box<[ColourEntry]>,
    /// The colour last seen where the reference had each colour, which predicts recoloured art.
    by_reference: Box<[ColourEntry]>,
    recent: [Pixel; 16],
    residuals: ResidualCoder,
    is_obvious: Box<[Estimate]>,
    is_first: Question,
    is_known: Question,
    is_later: Question,
    is_recent: Question,
}

impl<'a, C: Coder> Model<'a, C> {
    pub(super) fn new(coder: C, sizes: &'a [Size]) -> Self {
        let mut length = 0;
        let start = |size: &Size| {
            let stride = size.width as usize + MARGIN;
            let start = length + MARGIN * stride + MARGIN;
            length += (size.height as usize + MARGIN) * stride;
            start
        };
        Self {
            coder,
            sizes,
            starts: sizes.iter().map(start).collect_vec(),
            canvas: vec![0; length].into(),
            matches: MatchModel::new(),
            by_neighbours: vec![ColourEntry::default(); 1 << BY_NEIGHBOURS_BITS].into(),
            by_reference: vec![ColourEntry::default(); 1 << BY_REFERENCE_BITS].into(),
            recent: [0; 16],
            residuals: ResidualCoder::new(),
            is_obvious: vec![Estimate::EVEN; 512 * 5].into(),
            is_first: Question::new(128 * 4 * 8, 32 * 16 * 5 * 16),
            is_known: Question::new(64 * 16 * 2, 12 * 4 * 5),
            is_later: Question::new(128 * 4 * 8, 32 * 16 * 5 * 16),
            is_recent: Question::new(16 * 12 * 4, 16 * 12),
        }
    }

    /// Codes the next subimage and returns its rows. `truth` is its real pixels when encoding, and
    /// empty when decoding.
    pub(super) fn code_subimage(
        &mut self,
        subimage: usize,
        reference_back: usize,
        truth: &[Pixel],
    ) -> impl Iterator<Item = &[Pixel]> {
        let (size, start) = (self.sizes[subimage], self.starts[subimage]);
        let (width, height) = (size.width as usize, size.height as usize);
        let stride = width + MARGIN;
        let to_reference = start - self.starts[subimage - reference_back];
        let mut above = vec![PixelRecord::BLANK; width + 1];
        if to_reference > 0 {
            for (x, record) in above[..width].iter_mut().enumerate() {
                record.match_result.pointer =
                    MatchPointer::new(start - to_reference - stride + x, stride);
            }
        }
        for y in 0..height {
            let truth = if C::ENCODES {
                &truth[y * width..]
            } else {
                truth
            };
            self.code_row(start + y * stride, to_reference, &mut above, truth);
        }
        self.canvas[start..]
            .chunks(stride)
            .take(height)
            .map(move |row| &row[..width])
    }

    /// On entry `records` holds those of the row above, plus a blank one. On return it holds this
    /// row's.
    fn code_row(
        &mut self,
        start: usize,
        to_reference: usize,
        records: &mut [PixelRecord],
        truth: &[Pixel],
    ) {
        let width = records.len() - 1;
        let stride = width + MARGIN;
        self.matches.start_row(records[0].match_result);
        let (mut left, mut x) = (PixelRecord::BLANK, 0);
        while x < width {
            let (at, canvas) = (start + x, &*self.canvas);
            let (above, above_right) = (&records[x], &records[x + 1]);
            let (w, ww, nn) = (canvas[at - 1], canvas[at - 2], canvas[at - 2 * stride]);
            let (nw, n) = (canvas[at - stride - 1], canvas[at - stride]);
            let (ne, nee) = (canvas[at - stride + 1], canvas[at - stride + 2]);
            let flat = (w == n) & (w == nw) & (w == ne);
            let near = hash(hash(0, w, n), nw, ne);

            if !flat {
                let here = MatchPointer::new(at, stride);
                self.matches
                    .observe(hash(near, ww, nn), here, above_right.match_result);
            }
            let (from, history) = (self.matches.pointer.at as usize, self.matches.history);
            let matched = if from < at { canvas[from] } else { 0 };

            let (mut reference, mut reference_shape) = (0, 0);
            if to_reference > 0 {
                let at = at - to_reference;
                reference = canvas[at];
                reference_shape = 1 + bits!(
                    reference == canvas[at - 1],
                    reference == canvas[at - stride]
                );
            }

            let truth = if C::ENCODES { truth[x] } else { 0 };
            let mut record = PixelRecord::BLANK;
            let sure = (history & 0xff == 0xff)
                & above.match_result.was_right
                & above_right.match_result.was_right;
            let mut colour = if sure { matched } else { w };
            let found = (sure | flat) && {
                let context = bits!(
                    sure,
                    flat,
                    colour == 0,
                    ww == w,
                    nn == w,
                    nee == w,
                    matched == w,
                    reference == colour,
                    x + 1 == width
                );
                self.is_obvious[context * 5 + reference_shape].ask(&mut self.coder, truth == colour)
            };
            if !found {
                let around = Neighbourhood {
                    w,
                    n,
                    nw,
                    ne,
                    ww,
                    nn,
                    matched,
                    history,
                    reference,
                    reference_shape,
                    left: &left,
                    above,
                    above_right,
                };
                let ruled_out = if sure | flat { Some(colour) } else { None };
                colour = self.code_pixel(&around, near, ruled_out, truth, &mut record);
            }

            self.canvas[at] = colour;
            record.match_result = self.matches.advance(colour == matched);
            (records[x], left) = (record, record);
            x += 1;
        }
    }

    /// Codes a pixel that neither a flat area nor a long match has settled. `near` is the hash of
    /// its four nearest neighbours.
    #[inline(always)]
    fn code_pixel(
        &mut self,
        around: &Neighbourhood<'_>,
        near: u64,
        ruled_out: Option<Pixel>,
        truth: Pixel,
        record: &mut PixelRecord,
    ) -> Pixel {
        let reference = hash(0, around.reference, 0);
        let neighbours_slot = (near >> (64 - BY_NEIGHBOURS_BITS)) as usize;
        let reference_slot = (reference >> (64 - BY_REFERENCE_BITS)) as usize;
        let has_reference = around.reference_shape > 0;
        let from_neighbours = self.by_neighbours[neighbours_slot].suggest(near, around.w);
        let mut from_reference = Suggestion {
            colour: around.w,
            streak: 0,
        };
        if has_reference {
            from_reference = self.by_reference[reference_slot].suggest(reference, around.reference);
        }

        let guesses = Guesses::new(around, from_neighbours, from_reference, ruled_out);
        let mut colour = guesses.colours[0];
        let found = ruled_out.is_none() && {
            let (source_context, fit_context) =
                guesses.contexts(around, colour, positions_of(&guesses.colours, colour));
            let match_context = bits!(
                around.history & 1 == 1,
                around.history & 0b110 == 0b110,
                around.above.match_result.was_right & around.above_right.match_result.was_right
            );
            self.is_first.ask(
                &mut self.coder,
                source_context * 8 + match_context,
                fit_context,
                truth == colour,
            )
        };
        if !found {
            colour = self.code_after_miss(around, &guesses, ruled_out.is_some(), truth, record);
        }

        self.by_neighbours[neighbours_slot].update(near, colour);
        if has_reference {
            self.by_reference[reference_slot].update(reference, colour);
        }
        colour
    }

    /// Codes a pixel whose first guess was wrong.
    fn code_after_miss(
        &mut self,
        around: &Neighbourhood<'_>,
        guesses: &Guesses,
        seemed_obvious: bool,
        truth: Pixel,
        record: &mut PixelRecord,
    ) -> Pixel {
        let activity = bit_length(distance(around.w, around.n) + distance(around.n, around.ne));
        let outcomes = around.outcomes() * 4 + around.above_right.outcome as usize;
        let is_known = self.is_known.ask(
            &mut self.coder,
            (outcomes * 16 + guesses.shape) * 2 + seemed_obvious as usize,
            (activity * 4 + guesses.from_neighbours.streak) * 5 + around.reference_shape,
            C::ENCODES
                && positions_of(&guesses.colours, truth) | positions_of(&self.recent, truth) != 0,
        );
        let colour = if is_known {
            self.code_known(around, guesses, activity, truth, record)
        } else {
            self.residuals
                .code(&mut self.coder, around, &self.recent, truth, record)
        };
        if record.outcome >= Outcome::Remembered {
            self.residuals.remember(colour);
        }
        move_to_front(&mut self.recent, colour);
        colour
    }

    /// Codes a colour that is among the later guesses or the recent colours, by offering each of
    /// them once.
    #[inline(always)]
    fn code_known(
        &mut self,
        around: &Neighbourhood<'_>,
        guesses: &Guesses,
        activity: usize,
        truth: Pixel,
        record: &mut PixelRecord,
    ) -> Pixel {
        record.outcome = Outcome::LaterGuess;
        let mut guessed = positions_of(&guesses.colours, guesses.colours[0]);
        let mut recent_tried = positions_of(&self.recent, guesses.colours[0]);
        let mut rank = 0;
        while guessed != 0xff {
            let colour = guesses.colours[guessed.trailing_ones() as usize];
            let sources = positions_of(&guesses.colours, colour);
            let (source_context, fit_context) = guesses.contexts(around, colour, sources);
            if self.is_later.ask(
                &mut self.coder,
                source_context * 8 + rank,
                fit_context,
                truth == colour,
            ) {
                return colour;
            }
            guessed |= sources;
            recent_tried |= positions_of(&self.recent, colour);
            rank += 1;
        }

        record.outcome = Outcome::Remembered;
        let mut rank = 0;
        while recent_tried != 0xffff {
            let place = recent_tried.trailing_ones();
            let colour = self.recent[place as usize];
            let apart = bit_length(distance(colour, around.w) + distance(colour, around.n));
            let nearby = bits!(
                colour == around.nw,
                (colour == around.ww) | (colour == around.nn)
            );
            let (first, second) = ((rank * 12 + apart) * 4 + nearby, rank * 12 + activity);
            if self
                .is_recent
                .ask(&mut self.coder, first, second, truth == colour)
            {
                return colour;
            }
            recent_tried |= 1 << place;
            rank += 1;
        }
        // Only a damaged file says no to every colour.
        0
    }
}
