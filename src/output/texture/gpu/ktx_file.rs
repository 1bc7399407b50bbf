//! The KTX 1 container: a header, then each mip level with its length and all its layers, largest
//! first.

use super::dimensions::{Dimensions, FileMap};
use crate::output::texture::kind::Encoding;
use crate::output::texture::options::TextureOptions;

pub(super) const SIGNATURE: &[u8] = b"\xabKTX 11\xbb\r\n\x1a\n";
/// It shows a reader the order of the file's bytes.
pub(super) const BYTE_ORDER: u32 = 0x0403_0201;
/// The format has no mark for premultiplied alpha, so this entry is ours.
pub(super) const PREMULTIPLIED: (&str, &[u8]) = ("Alpha", b"premultiplied\0");

const GL_RGBA: u32 = 0x1908;

/// OpenGL's number for each encoding: plain, and then sRGB.
pub(super) const GL_FORMATS: [(Encoding, [u32; 2]); 3] = [
    (Encoding::Astc4x4, [0x93b0, 0x93d0]),
    (Encoding::Astc6x6, [0x93b4, 0x93d4]),
    (Encoding::Etc2, [0x9278, 0x9279]),
];

pub(super) fn file_map(
    dimensions: &Dimensions,
    options: &TextureOptions,
) -> Result<FileMap, String> {
    if u32::try_from(dimensions.whole_level_bytes(0)).is_err() {
        return Err(
            "a KTX 1 file holds less than 4 GiB; turn `texture_array` off, or choose KTX2".into(),
        );
    }
    let header = header(dimensions, options)?;
    let mut starts = vec![Vec::new(); dimensions.layers as usize];
    let mut length = header.len();
    for level in 0..dimensions.levels {
        length += size_of::<u32>();
        for layer in &mut starts {
            layer.push(length);
            length += dimensions.level_bytes(level);
        }
    }
    Ok(FileMap {
        header,
        starts,
        length,
    })
}

/// Puts each level's length before its first layer.
pub(super) fn write_lengths(file: &mut [u8], file_map: &FileMap, dimensions: &Dimensions) {
    for (level, &start) in (0..).zip(&file_map.starts[0]) {
        let length = (dimensions.whole_level_bytes(level) as u32).to_le_bytes();
        file[start - length.len()..start].copy_from_slice(&length);
    }
}

fn header(dimensions: &Dimensions, options: &TextureOptions) -> Result<Vec<u8>, String> {
    let (_, formats) = (GL_FORMATS.iter())
        .find(|(encoding, _)| *encoding == dimensions.encoding)
        .ok_or_else(|| format!("cannot describe {} in KTX 1", options.texture))?;
    let entries = entries(options);
    // These three values mean that the pixels are in blocks.
    let (gl_type, type_size, gl_format) = (0, 1, 0);
    let (depth, faces) = (0, 1);
    let words = [
        BYTE_ORDER,
        gl_type,
        type_size,
        gl_format,
        formats[usize::from(options.srgb)],
        GL_RGBA,
        dimensions.size.width,
        dimensions.size.height,
        depth,
        if options.array { dimensions.layers } else { 0 },
        faces,
        dimensions.levels,
        entries.len() as u32,
    ];
    Ok([
        SIGNATURE,
        words.map(u32::to_le_bytes).as_flattened(),
        &entries,
    ]
    .concat())
}

fn entries(options: &TextureOptions) -> Vec<u8> {
    let orientation: &[u8] = match options.flip_y {
        true => b"S=r,T=u\0",
        false => b"S=r,T=d\0",
    };
    let premultiplied = options.premultiply.then_some(PREMULTIPLIED);
    let mut entries = Vec::new();
    for (key, value) in premultiplied
        .into_iter()
        .chain([("KTXorientation", orientation)])
    {
        let entry = [key.as_bytes(), b"\0", value].concat();
        entries.extend((entry.len() as u32).to_le_bytes());
        entries.extend(entry);
        entries.resize(entries.len().next_multiple_of(4), 0);
    }
    entries
}
