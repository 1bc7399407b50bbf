//! A scratch copy of a sprite folder, and an artist's edits to it.

use std::fs;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};

use crate::Result;

pub struct Art {
    files: Vec<PathBuf>,
    edits: usize,
}

impl Art {
    /// Each copy after the first is tinted, so that no sprite is a duplicate of its original.
    pub fn copy(from: &Path, to: &Path, copies: u8) -> Result<Self> {
        let _ = fs::remove_dir_all(to);
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(from).sort_by_file_name() {
            let source = entry?.into_path();
            for copy in (0..copies).filter(|_| {
                source
                    .extension()
                    .is_some_and(|extension| extension == "png")
            }) {
                let folder = if copies == 1 {
                    to.to_owned()
                } else {
                    to.join(format!("copy{copy}x"))
                };
                let file = folder.join(source.strip_prefix(from)?);
                fs::create_dir_all(file.with_file_name(""))?;
                fs::write(&file, fs::read(&source)?)?;
                if copy > 0 {
                    tinted(image::open(&file)?.to_rgba8(), copy).save(&file)?;
                }
                files.push(file);
            }
        }
        if files.is_empty() {
            return Err(format!("no PNG in {}", from.display()).into());
        }
        Ok(Self { files, edits: 0 })
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub fn repaint(&mut self) -> Result<()> {
        let (file, image) = self.next()?;
        Ok(tinted(image, 0x40).save(file)?)
    }

    pub fn resize(&mut self) -> Result<()> {
        let (file, image) = self.next()?;
        Ok(enlarged(&image).save(file)?)
    }

    pub fn add(&mut self) -> Result<()> {
        let (file, image) = self.next()?;
        Ok(enlarged(&image).save(file.with_file_name(format!("added{}x.png", self.edits)))?)
    }

    /// Edits are spread over the folder.
    fn next(&mut self) -> Result<(PathBuf, RgbaImage)> {
        self.edits += 1;
        let file = &self.files[self.edits * 7919 % self.files.len()];
        Ok((file.clone(), image::open(file)?.to_rgba8()))
    }
}

fn tinted(mut image: RgbaImage, tint: u8) -> RgbaImage {
    image
        .pixels_mut()
        .filter(|pixel| pixel[3] > 0)
        .for_each(|pixel| pixel[0] ^= tint);
    image
}

fn enlarged(image: &RgbaImage) -> RgbaImage {
    imageops::resize(
        image,
        image.width() * 9 / 8 + 1,
        image.height() * 9 / 8 + 1,
        imageops::FilterType::Nearest,
    )
}
