//! The still formats other than PNG.

use image::{DynamicImage, ImageFormat, RgbImage, imageops};
use spritebake::{Packer, Size};

use crate::make::{encode, picture, words};
use crate::packed::{
    BLACK, BLUE, CLEAR, GREEN, RED, assert_refused, assert_says, cels, distance, failure, pack,
    still, visible,
};

const LOSSLESS: [ImageFormat; 4] = [
    ImageFormat::Bmp,
    ImageFormat::Qoi,
    ImageFormat::Tga,
    ImageFormat::WebP,
];

#[test]
fn lossless_formats_keep_colour_and_alpha() {
    let pixels = [RED, GREEN, BLUE, CLEAR, [10, 20, 30, 40], BLACK];
    for format in LOSSLESS {
        assert_eq!(
            still(&encode(&picture(3, &pixels), format)),
            pixels,
            "{format:?}"
        );
    }
}

#[test]
fn files_without_alpha_are_opaque() {
    let pixels = [RED, GREEN, BLUE, BLACK];
    let rgb = picture(2, &pixels).to_rgb8().into();
    for format in LOSSLESS {
        assert_eq!(still(&encode(&rgb, format)), pixels, "{format:?}");
    }
}

#[test]
fn a_gif_of_one_frame_is_no_animation() {
    let pixels = [RED, CLEAR, BLUE, GREEN];
    let packed = pack(&encode(&picture(2, &pixels), ImageFormat::Gif));
    assert_eq!(cels(&packed), [pixels]);
    assert!(packed.atlas().get("art").is_some());
    assert!(packed.atlas().animations().is_empty());
}

#[test]
fn the_fourth_byte_of_a_tga_is_padding_only_if_undeclared_and_unused() {
    let tga = |alpha_bits, alpha| {
        let header = [&[0, 0, 2][..], &[0; 9], &words(&[1, 1]), &[32, alpha_bits]].concat();
        still(&[header, vec![0, 0, 255, alpha]].concat())[0]
    };
    assert_eq!(tga(0, 0), RED);
    assert_eq!(tga(0, 77), [255, 0, 0, 77]);
    assert_eq!(tga(8, 0), CLEAR);
}

/// A BMP of two pixels. Its four `masks` lie in the header, or after one of 40 bytes.
fn bmp(header_length: u32, depth: u16, compression: u32, masks: [u32; 4], row: &[u8]) -> Vec<u8> {
    let longs = |values: &[u32]| values.iter().flat_map(|long| long.to_le_bytes()).collect();
    let start = 14 + header_length.max(56);
    let mut file = [
        b"BM".to_vec(),
        longs(&[0, 0, start, header_length, 2, 1]),
        words(&[1, depth]),
        longs(&[compression, 0, 0, 0, 0, 0]),
        longs(&masks),
    ]
    .concat();
    file.resize(start as usize, 0);
    [&file, row].concat()
}

#[test]
fn the_alpha_mask_of_a_bmp_counts_however_it_is_declared() {
    let masks = [0xff_0000, 0xff00, 0xff, 0xff00_0000];
    for (header_length, compression) in [(56, 0), (108, 0), (124, 0), (124, 3), (40, 6), (124, 6)] {
        let file = bmp(
            header_length,
            32,
            compression,
            masks,
            &[0, 0, 255, 255, 255, 0, 0, 9],
        );
        assert_eq!(
            still(&file),
            [RED, [0, 0, 255, 9]],
            "{header_length}, {compression}"
        );
    }
    let one_bit = bmp(124, 16, 0, [0, 0, 0, 0x8000], &words(&[0xfc00, 0x001f]));
    assert_eq!(still(&one_bit), [RED, CLEAR]);
}

#[test]
fn a_bmp_is_opaque_if_its_alpha_is_unmasked_or_unused() {
    let unmasked = bmp(124, 32, 0, [0; 4], &[0, 0, 255, 255, 255, 0, 0, 9]);
    let unused = bmp(
        124,
        32,
        0,
        [0, 0, 0, 0xff00_0000],
        &[0, 0, 255, 0, 255, 0, 0, 0],
    );
    assert_eq!([still(&unmasked), still(&unused)], [[RED, BLUE]; 2]);
}

fn photograph() -> DynamicImage {
    RgbImage::from_fn(12, 8, |x, y| [x as u8 * 20, y as u8 * 30, 90].into()).into()
}

#[test]
fn a_jpeg_is_close_to_its_original() {
    for original in [photograph(), photograph().to_luma8().into()] {
        let decoded = still(&encode(&original, ImageFormat::Jpeg));
        assert!(distance(&decoded, &visible(&original.to_rgba8())) < 20);
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_orientation_says() {
    use imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
    let jpeg = encode(&photograph(), ImageFormat::Jpeg);
    let stored = picture(12, &still(&jpeg)).to_rgba8();
    let upright = [
        stored.clone(),
        flip_horizontal(&stored),
        rotate180(&stored),
        flip_vertical(&stored),
        rotate270(&flip_horizontal(&stored)),
        rotate90(&stored),
        rotate90(&flip_horizontal(&stored)),
        rotate270(&stored),
    ];
    for (orientation, expected) in (1..).zip(upright) {
        let directory = words(&[42, 8, 0, 1, 0x112, 3, 1, 0, orientation, 0, 0, 0]);
        let exif = [b"\xff\xe1\0\x22Exif\0\0II", &directory[..]].concat();
        let packed = pack(&[&jpeg[..2], &exif, &jpeg[2..]].concat());
        let size = packed.atlas().frames()[0].size();
        assert_eq!(size, Size::new(expected.width(), expected.height()));
        assert_eq!(cels(&packed), [visible(&expected)], "{orientation}");
    }
}

#[test]
fn the_end_of_a_thumbnail_is_not_the_end_of_the_jpeg() {
    let jpeg = encode(&photograph(), ImageFormat::Jpeg);
    let length = (jpeg.len() as u16 + 2).to_be_bytes();
    let file = [&jpeg[..2], b"\xff\xed", &length, &jpeg, &jpeg[2..]].concat();
    assert_eq!(still(&file), still(&jpeg));
    assert_refused(&file[..file.len() - 8], &["cut short"]);
}

#[test]
fn a_folder_may_mix_formats_and_cases_and_lack_extensions() {
    let folder = tempfile::tempdir().unwrap();
    let red = picture(1, &[RED]);
    for (name, format) in [
        ("a.BMP", ImageFormat::Bmp),
        ("b.Tga", ImageFormat::Tga),
        ("c.jpeg", ImageFormat::Qoi),
        ("d", ImageFormat::Gif),
        ("e.webp", ImageFormat::WebP),
    ] {
        std::fs::write(folder.path().join(name), encode(&red, format)).unwrap();
    }
    std::fs::write(folder.path().join("CREDITS"), "BMX bike by the art team").unwrap();
    let packed = Packer::new(folder.path()).name("art").pack().unwrap();
    assert_eq!(cels(&packed), [[RED]; 5]);
}

#[test]
fn an_adobe_swatch_is_passed_over_but_a_damaged_ase_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("hero.png", &encode(&picture(1, &[RED]), ImageFormat::Png));
    write("palette.ASE", b"ASEF\0\x01\0\0\0\0\0\0");
    let packer = || Packer::new(folder.path()).name("art");
    let packed = packer().pack().unwrap();
    assert_eq!((cels(&packed).len(), packed.warnings().len()), (1, 0));

    write("villain.ase", b"half a file");
    assert_says(&failure(packer()), &["villain.ase"]);
}
