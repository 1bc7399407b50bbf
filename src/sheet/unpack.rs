//! Frames back to sprites.

use std::path::Path;

use rayon::prelude::*;

use super::Sheet;
use crate::bundle::Compression;
use crate::cache::Cache;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::output;
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};
use crate::texture::png;

impl Sheet {
    /// Writes each frame into `folder` as `NAME.png`: upright, at its untrimmed size and with
    /// straight alpha. Returns a warning for each name that had to change.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Vec<String>> {
        self.check_source_sizes(&Limits::default())?;
        let stems = self.file_stems();
        let paths: Vec<_> = stems.names.iter().map(|stem| folder.as_ref().join(format!("{stem}.png"))).collect();
        if let Some(path) = paths.iter().find(|path| output::is_among(path, &self.files)) {
            let message = "is one of the sheet's own files and would be overwritten; choose another folder";
            return Err(Error::at(ErrorKind::Options, path, message));
        }
        paths.par_iter().enumerate().try_for_each(|(index, path)| {
            output::write_file(path, &png::encode(&self.restore(index), Compression::Small, &Cache::default()))
        })?;
        Ok(stems.warnings)
    }

    /// A small file can claim any untrimmed size, so this comes before [`restore`](Self::restore).
    pub(crate) fn check_source_sizes(&self, limits: &Limits) -> Result<()> {
        let (frames, side) = (self.atlas().frames(), limits.max_image_side);
        if let Some(frame) = frames.iter().find(|frame| !frame.source_size().fits_in(Size::new(side, side))) {
            let (name, size) = (frame.name(), frame.source_size());
            let message = format!("the frame {name:?} is {size} untrimmed, but `max_image_side` is {side}");
            return Err(Error::at(ErrorKind::Limit, &self.path, message));
        }
        let pixels = frames.iter().fold(0, |sum, frame| frame.source_size().area().saturating_add(sum));
        limits.check_pixels(&format!("the untrimmed frames of {}", self.path.display()), pixels)
    }

    /// The sprite that a frame was made from. One of no size becomes a transparent pixel.
    pub(crate) fn restore(&self, index: usize) -> Image {
        let frame = &self.atlas().frames()[index];
        let mut kept = self.pages[frame.page()].cut(frame.rect(), frame.rotation());
        unpremultiply(&mut kept, self.atlas().alpha_mode());
        let Size { width, height } = frame.source_size();
        let mut sprite = Image::blank(Size::new(width.max(1), height.max(1)));
        sprite.paste(&kept, frame.offset());
        sprite
    }
}

/// Undoes premultiplying, as nearly as 8 bits allow.
fn unpremultiply(image: &mut Image, mode: AlphaMode) {
    let divide: fn(f64, f64) -> f64 = match mode {
        AlphaMode::Straight => return,
        AlphaMode::Premultiplied => |value, alpha| value / alpha,
        AlphaMode::PremultipliedLinear => |value, alpha| {
            let light = if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) } / alpha;
            if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
        },
    };
    for [colour @ .., alpha] in image.rgba_mut().as_chunks_mut::<4>().0 {
        if (1..255).contains(alpha) {
            let alpha = f64::from(*alpha) / 255.0;
            *colour = colour.map(|value| (255.0 * divide(f64::from(value) / 255.0, alpha)).round() as u8);
        }
    }
}
