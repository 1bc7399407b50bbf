//! A sheet as a folder of loose sprites.

use std::path::Path;

use super::loaded::Sheet;
use crate::atlas::Compression;
use crate::format::OutputFile;
use crate::host::cache::Cache;
use crate::host::disk::{Delivery, OutputFolder};
use crate::host::{Result, Warnings, disk, parallel, some_of};
use crate::options::rules::RULES_FILE;
use crate::output::texture::png;

impl Sheet {
    /// Writes each frame into `folder` as `NAME.png`: upright, at its untrimmed size and with
    /// straight alpha. Pivots, nine-slices, boxes, points, hit masks and animations go into a
    /// `spritebake.json`, and each font into a `.fnt` file, so that packing the folder gives them back.
    /// A standalone page that is a JPEG is written as `NAME.jpg`.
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
        let maps = self.data().tile_maps.iter().map(|map| &map.name);
        warnings.extend((maps.len() > 0).then(|| {
            let (file, maps) = (self.path.display(), some_of(maps));
            format!("{file}: its tile maps ({maps}) are not unpacked; only their tiles are")
        }));
        let rules = self.rules_file(&files, &mut warnings);
        let mut unpacked =
            parallel::map(files.stems.iter().enumerate(), |(index, stem)| OutputFile {
                name: format!("{stem}.{}", self.loose_extension(index)),
                bytes: match self.loose_jpeg(index) {
                    Some(file) => file.to_vec(),
                    None => {
                        png::encode(&self.restore(index), Compression::Small, &Cache::default())
                    }
                },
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

    /// The frame's own file, unless it is a glyph, whose font names a PNG.
    fn loose_jpeg(&self, index: usize) -> Option<&[u8]> {
        let jpeg = self.jpeg_of_frame(index)?;
        (!self.data().is_glyph(index)).then_some(jpeg)
    }

    pub(super) fn loose_extension(&self, index: usize) -> &'static str {
        self.loose_jpeg(index).map_or("png", |_| "jpg")
    }
}
