//! The filter that makes mip levels.

use spritebake::{Packer, Texture};

use crate::art::{Pixel, packer, paint};
use crate::decode::{levels, pixel, pixels};

/// A chequerboard of two pixels.
fn chequered(first: Pixel, second: Pixel) -> Packer {
    packer(
        Texture::Ktx2Rgba8,
        [paint(
            4,
            4,
            |x, y| if (x + y) % 2 == 0 { first } else { second },
        )],
    )
    .mip_levels(3)
}

#[track_caller]
fn assert_averages_to(packer: Packer, expected: Pixel) {
    let levels = levels(&packer.pack().unwrap());
    assert_eq!(pixels(&levels[1]), [expected; 4]);
    assert_eq!(pixels(&levels[2]), [expected]);
}

#[test]
fn black_and_white_average_in_linear_light() {
    for (srgb, premultiply) in [(false, false), (false, true), (true, false), (true, true)] {
        let packer = chequered([0, 0, 0, 255], [255; 4])
            .srgb(srgb)
            .premultiply(premultiply);
        assert_averages_to(packer, [188, 188, 188, 255]);
    }
}

#[test]
fn transparent_pixels_do_not_darken_their_neighbours() {
    let half_covered = || chequered([255; 4], [0; 4]).bleed(false);
    assert_averages_to(half_covered(), [255, 255, 255, 128]);
    assert_averages_to(half_covered().premultiply(true), [128; 4]);
    assert_averages_to(
        half_covered().premultiply(true).srgb(true),
        [188, 188, 188, 128],
    );
}

#[test]
fn colours_count_by_their_alpha() {
    // Three quarters and one quarter of full light.
    assert_averages_to(
        chequered([255, 0, 0, 192], [0, 255, 0, 64]),
        [225, 137, 0, 128],
    );
}

#[test]
fn every_level_bleeds_colour_past_the_outline() {
    let left_half = paint(
        16,
        16,
        |x, _| if x < 8 { [200, 100, 50, 255] } else { [0; 4] },
    );
    let packed = packer(Texture::DdsRgba8, [left_half])
        .mip_levels(4)
        .pack()
        .unwrap();
    for (level, image) in levels(&packed).iter().enumerate() {
        assert_eq!(
            pixel(image, 8 >> level, 0),
            [200, 100, 50, 0],
            "level {level}"
        );
    }
}
