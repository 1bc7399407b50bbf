//! Plays a GIF, APNG or WebP, whose pictures each change a part of one canvas.
//!
//! `image` can do this too, but slowly, without 16-bit APNG, and with rounding errors on
//! opaque pixels.

use std::time::Duration;

use super::error::Cause;
use super::limits::Extent;
use super::{Cel, DEFAULT_DURATION, Document};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::runtime::{Rect, Repeat, Size};

/// One picture of an animation, with its pixels `P` still encoded.
pub(super) struct Step<P> {
    pub picture: P,
    /// Where it goes. What lies outside the canvas is cut off.
    pub rect: Rect,
    pub paint: Paint,
    pub disposal: Disposal,
    /// Zero stands for the default.
    pub duration: Duration,
}

/// How a picture meets what is on the canvas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Replace,
    Over,
}

/// What becomes of a picture's rectangle before the next picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Disposal {
    Keep,
    /// It turns transparent. As in browsers, the file's background colour is not used.
    Clear,
    Restore,
}

/// A canvas and the pictures that are painted on it in turn.
pub(super) struct Film<P> {
    pub size: Size,
    pub steps: Vec<Step<P>>,
    pub repeat: Repeat,
}

/// A count of plays in which zero means no end.
pub(super) fn plays(count: u32) -> Repeat {
    match count {
        0 => Repeat::Forever,
        _ => Repeat::Times(count),
    }
}

impl<P> Step<P> {
    /// The only step of a still.
    pub(super) fn whole(picture: P, size: Size) -> Self {
        Self {
            picture,
            rect: Rect::new(0, 0, size.width, size.height),
            paint: Paint::Replace,
            disposal: Disposal::Keep,
            duration: Duration::ZERO,
        }
    }

    fn shown_for(&self) -> Duration {
        if self.duration.is_zero() {
            DEFAULT_DURATION
        } else {
            self.duration
        }
    }
}

impl<P> Film<P> {
    pub(super) fn extent(&self) -> Extent {
        Extent {
            size: self.size,
            frames: self.steps.len(),
        }
    }

    /// `decode` gives a picture at the size it is passed, which has been checked against `limits`.
    pub(super) fn play(
        &self,
        limits: Limits,
        decode: impl Fn(&P, Size) -> Result<Image, Cause>,
    ) -> Result<Document, Cause> {
        // Pictures may be larger than the canvas.
        for step in self.steps.iter().filter(|step| step.rect.size().area() > 0) {
            let (size, frames) = (step.rect.size(), self.steps.len());
            Extent { size, frames }.check(limits)?;
        }
        let whole = Rect::new(0, 0, self.size.width, self.size.height);
        if let [only] = self.steps.as_slice()
            && only.rect == whole
        {
            return decode(&only.picture, self.size).map(Document::still);
        }

        let mut canvas = Image::blank(self.size);
        let mut cels = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let seen = Size::new(
                step.rect
                    .right()
                    .min(whole.width)
                    .saturating_sub(step.rect.x),
                step.rect
                    .bottom()
                    .min(whole.height)
                    .saturating_sub(step.rect.y),
            );
            if seen.area() == 0 {
                cels.push(Cel::from(canvas.clone()));
                continue;
            }
            let seen = Rect::at(step.rect.position(), seen);
            let mut picture = decode(&step.picture, step.rect.size())?;
            if seen != step.rect {
                picture = picture.crop(Rect::new(0, 0, seen.width, seen.height));
            }
            let under = canvas.crop(seen);
            if step.paint == Paint::Over {
                back_with(&mut picture, &under);
            }
            canvas.paste(&picture, seen.position());
            cels.push(Cel::from(canvas.clone()));
            match step.disposal {
                Disposal::Keep => {}
                Disposal::Clear => canvas.paste(&Image::blank(seen.size()), seen.position()),
                Disposal::Restore => canvas.paste(&under, seen.position()),
            }
        }
        let durations = self.steps.iter().map(Step::shown_for).collect();
        Ok(Document::untagged(cels, durations, self.repeat))
    }
}

/// Lets `under`, which is as large, show through `picture`. An index loop, for unoptimised speed.
fn back_with(picture: &mut Image, under: &Image) {
    let tops = picture.rgba_mut().as_chunks_mut::<4>().0;
    let bottoms = under.rgba().as_chunks::<4>().0;
    let (mut at, count) = (0, tops.len());
    while at < count {
        match tops[at][3] {
            255 => {}
            0 => tops[at] = bottoms[at],
            _ => tops[at] = over(tops[at], bottoms[at]),
        }
        at += 1;
    }
}

/// `top` is not wholly transparent.
fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let above = top[3] as u32 * 255;
    let below = bottom[3] as u32 * (255 - top[3] as u32);
    let both = above + below;
    let mix =
        |c: usize| ((top[c] as u32 * above + bottom[c] as u32 * below + both / 2) / both) as u8;
    [mix(0), mix(1), mix(2), ((both + 127) / 255) as u8]
}
