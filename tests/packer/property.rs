//! What holds for any sprites under any options.

use std::collections::HashSet;

use fastrand::Rng;
use spritebake::{Bundle, Compression, Effort, Image, Packed, Packer, Rect, Strategy};

use crate::support::*;

struct Case {
    sprites: Vec<Image>,
    packer: Packer,
    gap: u32,
    border: u32,
}

fn case(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let mut sprites: Vec<Image> = Vec::new();
    for _ in 0..rng.usize(1..24) {
        let repeated = rng.choice(&sprites).filter(|_| rng.u8(..5) == 0).cloned();
        sprites.push(repeated.unwrap_or_else(|| random_sprite(&mut rng)));
    }
    let (padding, extrude, border) = (rng.u32(..4), rng.u32(..3), rng.u32(..3));
    let packer = (sprites.iter().enumerate())
        .fold(Packer::empty(), |packer, (index, sprite)| {
            packer.sprite(format!("f{}/s{index}", index % 3), sprite.clone())
        })
        .trim(rng.bool())
        .trim_margin(rng.u32(..2))
        .rotate(rng.bool())
        .bleed(rng.bool())
        .dedupe(rng.bool())
        .padding(padding)
        .extrude(extrude)
        .border(border)
        .max_size(rng.u32(32..100), rng.u32(32..100))
        .power_of_two(rng.u8(..4) == 0)
        .square(rng.u8(..4) == 0)
        .strategy(*rng.choice(Strategy::ALL).unwrap())
        .effort(*rng.choice(&[Effort::Fast, Effort::Normal]).unwrap())
        .compression(*rng.choice(Compression::ALL).unwrap());
    Case {
        sprites,
        packer,
        gap: padding.max(2 * extrude),
        border,
    }
}

fn assert_spaced(packed: &Packed, case: &Case) {
    for page in packed.atlas().pages() {
        let rects: HashSet<Rect> = page.frames().iter().map(|frame| frame.rect()).collect();
        for a in &rects {
            assert!(a.x.min(a.y) >= case.border);
            assert!(
                a.right() + case.border <= page.size().width
                    && a.bottom() + case.border <= page.size().height
            );
            let is_before =
                |a: &Rect, b: &Rect| a.right() + case.gap <= b.x || a.bottom() + case.gap <= b.y;
            assert!(
                rects
                    .iter()
                    .all(|b| a == b || is_before(a, b) || is_before(b, a)),
                "{a:?} is crowded"
            );
        }
    }
}

#[test]
fn every_sprite_comes_back_from_every_output_on_any_number_of_threads() {
    for seed in 0..48 {
        let case = case(seed);
        let packed = case.packer.clone().jobs(1).pack().unwrap();
        assert_spaced(&packed, &case);
        assert_eq!(packed.atlas().frames().len(), case.sprites.len());
        for (index, sprite) in case.sprites.iter().enumerate() {
            assert_shows(
                packed.pages(),
                &frame(&packed, &format!("f{}/s{index}", index % 3)),
                sprite,
            );
        }
        for (page, pixels) in packed.atlas().pages().iter().zip(packed.pages()) {
            assert!(
                decode_png(packed.file(page.file_name()).unwrap()) == *pixels,
                "seed {seed}"
            );
        }
        let bundle = Bundle::decode(packed.file("sprites.bin").unwrap()).unwrap();
        assert!(
            bundle.atlas() == packed.atlas() && bundle.pages() == packed.pages(),
            "seed {seed}"
        );
        assert!(
            case.packer.jobs(8).pack().unwrap().files() == packed.files(),
            "seed {seed}"
        );
    }
}

#[test]
fn compression_changes_neither_layout_nor_pixels() {
    let packer = Packer::new(repository().join("test-assets/sprites")).trim(true);
    let [fast, small] = [Compression::Fast, Compression::Small]
        .map(|level| packer.clone().compression(level).pack().unwrap());
    assert!(fast.atlas() == small.atlas() && fast.pages() == small.pages());
    let mixed = packer.page_compression(Compression::Small).pack().unwrap();
    assert!(
        mixed.file("sprites.png") == small.file("sprites.png")
            && mixed.file("sprites.bin") == fast.file("sprites.bin")
    );
}
