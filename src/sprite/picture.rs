//! A sprite's pixels as they will lie on the page.

use std::sync::Arc;

use super::trim::{self, Trim};
use crate::atlas::BoxData;
use crate::cache::Digest;
use crate::pixels::Image;
use crate::runtime::{AlphaMode, NineSlice, Pivot, Point, Rect, Size};
use crate::{compose, texture};

/// What happens to the colour of pixels that are not opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    Bleed,
    Clear,
    Premultiply(AlphaMode),
    /// The pixels are data.
    Untouched,
}

pub(crate) struct Picture {
    pub source_size: Size,
    /// Where `pixels` lie in the source.
    pub offset: Point,
    pub pixels: Arc<Image>,
    /// A hash of `pixels`.
    pub digest: Digest,
    /// The box round the source's pixels that are above the trim threshold, if any are.
    pub visible: Option<Rect>,
    pub pivot: Option<Pivot>,
    pub nine_slice: Option<NineSlice>,
    pub boxes: Vec<BoxData>,
}

impl Picture {
    /// With `cuts`, drops margins that are wholly transparent. Faint pixels stay for now,
    /// since a rule for an animation may yet want a wider box.
    pub(crate) fn new(mut image: Image, trim: Trim, cuts: bool, finish: Finish) -> Self {
        let source_size = image.size();
        let visible = trim::visible_box(&image, trim.threshold);
        let mut offset = Point::default();
        if cuts {
            let painted = if trim.threshold == 0 {
                visible
            } else {
                trim::visible_box(&image, 0)
            };
            let kept = trim.kept(painted, source_size);
            if kept.size() != source_size {
                (image, offset) = (image.crop(kept), kept.position());
            }
        }
        match finish {
            Finish::Premultiply(mode) => texture::premultiply(&mut image, mode),
            _ => colour_hidden_pixels(&mut image, finish),
        }
        let (digest, pixels) = (Digest(0).value(&image), Arc::new(image));
        Self {
            source_size,
            offset,
            pixels,
            digest,
            visible,
            pivot: None,
            nine_slice: None,
            boxes: Vec::new(),
        }
    }

    /// The part of the source that `pixels` cover.
    pub(crate) fn kept(&self) -> Rect {
        Rect::at(self.offset, self.pixels.size())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.visible.is_none() && trim::visible_box(&self.pixels, 0).is_none()
    }

    /// Crops or pads the pixels so that they cover `kept`.
    pub(super) fn reframe(&mut self, kept: Rect, finish: Finish) {
        let old = self.kept();
        let corner = Point::new(old.x.max(kept.x), old.y.max(kept.y));
        let shared = Size::new(
            old.right().min(kept.right()).saturating_sub(corner.x),
            old.bottom().min(kept.bottom()).saturating_sub(corner.y),
        );
        let mut image = Image::blank(kept.size());
        if shared.area() > 0 {
            let within = |rect: Rect| Point::new(corner.x - rect.x, corner.y - rect.y);
            image.paste(
                &self.pixels.crop(Rect::at(within(old), shared)),
                within(kept),
            );
        }
        colour_hidden_pixels(&mut image, finish);
        self.offset = kept.position();
        self.digest = Digest(0).value(&image);
        self.pixels = Arc::new(image);
    }
}

fn colour_hidden_pixels(image: &mut Image, finish: Finish) {
    match finish {
        Finish::Bleed => compose::bleed(image),
        Finish::Clear => compose::clear_hidden(image),
        Finish::Premultiply(_) | Finish::Untouched => {}
    }
}
