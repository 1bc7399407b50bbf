//! Files that are damaged, or are not what their names say.

use image::ImageFormat;

use crate::make::{encode, picture};
use crate::packed::{BLUE, CLEAR, GREEN, RED, assert_refused, fixture, packer};

fn samples() -> Vec<Vec<u8>> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Qoi, Tga, WebP};
    let art = picture(6, &[RED, GREEN, CLEAR, BLUE].repeat(9));
    let mut files = Vec::from([Bmp, Gif, Png, Qoi, Tga, WebP].map(|format| encode(&art, format)));
    files.push(encode(&art.to_rgb8().into(), Jpeg));
    files.push(fixture("lossy.webp"));
    if cfg!(feature = "aseprite") {
        files.push(fixture("hero.aseprite"));
    }
    files
}

#[test]
fn an_empty_file_is_called_empty() {
    assert_refused(&[], &["empty"]);
}

#[test]
fn a_git_lfs_pointer_is_explained() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
    assert_refused(pointer, &["Git LFS pointer", "git lfs pull"]);
}

#[test]
fn formats_that_are_not_read_are_named() {
    for (start, name) in [
        (&b"8BPS\0\x01"[..], "PSD"),
        (b"II*\0", "TIFF"),
        (b"MM\0*", "TIFF"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
        (b"<?xml version=\"1.0\"?>\n<svg>", "SVG"),
        (b"<!DOCTYPE html><html><svg>", "HTML"),
        (b"DDS |", "DDS"),
        (b"\xabKTX 20\xbb", "KTX2"),
    ] {
        assert_refused(&[start, &[0; 32]].concat(), &[name, "export it as PNG"]);
    }
}

#[test]
fn other_content_gets_the_list_of_formats() {
    assert_refused(
        b"A note that was saved under the wrong name.",
        &["not a PNG, JPEG"],
    );
}

#[test]
fn a_png_with_converted_line_endings_is_explained() {
    assert_refused(b"\x89PNG\n\x1a\n\0\0\0\rIHDR", &["line endings"]);
}

#[cfg(not(feature = "aseprite"))]
#[test]
fn an_aseprite_file_names_the_feature_it_needs() {
    assert_refused(&fixture("hero.aseprite"), &["`aseprite` feature"]);
}

#[cfg(not(feature = "svg"))]
#[test]
fn the_svg_option_names_the_feature_it_needs() {
    let message = crate::packed::failure(packer("art.svg", &fixture("badge.svg")).svg(true));
    assert!(message.contains("`svg` feature"), "{message}");
}

#[test]
fn a_file_that_is_cut_short_is_never_half_packed() {
    for file in samples() {
        for length in [file.len() / 2, file.len() - 20] {
            assert_refused(&file[..length], &["damaged"]);
        }
    }
}

#[test]
fn random_damage_gives_sprites_or_an_error_that_names_the_file() {
    let mut random = fastrand::Rng::with_seed(1);
    for sample in samples() {
        for _ in 0..60 {
            let mut file = sample.clone();
            for _ in 0..random.usize(1..4) {
                file[random.usize(..sample.len())] = random.u8(..);
            }
            match packer("art.png", &file).max_total_pixels(4096).pack() {
                Ok(packed) => assert!(!packed.atlas().frames().is_empty()),
                Err(error) => {
                    let message = error.to_string();
                    assert!(message.contains("art.png"), "{message}");
                    let is_a_dump = message.contains(['{', '[']) || message.contains("(\"");
                    assert!(!is_a_dump && !message.contains(" 1 frames"), "{message}");
                }
            }
        }
    }
}
