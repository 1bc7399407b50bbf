//! Pages as DDS, KTX and KTX2 files.

mod blocks;
mod codec;
mod dds_file;
mod dimensions;
mod ktx2_file;
mod ktx_file;
mod mips;
mod read;
mod speed;

use std::borrow::Cow;

use rayon::prelude::*;

use self::blocks::Encoder;
use self::dimensions::Dimensions;
pub(crate) use self::read::GpuTexture;
pub(crate) use self::speed::speed_hint;
use super::kind::Container;
use super::options::TextureOptions;
use crate::host::cache::Cache;
use crate::pixels::Image;

/// Encodes one file for each page, or one for them all if `options` ask for an array. The pages
/// must already be laid out and premultiplied as the options require.
pub(crate) fn encode_gpu(
    pages: &[Image],
    options: &TextureOptions,
    cache: &Cache,
) -> Result<Vec<Vec<u8>>, String> {
    let layers = if options.array { pages.len().max(1) } else { 1 };
    let encoder = Encoder::new(options)?;
    pages
        .par_chunks(layers)
        .map(|layers| encode_file(layers, options, encoder.as_ref(), cache))
        .collect()
}

fn encode_file(
    layers: &[Image],
    options: &TextureOptions,
    encoder: Option<&Encoder>,
    cache: &Cache,
) -> Result<Vec<u8>, String> {
    let dimensions = Dimensions::of(layers, options)?;
    let file_map = match options.texture.container() {
        Container::Dds => dds_file::file_map(&dimensions, options)?,
        Container::Ktx => ktx_file::file_map(&dimensions, options)?,
        Container::Ktx2 => ktx2_file::file_map(&dimensions, options)?,
        Container::Png | Container::Raw(_) => {
            return Err(format!("{} is not a GPU texture", options.texture));
        }
    };
    let mut file = vec![0; file_map.length];
    file[..file_map.header.len()].copy_from_slice(&file_map.header);
    for (page, starts) in layers.iter().zip(&file_map.starts) {
        let mut image = match options.flip_y {
            true => Cow::Owned(upside_down(page)),
            false => Cow::Borrowed(page),
        };
        for (level, &start) in (0..).zip(starts) {
            if level > 0 {
                image = Cow::Owned(match options.holds_normals {
                    true => mips::halve_normals(&image),
                    false => mips::halve(&image, options.alpha_mode()),
                });
            }
            let out = &mut file[start..start + dimensions.level_bytes(level)];
            match encoder {
                Some(encoder) => encoder.encode(&image, out, cache)?,
                None => out.copy_from_slice(image.rgba()),
            }
        }
    }
    match options.texture.container() {
        Container::Ktx => ktx_file::write_lengths(&mut file, &file_map, &dimensions),
        Container::Ktx2 if options.supercompress => {
            return ktx2_file::supercompress(&file, &file_map, &dimensions, options, cache);
        }
        _ => {}
    }
    Ok(file)
}

/// The page's height is whole blocks at every level, so each block keeps its sprite.
fn upside_down(page: &Image) -> Image {
    let mut flipped = Image::blank(page.size());
    let rows = flipped.rgba_mut().chunks_mut(page.stride());
    for (to, from) in rows.zip(page.rgba().rchunks(page.stride())) {
        to.copy_from_slice(from);
    }
    flipped
}
