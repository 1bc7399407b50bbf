//! Pixels to streams.

use super::matcher::{Matcher, Prices, Run};
use super::{BLANK, FAR, NEW_COLOUR, Palette, STREAMS, Span, Stream, Trail, predict, spans};
use crate::bundle::pieces::Pixel;
use crate::bundle::wire::{Effort, Writer};
use crate::runtime::Size;

pub(in crate::bundle) fn encode(pixels: &[Pixel], sizes: &[Size], coded: &mut Writer) {
    let spans = spans(sizes);
    let mut encoder = Encoder {
        pixels,
        streams: Default::default(),
        palette: Palette::EMPTY,
        slots: vec![0; 1 << 16].into(),
        last_spelt: 0,
    };
    let mut matcher = Matcher::new(pixels);
    for &span in &spans {
        encoder.piece(&mut matcher, &spans, span);
    }
    drop(matcher);
    for (number, stream) in encoder.streams.into_iter().enumerate() {
        // The repeats among colours are gone already, and chance matches cost more than they save.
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
    last_spelt: Pixel,
}

impl Encoder<'_> {
    #[inline(always)]
    fn stream(&mut self, stream: Stream) -> &mut Writer {
        &mut self.streams[stream as usize]
    }

    fn piece(&mut self, matcher: &mut Matcher<'_>, spans: &[Span], span: Span) {
        let has_palette = self.suits_palette(span);
        self.stream(Stream::Modes).byte(has_palette.into());
        let prices = if has_palette {
            Prices::WITH_PALETTE
        } else {
            Prices::WITHOUT_PALETTE
        };
        let mut trail = Trail::default();
        let (mut at, mut literals) = (span.start, 0);
        while at < span.end {
            let run = matcher.find(span, at, &trail, prices);
            let takes_run = run.gain > 0
                && (run.source == BLANK
                    || at + 1 == span.end
                    || matcher.find(span, at + 1, &trail, prices).gain <= run.gain + 1);
            if takes_run {
                self.stream(Stream::Literals).count(literals);
                self.run(run);
                if run.source == FAR {
                    trail = Trail::new(spans, span, at, run.distance);
                }
                (at, literals) = (at + run.length, 0);
            } else {
                if !(has_palette && self.look_up(self.pixels[at])) {
                    self.spell(span, at);
                }
                (at, literals) = (at + 1, literals + 1);
            }
        }
        if literals > 0 {
            self.stream(Stream::Literals).count(literals);
        }
    }

    /// Whether the piece has few colours, or keeps coming back to the ones it just used.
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

    fn run(&mut self, run: Run) {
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

    /// Writes the slot of `pixel`. If it has none it gets one, and must be spelt out.
    fn look_up(&mut self, pixel: Pixel) -> bool {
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

    fn spell(&mut self, span: Span, at: usize) {
        let guess = predict(self.pixels, span, at, self.last_spelt);
        let pixel = self.pixels[at];
        self.last_spelt = pixel;
        let green = ((pixel >> 8) as u8).wrapping_sub(guess[1]);
        let red = (pixel as u8).wrapping_sub(guess[0]);
        let blue = ((pixel >> 16) as u8).wrapping_sub(guess[2]);
        self.stream(Stream::Red).byte(red.wrapping_sub(green));
        self.stream(Stream::Green).byte(green);
        self.stream(Stream::Blue).byte(blue.wrapping_sub(green));
        self.stream(Stream::Alpha)
            .byte(((pixel >> 24) as u8).wrapping_sub(guess[3]));
    }
}

/// Sixteen bits.
#[inline(always)]
fn hash(pixel: Pixel) -> usize {
    (pixel.wrapping_mul(0x9e37_79b1) >> 16) as usize
}
