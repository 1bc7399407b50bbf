//! Decodes a chunk's streams into pixels.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::palette::{NEW_COLOUR, Palette};
use super::predict::predict;
use super::spans::{FarCopy, Span, spans};
use super::streams::{ABOVE, ABOVE_LEFT, ABOVE_RIGHT, AGAIN, BLANK, FAR, LEFT, STREAMS, Stream};
use crate::bundle::error::{Result, ensure};
use crate::bundle::subimages::Pixel;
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
        last_predicted: 0,
    };
    for &span in &spans {
        decoder.read_subimage(&spans, span)?;
    }
    decoder.streams.into_iter().try_for_each(Reader::finish)?;
    Ok(decoder.pixels)
}

struct Decoder<'a> {
    streams: [Reader<'a>; STREAMS],
    pixels: Vec<Pixel>,
    palette: Palette,
    /// The last pixel that was decoded from a residual.
    last_predicted: Pixel,
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    fn stream(&mut self, stream: Stream) -> &mut Reader<'a> {
        &mut self.streams[stream as usize]
    }

    /// Reads a run's length from the stream `lengths`, and returns where the run ends.
    #[inline(always)]
    fn run_end(&mut self, lengths: Stream, span: Span, at: usize) -> Result<usize> {
        let length: usize = self.stream(lengths).number()?;
        ensure(length <= span.end - at, "a run leaves its subimage").map(|()| at + length)
    }

    fn read_subimage(&mut self, spans: &[Span], span: Span) -> Result<()> {
        let has_palette = self.stream(Stream::Modes).choice(&[false, true])?;
        let mut far_copy = FarCopy::default();
        let mut at = span.start;
        while at < span.end {
            let end = self.run_end(Stream::Literals, span, at)?;
            if has_palette {
                self.read_slots(span, at..end)?;
            } else if at < end {
                self.read_residuals(span, at..end)?;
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
                AGAIN => far_copy.distance(span, at),
                far => {
                    let middle = self.stream(Stream::DistanceMiddle).byte()?;
                    let low = self.stream(Stream::DistanceLow).byte()?;
                    let distance = u32::from_be_bytes([0, far - FAR, middle, low]) as usize;
                    far_copy = FarCopy::new(spans, span, at, distance);
                    distance
                }
            };
            ensure(
                (1..=at).contains(&distance),
                "a copy starts outside its chunk",
            )?;
            let end = self.run_end(Stream::CopyLengths, span, at)?;
            if distance == 1 {
                let left = self.pixels[at - 1];
                self.pixels[at..end].fill(left);
                at = end;
            }
            // The run may overlap its source. What has been copied repeats that source, so each
            // pass can copy twice as much as the last.
            let from = at - distance;
            while at < end {
                let length = (at - from).min(end - at);
                self.pixels.copy_within(from..from + length, at);
                at += length;
            }
        }
        Ok(())
    }

    /// Decodes literals that are given as palette slots.
    fn read_slots(&mut self, span: Span, run: Range<usize>) -> Result<()> {
        for (&slot, at) in self.stream(Stream::Slots).take(run.len())?.iter().zip(run) {
            if slot == NEW_COLOUR {
                self.read_residuals(span, at..at + 1)?;
                self.palette.insert(self.last_predicted);
            } else {
                self.pixels[at] = self.palette.take(slot);
            }
        }
        Ok(())
    }

    /// Decodes literals that are given as differences from a prediction.
    fn read_residuals(&mut self, span: Span, run: Range<usize>) -> Result<()> {
        let mut plane = |stream| self.stream(stream).take(run.len());
        let (reds, greens) = (plane(Stream::Red)?, plane(Stream::Green)?);
        let (blues, alphas) = (plane(Stream::Blue)?, plane(Stream::Alpha)?);
        let pixels = self.pixels.as_mut_slice();
        for (index, at) in run.enumerate() {
            let [red, green, blue, alpha] = predict(pixels, span, at, self.last_predicted);
            self.last_predicted = Pixel::from_le_bytes([
                red.wrapping_add(reds[index]).wrapping_add(greens[index]),
                green.wrapping_add(greens[index]),
                blue.wrapping_add(blues[index]).wrapping_add(greens[index]),
                alpha.wrapping_add(alphas[index]),
            ]);
            pixels[at] = self.last_predicted;
        }
        Ok(())
    }
}
