//! Reads textures back with the parsers and block decoders of the `dds` and `ktx2` crates.

use std::io::Cursor;

use dds::{ColorFormat, Format, ImageViewMut};
use spritebake::{Image, Packed, Size};

use crate::art::Pixel;

pub struct Decoded {
    /// Each layer's mip levels, largest first.
    pub layers: Vec<Vec<Image>>,
    pub srgb: bool,
    pub premultiplied: bool,
}

/// The file that holds the first page.
pub fn first_file(packed: &Packed) -> &[u8] {
    packed.file(packed.atlas().pages()[0].file_name()).unwrap()
}

pub fn decode(file: &[u8]) -> Decoded {
    if file.starts_with(b"DDS ") {
        decode_dds(file)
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
            .map(|level| surface(&mut file, format, size, level))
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

fn decode_ktx2(file: &[u8]) -> Decoded {
    let reader = ktx2::Reader::new(file).unwrap();
    let header = reader.header();
    let format = match header.format.unwrap().value() {
        37 | 43 => Format::R8G8B8A8_UNORM,
        133 | 134 => Format::BC1_UNORM,
        135 | 136 => Format::BC2_UNORM,
        137 | 138 => Format::BC3_UNORM,
        145 | 146 => Format::BC7_UNORM,
        other => panic!("unexpected format {other}"),
    };
    let size = Size::new(header.pixel_width, header.pixel_height);
    let mut layers = vec![Vec::new(); header.layer_count.max(1) as usize];
    for (level, ktx2::Level { mut data, .. }) in (0..).zip(reader.levels()) {
        for layer in &mut layers {
            layer.push(surface(&mut data, format, size, level));
        }
        assert!(data.is_empty(), "{} bytes follow level {level}", data.len());
    }
    Decoded {
        layers,
        srgb: reader.transfer_function() == Some(ktx2::TransferFunction::SRGB),
        premultiplied: reader.is_alpha_premultiplied().unwrap(),
    }
}

fn surface(data: &mut &[u8], format: Format, top: Size, level: u32) -> Image {
    let size = Size::new(top.width >> level, top.height >> level);
    let mut rgba = vec![0; size.area() as usize * 4];
    let view = ImageViewMut::new(
        &mut rgba,
        dds::Size::new(size.width, size.height),
        ColorFormat::RGBA_U8,
    );
    dds::decode(data, view.unwrap(), format, &dds::DecodeOptions::default()).unwrap();
    Image::from_rgba(size, rgba).unwrap()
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
