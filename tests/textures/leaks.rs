//! No sprite's colour reaches another, through a block or through a mip level.

use spritebake::{Image, Packed, Rect, Texture};

use crate::art::{Pixel, block_side, gpu_textures, has_encoder, is_exact, packer, paint, solid};
use crate::decode::{levels, pixel, pixels};

const RED: usize = 0;
const BLUE: usize = 2;

/// Sprites are red and blue in turn.
fn channel_of(sprite: usize) -> usize {
    [RED, BLUE][sprite % 2]
}

/// A sprite of shades of one channel, with holes that also reach its edges.
fn ragged(rng: &mut fastrand::Rng, channel: usize) -> Image {
    let holes = rng.u8(..200);
    paint(rng.u32(1..20), rng.u32(1..20), |_, _| {
        let mut pixel = [0; 4];
        if rng.u8(..) >= holes {
            (pixel[channel], pixel[3]) = (rng.u8(128..), rng.u8(128..));
        }
        pixel
    })
}

/// The texels of `level` that bilinear filtering reads anywhere in `rect`, edges included.
fn sampled(image: &Image, level: u32, rect: Rect) -> impl Iterator<Item = Pixel> {
    let span = |from: u32, to: u32, side: u32| {
        let texel = |position: u32| f64::from(position) / f64::from(1 << level) - 0.5;
        texel(from).floor() as u32..=(texel(to).ceil() as u32).min(side - 1)
    };
    let columns = span(rect.x, rect.right(), image.size().width);
    let rows = span(rect.y, rect.bottom(), image.size().height);
    rows.flat_map(move |y| columns.clone().map(move |x| pixel(image, x, y)))
}

/// BC7 and ETC2 round a zero up to a few units, whatever else is in the block.
fn assert_pure(packed: &Packed, level_count: u32, case: &str) {
    let noise = if case.contains("bc7") || case.contains("etc2") {
        12
    } else {
        0
    };
    let levels = levels(packed);
    assert_eq!(levels.len(), level_count as usize);
    for (level, image) in (0..).zip(&levels) {
        for frame in packed.atlas().frames() {
            let foreign = channel_of(frame.name().parse::<usize>().unwrap() + 1);
            let worst = sampled(image, level, frame.rect())
                .map(|texel| texel[foreign])
                .max();
            assert!(
                worst <= Some(noise),
                "{case}: {worst:?} leaks into {frame:?} at level {level}"
            );
        }
    }
}

#[test]
fn a_red_and_a_blue_tile_stay_apart_and_opaque_at_every_level() {
    for texture in [
        Texture::DdsRgba8,
        Texture::DdsBc1,
        Texture::Ktx2Bc3,
        Texture::Ktx2Bc7,
        Texture::Ktx2Astc4x4,
        Texture::KtxAstc6x6,
        Texture::KtxEtc2,
    ]
    .into_iter()
    .filter(|&it| has_encoder(it))
    {
        let tiles = [
            solid(16, 16, [255, 0, 0, 255]),
            solid(16, 16, [0, 0, 255, 255]),
        ];
        let packed = packer(texture, tiles).mip_levels(3).pack().unwrap();
        assert_pure(&packed, 3, texture.name());
        for (level, image) in (0..).zip(&levels(&packed)) {
            for frame in packed.atlas().frames() {
                assert!(
                    sampled(image, level, frame.rect()).all(|texel| texel[3] == 255),
                    "{texture} has a seam"
                );
            }
        }
    }
}

#[test]
fn ragged_sprites_never_mix_whatever_the_options() {
    let mut rng = fastrand::Rng::with_seed(11);
    for round in 0..60 {
        let texture = [Texture::DdsRgba8, Texture::Ktx2Rgba8, Texture::DdsBc3][round % 3];
        let (level_count, extrude) = (rng.u32(2..=4), rng.u32(0..4));
        let sprites: Vec<_> = (0..6)
            .map(|index| ragged(&mut rng, channel_of(index)))
            .collect();
        let packer = packer(texture, sprites)
            .mip_levels(level_count)
            .padding(0)
            .extrude(extrude)
            .border(rng.u32(0..3));
        let packed = packer
            .premultiply(rng.bool())
            .srgb(rng.bool())
            .rotate(rng.bool())
            .trim(rng.bool())
            .pack();
        assert_pure(
            &packed.unwrap(),
            level_count,
            &format!("round {round}, {texture}"),
        );
    }
}

#[test]
fn no_block_holds_pixels_of_two_sprites_or_of_their_rings() {
    let mut rng = fastrand::Rng::with_seed(12);
    for (extrude, texture) in (0..6)
        .cycle()
        .zip(gpu_textures().filter(|&texture| !is_exact(texture)))
    {
        let sprites = (1..20).map(|id| solid(rng.u32(1..9), rng.u32(1..9), [id, 0, 0, 255]));
        let packed = packer(texture, sprites)
            .padding(0)
            .extrude(extrude)
            .border(1)
            .pack()
            .unwrap();
        let page = &packed.pages()[0];
        let (width, height) = (page.size().width, page.size().height);
        let side = block_side(texture);
        assert_eq!((width % side, height % side), (0, 0));
        assert!((1..20).all(|id| pixels(page).contains(&[id, 0, 0, 255])));
        for block in 0..width * height / side / side {
            let (x, y) = (block % (width / side) * side, block / (width / side) * side);
            let ids = (0..side * side)
                .map(|at| pixel(page, x + at % side, y + at / side)[0])
                .filter(|&id| id > 0);
            assert_eq!(
                ids.clone().min(),
                ids.max(),
                "{texture}, extrude {extrude}, block at {x}, {y}"
            );
        }
    }
}
