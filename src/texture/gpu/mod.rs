//! Pages as DDS and KTX2 files.

mod blocks;
mod dds_file;
mod ktx2_file;
mod mips;
mod speed;

use std::borrow::Cow;

use rayon::prelude::*;

pub(crate) use self::speed::speed_hint;
use super::TextureOptions;
use super::kind::{Container, Encoding};
use crate::cache::Cache;
use crate::pixels::Image;
use crate::runtime::Size;

/// One file for each page, or one for them all if `options` ask for an array. The pages meet
/// the options' needs, and are premultiplied already if they are to be.
pub(crate) fn encode_gpu(
    pages: &[Image],
    options: &TextureOptions,
    cache: &Cache,
) -> Result<Vec<Vec<u8>>, String> {
    let layers = if options.array { pages.len().max(1) } else { 1 };
    pages
        .par_chunks(layers)
        .map(|layers| encode_file(layers, options, cache))
        .collect()
}

fn encode_file(
    layers: &[Image],
    options: &TextureOptions,
    cache: &Cache,
) -> Result<Vec<u8>, String> {
    let shape = Shape::of(layers, options)?;
    let outline = match options.texture.container() {
        Container::Dds => dds_file::outline(&shape, options)?,
        Container::Ktx2 => ktx2_file::outline(&shape, options)?,
        Container::Png => return Err("a PNG is not a GPU texture".to_owned()),
    };
    let mut file = vec![0; outline.length];
    file[..outline.header.len()].copy_from_slice(&outline.header);
    for (page, starts) in layers.iter().zip(outline.starts) {
        let mut image = Cow::Borrowed(page);
        for (level, start) in (0..).zip(starts) {
            if level > 0 {
                image = Cow::Owned(mips::halve(&image, options.alpha_mode()));
            }
            let out = &mut file[start..start + shape.level_bytes(level)];
            match blocks::Encoder::new(options) {
                Some(encoder) => encoder.encode(&image, out, cache)?,
                None => out.copy_from_slice(image.rgba()),
            }
        }
    }
    Ok(file)
}

/// The extent of the pixels in one file.
struct Shape {
    size: Size,
    layers: u32,
    levels: u32,
    encoding: Encoding,
}

impl Shape {
    fn of(layers: &[Image], options: &TextureOptions) -> Result<Self, String> {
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

    fn block_bytes(&self) -> usize {
        block_bytes(self.encoding)
    }

    /// The bytes in one level of one layer.
    fn level_bytes(&self, level: u32) -> usize {
        let blocks = |side: u32| ((side >> level) / self.encoding.block_side()) as usize;
        blocks(self.size.width) * blocks(self.size.height) * self.block_bytes()
    }
}

const fn block_bytes(encoding: Encoding) -> usize {
    match encoding {
        Encoding::Rgba8 => 4,
        Encoding::Bc1 => 8,
        Encoding::Bc2 | Encoding::Bc3 | Encoding::Bc7 => 16,
    }
}

/// A file but for its pixels, which are then encoded in place.
struct Outline {
    header: Vec<u8>,
    /// For each layer, where each of its levels starts, largest first.
    starts: Vec<Vec<usize>>,
    length: usize,
}
