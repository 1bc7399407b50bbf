//! A sprite's pixels as the artist painted them, with straight alpha and no bleeding.

use crate::host::cache::Digest;
use crate::options::rules::Colour;
use crate::pixels::{Image, Original, compose, visible_box};
use crate::runtime::{Point, Rect, Size};

/// All of a run's sprites are in memory at once, so one that will probably be trimmed holds only
/// the box round its paint. Everything outside `pixels` is transparent.
pub(crate) struct SpriteImage {
    /// Where `pixels` lie in the sprite.
    offset: Point,
    pixels: Image,
    size: Size,
}

impl SpriteImage {
    pub(super) fn whole(pixels: Image) -> Self {
        Self {
            offset: Point::default(),
            size: pixels.size(),
            pixels,
        }
    }

    /// `painted` is the box round every pixel that is not wholly transparent.
    pub(super) fn without_margins(image: Image, painted: Option<Rect>) -> Self {
        let painted = painted.unwrap_or(Rect::new(0, 0, 1, 1));
        Self {
            offset: painted.position(),
            size: image.size(),
            pixels: Self::whole(image).into_part(painted),
        }
    }

    /// A hash of what shows. The colour of transparent pixels counts only if they are data.
    pub(super) fn digest(&self, is_data: bool) -> Digest {
        if is_data {
            return Digest(0).value(&self.pixels);
        }
        let Some(painted) = visible_box(&self.pixels, 0) else {
            return Digest(0);
        };
        let mut pixels = self.pixels.crop(painted);
        compose::clear_hidden(&mut pixels);
        Digest(0).value(&(self.offset.x + painted.x, self.offset.y + painted.y, pixels))
    }

    pub(crate) fn original(&self) -> Original<'_> {
        Original {
            pixels: &self.pixels,
            offset: self.offset,
            size: self.size,
        }
    }

    /// Like [`part`](Self::part), but the pixels are copied only if they must be.
    pub(crate) fn into_part(self, rect: Rect) -> Image {
        if Rect::at(self.offset, self.pixels.size()) == rect {
            self.pixels
        } else {
            self.part(rect)
        }
    }

    /// The pixels of `rect`, which are transparent beyond the sprite.
    pub(crate) fn part(&self, rect: Rect) -> Image {
        let held = Rect::at(self.offset, self.pixels.size());
        let corner = Point::new(held.x.max(rect.x), held.y.max(rect.y));
        let shared = Size::new(
            held.right().min(rect.right()).saturating_sub(corner.x),
            held.bottom().min(rect.bottom()).saturating_sub(corner.y),
        );
        if shared.area() == 0 {
            return Image::blank(rect.size());
        }
        let within = |outer: Rect| Point::new(corner.x - outer.x, corner.y - outer.y);
        let part = self.pixels.crop(Rect::at(within(held), shared));
        if shared == rect.size() {
            return part;
        }
        let mut padded = Image::blank(rect.size());
        padded.paste(&part, within(rect));
        padded
    }
}

/// Makes the pixels of one colour transparent, and says whether there were any.
pub(super) fn key_out(image: &mut Image, Colour([red, green, blue]): Colour) -> bool {
    let (mut pixels, mut is_found) = (image.rgba_mut(), false);
    while let [r, g, b, alpha, rest @ ..] = pixels {
        if *r == red && *g == green && *b == blue {
            (*alpha, is_found) = (0, true);
        }
        pixels = rest;
    }
    is_found
}
