//! Tells what is drawn in an image from what lies behind it.

use crate::pixels::Image;

pub(super) type Pixel = [u8; 4];

/// An image whose background is transparent black, however the file stored it.
pub(super) struct Ink {
    pub width: usize,
    pub height: usize,
    /// Row by row, with the colours multiplied by alpha.
    pub pixels: Vec<Pixel>,
    /// Whether the background was an opaque colour.
    pub had_backdrop: bool,
}

impl Ink {
    pub(super) fn of(image: &Image) -> Self {
        let (width, height) = (image.size().width as usize, image.size().height as usize);
        let mut pixels = image.rgba().as_chunks::<4>().0.to_vec();
        let backdrop = backdrop(&pixels, width);
        for pixel in &mut pixels {
            let [red, green, blue, alpha] = *pixel;
            if Some(*pixel) == backdrop {
                *pixel = [0; 4];
            } else if alpha < 255 {
                let dimmed = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
                *pixel = [dimmed(red), dimmed(green), dimmed(blue), alpha];
            }
        }
        Self {
            width,
            height,
            pixels,
            had_backdrop: backdrop.is_some(),
        }
    }
}

/// The colour that stands for transparency in an opaque image, as magenta does in old sheets. It
/// shows in three corners, and covers a good part of the image.
fn backdrop(pixels: &[Pixel], width: usize) -> Option<Pixel> {
    if pixels.is_empty() || pixels.iter().any(|pixel| pixel[3] < 255) {
        return None;
    }
    let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|at| pixels[at]);
    let count = |among: &[Pixel], colour| among.iter().filter(|&&it| it == colour).count();
    let colour = *corners.iter().find(|&&it| count(&corners, it) >= 3)?;
    (count(pixels, colour) >= pixels.len() / 5).then_some(colour)
}
