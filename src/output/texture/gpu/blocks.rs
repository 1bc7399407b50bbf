//! Block compression, in tiles that are cached one by one.
//!
//! The `dds` crate does the encoding, which is slow unoptimised. Sprite art repeats itself in blank
//! and flat areas and along straight edges, so only the distinct blocks of each tile are encoded.

use std::collections::HashMap;

use dds::{ColorFormat, CompressionQuality, EncodeOptions, Format, ImageView};
use rayon::prelude::*;

use super::dimensions::block_bytes;
use crate::host::cache::{Cache, Digest};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;
use crate::pixels::Image;
use crate::runtime::Rect;

/// The side of a tile, in pixels.
const TILE: u32 = 64;

/// Four rows of four RGBA pixels.
pub(super) type Block = [u8; 64];

pub(super) struct Encoder {
    format: Format,
    block_bytes: usize,
    /// Whether alpha is stored apart from the colours, so that blank pixels may have any colour.
    blanks_are_free: bool,
}

impl Encoder {
    /// `None` if the texture is not made of blocks.
    pub(super) fn new(options: &TextureOptions) -> Option<Self> {
        let encoding = options.texture.encoding();
        // The crate's premultiplied formats are never used, since they would multiply a second
        // time.
        let format = match encoding {
            Encoding::Rgba8 => return None,
            Encoding::Bc1 => Format::BC1_UNORM,
            Encoding::Bc2 => Format::BC2_UNORM,
            Encoding::Bc3 => Format::BC3_UNORM,
            Encoding::Bc7 => Format::BC7_UNORM,
        };
        Some(Self {
            format,
            block_bytes: block_bytes(encoding),
            blanks_are_free: !options.premultiply && encoding != Encoding::Bc1,
        })
    }

    /// Fills `out` with the blocks of `image`, whose sides are multiples of 4.
    pub(super) fn encode(
        &self,
        image: &Image,
        out: &mut [u8],
        cache: &Cache,
    ) -> Result<(), String> {
        let row_bytes = |pixels: u32| pixels as usize / 4 * self.block_bytes;
        let stride = row_bytes(image.size().width);
        let strips = out
            .par_chunks_mut(stride * TILE as usize / 4)
            .enumerate()
            .with_max_len(1);
        strips.try_for_each(|(row, strip)| {
            for rect in tiles(image, row as u32) {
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
        Digest::of("block tile").value(&(self.format, self.blanks_are_free, tile))
    }

    fn encode_tile(&self, tile: &Image) -> Result<Vec<u8>, String> {
        let mut blocks = Blocks::of(tile);
        if self.blanks_are_free {
            blocks.distinct.iter_mut().for_each(fill_blanks);
        }
        let encoded = self.encode_blocks(&blocks.distinct)?;
        let mut out = Vec::with_capacity(blocks.order.len() * self.block_bytes);
        for index in blocks.order {
            out.extend_from_slice(&encoded[index * self.block_bytes..][..self.block_bytes]);
        }
        Ok(out)
    }

    /// Encodes the blocks as one image that is 4 pixels wide.
    pub(super) fn encode_blocks(&self, blocks: &[Block]) -> Result<Vec<u8>, String> {
        let size = dds::Size::new(4, 4 * blocks.len() as u32);
        let column = ImageView::new(blocks.as_flattened(), size, ColorFormat::RGBA_U8)
            .ok_or("the block encoder refused a column of blocks")?;
        let mut options = EncodeOptions::default();
        options.quality = match self.format {
            Format::BC7_UNORM => CompressionQuality::Fast,
            // This takes twice the time of `Fast` and gains 2 dB, which is within 0.5 dB of the
            // best possible.
            _ => CompressionQuality::Normal,
        };
        options.parallel = false;
        let mut encoded = Vec::with_capacity(blocks.len() * self.block_bytes);
        dds::encode(&mut encoded, column, self.format, None, &options)
            .map_err(|error| format!("the block encoder failed: {error}"))?;
        Ok(encoded)
    }
}

/// The tiles in one `row` of tiles, from the left.
fn tiles(image: &Image, row: u32) -> impl Iterator<Item = Rect> {
    let (size, y) = (image.size(), row * TILE);
    (0..size.width)
        .step_by(TILE as usize)
        .map(move |x| Rect::new(x, y, TILE.min(size.width - x), TILE.min(size.height - y)))
}

/// All the tiles of `image`.
pub(super) fn all_tiles(image: &Image) -> impl Iterator<Item = Rect> {
    (0..image.size().height.div_ceil(TILE)).flat_map(|row| tiles(image, row))
}

/// The blocks of one tile, with repeats merged.
pub(super) struct Blocks {
    pub distinct: Vec<Block>,
    /// For each block of the tile, row by row, its index in `distinct`.
    order: Vec<usize>,
}

impl Blocks {
    pub(super) fn of(tile: &Image) -> Self {
        let (rows, across) = (
            tile.rgba().as_chunks::<16>().0,
            tile.size().width as usize / 4,
        );
        let mut blocks = Self {
            distinct: Vec::new(),
            order: Vec::with_capacity(rows.len() / 4),
        };
        let mut indices = HashMap::with_capacity(rows.len() / 4);
        for at in 0..rows.len() / 4 {
            let top = at / across * across * 4 + at % across;
            let mut block = [0; 64];
            block.copy_from_slice(
                [
                    rows[top],
                    rows[top + across],
                    rows[top + 2 * across],
                    rows[top + 3 * across],
                ]
                .as_flattened(),
            );
            let index = match blocks.order.last() {
                Some(&previous) if blocks.distinct[previous] == block => previous,
                _ => *indices.entry(block).or_insert_with(|| {
                    blocks.distinct.push(block);
                    blocks.distinct.len() - 1
                }),
            };
            blocks.order.push(index);
        }
        blocks
    }
}

/// Gives all-zero pixels a colour that the block needs anyway, so that none of its few colours is
/// spent on black. The darkest is chosen, since a zero may be the bleed of a black edge.
fn fill_blanks(block: &mut Block) {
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

    fn encoder(texture: Texture, premultiply: bool) -> Encoder {
        Encoder::new(&TextureOptions {
            texture,
            premultiply,
            ..TextureOptions::default()
        })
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
