use std::io::Read;

use super::filter::Filter;
use super::*;

const LEVELS: [Compression; 3] = [Compression::Fast, Compression::Small, Compression::Smallest];
const BIT_DEPTH: usize = 24;
const COLOUR_TYPE: usize = 25;

fn paint(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    Image::from_rgba(Size::new(width, height), rgba.collect()).unwrap()
}

/// Rows that are long and cheap to compress, so that a few make several bands.
fn several_bands(rows: u32) -> Image {
    let mut page = Image::blank(Size::new(16_001, rows));
    let mut rng = fastrand::Rng::with_seed(1);
    for row in page.rgba_mut().chunks_mut(16_001 * 4) {
        rng.fill(&mut row[4000..4100]);
    }
    page
}

/// Encodes `image` and checks that another decoder gets every byte back.
fn round_trip(image: &Image, compression: Compression) -> Vec<u8> {
    let file = encode(image, compression, &Cache::default());
    let decoded = image::load_from_memory(&file).unwrap().into_rgba8();
    assert_eq!(Size::new(decoded.width(), decoded.height()), image.size());
    assert!(
        decoded.as_raw() == image.rgba(),
        "{image:?} at {compression:?}"
    );
    file
}

#[test]
fn any_size_and_number_of_colours_comes_back_exactly() {
    let mut rng = fastrand::Rng::with_seed(7);
    for colours in [1, 2, 3, 4, 5, 16, 17, 256, 257, 2000] {
        for opaque in [0, 0xff00_0000] {
            let palette: Vec<_> = (0..colours)
                .map(|_| (rng.u32(..) | opaque).to_le_bytes())
                .collect();
            let image = paint(rng.u32(1..40), rng.u32(1..30), |_, _| {
                palette[rng.usize(..colours)]
            });
            for compression in LEVELS {
                round_trip(&image, compression);
            }
        }
    }
}

#[test]
fn every_filter_is_undone_by_a_decoder() {
    let mut rng = fastrand::Rng::with_seed(2);
    let image = paint(9, 40, |_, _| {
        [rng.u8(..), rng.u8(..4), rng.u8(250..), rng.u8(..)]
    });
    let mut data = Vec::new();
    let mut above = &[0; 36][..];
    for (row, filter) in image.rgba().chunks(36).zip(Filter::ALL.into_iter().cycle()) {
        filter.apply(row, above, 4, &mut data);
        above = row;
    }
    let file = from_fast_rows(
        image.size(),
        &zlib::join(vec![zlib::segment(
            zlib::deflate(&data, 1, zlib::Matches::All),
            &data,
        )]),
    );
    assert_eq!(
        image::load_from_memory(&file).unwrap().as_bytes(),
        image.rgba()
    );
}

#[test]
fn a_palette_is_written_up_to_256_colours_in_the_fewest_bits() {
    for (colours, depth, colour_type) in
        [(2, 1, 3), (4, 2, 3), (16, 4, 3), (256, 8, 3), (257, 8, 6)]
    {
        let image = paint(257, 2, |x, _| (x % colours).to_le_bytes());
        let file = round_trip(&image, Compression::Small);
        assert_eq!(
            [file[BIT_DEPTH], file[COLOUR_TYPE]],
            [depth, colour_type],
            "{colours} colours"
        );
    }
}

#[test]
fn an_opaque_image_is_stored_without_alpha() {
    let image = paint(20, 20, |x, y| [x as u8, y as u8, 0, 255]);
    assert_eq!(round_trip(&image, Compression::Small)[COLOUR_TYPE], 2);
}

#[test]
fn a_gradient_is_filtered() {
    let image = paint(100, 100, |x, y| [x as u8, y as u8, (x + y) as u8, 200]);
    let [fast, small, smallest] = LEVELS.map(|compression| round_trip(&image, compression).len());
    assert!(
        small * 20 < fast && smallest <= small,
        "{fast}, {small}, {smallest}"
    );
}

#[test]
fn bands_join_into_one_image() {
    round_trip(&several_bands(18), Compression::Small);
}

#[test]
fn fast_rows_are_one_zlib_stream_of_unfiltered_rows() {
    for page in [several_bands(11), paint(777, 200, |_, _| [255; 4])] {
        let rows = fast_rows(&page, &Cache::default());
        let mut data = Vec::new();
        flate2::read::ZlibDecoder::new(&rows[..])
            .read_to_end(&mut data)
            .unwrap();
        let expected: Vec<_> = page
            .rgba()
            .chunks(page.stride())
            .map(|row| [&[0], row].concat())
            .collect();
        assert!(data == expected.concat());
        assert!(from_fast_rows(page.size(), &rows) == round_trip(&page, Compression::Fast));
    }
}

#[test]
fn cached_bands_give_the_bytes_of_a_cold_run() {
    let folder = tempfile::tempdir().unwrap();
    let check = |page: &Image, compression| {
        let cache = Cache::open(folder.path());
        assert!(encode(page, compression, &cache) == encode(page, compression, &Cache::default()));
        cache.commit();
    };
    // The same bytes in another shape.
    check(&Image::blank(Size::new(4, 6)), Compression::Fast);
    check(&Image::blank(Size::new(6, 4)), Compression::Fast);
    // A colour that is new in one band moves the indices of the others.
    let mut page = Image::blank(Size::new(16_384, 17));
    page.rgba_mut()[..4].fill(255);
    check(&page, Compression::Small);
    page.rgba_mut()[16_384 * 16 * 4] = 9;
    check(&page, Compression::Small);
}

#[test]
fn an_image_without_pixels_is_still_a_png() {
    let file = encode(
        &Image::blank(Size::new(0, 3)),
        Compression::Small,
        &Cache::default(),
    );
    assert_eq!(
        image::load_from_memory(&file)
            .unwrap()
            .into_rgba8()
            .as_raw(),
        &[0; 4]
    );
}

#[test]
fn only_premultiplied_alpha_is_noted() {
    let image = paint(2, 2, |_, _| [1, 2, 3, 4]);
    let plain = round_trip(&image, Compression::Fast);
    let mut file = plain.clone();
    record_alpha(&mut file, AlphaMode::Straight);
    assert_eq!(file, plain);
    record_alpha(&mut file, AlphaMode::Premultiplied);
    assert!(file[HEADER_END + 4..].starts_with(b"tEXtAlpha\0premultiplied"));
    assert_eq!(
        image::load_from_memory(&file).unwrap().as_bytes(),
        image.rgba()
    );
}
