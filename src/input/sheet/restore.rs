//! Frames back to sprites.

use super::loaded::Sheet;
use super::polygon;
use crate::host::{Error, ErrorKind, Result};
use crate::input::decode::Cel;
use crate::pixels::{Image, compose, unpremultiply};
use crate::runtime::{Rect, Size};

impl Sheet {
    /// A small file can claim any untrimmed size, so this comes before [`restore`](Self::restore).
    pub(crate) fn check_source_sizes(&self) -> Result<()> {
        let limits = &self.limits;
        let (frames, side) = (self.atlas().frames(), limits.max_image_side);
        if let Some(frame) = frames
            .iter()
            .find(|frame| !frame.source_size().fits_in(Size::new(side, side)))
        {
            let (name, size) = (frame.name(), frame.source_size());
            let message =
                format!("the frame {name:?} is {size} untrimmed, but `max_image_side` is {side}");
            return Err(Error::at(ErrorKind::Limit, &self.path, message));
        }
        let pixels = frames.iter().fold(0, |sum, frame| {
            frame.source_size().area().saturating_add(sum)
        });
        limits.check_pixels(
            &format!("the untrimmed frames of {}", self.path.display()),
            pixels,
        )
    }

    /// The sprite that a frame was made from. One of no size becomes a transparent pixel.
    pub(crate) fn restore(&self, index: usize) -> Image {
        self.restore_from(self.pages(), index)
    }

    /// Like [`restore`](Self::restore), with the frame's attributes. It fails if the sheet's images
    /// turn out to be damaged.
    pub(crate) fn cel(&self, index: usize) -> Result<Cel> {
        let pages = self.deferred.get(&self.limits).unwrap_or(Ok(&self.pages))?;
        Ok(Cel {
            image: self.restore_from(&pages.stored, index),
            in_srgb: (!pages.in_srgb.is_empty()).then(|| self.restore_from(&pages.in_srgb, index)),
            meta: self.data().frames[index].meta.clone(),
            name: None,
        })
    }

    fn restore_from(&self, pages: &[Image], index: usize) -> Image {
        let frame = &self.data().frames[index];
        let Size { width, height } = frame.source_size;
        let window = Rect::new(0, 0, width.max(1), height.max(1));
        let mut sprite = match &frame.pieces[..] {
            [] => compose::assemble(&[frame.whole()], pages, window),
            pieces => compose::assemble(pieces, pages, window),
        };
        if let Some(outline) = &frame.outline {
            polygon::clear_outside(&mut sprite, outline);
        }
        if let Some(&flip) = self.flips.get(index) {
            sprite.mirror(flip);
        }
        unpremultiply(&mut sprite, self.atlas().alpha_mode());
        sprite
    }
}
