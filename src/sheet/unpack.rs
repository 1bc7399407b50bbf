//! Frames back to sprites.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::loaded::Sheet;
use super::polygon;
use crate::cache::Cache;
use crate::compose;
use crate::compression::Compression;
use crate::error::{Error, ErrorKind, Result};
use crate::output::{self, LooseFolder};
use crate::parallel;
use crate::pixels::Image;
use crate::rules::RULES_FILE;
use crate::runtime::{Rect, Size};
use crate::texture::{self, png};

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
        let mut warnings = files.warnings.clone();
        let rules = self.rules_file(&files, &mut warnings);
        let folder = folder.as_ref();
        let sprite_paths = files
            .stems
            .iter()
            .map(|stem| folder.join(format!("{stem}.png")));
        let sprite_paths: Vec<_> = sprite_paths.collect();
        let texts = self.font_files(&files).into_iter();
        let texts = texts.chain(rules.map(|text| (RULES_FILE.to_owned(), text)));
        let texts = Vec::from_iter(texts.map(|(name, text)| (folder.join(name), text)));
        self.check_not_own(
            sprite_paths
                .iter()
                .chain(texts.iter().map(|(path, _)| path)),
        )?;

        let output = LooseFolder::open(folder);
        let written = self.write_sprites(&output, &sprite_paths).and_then(|()| {
            (texts.iter()).try_for_each(|(path, text)| output.write(path, text.as_bytes()))
        });
        match (written, output.finish()) {
            (Ok(()), moved) => warnings.extend(moved?),
            // The user must still learn where their files went.
            (Err(error), Ok(Some(moved))) => {
                Error::gather([error, Error::new(ErrorKind::Io, moved)])?
            }
            (Err(error), _) => return Err(error),
        }
        Ok(warnings)
    }

    /// `paths` has one for each frame. After a failure, no further sprite is begun.
    fn write_sprites(&self, output: &LooseFolder, paths: &[PathBuf]) -> Result<()> {
        let failure = OnceLock::new();
        parallel::map(0..paths.len(), |index| {
            if failure.get().is_none() {
                let png = png::encode(&self.restore(index), Compression::Small, &Cache::default());
                if let Err(error) = output.write(&paths[index], &png) {
                    failure.get_or_init(|| error);
                }
            }
        });
        Error::gather(failure.into_inner())
    }

    fn check_not_own<'a>(&self, mut paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
        let own = output::with_link_targets(&self.files);
        paths.find(|path| output::is_among(path, &own)).map_or(Ok(()), |path| {
            let message = "is one of the sheet's own files and would be overwritten; choose another folder";
            Err(Error::at(ErrorKind::Options, path, message))
        })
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
        texture::unpremultiply(&mut sprite, self.atlas().alpha_mode());
        sprite
    }
}
