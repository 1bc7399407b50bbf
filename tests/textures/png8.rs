//! PNG pages with a palette.

#![cfg(feature = "palette")]

use spritebake::{Compression, Format, Image, Packed, Packer, Texture};

use crate::art::{ball, packer, paint, solid};
use crate::decode::{first_file, pixels, psnr};
use crate::support::*;

const COLOUR_TYPE: usize = 25;

fn stored(packed: &Packed) -> Image {
    assert_eq!(first_file(packed)[COLOUR_TYPE], 3, "it has no palette");
    decode_png(first_file(packed))
}

fn assert_keeps_clear_and_opaque(page: &Image, stored: &Image) {
    for (before, after) in pixels(page).iter().zip(pixels(stored)) {
        assert!(
            (before[3] == 0) == (after[3] == 0) && (before[3] < 255 || after[3] == 255),
            "{before:?} became {after:?}"
        );
    }
}

#[test]
fn many_colours_are_reduced_without_touching_clear_or_opaque() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut sprites: Vec<_> = (0..12)
        .map(|_| ball(40, [rng.u8(..), rng.u8(..), rng.u8(..)]))
        .collect();
    sprites.push(paint(16, 16, |x, y| [200, 30, 90, (x + y * 16) as u8]));
    for switches in 0..8 {
        let [dither, premultiply, fast] = [1, 2, 4].map(|bit| switches & bit != 0);
        let compression = if fast {
            Compression::Fast
        } else {
            Compression::Small
        };
        let packer = packer(Texture::Png8, sprites.clone()).compression(compression);
        let packed = packer
            .dither(dither)
            .premultiply(premultiply)
            .pack()
            .unwrap();
        let (page, stored) = (&packed.pages()[0], stored(&packed));
        assert_keeps_clear_and_opaque(page, &stored);
        assert!(psnr(page, &stored, premultiply) > 35.0, "{switches}");
    }
}

#[test]
fn one_opaque_pixel_among_translucent_ones_stays_opaque() {
    let haze = paint(300, 300, |x, y| {
        [x as u8, y as u8, 7, if (x, y) == (5, 5) { 255 } else { 90 }]
    });
    let packed = packer(Texture::Png8, [haze]).pack().unwrap();
    assert_keeps_clear_and_opaque(&packed.pages()[0], &stored(&packed));
}

#[test]
fn a_large_flat_area_keeps_its_colour() {
    let sprites = [
        solid(701, 601, [255, 253, 251, 255]),
        ball(60, [90, 20, 255]),
        ball(60, [9, 200, 25]),
    ];
    let packed = packer(Texture::Png8, sprites.clone()).pack().unwrap();
    assert_shows(&[stored(&packed)], &frame(&packed, "0"), &sprites[0]);
}

#[test]
fn art_that_fits_a_palette_is_exact_whatever_its_bleed_and_gaps_add() {
    // 255 colours with holes between them, and 256 with no transparency of their own.
    let holed = paint(30, 17, |x, y| {
        [(x / 2 + y * 15) as u8, 1, 2, x as u8 % 2 * 255]
    });
    let full = paint(16, 16, |x, y| [(x + y * 16) as u8, 1, 2, 255]);
    for sprite in [holed, full] {
        let packer = packer(Texture::Png8, [sprite.clone()]).border(3);
        let packed = packer.dither(true).pack().unwrap();
        assert_shows(&[stored(&packed)], &frame(&packed, "0"), &sprite);
    }
    let packed = packer(Texture::Png8, [ball(8, [255, 0, 0])])
        .pack()
        .unwrap();
    assert!(stored(&packed) == packed.pages()[0], "the bleed fits too");
}

#[test]
fn a_cached_page_is_not_reused_for_other_options() {
    let scratch = Scratch::new();
    let balls = || {
        packer(
            Texture::Png8,
            [ball(40, [250, 60, 20]), ball(40, [9, 99, 250])],
        )
    };
    let [plain, dithered] = [false, true].map(|dither| {
        let packer = balls().dither(dither).cache(scratch.path("cache"));
        packer.pack_to(scratch.path("out")).unwrap();
        scratch.read("out/sheet.png")
    });
    assert!(plain != dithered && dithered == first_file(&balls().dither(true).pack().unwrap()));
}

#[test]
#[ignore = "needs ../shared"]
fn corpus_art_takes_about_a_third_of_the_lossless_size() {
    let pack = |texture| {
        let packer = Packer::new(shared("corpus/platformer")).texture(texture);
        let packer = packer
            .compression(Compression::Small)
            .formats([Format::Json]);
        packer.max_size(4096, 4096).pack().unwrap()
    };
    let (lossless, reduced) = (pack(Texture::Png), pack(Texture::Png8));
    let [before, after] = [&lossless, &reduced].map(|packed| first_file(packed).len());
    let (page, stored) = (&reduced.pages()[0], stored(&reduced));
    let quality = psnr(page, &stored, false);
    println!("png8: {after} of {before} bytes, {quality:.1} dB");
    assert!(after * 100 <= before * 35 && quality >= 40.0);
    assert_keeps_clear_and_opaque(page, &stored);
}
