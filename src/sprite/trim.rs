//! Finds the part of a sprite that is worth keeping.

use crate::pixels::Image;
use crate::runtime::{Rect, Size};

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Trim {
    /// The highest alpha that counts as transparent.
    pub threshold: u8,
    /// Transparent pixels kept on each side, where the source has them.
    pub margin: u32,
}

impl Trim {
    /// The box to keep of a source. A blank sprite keeps one pixel, since engines divide by its size.
    pub(super) fn kept(self, visible: Option<Rect>, source: Size) -> Rect {
        let Some(visible) = visible else {
            return Rect::new(0, 0, 1, 1);
        };
        let (x, y) = (
            visible.x.saturating_sub(self.margin),
            visible.y.saturating_sub(self.margin),
        );
        let right = visible
            .right()
            .saturating_add(self.margin)
            .min(source.width);
        let bottom = visible
            .bottom()
            .saturating_add(self.margin)
            .min(source.height);
        if x < right && y < bottom {
            Rect::new(x, y, right - x, bottom - y)
        } else {
            Rect::new(0, 0, 1, 1)
        }
    }
}

/// The box round the pixels whose alpha is above `threshold`.
///
/// Plain index loops, here and in the other pixel code: unoptimised, every call costs.
pub(super) fn visible_box(image: &Image, threshold: u8) -> Option<Rect> {
    let (pixels, width) = (image.rgba().as_chunks::<4>().0, image.size().width as usize);
    let (mut first, count) = (0, pixels.len());
    while first < count && pixels[first][3] <= threshold {
        first += 1;
    }
    if first == count {
        return None;
    }
    let mut last = count - 1;
    while pixels[last][3] <= threshold {
        last -= 1;
    }
    let (top, bottom) = (first / width, last / width);
    let (mut left, mut right) = (first % width, first % width);
    let mut row = top * width;
    while row <= last {
        let mut x = 0;
        while x < left && pixels[row + x][3] <= threshold {
            x += 1;
        }
        left = x;
        x = width - 1;
        while x > right && pixels[row + x][3] <= threshold {
            x -= 1;
        }
        right = x;
        row += width;
    }
    Some(Rect::new(
        left as u32,
        top as u32,
        (right + 1 - left) as u32,
        (bottom + 1 - top) as u32,
    ))
}

/// Gives all the sprites of each group one box. Groups that share a sprite end with the same box.
pub(super) fn share_boxes(boxes: &mut [Option<Rect>], groups: &[&[usize]]) {
    let mut changed = true;
    while changed {
        changed = false;
        for group in groups {
            let shared = group
                .iter()
                .filter_map(|&sprite| boxes[sprite])
                .reduce(union);
            for &sprite in *group {
                changed |= std::mem::replace(&mut boxes[sprite], shared) != shared;
            }
        }
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect::new(
        x,
        y,
        a.right().max(b.right()) - x,
        a.bottom().max(b.bottom()) - y,
    )
}
