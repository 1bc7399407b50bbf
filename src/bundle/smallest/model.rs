//! Codes each pixel as the first guess that is right, or else has it spelt out.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::coder::Coder;
use super::colours::{Memory, Recalled, distance, hash, move_to_front, places};
use super::links::{Link, Tracker};
use super::odds::{Question, Tally, bits, digits};
use super::spelling::Speller;
use super::surroundings::{Guesses, Outcome, Surroundings, Trace};
use crate::bundle::pieces::Pixel;
use crate::runtime::Size;

/// Blank rows above each piece and blank pixels before each row, so that every neighbour exists.
const MARGIN: usize = 2;

const FOLLOWER_BITS: u32 = 15;
const RECOLOURING_BITS: u32 = 10;

pub(super) struct Model<'a, C> {
    pub coder: C,
    sizes: &'a [Size],
    /// The pieces so far, each with its margins.
    canvas: Box<[Pixel]>,
    starts: Vec<usize>,
    tracker: Tracker,
    /// By the four nearest neighbours.
    followers: Box<[Memory]>,
    /// By the template's pixel.
    recolourings: Box<[Memory]>,
    recent: [Pixel; 16],
    speller: Speller,
    is_obvious: Box<[Tally]>,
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
            starts: sizes.iter().map(start).collect(),
            canvas: vec![0; length].into(),
            tracker: Tracker::new(),
            followers: vec![Memory::default(); 1 << FOLLOWER_BITS].into(),
            recolourings: vec![Memory::default(); 1 << RECOLOURING_BITS].into(),
            recent: [0; 16],
            speller: Speller::new(),
            is_obvious: vec![Tally::EVEN; 512 * 5].into(),
            is_first: Question::new(128 * 4 * 8, 32 * 16 * 5 * 16),
            is_known: Question::new(64 * 16 * 2, 12 * 4 * 5),
            is_later: Question::new(128 * 4 * 8, 32 * 16 * 5 * 16),
            is_recent: Question::new(16 * 12 * 4, 16 * 12),
        }
    }

    /// Codes the next piece and gives its rows. A decoder passes no `truth`.
    pub(super) fn code_piece(
        &mut self,
        piece: usize,
        template_back: usize,
        truth: &[Pixel],
    ) -> impl Iterator<Item = &[Pixel]> {
        let (size, start) = (self.sizes[piece], self.starts[piece]);
        let (width, height) = (size.width as usize, size.height as usize);
        let stride = width + MARGIN;
        let to_template = start - self.starts[piece - template_back];
        let mut above = vec![Trace::BLANK; width + 1];
        if to_template > 0 {
            for (x, trace) in above[..width].iter_mut().enumerate() {
                trace.tried.link = Link::new(start - to_template - stride + x, stride);
            }
        }
        for y in 0..height {
            let truth = if C::ENCODES {
                &truth[y * width..]
            } else {
                truth
            };
            self.code_row(start + y * stride, to_template, &mut above, truth);
        }
        self.canvas[start..]
            .chunks(stride)
            .take(height)
            .map(move |row| &row[..width])
    }

    /// `traces` are those of the row above and one blank, and become this row's.
    fn code_row(
        &mut self,
        start: usize,
        to_template: usize,
        traces: &mut [Trace],
        truth: &[Pixel],
    ) {
        let width = traces.len() - 1;
        let stride = width + MARGIN;
        self.tracker.start_row(traces[0].tried);
        let (mut left, mut x) = (Trace::BLANK, 0);
        while x < width {
            let (at, canvas) = (start + x, &*self.canvas);
            let (above, above_right) = (&traces[x], &traces[x + 1]);
            let (w, ww, nn) = (canvas[at - 1], canvas[at - 2], canvas[at - 2 * stride]);
            let (nw, n) = (canvas[at - stride - 1], canvas[at - stride]);
            let (ne, nee) = (canvas[at - stride + 1], canvas[at - stride + 2]);
            let flat = (w == n) & (w == nw) & (w == ne);
            let near = hash(hash(0, w, n), nw, ne);

            if !flat {
                let here = Link::new(at, stride);
                self.tracker
                    .sight(hash(near, ww, nn), here, above_right.tried);
            }
            let (from, history) = (self.tracker.link.at as usize, self.tracker.history);
            let linked = if from < at { canvas[from] } else { 0 };

            let (mut template, mut template_shape) = (0, 0);
            if to_template > 0 {
                let at = at - to_template;
                template = canvas[at];
                template_shape =
                    1 + bits!(template == canvas[at - 1], template == canvas[at - stride]);
            }

            let truth = if C::ENCODES { truth[x] } else { 0 };
            let mut trace = Trace::BLANK;
            let sure =
                (history & 0xff == 0xff) & above.tried.was_right & above_right.tried.was_right;
            let mut colour = if sure { linked } else { w };
            let found = (sure | flat) && {
                let context = bits!(
                    sure,
                    flat,
                    colour == 0,
                    ww == w,
                    nn == w,
                    nee == w,
                    linked == w,
                    template == colour,
                    x + 1 == width
                );
                self.is_obvious[context * 5 + template_shape].ask(&mut self.coder, truth == colour)
            };
            if !found {
                let around = Surroundings {
                    w,
                    n,
                    nw,
                    ne,
                    ww,
                    nn,
                    linked,
                    history,
                    template,
                    template_shape,
                    left: &left,
                    above,
                    above_right,
                };
                let ruled_out = if sure | flat { Some(colour) } else { None };
                colour = self.code_pixel(&around, near, ruled_out, truth, &mut trace);
            }

            self.canvas[at] = colour;
            trace.tried = self.tracker.advance(colour == linked);
            (traces[x], left) = (trace, trace);
            x += 1;
        }
    }

    /// A pixel that is not obvious. `near` is the hash of its four nearest neighbours.
    #[inline(always)]
    fn code_pixel(
        &mut self,
        around: &Surroundings<'_>,
        near: u64,
        ruled_out: Option<Pixel>,
        truth: Pixel,
        trace: &mut Trace,
    ) -> Pixel {
        let template = hash(0, around.template, 0);
        let follower_at = (near >> (64 - FOLLOWER_BITS)) as usize;
        let recolouring_at = (template >> (64 - RECOLOURING_BITS)) as usize;
        let has_template = around.template_shape > 0;
        let follower = self.followers[follower_at].recall(near, around.w);
        let mut recoloured = Recalled {
            colour: around.w,
            streak: 0,
        };
        if has_template {
            recoloured = self.recolourings[recolouring_at].recall(template, around.template);
        }

        let guesses = Guesses::new(around, follower, recoloured, ruled_out);
        let mut colour = guesses.colours[0];
        let found = ruled_out.is_none() && {
            let (origin, setting) =
                guesses.contexts(around, colour, places(&guesses.colours, colour));
            let link = bits!(
                around.history & 1 == 1,
                around.history & 0b110 == 0b110,
                around.above.tried.was_right & around.above_right.tried.was_right
            );
            self.is_first
                .ask(&mut self.coder, origin * 8 + link, setting, truth == colour)
        };
        if !found {
            colour = self.code_surprise(around, &guesses, ruled_out.is_some(), truth, trace);
        }

        self.followers[follower_at].note(near, colour);
        if has_template {
            self.recolourings[recolouring_at].note(template, colour);
        }
        colour
    }

    /// A pixel whose first guess was wrong.
    fn code_surprise(
        &mut self,
        around: &Surroundings<'_>,
        guesses: &Guesses,
        seemed_obvious: bool,
        truth: Pixel,
        trace: &mut Trace,
    ) -> Pixel {
        let activity = digits(distance(around.w, around.n) + distance(around.n, around.ne));
        let outcomes = around.outcomes() * 4 + around.above_right.outcome as usize;
        let is_known = self.is_known.ask(
            &mut self.coder,
            (outcomes * 16 + guesses.shape) * 2 + seemed_obvious as usize,
            (activity * 4 + guesses.follower.streak) * 5 + around.template_shape,
            C::ENCODES && places(&guesses.colours, truth) | places(&self.recent, truth) != 0,
        );
        let colour = if is_known {
            self.code_known(around, guesses, activity, truth, trace)
        } else {
            self.speller
                .code(&mut self.coder, around, &self.recent, truth, trace)
        };
        if trace.outcome >= Outcome::Remembered {
            self.speller.shelve(colour);
        }
        move_to_front(&mut self.recent, colour);
        colour
    }

    /// Goes through the other guesses and then the recent colours, each colour once.
    #[inline(always)]
    fn code_known(
        &mut self,
        around: &Surroundings<'_>,
        guesses: &Guesses,
        activity: usize,
        truth: Pixel,
        trace: &mut Trace,
    ) -> Pixel {
        trace.outcome = Outcome::LaterGuess;
        let mut guessed = places(&guesses.colours, guesses.colours[0]);
        let mut recent_tried = places(&self.recent, guesses.colours[0]);
        let mut rank = 0;
        while guessed != 0xff {
            let colour = guesses.colours[guessed.trailing_ones() as usize];
            let sources = places(&guesses.colours, colour);
            let (origin, setting) = guesses.contexts(around, colour, sources);
            if self
                .is_later
                .ask(&mut self.coder, origin * 8 + rank, setting, truth == colour)
            {
                return colour;
            }
            guessed |= sources;
            recent_tried |= places(&self.recent, colour);
            rank += 1;
        }

        trace.outcome = Outcome::Remembered;
        let mut rank = 0;
        while recent_tried != 0xffff {
            let place = recent_tried.trailing_ones();
            let colour = self.recent[place as usize];
            let apart = digits(distance(colour, around.w) + distance(colour, around.n));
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
