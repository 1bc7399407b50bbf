//! Encodes a chunk's pixels as streams.

use super::matcher::{Matcher, MinLengths, Run};
use super::palette::{NEW_COLOUR, Palette};
use super::predict::predict;
use super::spans::{FarCopy, Span, spans};
use super::streams::{BLANK, FAR, STREAMS, Stream};
use crate::bundle::subimages::Pixel;
use crate::bundle::wire::{Effort, Writer};
use crate::runtime::Size;

pub(in crate::bundle) fn encode(pixels: &[Pixel], sizes: &[Size], coded: &mut Writer) {
    let spans = spans(sizes);
    let mut encoder = Encoder {
        pixels,
        streams: Default::default(),
        palette: Palette::EMPTY,
        slots: vec![0; 1 << 16].into(),
        last_predicted: 0,
    };
    let mut matcher = Matcher::new(pixels);
    for &span in &spans {
        encoder.write_subimage(&mut matcher, &spans, span);
    }
    drop(matcher);
    for (number, stream) in encoder.streams.into_iter().enumerate() {
        // The colour streams hold no real repeats, since runs have taken them, and chance matches
        // cost more than they save.
        let probes = match number {
            _ if number == Stream::Slots as usize => 32,
            _ if (Stream::Red as usize..=Stream::Blue as usize).contains(&number) => 0,
            _ => 6,
        };
        coded.block(&stream.0, Effort::Probes(probes));
    }
}

struct Encoder<'a> {
    pixels: &'a [Pixel],
    streams: [Writer; STREAMS],
    palette: Palette,
    /// By a colour's hash, the slot that it was last given.
    slots: Box<[u8]>,
    /// The last pixel that was written as a residual.
    last_predicted: Pixel,
}

impl Encoder<'_> {
    #[inline(always)]
    fn stream(&mut self, stream: Stream) -> &mut Writer {
        &mut self.streams[stream as usize]
    }

    fn write_subimage(&mut self, matcher: &mut Matcher<'_>, spans: &[Span], span: Span) {
        let has_palette = self.suits_palette(span);
        self.stream(Stream::Modes).byte(has_palette.into());
        let min_lengths = if has_palette {
            MinLengths::WITH_PALETTE
        } else {
            MinLengths::WITHOUT_PALETTE
        };
        let mut far_copy = FarCopy::default();
        let (mut at, mut literals) = (span.start, 0);
        while at < span.end {
            let run = matcher.find(span, at, &far_copy, min_lengths);
            let takes_run = run.gain > 0
                && (run.source == BLANK
                    || at + 1 == span.end
                    || matcher.find(span, at + 1, &far_copy, min_lengths).gain <= run.gain + 1);
            if takes_run {
                self.stream(Stream::Literals).count(literals);
                self.write_run(run);
                if run.source == FAR {
                    far_copy = FarCopy::new(spans, span, at, run.distance);
                }
                (at, literals) = (at + run.length, 0);
            } else {
                if !(has_palette && self.write_slot(self.pixels[at])) {
                    self.write_residual(span, at);
                }
                (at, literals) = (at + 1, literals + 1);
            }
        }
        if literals > 0 {
            self.stream(Stream::Literals).count(literals);
        }
    }

    /// Whether the subimage has few colours, or keeps coming back to the ones it just used.
    fn suits_palette(&self, span: Span) -> bool {
        let pixels = self.pixels;
        let mut recent = [0; 512];
        let (mut changes, mut misses) = (0, 0);
        let mut at = span.start + span.width;
        while at < span.end {
            let pixel = pixels[at];
            if pixel != 0 && pixel != pixels[at - 1] && pixel != pixels[at - span.width] {
                let place = hash(pixel) >> 7;
                changes += 1;
                misses += (recent[place] != pixel) as u32;
                recent[place] = pixel;
            }
            at += 1;
        }
        misses <= 256 || misses * 10 <= changes * 7
    }

    fn write_run(&mut self, run: Run) {
        let [_, top, middle, low] = (run.distance as u32).to_be_bytes();
        if run.source == FAR {
            self.stream(Stream::Sources).byte(FAR + top);
            self.stream(Stream::DistanceMiddle).byte(middle);
            self.stream(Stream::DistanceLow).byte(low);
        } else {
            self.stream(Stream::Sources).byte(run.source);
        }
        let lengths = if run.source == BLANK {
            Stream::BlankLengths
        } else {
            Stream::CopyLengths
        };
        self.stream(lengths).count(run.length);
    }

    /// Writes the palette slot of `pixel`. A new colour is given a slot instead, and the result is
    /// false: the caller must then write its residual.
    fn write_slot(&mut self, pixel: Pixel) -> bool {
        let slot = self.slots[hash(pixel)];
        let found = self.palette.colours[slot as usize] == pixel;
        if found {
            self.palette.take(slot);
        } else {
            self.slots[hash(pixel)] = self.palette.insert(pixel);
        }
        self.stream(Stream::Slots)
            .byte(if found { slot } else { NEW_COLOUR });
        found
    }

    /// Writes the pixel's difference from its prediction. Red and blue are relative to green, since
    /// the three tend to change together.
    fn write_residual(&mut self, span: Span, at: usize) {
        let predicted = predict(self.pixels, span, at, self.last_predicted);
        let pixel = self.pixels[at];
        self.last_predicted = pixel;
        let green = ((pixel >> 8) as u8).wrapping_sub(predicted[1]);
        let red = (pixel as u8).wrapping_sub(predicted[0]);
        let blue = ((pixel >> 16) as u8).wrapping_sub(predicted[2]);
        self.stream(Stream::Red).byte(red.wrapping_sub(green));
        self.stream(Stream::Green).byte(green);
        self.stream(Stream::Blue).byte(blue.wrapping_sub(green));
        self.stream(Stream::Alpha)
            .byte(((pixel >> 24) as u8).wrapping_sub(predicted[3]));
    }
}

/// A 16-bit hash of a colour.
#[inline(always)]
fn hash(pixel: Pixel) -> usize {
    (pixel.wrapping_mul(0x9e37_79b1) >> 16) as usize
}
