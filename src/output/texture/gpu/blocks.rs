//! Block compression, in tiles that are cached one by one.
//!
//! The encoders are slow unoptimised. Sprite art repeats itself in blank and flat areas and along
//! straight edges, so only the distinct blocks of each tile are encoded.

use std::collections::HashMap;

use rayon::prelude::*;

use super::codec::{self, Codec};
use super::dimensions::block_bytes;
use crate::host::cache::{Cache, Digest};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;
use crate::pixels::Image;
use crate::runtime::Rect;

/// The side of a tile, in blocks.
const TILE_BLOCKS: u32 = 16;

pub(super) struct Encoder {
    pub codec: Box<dyn Codec>,
    encoding: Encoding,
    is_srgb: bool,
    /// Whether blank pixels may have any colour, since their alpha hides it.
    blanks_are_free: bool,
}

impl Encoder {
    /// `None` if the texture is not made of blocks.
    pub(super) fn new(options: &TextureOptions) -> Result<Option<Self>, String> {
        let encoding = options.texture.encoding();
        if encoding == Encoding::Rgba8 {
            return Ok(None);
        }
        Ok(Some(Self {
            codec: codec::of(encoding, options.srgb)?,
            encoding,
            is_srgb: options.srgb,
            blanks_are_free: !options.premultiply && encoding != Encoding::Bc1,
        }))
    }

    /// The side of a block, in pixels.
    pub(super) fn side(&self) -> u32 {
        self.encoding.block_side()
    }

    /// Fills `out` with the blocks of `image`, whose sides are whole blocks.
    pub(super) fn encode(
        &self,
        image: &Image,
        out: &mut [u8],
        cache: &Cache,
    ) -> Result<(), String> {
        let row_bytes = |pixels: u32| (pixels / self.side()) as usize * block_bytes(self.encoding);
        let stride = row_bytes(image.size().width);
        let strips = out
            .par_chunks_mut(stride * TILE_BLOCKS as usize)
            .enumerate()
            .with_max_len(1);
        strips.try_for_each(|(row, strip)| {
            for rect in tiles(image, self.side(), row as u32) {
                let tile = image.crop(rect);
                let key = self.key(&tile);
                let encoded = match cache.get(key) {
                    Some(encoded) => encoded,
                    None => self
                        .encode_tile(&tile)
                        .inspect(|encoded| cache.put(key, encoded))?,
                };
                for (to, from) in strip
                    .chunks_mut(stride)
                    .zip(encoded.chunks(row_bytes(rect.width)))
                {
                    to[row_bytes(rect.x)..][..from.len()].copy_from_slice(from);
                }
            }
            Ok(())
        })
    }

    fn key(&self, tile: &Image) -> Digest {
        Digest::of("block tile").value(&(self.encoding, self.is_srgb, self.blanks_are_free, tile))
    }

    fn encode_tile(&self, tile: &Image) -> Result<Vec<u8>, String> {
        let mut blocks = Blocks::of(tile, self.side());
        if self.blanks_are_free {
            (blocks.column.chunks_mut(blocks.rgba_bytes)).for_each(fill_blanks);
        }
        let (encoded, length) = (
            self.codec.encode(&blocks.column)?,
            block_bytes(self.encoding),
        );
        let mut out = Vec::with_capacity(blocks.order.len() * length);
        for index in blocks.order {
            out.extend_from_slice(&encoded[index * length..][..length]);
        }
        Ok(out)
    }
}

/// The tiles in one `row` of tiles, from the left.
fn tiles(image: &Image, block_side: u32, row: u32) -> impl Iterator<Item = Rect> {
    let (size, side) = (image.size(), block_side * TILE_BLOCKS);
    let y = row * side;
    (0..size.width)
        .step_by(side as usize)
        .map(move |x| Rect::new(x, y, side.min(size.width - x), side.min(size.height - y)))
}

/// All the tiles of `image`.
pub(super) fn all_tiles(image: &Image, block_side: u32) -> impl Iterator<Item = Rect> {
    let rows = image.size().height.div_ceil(block_side * TILE_BLOCKS);
    (0..rows).flat_map(move |row| tiles(image, block_side, row))
}

/// The blocks of one tile, with repeats merged.
pub(super) struct Blocks {
    /// The pixels of the distinct blocks, as an image that is one block wide.
    column: Vec<u8>,
    /// The bytes of one block in `column`.
    rgba_bytes: usize,
    /// For each block of the tile, row by row, its index in `column`.
    order: Vec<usize>,
}

impl Blocks {
    pub(super) fn of(tile: &Image, side: u32) -> Self {
        let (side, stride) = (side as usize, tile.stride());
        let (row_bytes, rgba_bytes) = (side * 4, side * side * 4);
        let rgba = tile.rgba();
        let (mut all, across) = (Vec::with_capacity(rgba.len()), stride / row_bytes);
        let count = rgba.len() / rgba_bytes;
        for block in 0..count {
            let mut at = block / across * side * stride + block % across * row_bytes;
            let end = at + side * stride;
            while at < end {
                all.extend_from_slice(&rgba[at..at + row_bytes]);
                at += stride;
            }
        }
        let (mut column, mut order) = (Vec::new(), Vec::with_capacity(count));
        let mut indices = HashMap::with_capacity(count);
        let (mut previous, mut index): (&[u8], _) = (&[], 0);
        for block in all.chunks(rgba_bytes) {
            if block != previous {
                index = *indices.entry(block).or_insert_with(|| {
                    column.extend_from_slice(block);
                    column.len() / rgba_bytes - 1
                });
                previous = block;
            }
            order.push(index);
        }
        Self {
            column,
            rgba_bytes,
            order,
        }
    }

    pub(super) fn distinct(&self) -> usize {
        self.column.len() / self.rgba_bytes
    }
}

/// Gives all-zero pixels a colour that the block needs anyway, so that none of its few colours is
/// spent on black. The darkest is chosen, since a zero may be the bleed of a black edge.
fn fill_blanks(block: &mut [u8]) {
    let pixels = block.as_chunks_mut::<4>().0;
    let (mut darkest, mut least) = ([0; 4], u32::MAX);
    for &mut [red, green, blue, alpha] in &mut *pixels {
        let brightness = red as u32 + green as u32 + blue as u32;
        if brightness < least && (brightness > 0 || alpha > 0) {
            (darkest, least) = ([red, green, blue, 0], brightness);
        }
    }
    for pixel in pixels {
        if matches!(pixel, [0, 0, 0, 0]) {
            *pixel = darkest;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::texture::kind::Texture;
    use crate::runtime::Size;

    const TILE: u32 = 4 * TILE_BLOCKS;

    fn encoder(texture: Texture, premultiply: bool) -> Encoder {
        Encoder::new(&TextureOptions {
            texture,
            premultiply,
            ..TextureOptions::default()
        })
        .unwrap()
        .unwrap()
    }

    #[test]
    fn a_repaint_encodes_only_its_own_tile_again() {
        const FROM_CACHE: [u8; 16] = [0xab; 16];
        let encoder = encoder(Texture::DdsBc3, false);
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path());
        cache.put(
            encoder.key(&Image::blank(Size::new(TILE, TILE))),
            [FROM_CACHE; 256].as_flattened(),
        );
        cache.commit();

        let mut page = Image::blank(Size::new(3 * TILE, 2 * TILE));
        page.rgba_mut()[1000] = 1;
        let mut out = vec![[0; 16]; 6 * 256];
        encoder
            .encode(&page, out.as_flattened_mut(), &Cache::open(folder.path()))
            .unwrap();
        assert_eq!(
            out.iter().filter(|&&block| block != FROM_CACHE).count(),
            256
        );
    }

    #[test]
    fn tiles_that_encode_differently_have_different_keys() {
        let (wide, tall) = (Image::blank(Size::new(8, 4)), Image::blank(Size::new(4, 8)));
        let key = encoder(Texture::DdsBc3, false).key(&wide);
        assert_ne!(key, encoder(Texture::DdsBc3, false).key(&tall));
        assert_ne!(key, encoder(Texture::DdsBc3, true).key(&wide));
        assert_ne!(key, encoder(Texture::DdsBc2, false).key(&wide));
    }
}
