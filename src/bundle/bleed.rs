//! Bleeds a decoded subimage.
//!
//! The packer's `compose::bleed` gives the same pixels, and is tuned for a build script. This has no
//! branches, so that in a game's release the compiler works on several pixels at once.

use alloc::vec;

use super::subimages::Pixel;
use crate::pixels::Image;
use crate::runtime::Size;

const COLOUR: Pixel = 0x00ff_ffff;

/// The image of `pixels`, in which each transparent one has the colour of its first visible neighbour.
pub(super) fn bled_image(pixels: &[Pixel], size: Size) -> Image {
    let width = size.width as usize;
    let mut image = Image::blank(size);
    // Three rows, each with a blank pixel at both ends.
    let [mut above, mut here, mut below] = [(); 3].map(|()| vec![0; width + 2]);
    let mut rows = pixels.chunks(width);
    let mut load = |row: &mut [Pixel]| {
        let row = &mut row[1..=width];
        match rows.next() {
            Some(next) => row.copy_from_slice(next),
            None => row.fill(0),
        }
        row.iter().filter(|&&pixel| pixel > COLOUR).count()
    };
    // How many pixels of each of the three rows are visible.
    let mut visible = [0, 0, load(&mut below)];
    for out in image.rgba_mut().as_chunks_mut().0.chunks_mut(width) {
        (above, here, below) = (here, below, above);
        visible = [visible[1], visible[2], load(&mut below)];
        if visible[1] == width {
            (out.iter_mut().zip(&here[1..])).for_each(|(out, pixel)| *out = pixel.to_le_bytes());
        } else if visible != [0; 3] {
            bleed_row(&above, &here, &below, out);
        }
    }
    image
}

fn bleed_row(above: &[Pixel], here: &[Pixel], below: &[Pixel], out: &mut [[u8; 4]]) {
    let length = out.len() + 2;
    let (above, here, below) = (&above[..length], &here[..length], &below[..length]);
    for (x, out) in out.iter_mut().enumerate() {
        // The neighbour that counts most comes last.
        let mut colour = visible_or(below[x + 2], 0);
        colour = visible_or(below[x], colour);
        colour = visible_or(above[x + 2], colour);
        colour = visible_or(above[x], colour);
        colour = visible_or(below[x + 1], colour);
        colour = visible_or(above[x + 1], colour);
        colour = visible_or(here[x + 2], colour);
        colour = visible_or(here[x], colour);
        *out = visible_or(here[x + 1], colour & COLOUR).to_le_bytes();
    }
}

#[inline(always)]
fn visible_or(pixel: Pixel, other: Pixel) -> Pixel {
    if pixel > COLOUR { pixel } else { other }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::pixels::compose;

    #[test]
    fn it_bleeds_as_the_packer_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let size = Size::new(random.u32(1..9), random.u32(1..9));
            let mut pixel = |_| random.u32(..) & [COLOUR, COLOUR, Pixel::MAX][random.usize(..3)];
            let pixels: Vec<_> = (0..size.area()).map(&mut pixel).collect();
            let rgba = pixels.iter().flat_map(|pixel| pixel.to_le_bytes());
            let mut expected = Image::from_rgba(size, rgba.collect()).unwrap();
            compose::bleed(&mut expected);
            assert!(bled_image(&pixels, size) == expected);
        }
    }
}
