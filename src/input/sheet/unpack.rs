//! Frames back to sprites.

use std::path::Path;

use super::loaded::Sheet;
use super::polygon;
use crate::atlas::Compression;
use crate::format::OutputFile;
use crate::host::cache::Cache;
use crate::host::disk::{Delivery, OutputFolder};
use crate::host::{Error, ErrorKind, Result, Warnings, disk, parallel};
use crate::options::rules::RULES_FILE;
use crate::output::texture::png;
use crate::pixels::{Image, compose, unpremultiply};
use crate::runtime::{Rect, Size};

impl Sheet {
    /// Writes each frame into `folder` as `NAME.png`: upright, at its untrimmed size and with
    /// straight alpha. Pivots, nine-slices, boxes, hit masks and animations go into a
    /// `spritebake.json`, and each font into a `.fnt` file, so that packing the folder gives them back.
    ///
    /// A differing file that spritebake did not write is first moved into `.spritebake` in the
    /// folder. Returns warnings of that, and of names that had to change.
    ///
    /// # Errors
    /// If the frames pass a limit, a file cannot be written, or one is the sheet's own.
    pub fn unpack(&self, folder: impl AsRef<Path>) -> Result<Vec<String>> {
        self.check_source_sizes()?;
        let files = self.file_stems();
        let mut warnings = Warnings::default();
        warnings.extend(files.warning.clone());
        let rules = self.rules_file(&files, &mut warnings);
        let mut unpacked =
            parallel::map(files.stems.iter().enumerate(), |(index, stem)| OutputFile {
                name: format!("{stem}.png"),
                bytes: png::encode(&self.restore(index), Compression::Small, &Cache::default()),
            });
        let texts = self.font_files(&files).into_iter();
        let texts = texts.chain(rules.map(|text| (RULES_FILE.to_owned(), text)));
        unpacked.extend(texts.map(|(name, text)| OutputFile {
            name,
            bytes: text.into_bytes(),
        }));
        let delivery = Delivery {
            inputs: &disk::with_link_targets(&self.files),
            ..Delivery::loose(&unpacked)
        };
        let delivered = OutputFolder::lock_for_loose_files(folder.as_ref())?.write(delivery)?;
        warnings.extend(delivered.warning);
        Ok(warnings.lines())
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
        self.restore_from(&self.pages, index)
    }

    /// Like [`restore`](Self::restore), if a colour profile makes a difference.
    pub(crate) fn restore_in_srgb(&self, index: usize) -> Option<Image> {
        (!self.pages_in_srgb.is_empty()).then(|| self.restore_from(&self.pages_in_srgb, index))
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
