//! A diced sprite looks as the whole one does, whatever it is combined with.

use std::collections::HashSet;

use fastrand::Rng;
use spritebake::{Frame, Packed, Packer, Rule};

use crate::art::{families, long_family, noise, packer, shape};
use crate::sampler::{assert_sampled_alike, page_area, pieces};
use crate::support::{CLEAR, drawn, frame, packer_of};

/// Packs with and without dicing, and checks that dicing did something and changed nothing.
#[track_caller]
fn diced_exactly(packer: Packer) -> Packed {
    let (whole, diced) = (packer.pack().unwrap(), packer.dice(true).pack().unwrap());
    assert!(page_area(&diced) < page_area(&whole));
    assert_sampled_alike(&diced, &whole);
    diced
}

fn pages_of(frame: &Frame<'_>) -> HashSet<usize> {
    pieces(frame).iter().map(Frame::page).collect()
}

#[test]
fn families_share_most_of_their_pixels() {
    for seed in 0..3 {
        let packer = packer(&families(seed)).trim(true);
        let whole = page_area(&packer.pack().unwrap());
        assert!(page_area(&diced_exactly(packer)) < whole * 2 / 5);
    }
}

#[test]
fn untrimmed_premultiplied_and_unbled_sprites_are_exact() {
    diced_exactly(packer(&families(3)));
    diced_exactly(packer(&families(4)).trim(true).premultiply(true));
    diced_exactly(packer(&families(5)).trim(true).trim_margin(3).bleed(false));
}

#[test]
fn wide_extrusion_and_alignment_are_exact() {
    diced_exactly(
        packer(&families(6))
            .trim(true)
            .extrude(3)
            .align(4)
            .border(1),
    );
}

#[test]
fn pieces_turn() {
    let diced = diced_exactly(packer(&families(7)).trim(true).rotate(true));
    let frames = diced
        .atlas()
        .frames()
        .iter()
        .filter(|frame| frame.is_diced());
    assert!(frames.flat_map(pieces).any(|piece| piece.is_rotated()));
}

#[test]
fn a_sprites_pieces_share_a_page_even_if_its_family_cannot() {
    for (seed, side) in [(8, 104), (9, 128)] {
        let packer = packer(&long_family(seed)).trim(true).max_size(side, side);
        let diced = diced_exactly(packer);
        assert!(diced.pages().len() > 1);
        for frame in diced.atlas().frames() {
            assert_eq!(pages_of(frame), HashSet::from([frame.page()]));
        }
    }
}

#[test]
fn a_group_keeps_to_one_page() {
    let grouped = Rule::new("{ant,cat}_*").group("near");
    let diced = diced_exactly(
        packer(&families(10))
            .trim(true)
            .max_size(256, 256)
            .rule(grouped),
    );
    let members = diced.atlas().frames().iter().filter(|frame| {
        ["ant_", "cat_"]
            .iter()
            .any(|start| frame.name().starts_with(start))
    });
    assert_eq!(members.flat_map(pages_of).collect::<HashSet<_>>().len(), 1);
}

#[test]
fn a_background_larger_than_a_page_is_spread_over_several() {
    let mut rng = Rng::with_seed(0);
    let sky = drawn(
        150,
        100,
        |x, y| if x + y < 40 { CLEAR } else { noise(&mut rng) },
    );
    let packer = packer_of([("sky", sky), ("bird", shape(&mut rng, 40, 30))]).trim(true);
    let diced = packer.clone().max_size(64, 48).dice(true).pack().unwrap();
    assert!(pages_of(&frame(&diced, "sky")).len() > 4);
    assert_eq!(pages_of(&frame(&diced, "bird")).len(), 1);
    assert_sampled_alike(&diced, &packer.pack().unwrap());
}

#[test]
fn sparse_sprites_as_large_as_a_page_are_diced_onto_one() {
    let mut rng = Rng::with_seed(2);
    let mut cross = || {
        drawn(64, 64, |x, y| {
            if x == 30 || y == 30 {
                noise(&mut rng)
            } else {
                CLEAR
            }
        })
    };
    let packer = packer_of([("one", cross()), ("other", cross())]).max_size(64, 64);
    assert_eq!(diced_exactly(packer).pages().len(), 1);
}

#[test]
fn a_sprite_that_just_fits_a_page_stays_on_one() {
    let mut rng = Rng::with_seed(1);
    let wall = drawn(
        64,
        64,
        |x, y| if x + y < 20 { CLEAR } else { noise(&mut rng) },
    );
    let almost = drawn(
        62,
        62,
        |x, y| if x + y < 20 { CLEAR } else { noise(&mut rng) },
    );
    let sprites = [
        ("wall", wall),
        ("almost", almost),
        ("bird", shape(&mut rng, 40, 40)),
    ];
    let packer = packer_of(sprites).max_size(64, 64);
    let diced = packer.clone().dice(true).pack().unwrap();
    assert!(frame(&diced, "bird").is_diced());
    assert_eq!(pages_of(&frame(&diced, "almost")).len(), 1);
    assert_eq!(pages_of(&frame(&diced, "wall")).len(), 1);
    assert_sampled_alike(&diced, &packer.pack().unwrap());
}
