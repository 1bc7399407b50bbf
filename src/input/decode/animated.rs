//! Paints the frames of a GIF, APNG or WebP, each of which changes a part of one canvas.
//!
//! `image`'s animation decoders are not used, because they cannot count a file's frames without
//! decoding them, so the limits could not be checked first. Each also gets some real files wrong;
//! the module for each type says which.

use std::time::Duration;

use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Cel, Document};
use crate::atlas::{CollectVec, DEFAULT_DURATION};
use crate::host::Limits;
use crate::pixels::Image;
use crate::runtime::{Rect, Repeat, Size};

/// The part of the canvas that one frame repaints, with its picture `P` still encoded.
pub(super) struct Subimage<P> {
    pub picture: P,
    /// Where it goes. What lies outside the canvas is cut off.
    pub rect: Rect,
    pub blend: Blend,
    pub disposal: Disposal,
    /// Zero stands for the default.
    pub duration: Duration,
}

/// Whether a subimage replaces the pixels under it, or lets them show through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Replace,
    Over,
}

/// What happens to a subimage's rectangle before the next one is painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Disposal {
    Keep,
    /// It turns transparent. As in browsers, the file's background colour is not used.
    Clear,
    /// It goes back to what it held before.
    Restore,
}

/// A canvas and the subimages that are painted on it in turn. A still has just one.
pub(super) struct EncodedAnimation<P> {
    pub size: Size,
    pub subimages: Vec<Subimage<P>>,
    pub repeat: Repeat,
}

impl<P> Subimage<P> {
    /// The only subimage of a still.
    pub(super) fn whole(picture: P, size: Size) -> Self {
        Self {
            picture,
            rect: Rect::new(0, 0, size.width, size.height),
            blend: Blend::Replace,
            disposal: Disposal::Keep,
            duration: Duration::ZERO,
        }
    }

    fn duration_or_default(&self) -> Duration {
        if self.duration.is_zero() {
            DEFAULT_DURATION
        } else {
            self.duration
        }
    }
}

impl<P> EncodedAnimation<P> {
    pub(super) fn dimensions(&self) -> Dimensions {
        Dimensions {
            size: self.size,
            frames: self.subimages.len(),
        }
    }

    /// Paints every frame. `decode` is passed a picture and its size, which is within `limits`.
    pub(super) fn render(
        &self,
        limits: Limits,
        decode: impl Fn(&P, Size) -> Result<Image, Cause>,
    ) -> Result<Document, Cause> {
        // A subimage may be larger than the canvas, so each is checked too.
        for subimage in self
            .subimages
            .iter()
            .filter(|subimage| subimage.rect.size().area() > 0)
        {
            let (size, frames) = (subimage.rect.size(), self.subimages.len());
            Dimensions { size, frames }.check(limits)?;
        }
        let whole = Rect::new(0, 0, self.size.width, self.size.height);
        if let [only] = self.subimages.as_slice()
            && only.rect == whole
        {
            return decode(&only.picture, self.size).map(Document::still);
        }

        let mut canvas = Image::blank(self.size);
        let mut cels = Vec::with_capacity(self.subimages.len());
        for subimage in &self.subimages {
            let visible = Size::new(
                subimage
                    .rect
                    .right()
                    .min(whole.width)
                    .saturating_sub(subimage.rect.x),
                subimage
                    .rect
                    .bottom()
                    .min(whole.height)
                    .saturating_sub(subimage.rect.y),
            );
            if visible.area() == 0 {
                cels.push(Cel::from(canvas.clone()));
                continue;
            }
            let visible = Rect::at(subimage.rect.position(), visible);
            let mut picture = decode(&subimage.picture, subimage.rect.size())?;
            if visible != subimage.rect {
                picture = picture.crop(Rect::new(0, 0, visible.width, visible.height));
            }
            let under = canvas.crop(visible);
            if subimage.blend == Blend::Over {
                blend_over(&mut picture, &under);
            }
            canvas.paste(&picture, visible.position());
            cels.push(Cel::from(canvas.clone()));
            match subimage.disposal {
                Disposal::Keep => {}
                Disposal::Clear => canvas.paste(&Image::blank(visible.size()), visible.position()),
                Disposal::Restore => canvas.paste(&under, visible.position()),
            }
        }
        let durations = self
            .subimages
            .iter()
            .map(Subimage::duration_or_default)
            .collect_vec();
        Ok(Document::untagged(cels, durations, self.repeat))
    }
}

/// Lets `under`, which has the same size, show through `picture`.
///
/// This is an index loop because iterators are slow in an unoptimised build.
fn blend_over(picture: &mut Image, under: &Image) {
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

/// `top` painted over `bottom`. The alpha of `top` must not be zero.
fn over(top: [u8; 4], bottom: [u8; 4]) -> [u8; 4] {
    let above = top[3] as u32 * 255;
    let below = bottom[3] as u32 * (255 - top[3] as u32);
    let both = above + below;
    let mix =
        |c: usize| ((top[c] as u32 * above + bottom[c] as u32 * below + both / 2) / both) as u8;
    [mix(0), mix(1), mix(2), ((both + 127) / 255) as u8]
}
