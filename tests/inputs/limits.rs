//! Small files that claim more than the limits allow.

use image::ImageFormat;

use crate::make::{encode, gif, picture, png, webp, words};
use crate::packed::{RED, assert_refused, assert_says, failure, packer};

fn with_size(format: ImageFormat, at: impl Fn(&[u8]) -> usize, size: &[u8]) -> Vec<u8> {
    let mut file = encode(&picture(1, &[RED]).to_rgb8().into(), format);
    let at = at(&file);
    file[at..at + size.len()].copy_from_slice(size);
    file
}

#[test]
fn every_format_is_refused_from_its_header() {
    let [low, high] = 60_000_u16.to_le_bytes();
    let jpeg_frame = |file: &[u8]| {
        file.windows(2)
            .position(|pair| pair == b"\xff\xc0")
            .unwrap()
            + 5
    };
    for file in [
        png::file(&[png::header(60_000, 60_000, 8, png::RGBA), png::row(&RED)]),
        gif::file(60_000, 60_000, &[gif::frame(0, &[1], 5, gif::KEEP)]),
        webp::file(60_000, 0, &[webp::frame(0, &[RED], 5, 0)]),
        with_size(ImageFormat::Bmp, |_| 18, &words(&[60_000, 0, 60_000, 0])),
        with_size(ImageFormat::Tga, |_| 12, &words(&[60_000, 60_000])),
        with_size(ImageFormat::Qoi, |_| 4, &[0, 0, high, low].repeat(2)),
        with_size(ImageFormat::Jpeg, jpeg_frame, &[high, low].repeat(2)),
        #[cfg(feature = "aseprite")]
        crate::make::aseprite::Header::rgba(60_000, 60_000).with(&[]),
    ] {
        assert_refused(&file, &["60000x", "max_image_side"]);
    }
}

#[test]
fn the_largest_sizes_do_not_overflow() {
    let header = png::header(u32::MAX, u32::MAX, 16, png::RGBA);
    let file = png::file(&[header, png::row(&RED)]);
    let unlimited = packer("art.png", &file)
        .max_image_side(u32::MAX)
        .max_total_pixels(u64::MAX);
    assert_says(&failure(unlimited), &["4294967295x4294967295"]);
}

#[test]
fn thousands_of_large_frames_are_refused() {
    let frames = vec![gif::frame(0, &[1], 5, gif::KEEP); 5000];
    assert_refused(
        &gif::file(2000, 2000, &frames),
        &["20000000000", "max_total_pixels"],
    );
}

#[test]
fn a_frame_far_larger_than_its_canvas_is_refused() {
    let mut huge = gif::frame(0, &[1], 5, gif::KEEP);
    huge[13..17].copy_from_slice(&words(&[60_000, 60_000]));
    let file = gif::file(1, 1, &[gif::frame(0, &[1], 5, gif::KEEP), huge]);
    assert_refused(&file, &["60000x60000"]);
}

#[test]
fn a_file_may_reach_each_limit_but_not_pass_it() {
    let file = gif::file(4, 2, &vec![gif::frame(0, &[1], 5, gif::KEEP); 3]);
    let art = || packer("art.gif", &file);
    art()
        .max_image_side(4)
        .max_total_pixels(24)
        .max_sprites(3)
        .pack()
        .unwrap();
    assert_says(
        &failure(art().max_image_side(3)),
        &["4x2", "max_image_side"],
    );
    assert_says(
        &failure(art().max_total_pixels(23)),
        &["24", "23", "max_total_pixels"],
    );
    assert_says(
        &failure(art().max_sprites(2)),
        &["3 frames", "limit is 2", "max_sprites"],
    );
}
