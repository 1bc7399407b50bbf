//! Whatever the packer makes comes back exactly.

use fastrand::Rng;
use spritebake::{Bundle, Compression, Effort, Packer, Rule};

use crate::make::{art, asset, draw, exact_bundle, random_sprites};

const SPRITE_CODECS: [Compression; 2] = [Compression::Small, Compression::Smallest];

#[test]
fn random_art_survives_random_options() {
    for seed in 0..24 {
        for &compression in Compression::ALL {
            let rng = &mut Rng::with_seed(seed);
            let count = rng.usize(1..12);
            let packer = random_sprites(rng, count, 40)
                .rule(Rule::new("art/sprite_1").data(rng.bool()))
                .effort(Effort::Fast)
                .trim(rng.bool())
                .rotate(rng.bool())
                .bleed(rng.bool())
                .premultiply(rng.u8(..4) == 0)
                .padding(rng.u32(..4))
                .extrude(rng.u32(..4))
                .border(rng.u32(..3))
                .max_size(rng.u32(56..128), 64);
            exact_bundle(packer, compression);
        }
    }
}

#[test]
fn frames_and_animations_are_found_by_name_with_or_without_pixels() {
    let packer = Packer::new(asset("test-assets/sprites")).trim(true);
    let bytes = exact_bundle(packer, Compression::Small);
    let (bundle, alone) = (
        Bundle::decode(&bytes).unwrap(),
        Bundle::decode_atlas(&bytes).unwrap(),
    );
    assert_eq!(alone.atlas(), bundle.atlas());
    let (frame, animation) = (bundle.frames()[3], bundle.atlas().animations()[0]);
    assert_eq!(bundle.get(frame.name()), Some(frame));
    assert_eq!(bundle.animation(animation.name()), Some(animation));
    assert_eq!(bundle.get("no such sprite"), None);
}

#[test]
fn lines_dots_and_blank_sprites_survive() {
    let rng = &mut Rng::with_seed(1);
    for &compression in Compression::ALL {
        let packer = Packer::empty()
            .sprite("blank", draw(5, 5, |_, _| [9, 9, 9, 0]))
            .sprite("column", art(rng, 1, 300))
            .sprite("dot", art(rng, 1, 1))
            .sprite("row", art(rng, 300, 1));
        exact_bundle(packer.trim(true), compression);
    }
}

#[test]
fn a_sprite_too_large_for_a_chunk_is_stored_in_tiles() {
    let stripes = draw(2100, 1001, |_, y| [y as u8, 0, 0, 255]);
    let packer = Packer::empty().sprite("sky", stripes).max_size(4096, 4096);
    assert!(exact_bundle(packer, Compression::Small).len() < 10_000);
}

#[test]
fn bleed_and_rings_cost_next_to_nothing() {
    for compression in SPRITE_CODECS {
        let packer = || {
            random_sprites(&mut Rng::with_seed(5), 12, 32)
                .rotate(true)
                .padding(8)
        };
        let plain = exact_bundle(packer().bleed(false).extrude(0), compression).len();
        let dressed = exact_bundle(packer().extrude(4), compression).len();
        assert!(dressed <= plain + 16, "{dressed} bytes against {plain}");
    }
}

#[test]
fn a_data_sprite_does_not_make_the_others_pay_for_their_bleed() {
    for compression in SPRITE_CODECS {
        let others = || random_sprites(&mut Rng::with_seed(6), 12, 32);
        let normals = draw(2, 2, |x, y| [x as u8, y as u8, 255, 0]);
        let with_data = others()
            .sprite("normals", normals)
            .rule(Rule::new("normals").data(true));
        let grown = exact_bundle(with_data, compression).len();
        assert!(grown <= exact_bundle(others(), compression).len() + 60);
    }
}

#[test]
fn a_repeat_far_beyond_the_window_of_deflate_is_nearly_free() {
    let rng = &mut Rng::with_seed(7);
    let noise: Vec<_> = (0..120 * 120)
        .map(|_| (rng.u32(..) | 255 << 24).to_le_bytes())
        .collect();
    let first =
        || Packer::empty().sprite("a", draw(120, 120, |x, y| noise[(y * 120 + x) as usize]));
    let narrower = || draw(100, 120, |x, y| noise[(y * 120 + x + 9) as usize]);
    for compression in SPRITE_CODECS {
        let alone = exact_bundle(first(), compression).len();
        let both = exact_bundle(first().sprite("b", narrower()), compression).len();
        assert!(both < alone + alone / 20, "{both} bytes against {alone}");
    }
}
