//! Seeded art under seeded options, on pages that are often too small for it.

use fastrand::Rng;
use spritebake::{Bundle, Compression, Effort, Format, Frame, Image, Packer, Rule, Size};

use crate::art::{noise, packer, shape, variant};
use crate::sampler::{assert_sampled_alike, page_area, pieces};
use crate::support::{RED, drawn, random_sprite, solid};

fn random_art(rng: &mut Rng) -> Vec<(String, Image)> {
    let mut sprites: Vec<(String, Image)> = Vec::new();
    for number in 0..rng.u32(1..9) {
        let (width, height) = (rng.u32(1..50), rng.u32(1..40));
        let image = match (rng.choice(&sprites), rng.u8(..12)) {
            (Some((_, earlier)), 5..) => variant(rng, earlier),
            (_, 0) => drawn(width, height, |_, _| noise(rng)),
            (_, 1) => random_sprite(rng),
            (_, 2) => solid(width, height, RED),
            _ => shape(rng, width, height),
        };
        sprites.push((format!("s_{number}"), image));
    }
    sprites
}

fn random_packer(rng: &mut Rng) -> Packer {
    packer(&random_art(rng))
        .name("a")
        .formats([Format::Bundle])
        .compression(Compression::Small)
        .effort(Effort::Fast)
        .trim(rng.bool())
        .trim_margin(rng.u32(..2))
        .rotate(rng.bool())
        .rule(Rule::new("s_[13]").rotate(rng.bool()))
        .extrude([1, 1, 2, 3][rng.usize(..4)])
        .align([1, 1, 2, 5][rng.usize(..4)])
        .border(rng.u32(..3))
        .premultiply(rng.u8(..4) == 0)
        .dice_price([0, 4, 20, 60][rng.usize(..4)])
}

#[test]
fn dicing_is_exact_never_larger_and_never_fails() {
    let mut diced_count = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let packer = random_packer(&mut rng);
        let reference = packer.pack().unwrap();
        let limit = Size::new(rng.u32(24..90), rng.u32(24..90));
        let packer = packer
            .max_size(limit.width, limit.height)
            .equal_pages(rng.u8(..5) == 0);
        let (whole, diced) = (packer.pack(), packer.dice(true).pack().unwrap());
        let frames = diced.atlas().frames();
        diced_count += usize::from(frames.iter().any(Frame::is_diced));

        assert_sampled_alike(&diced, &reference);
        assert!(diced.pages().iter().all(|page| page.size().fits_in(limit)));
        if let Ok(whole) = whole {
            assert!(page_area(&diced) <= page_area(&whole), "seed {seed}");
            let shares_a_page =
                |frame: &Frame<'_>| pieces(frame).iter().all(|it| it.page() == frame.page());
            assert!(frames.iter().all(shares_a_page), "seed {seed}");
        }
        let (bundle, last) = (diced.file("a.bin").unwrap(), diced.pages().len() - 1);
        assert!(
            Bundle::decode(bundle).unwrap().pages() == diced.pages(),
            "seed {seed}"
        );
        assert!(
            Bundle::decode_page(bundle, last).unwrap() == diced.pages()[last],
            "seed {seed}"
        );
    }
    assert!(diced_count >= 20, "{diced_count}");
}
