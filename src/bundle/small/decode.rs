//! Streams to pixels.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{
    ABOVE, ABOVE_LEFT, ABOVE_RIGHT, AGAIN, BLANK, FAR, LEFT, NEW_COLOUR, Palette, STREAMS, Span,
    Stream, Trail, predict, spans,
};
use crate::bundle::error::{Result, ensure};
use crate::bundle::pieces::Pixel;
use crate::bundle::wire::Reader;
use crate::runtime::Size;

pub(in crate::bundle) fn decode(mut coded: Reader<'_>, sizes: &[Size]) -> Result<Vec<Pixel>> {
    let spans = spans(sizes);
    let count = spans.last().map_or(0, |span| span.end);
    let blocks = coded.blocks::<STREAMS>(|length| {
        ensure(length <= count as u64, "a stream is too long").map(|()| length as usize)
    })?;
    coded.finish()?;
    let mut decoder = Decoder {
        streams: blocks.each_ref().map(|block| Reader::new(block)),
        pixels: vec![0; count],
        palette: Palette::EMPTY,
        last_spelt: 0,
    };
    for &span in &spans {
        decoder.piece(&spans, span)?;
    }
    decoder.streams.into_iter().try_for_each(Reader::finish)?;
    Ok(decoder.pixels)
}

struct Decoder<'a> {
    streams: [Reader<'a>; STREAMS],
    pixels: Vec<Pixel>,
    palette: Palette,
    last_spelt: Pixel,
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    fn stream(&mut self, stream: Stream) -> &mut Reader<'a> {
        &mut self.streams[stream as usize]
    }

    /// The end of a run of `length` pixels.
    #[inline(always)]
    fn run_end(&mut self, lengths: Stream, span: Span, at: usize) -> Result<usize> {
        let length: usize = self.stream(lengths).number()?;
        ensure(length <= span.end - at, "a run leaves its piece").map(|()| at + length)
    }

    fn piece(&mut self, spans: &[Span], span: Span) -> Result<()> {
        let has_palette = self.stream(Stream::Modes).choice(&[false, true])?;
        let mut trail = Trail::default();
        let mut at = span.start;
        while at < span.end {
            let end = self.run_end(Stream::Literals, span, at)?;
            if has_palette {
                self.look_up(span, at..end)?;
            } else if at < end {
                self.spell(span, at..end)?;
            }
            at = end;
            if at == span.end {
                break;
            }
            let distance = match self.stream(Stream::Sources).byte()? {
                BLANK => {
                    at = self.run_end(Stream::BlankLengths, span, at)?;
                    continue;
                }
                LEFT => 1,
                ABOVE => span.width,
                ABOVE_LEFT => span.width + 1,
                ABOVE_RIGHT => span.width - 1,
                AGAIN => trail.distance(span, at),
                far => {
                    let middle = self.stream(Stream::DistanceMiddle).byte()?;
                    let low = self.stream(Stream::DistanceLow).byte()?;
                    let distance = u32::from_be_bytes([0, far - FAR, middle, low]) as usize;
                    trail = Trail::new(spans, span, at, distance);
                    distance
                }
            };
            ensure(
                (1..=at).contains(&distance),
                "a copy starts outside its chunk",
            )?;
            let end = self.run_end(Stream::CopyLengths, span, at)?;
            // What has been copied repeats the source, so each pass can take twice as much.
            let from = at - distance;
            while at < end {
                let length = (at - from).min(end - at);
                self.pixels.copy_within(from..from + length, at);
                at += length;
            }
        }
        Ok(())
    }

    fn look_up(&mut self, span: Span, run: Range<usize>) -> Result<()> {
        for (&slot, at) in self.stream(Stream::Slots).take(run.len())?.iter().zip(run) {
            if slot == NEW_COLOUR {
                self.spell(span, at..at + 1)?;
                self.palette.insert(self.last_spelt);
            } else {
                self.pixels[at] = self.palette.take(slot);
            }
        }
        Ok(())
    }

    fn spell(&mut self, span: Span, run: Range<usize>) -> Result<()> {
        let mut plane = |stream| self.stream(stream).take(run.len());
        let (reds, greens) = (plane(Stream::Red)?, plane(Stream::Green)?);
        let (blues, alphas) = (plane(Stream::Blue)?, plane(Stream::Alpha)?);
        let pixels = self.pixels.as_mut_slice();
        for (index, at) in run.enumerate() {
            let [red, green, blue, alpha] = predict(pixels, span, at, self.last_spelt);
            self.last_spelt = Pixel::from_le_bytes([
                red.wrapping_add(reds[index]).wrapping_add(greens[index]),
                green.wrapping_add(greens[index]),
                blue.wrapping_add(blues[index]).wrapping_add(greens[index]),
                alpha.wrapping_add(alphas[index]),
            ]);
            pixels[at] = self.last_spelt;
        }
        Ok(())
    }
}
