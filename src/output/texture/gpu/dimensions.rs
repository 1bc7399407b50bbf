//! What every container needs to know in order to place the pixels in a file.

use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;
use crate::pixels::Image;
use crate::runtime::Size;

/// The size, layers and levels of the pixels in one file.
pub(super) struct Dimensions {
    pub size: Size,
    pub layers: u32,
    pub levels: u32,
    pub encoding: Encoding,
}

impl Dimensions {
    pub(super) fn of(layers: &[Image], options: &TextureOptions) -> Result<Self, String> {
        let (size, cell) = (layers[0].size(), options.cell());
        if size.area() == 0 || size.width % cell != 0 || size.height % cell != 0 {
            return Err(format!(
                "a page is {size}, but this {} texture needs multiples of {cell}; repack the sheet",
                options.texture
            ));
        }
        if let Some(other) = layers.iter().map(Image::size).find(|&other| other != size) {
            return Err(format!(
                "the pages of a texture array must be equal, but they are {size} and {other}; repack the sheet"
            ));
        }
        Ok(Self {
            size,
            layers: layers.len() as u32,
            levels: options.levels(),
            encoding: options.texture.encoding(),
        })
    }

    pub(super) fn block_bytes(&self) -> usize {
        block_bytes(self.encoding)
    }

    /// The bytes in one level of one layer.
    pub(super) fn level_bytes(&self, level: u32) -> usize {
        let blocks = |side: u32| ((side >> level) / self.encoding.block_side()) as usize;
        blocks(self.size.width) * blocks(self.size.height) * self.block_bytes()
    }

    /// The bytes in one level of all layers.
    pub(super) fn whole_level_bytes(&self, level: u32) -> usize {
        self.level_bytes(level) * self.layers as usize
    }
}

pub(super) const fn block_bytes(encoding: Encoding) -> usize {
    match encoding {
        Encoding::Rgba8 => 4,
        Encoding::Bc1 => 8,
        _ => 16,
    }
}

/// A file's header, and where its pixels go. They are then encoded in place.
pub(super) struct FileMap {
    pub header: Vec<u8>,
    /// For each layer, where each of its levels starts, largest first.
    pub starts: Vec<Vec<usize>>,
    pub length: usize,
}
