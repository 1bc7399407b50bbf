//! Reads textures back with the `dds`, `ktx2` and `texture2ddecoder` crates. The last shares no code
//! with the encoders of ASTC and ETC2.

use std::io::{Cursor, Read};

use dds::{ColorFormat, Format, ImageViewMut};
use spritebake::{Image, Packed, Size};

use crate::art::Pixel;

pub struct Decoded {
    /// Each layer's mip levels, largest first.
    pub layers: Vec<Vec<Image>>,
    pub srgb: bool,
    pub premultiplied: bool,
}

#[derive(Clone, Copy)]
enum Blocks {
    Dds(Format),
    Astc { side: usize },
    Etc2,
}

/// The file that holds the first page.
pub fn first_file(packed: &Packed) -> &[u8] {
    packed.file(packed.atlas().pages()[0].file_name()).unwrap()
}

pub fn decode(file: &[u8]) -> Decoded {
    if file.starts_with(b"DDS ") {
        decode_dds(file)
    } else if file.starts_with(b"\xabKTX 11\xbb\r\n\x1a\n") {
        decode_ktx(file)
    } else {
        decode_ktx2(file)
    }
}

/// The mip levels of the first page.
pub fn levels(packed: &Packed) -> Vec<Image> {
    decode(first_file(packed)).layers.remove(0)
}

fn decode_dds(mut file: &[u8]) -> Decoded {
    let header = dds::Decoder::new(Cursor::new(file))
        .unwrap()
        .header()
        .clone();
    // The stored values are wanted, and the crate would divide these by alpha.
    let (format, old_flag) = match Format::from_header(&header).unwrap() {
        Format::BC2_UNORM_PREMULTIPLIED_ALPHA => (Format::BC2_UNORM, true),
        Format::BC3_UNORM_PREMULTIPLIED_ALPHA => (Format::BC3_UNORM, true),
        format => (format, false),
    };
    file = &file[4 + header.byte_len()..];
    let size = Size::new(header.width(), header.height());
    let mut layer = |_| {
        (0..header.mipmap_count().get())
            .map(|level| surface(&mut file, Blocks::Dds(format), size, level))
            .collect()
    };
    let layers = (0..header.array_size()).map(&mut layer).collect();
    assert!(
        file.is_empty(),
        "{} bytes follow the last layer",
        file.len()
    );
    let premultiplied = old_flag || header.alpha_mode() == dds::header::AlphaMode::Premultiplied;
    Decoded {
        layers,
        srgb: header.is_srgb(),
        premultiplied,
    }
}

fn decode_ktx(file: &[u8]) -> Decoded {
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
    assert_eq!(
        [12, 16, 20, 24, 32, 44, 52].map(word),
        [0x0403_0201, 0, 1, 0, 0x1908, 0, 1]
    );
    let blocks = match word(28) {
        0x93b0 | 0x93d0 => Blocks::Astc { side: 4 },
        0x93b4 | 0x93d4 => Blocks::Astc { side: 6 },
        0x9278 | 0x9279 => Blocks::Etc2,
        other => panic!("unexpected format {other}"),
    };
    let (entries, mut data) = file[64..].split_at(word(60) as usize);
    let mut layers = vec![Vec::new(); word(48).max(1) as usize];
    for level in 0..word(56) {
        let length = word(file.len() - data.len()) as usize;
        let mut own;
        (own, data) = data[4..].split_at(length);
        for layer in &mut layers {
            layer.push(surface(
                &mut own,
                blocks,
                Size::new(word(36), word(40)),
                level,
            ));
        }
        assert!(own.is_empty(), "{} bytes follow level {level}", own.len());
    }
    assert!(data.is_empty());
    Decoded {
        layers,
        srgb: matches!(word(28), 0x93d0 | 0x93d4 | 0x9279),
        premultiplied: String::from_utf8_lossy(entries).contains("Alpha\0premultiplied\0"),
    }
}

fn decode_ktx2(file: &[u8]) -> Decoded {
    let reader = ktx2::Reader::new(file).unwrap();
    let header = reader.header();
    let blocks = match header.format.unwrap().value() {
        37 | 43 => Blocks::Dds(Format::R8G8B8A8_UNORM),
        133 | 134 => Blocks::Dds(Format::BC1_UNORM),
        135 | 136 => Blocks::Dds(Format::BC2_UNORM),
        137 | 138 => Blocks::Dds(Format::BC3_UNORM),
        145 | 146 => Blocks::Dds(Format::BC7_UNORM),
        151 | 152 => Blocks::Etc2,
        157 | 158 => Blocks::Astc { side: 4 },
        165 | 166 => Blocks::Astc { side: 6 },
        other => panic!("unexpected format {other}"),
    };
    let size = Size::new(header.pixel_width, header.pixel_height);
    let mut layers = vec![Vec::new(); header.layer_count.max(1) as usize];
    for (level, stored) in (0..).zip(reader.levels()) {
        let plain = match header.supercompression_scheme {
            Some(_) => inflate(stored.data),
            None => stored.data.to_vec(),
        };
        assert_eq!(plain.len() as u64, stored.uncompressed_byte_length);
        let mut data = plain.as_slice();
        for layer in &mut layers {
            layer.push(surface(&mut data, blocks, size, level));
        }
        assert!(data.is_empty(), "{} bytes follow level {level}", data.len());
    }
    Decoded {
        layers,
        srgb: reader.transfer_function() == Some(ktx2::TransferFunction::SRGB),
        premultiplied: reader.is_alpha_premultiplied().unwrap(),
    }
}

/// Like Bevy, this reads a single frame.
fn inflate(mut frame: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    let mut stream = ruzstd::decoding::StreamingDecoder::new(&mut frame).unwrap();
    stream.read_to_end(&mut plain).unwrap();
    assert!(frame.is_empty());
    plain
}

fn surface(data: &mut &[u8], blocks: Blocks, top: Size, level: u32) -> Image {
    let size = Size::new(top.width >> level, top.height >> level);
    let (width, height) = (size.width as usize, size.height as usize);
    let mut argb = vec![0; width * height];
    let mut take = |side: usize| {
        data.split_off(..width * height / (side * side) * 16)
            .unwrap()
    };
    match blocks {
        Blocks::Dds(format) => return dds_surface(data, format, size),
        Blocks::Astc { side } => {
            texture2ddecoder::decode_astc(take(side), width, height, side, side, &mut argb)
        }
        Blocks::Etc2 => texture2ddecoder::decode_etc2_rgba8(take(4), width, height, &mut argb),
    }
    .unwrap();
    let rgba = argb.iter().flat_map(|it| it.rotate_left(8).to_be_bytes());
    Image::from_rgba(size, rgba.collect()).unwrap()
}

fn dds_surface(data: &mut &[u8], format: Format, size: Size) -> Image {
    let mut rgba = vec![0; size.area() as usize * 4];
    let view = ImageViewMut::new(
        &mut rgba,
        dds::Size::new(size.width, size.height),
        ColorFormat::RGBA_U8,
    );
    dds::decode(data, view.unwrap(), format, &dds::DecodeOptions::default()).unwrap();
    Image::from_rgba(size, rgba).unwrap()
}

/// Whether no channel differs by more than `tolerance`. Decoders of ASTC round differently.
pub fn is_near(first: &Image, second: &Image, tolerance: u8) -> bool {
    let mut pairs = first.rgba().iter().zip(second.rgba());
    first.size() == second.size() && pairs.all(|(a, b)| a.abs_diff(*b) <= tolerance)
}

pub fn pixels(image: &Image) -> &[Pixel] {
    image.rgba().as_chunks().0
}

pub fn pixel(image: &Image, x: u32, y: u32) -> Pixel {
    pixels(image)[(y * image.size().width + x) as usize]
}

/// The peak signal-to-noise ratio in decibels, with both images drawn over black.
pub fn psnr(first: &Image, second: &Image, premultiplied: bool) -> f64 {
    assert_eq!(first.size(), second.size());
    let mut squares = 0.0;
    for (first, second) in pixels(first)
        .iter()
        .zip(pixels(second))
        .filter(|(first, second)| first != second)
    {
        let drawn = |pixel: &Pixel, channel: usize| {
            f64::from(pixel[channel])
                * if premultiplied {
                    1.0
                } else {
                    f64::from(pixel[3]) / 255.0
                }
        };
        squares += (0..3)
            .map(|channel| (drawn(first, channel) - drawn(second, channel)).powi(2))
            .sum::<f64>();
    }
    10.0 * (255.0 * 255.0 * 3.0 * first.size().area() as f64 / squares).log10()
}
