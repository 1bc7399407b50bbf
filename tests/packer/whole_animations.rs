//! Animations stay on one page for the formats whose loaders look no further.

use spritebake::layout::Strategy;
use spritebake::{Format, Image, Packed, Packer, Rule};

use crate::support::*;

/// Four frames fit a page.
fn packer(sprites: &[(String, Image)]) -> Packer {
    let sprites = sprites.iter().map(|(name, image)| (&**name, image.clone()));
    packer_of(sprites).max_size(48, 48).formats([Format::Json])
}

/// The animations `a` to `d` of three frames each, whose pixels `seed` chooses.
fn four_animations(seed: impl Fn(u8, u8) -> u8) -> Vec<(String, Image)> {
    let sprite = |at: u8| {
        let name = format!("{}_{}", char::from(b'a' + at / 3), at % 3);
        (name, unique(20, 20, seed(at / 3, at % 3)))
    };
    (0..12).map(sprite).collect()
}

fn distinct(animation: u8, step: u8) -> u8 {
    animation * 3 + step
}

fn split(packed: &Packed) -> Vec<&str> {
    let animations = packed.atlas().animations().iter();
    let split = animations.filter(|animation| {
        let pieces = animation.frames().iter().flat_map(|it| it.stored_pieces());
        let pages = Vec::from_iter(pieces.map(|piece| piece.page()));
        pages.iter().any(|&page| page != pages[0])
    });
    split.map(|animation| animation.name()).collect()
}

#[track_caller]
fn assert_whole(packer: Packer, sprites: &[(String, Image)]) -> Packed {
    let packed = packer.pack().unwrap();
    assert_eq!(split(&packed), [""; 0]);
    for (name, image) in sprites {
        assert_shows(packed.pages(), &frame(&packed, name), image);
    }
    packed
}

#[test]
fn a_page_is_spent_only_for_a_format_that_needs_it() {
    let sprites = four_animations(distinct);
    for format in [Format::Json, Format::JsonArray, Format::Ssa] {
        let packed = assert_whole(packer(&sprites).formats([format]), &sprites);
        assert_eq!(packed.pages().len(), 4);
    }
    for format in [Format::Bundle, Format::Multiatlas, Format::LibGdx] {
        let packed = packer(&sprites).formats([format]).pack().unwrap();
        assert_eq!(packed.pages().len(), 3);
    }
}

#[test]
fn they_are_whole_under_every_strategy_and_with_dicing() {
    let sprites = four_animations(distinct);
    for &strategy in Strategy::ALL {
        assert_whole(packer(&sprites).strategy(strategy), &sprites);
    }
    assert_whole(packer(&sprites).dice(true), &sprites);
    assert_whole(packer(&sprites).rotate(true).trim(true), &sprites);
}

#[test]
fn diced_frames_that_fit_a_page_only_in_pieces_are_kept_together() {
    let sprite = |at: u8| {
        let paint = |x: u32, y: u32| {
            let seed = if x < 16 && y < 16 { 100 + at } else { at / 6 };
            [x as u8, y as u8, seed, 255]
        };
        (
            format!("{}_{}", char::from(b'a' + at / 6), at % 6),
            drawn(56, 56, paint),
        )
    };
    let sprites = Vec::from_iter((0..30).map(sprite));
    assert_whole(packer(&sprites).max_size(128, 128).dice(true), &sprites);
}

#[test]
fn pixels_that_several_animations_show_are_copied_to_each_page() {
    let sprites = four_animations(|animation, step| step.min(1) * distinct(animation, step));
    assert_whole(packer(&sprites), &sprites);
}

#[test]
fn equal_animations_still_share_their_pixels() {
    let mut sprites = four_animations(distinct);
    sprites.extend((0..3).map(|step| (format!("twin_{step}"), unique(20, 20, step))));
    assert_eq!(assert_whole(packer(&sprites), &sprites).pages().len(), 4);
}

#[test]
fn a_group_stays_with_the_animation_of_one_of_its_sprites() {
    let mut sprites = four_animations(distinct);
    sprites.push(("sword".into(), unique(20, 20, 99)));
    let grouped = ["c_1", "sword"].map(|name| Rule::new(name).group("held"));
    let packed = assert_whole(
        grouped.into_iter().fold(packer(&sprites), Packer::rule),
        &sprites,
    );
    assert_eq!(frame(&packed, "sword").page(), frame(&packed, "c_0").page());
}

#[test]
fn one_that_fits_no_page_gets_a_warning_and_leaves_the_others_whole() {
    let mut sprites = four_animations(distinct);
    sprites.extend((0..5).map(|step| (format!("long_{step}"), unique(20, 20, 50 + step))));
    let timed = packer(&sprites).rule(Rule::new("long").fps(5.0));
    let packed = timed.pack().unwrap();
    assert_eq!(split(&packed), ["long"]);
    assert_mentions(packed.warnings().concat(), &["span pages", "\"long\""]);
}

#[test]
fn max_pages_comes_first() {
    let packed = packer(&four_animations(distinct)).max_pages(3).pack();
    assert_eq!(packed.unwrap().pages().len(), 3);
}
