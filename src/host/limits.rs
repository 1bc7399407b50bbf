//! How much input is accepted.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{Error, ErrorKind, Result};

/// Bounds that stop a broken or hostile file from using up time and memory.
///
/// ```
/// let limits = spritebake::Limits::default().max_image_side(32_768);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub(crate) max_image_side: u32,
    pub(crate) max_total_pixels: u64,
    pub(crate) max_sprites: usize,
    pub(crate) max_file_size: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_image_side: 16_384,
            max_total_pixels: 1 << 30,
            max_sprites: 200_000,
            max_file_size: 512 << 20,
        }
    }
}

impl Limits {
    /// The longest side of one image. The default is 16,384.
    #[must_use]
    pub const fn max_image_side(mut self, pixels: u32) -> Self {
        self.max_image_side = pixels;
        self
    }

    /// The pixels in all sprites together, and likewise in all pages. The default is 2³⁰.
    #[must_use]
    pub const fn max_total_pixels(mut self, pixels: u64) -> Self {
        self.max_total_pixels = pixels;
        self
    }

    /// The number of sprites. The default is 200,000.
    #[must_use]
    pub const fn max_sprites(mut self, count: usize) -> Self {
        self.max_sprites = count;
        self
    }

    /// The bytes in one file. The default is 512 MiB.
    #[must_use]
    pub const fn max_file_size(mut self, bytes: u64) -> Self {
        self.max_file_size = bytes;
        self
    }

    /// Reads a whole file, unless it is too long or not a plain file.
    pub(crate) fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let unreadable = Error::io("read it", path);
        // Before opening, which would wait for ever on a pipe.
        let metadata = path.metadata().map_err(&unreadable)?;
        if !metadata.is_file() {
            return Err(Error::at(ErrorKind::Io, path, "is not a plain file"));
        }
        let (length, limit) = (metadata.len(), self.max_file_size);
        if length > limit {
            let message =
                format!("has {length} bytes, but the limit is {limit}; raise `max_file_size`");
            return Err(Error::at(ErrorKind::Limit, path, message));
        }
        let mut bytes = vec![0; length as usize];
        File::open(path)
            .and_then(|mut file| file.read_exact(&mut bytes))
            .map_err(unreadable)?;
        Ok(bytes)
    }

    /// `what` is the subject of the message, such as "the pages".
    pub(crate) fn check_pixels(&self, what: &str, pixels: u64) -> Result<()> {
        let limit = self.max_total_pixels;
        if pixels <= limit {
            return Ok(());
        }
        let message = format!(
            "{what} hold {pixels} pixels, but the limit is {limit}; raise `max_total_pixels`"
        );
        Err(Error::new(ErrorKind::Limit, message))
    }

    pub(crate) fn check_sprites(&self, path: &Path, count: usize) -> Result<()> {
        let limit = self.max_sprites;
        if count <= limit {
            return Ok(());
        }
        let message =
            format!("brings the sprites to {count}, but the limit is {limit}; raise `max_sprites`");
        Err(Error::at(ErrorKind::Limit, path, message))
    }
}
