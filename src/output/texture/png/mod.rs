//! A PNG writer that works in bands of rows, so that it runs in parallel and a repainted
//! sprite costs only the bands it touches.
//!
//! Loops over pixels are plain index loops, since calls are costly unoptimised.

mod band;
mod colour_type;
mod filter;
#[cfg(test)]
mod tests;
mod zlib;

use self::band::Band;
use self::colour_type::ColourType;
use crate::atlas::Compression;
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::output::png_chunk::{SIGNATURE, write_chunk};
use crate::pixels::Image;
use crate::runtime::{AlphaMode, Size};

/// Where the signature and the `IHDR` chunk end.
const HEADER_END: usize = 33;
/// A chunk's length must stay below 2^31.
const LONGEST_CHUNK: usize = 1 << 30;

/// The PNG file of `page`. A PNG cannot be empty, so an image without pixels gets a clear one.
pub(crate) fn encode(page: &Image, compression: Compression, cache: &Cache) -> Vec<u8> {
    if page.size().area() == 0 {
        return encode(&Image::blank(Size::new(1, 1)), compression, cache);
    }
    let encode_as = |colour_type: &ColourType| {
        file(
            page.size(),
            colour_type,
            &rows(page, colour_type, compression, cache),
        )
    };
    if compression == Compression::Fast {
        return encode_as(&ColourType::Rgba);
    }
    let colour_type = ColourType::smallest_for(page);
    let first = encode_as(&colour_type);
    // In a small image, a palette can cost more than it saves.
    if compression == Compression::Smallest && matches!(colour_type, ColourType::Indexed(_)) {
        return std::cmp::min_by_key(first, encode_as(&ColourType::direct_for(page)), Vec::len);
    }
    first
}

/// The PNG file of `page` with a palette, or `None` if it has more than 256 colours.
pub(super) fn encode_indexed(page: &Image, compression: Compression) -> Option<Vec<u8>> {
    let colour_type = ColourType::indexed_for(page)?;
    let rows = rows(page, &colour_type, compression, &Cache::default());
    Some(file(page.size(), &colour_type, &rows))
}

/// The PNG file with `palette`, of a page whose red channel holds the indexes.
pub(super) fn encode_with_palette(
    indexes: &Image,
    palette: &[[u8; 4]],
    compression: Compression,
    cache: &Cache,
) -> Vec<u8> {
    let colour_type = ColourType::with_palette(palette);
    let rows = rows(indexes, &colour_type, compression, cache);
    file(indexes.size(), &colour_type, &rows)
}

/// A zlib stream of the page's RGBA rows, each after a zero byte.
pub(crate) fn fast_rows(page: &Image, cache: &Cache) -> Vec<u8> {
    rows(page, &ColourType::Rgba, Compression::Fast, cache)
}

/// Builds the PNG file that holds the result of [`fast_rows`].
pub(crate) fn from_fast_rows(size: Size, rows: &[u8]) -> Vec<u8> {
    file(size, &ColourType::Rgba, rows)
}

/// Notes premultiplied alpha in a `file` from this module. PNG has no flag for it, so it is text.
pub(crate) fn record_alpha(file: &mut Vec<u8>, mode: AlphaMode) {
    let note = alpha_note(mode);
    if !note.is_empty() {
        file.reserve_exact(note.len());
        file.splice(HEADER_END..HEADER_END, note);
    }
}

/// What [`record_alpha`] noted in a PNG.
pub(crate) fn recorded_alpha(file: &[u8]) -> Option<AlphaMode> {
    let chunks = file.get(HEADER_END..)?;
    [AlphaMode::Premultiplied, AlphaMode::PremultipliedLinear]
        .into_iter()
        .find(|&mode| chunks.starts_with(&alpha_note(mode)))
}

fn alpha_note(mode: AlphaMode) -> Vec<u8> {
    let text: &[u8] = match mode {
        AlphaMode::Straight => return Vec::new(),
        AlphaMode::Premultiplied => b"Alpha\0premultiplied",
        AlphaMode::PremultipliedLinear => b"Alpha\0premultiplied-linear",
    };
    let mut note = Vec::new();
    write_chunk(&mut note, b"tEXt", text);
    note
}

/// The zlib stream of the page's filtered rows.
fn rows(
    page: &Image,
    colour_type: &ColourType,
    compression: Compression,
    cache: &Cache,
) -> Vec<u8> {
    // Deflate cannot refer back past the start of a band, so larger bands compress better.
    let band_bytes: usize = match compression {
        Compression::Fast => 1 << 17,
        Compression::Small | Compression::Smallest => 1 << 20,
    };
    let level = match compression {
        Compression::Fast => 1,
        // A longer search gains up to 6% on flat art, and takes little time on a small page.
        Compression::Small if page.rgba().len() <= 2 << 20 => 9,
        Compression::Small => 6,
        // Only one of the libraries behind `flate2` has a level 10, and any dependency can pick another.
        Compression::Smallest => 9,
    };
    let stride = page.stride().max(1);
    let length = band_bytes.div_ceil(stride) * stride;
    let settings = Digest::of("png band").value(&(colour_type, compression, level, stride));
    let segments = parallel::map(page.rgba().chunks(length).enumerate(), |(index, rgba)| {
        let start = index * length;
        let above = match compression {
            Compression::Fast => &[],
            _ => &page.rgba()[start.saturating_sub(stride)..start],
        };
        let band = Band {
            above,
            rgba,
            stride,
        };
        cache.get_or(settings.bytes(above).bytes(rgba), || {
            band.compress(colour_type, compression, level)
        })
    });
    zlib::join(segments)
}

fn file(size: Size, colour_type: &ColourType, rows: &[u8]) -> Vec<u8> {
    let mut file = Vec::with_capacity(rows.len() + 128);
    file.extend_from_slice(SIGNATURE);
    let header = [
        &size.width.to_be_bytes()[..],
        &size.height.to_be_bytes(),
        &colour_type.header(),
        &[0; 3],
    ];
    write_chunk(&mut file, b"IHDR", &header.concat());
    if let ColourType::Indexed(palette) = colour_type {
        let colours = palette.colours.iter();
        let rgb: Vec<u8> = colours
            .clone()
            .flat_map(|colour| &colour[..3])
            .copied()
            .collect();
        let mut alphas: Vec<u8> = colours.map(|colour| colour[3]).collect();
        while alphas.pop_if(|alpha| *alpha == 255).is_some() {}
        file.reserve_exact(rgb.len() + alphas.len() + rows.len() + 128);
        write_chunk(&mut file, b"PLTE", &rgb);
        if !alphas.is_empty() {
            write_chunk(&mut file, b"tRNS", &alphas);
        }
    }
    for part in rows.chunks(LONGEST_CHUNK) {
        write_chunk(&mut file, b"IDAT", part);
    }
    write_chunk(&mut file, b"IEND", &[]);
    file
}
