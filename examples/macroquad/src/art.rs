//! The bundle as textures, and its reloading.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use macroquad::prelude::{FilterMode, Texture2D};
use spritebake::{Bundle, Frame, Image, OwnedAtlas};

pub struct Art {
    atlas: OwnedAtlas,
    pub pages: Vec<Texture2D>,
}

impl Art {
    pub fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        let (atlas, images) = Bundle::decode(bytes)?.into_parts();
        let pages = images.iter().map(texture).collect();
        Ok(Self { atlas, pages })
    }

    /// Where a constant's sprite is now. Repacking moves it, but keeps its name.
    pub fn find(&self, constant: Frame) -> Option<Frame<'_>> {
        self.atlas.atlas().get(constant.name())
    }
}

fn texture(page: &Image) -> Texture2D {
    let size = page.size();
    let texture = Texture2D::from_rgba8(size.width as u16, size.height as u16, page.rgba());
    texture.set_filter(FilterMode::Nearest);
    texture
}

/// A bundle file that `spritebake pack --watch` keeps up to date.
pub struct Watched {
    path: PathBuf,
    modified: Option<SystemTime>,
}

impl Watched {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            path,
            modified: None,
        }
    }

    /// Replaces `art` if the file has changed. A damaged file leaves it as it is.
    pub fn refresh(&mut self, art: &mut Art) {
        let modified = fs::metadata(&self.path)
            .and_then(|file| file.modified())
            .ok();
        if modified.is_some() && modified != self.modified {
            self.modified = modified;
            match self.load() {
                Ok(fresh) => *art = fresh,
                Err(error) => eprintln!("{}: {error}", self.path.display()),
            }
        }
    }

    fn load(&self) -> Result<Art, Box<dyn Error>> {
        Art::decode(&fs::read(&self.path)?)
    }
}
