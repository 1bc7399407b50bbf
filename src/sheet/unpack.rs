//! Frames back to sprites.

use std::path::Path;

use rayon::prelude::*;

use super::loaded::Sheet;
use crate::cache::Cache;
use crate::compression::Compression;
use crate::error::{Error, ErrorKind, Result};
use crate::output;
use crate::pixels::Image;
use crate::rules::RULES_FILE;
use crate::runtime::Size;
use crate::texture::{self, png};

impl Sheet {
    /// Writes each frame into `folder` as `NAME.png`: upright, at its untrimmed size and with
    /// straight alpha. Pivots, nine-slices, boxes and animations go into a `spritebake.json`, so
    /// that packing the folder gives them back. Returns warnings, as of names that had to change.
    ///
    /// # Errors
    /// If the frames pass a limit, a file cannot be written, or one is the sheet's own.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Vec<String>> {
        self.check_source_sizes()?;
        let files = self.file_stems();
        let mut warnings = files.warnings.clone();
        let rules = self.rules_file(&files, &mut warnings);
        let paths: Vec<_> = files
            .stems
            .iter()
            .map(|stem| folder.as_ref().join(format!("{stem}.png")))
            .collect();
        if let Some(path) = paths
            .iter()
            .find(|path| output::is_among(path, &self.files))
        {
            let message =
                "is one of the sheet's own files and would be overwritten; choose another folder";
            return Err(Error::at(ErrorKind::Options, path, message));
        }
        paths.par_iter().enumerate().try_for_each(|(index, path)| {
            output::write_file(
                path,
                &png::encode(&self.restore(index), Compression::Small, &Cache::default()),
            )
        })?;
        if let Some(rules) = rules {
            output::write_file(&folder.as_ref().join(RULES_FILE), rules.as_bytes())?;
        }
        Ok(warnings)
    }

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
        let frame = &self.atlas().frames()[index];
        let mut kept = self.pages[frame.page()].cut(frame.rect(), frame.rotation());
        texture::unpremultiply(&mut kept, self.atlas().alpha_mode());
        let Size { width, height } = frame.source_size();
        let mut sprite = Image::blank(Size::new(width.max(1), height.max(1)));
        sprite.paste(&kept, frame.offset());
        sprite
    }
}
