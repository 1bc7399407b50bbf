//! What is diced, how finely, and what is refused.

use fastrand::Rng;
use spritebake::{Format, Frame, Insets, NineSlice, Packed, Rect, Rule, Strategy, Transform, Vec2};

use crate::art::{families, noise, packer};
use crate::sampler::{Drawn, Filter, page_area, pieces};
use crate::support::{
    CLEAR, Scratch, assert_fails, contents, drawn, frame, packer_of, pixel, unique,
};

fn quads(packed: &Packed) -> usize {
    packed.atlas().frames().iter().flat_map(pieces).count()
}

#[test]
fn a_diced_frames_own_rectangle_shows_nothing() {
    let packed = packer(&families(0)).dice(true).pack().unwrap();
    let ant = frame(&packed, "ant_1");
    assert!(ant.is_diced() && pieces(&ant).len() > 1);
    assert_eq!(ant.rect().size().area(), 0);
}

#[test]
fn rules_choose_what_is_diced_and_nine_slices_and_data_stay_whole() {
    let sprites = families(1);
    let diced =
        |packed: Packed| ["ant_0", "bee_0", "cat_0"].map(|name| frame(&packed, name).is_diced());
    let by_rule = packer(&sprites).rule(Rule::new("bee_*").dice(true));
    assert_eq!(diced(by_rule.pack().unwrap()), [false, true, false]);
    let all = packer(&sprites).dice(true);
    let except = all.clone().rule(Rule::new("ant_*").dice(false));
    assert_eq!(diced(except.pack().unwrap()), [false, true, true]);
    let panel = Rule::new("bee_0").nine_slice(NineSlice::new(Insets::new(2, 2, 2, 2)));
    let special = all.rule(panel).rule(Rule::new("cat_0").data(true));
    assert_eq!(diced(special.pack().unwrap()), [true, false, false]);
}

#[test]
fn a_higher_price_gives_fewer_quads_on_a_larger_page() {
    let packer = packer(&families(2)).trim(true).dice(true);
    let [cheap, dear] = [8, 400].map(|price| packer.clone().dice_price(price).pack().unwrap());
    assert!(quads(&cheap) > 2 * quads(&dear) && page_area(&cheap) < page_area(&dear));
    let by_rule = packer.dice_price(8).rule(Rule::new("*").dice_price(400));
    assert!(by_rule.pack().unwrap().pages() == dear.pages());
}

#[test]
fn no_sprite_gets_more_than_64_pieces() {
    let mut rng = Rng::with_seed(0);
    let stars = drawn(200, 200, |x, y| {
        if x % 12 == 0 && y % 12 == 0 {
            noise(&mut rng)
        } else {
            CLEAR
        }
    });
    let packed = packer_of([("stars", stars)])
        .dice(true)
        .dice_price(0)
        .pack()
        .unwrap();
    assert!((2..=64).contains(&quads(&packed)));
}

#[test]
fn art_with_nothing_to_save_is_packed_as_without_dicing() {
    let tiles = packer_of([("a", unique(16, 16, 0)), ("b", unique(16, 16, 1))]).padding(0);
    assert!(tiles.pack().unwrap().pages() == tiles.dice(true).pack().unwrap().pages());
}

#[test]
fn without_dedupe_no_pixels_are_shared() {
    let packed = packer(&families(3))
        .dice(true)
        .dedupe(false)
        .pack()
        .unwrap();
    let covered = packed.atlas().frames().iter().flat_map(pieces);
    assert!(covered.map(|piece| piece.size().area()).sum::<u64>() < page_area(&packed));
}

#[test]
fn a_part_of_a_diced_frame_shows_the_same_pixels_and_hits_as_before() {
    let sprites = families(4);
    let packer = packer(&sprites).trim(true).rotate(true);
    let (whole, diced) = (packer.pack().unwrap(), packer.dice(true).pack().unwrap());
    let (name, image) = &sprites[3];
    let window = Rect::new(11, 7, 30, 35);
    let parts = [&whole, &diced].map(|packed| frame(packed, name).sub(window));
    assert!(pieces(&parts[1]).len() > 1);
    let drawn = Drawn::new(&parts[1], diced.pages());
    for (x, y) in (0..35).flat_map(|y| (0..30).map(move |x| (x, y))) {
        let expected = pixel(image, window.x + x, window.y + y).map(f64::from);
        assert_eq!(
            drawn.sample(f64::from(x) + 0.5, f64::from(y) + 0.5, Filter::Nearest),
            expected
        );
        let point = Vec2::new(x as f32 * 3.0 - 50.0, y as f32 * 3.0 - 50.0);
        let hits = |frame: Frame<'_>| frame.hit(Transform::at(0.0, 0.0), point);
        assert_eq!(hits(parts[0]), hits(parts[1]));
        assert_eq!(hits(frame(&whole, name)), hits(frame(&diced, name)));
    }
}

#[test]
fn what_cannot_hold_pieces_is_refused_before_packing() {
    let scratch = Scratch::new();
    scratch.write("art/broken.png", "no image");
    let dicing = || scratch.packer().dice(true);
    for &format in Format::WRITABLE
        .iter()
        .filter(|format| !format.capabilities().meshes)
    {
        assert_fails(
            dicing().formats([format]),
            &[format.name(), "diced", "`dice`"],
        );
    }
    let by_rule = scratch.packer().rule(Rule::new("*").dice(true));
    assert_fails(by_rule.formats([Format::Sparrow]), &["sparrow", "diced"]);
    assert_fails(dicing().strategy(Strategy::Grid), &["grid", "`dice`"]);
    assert_fails(dicing().extrude(65), &["65", "`extrude`"]);
    assert_fails(dicing().max_size(2, 2), &["2x2", "`max_size`"]);
}

#[test]
fn too_few_pages_are_reported_with_the_sprites_left_over() {
    let packer = packer(&families(5))
        .dice(true)
        .max_size(92, 92)
        .max_pages(1);
    assert_fails(packer, &["limit of 1 page", "_"]);
}

#[test]
fn neither_threads_nor_the_cache_change_the_result() {
    let (scratch, mut sprites) = (Scratch::new(), families(6));
    let run = |sprites: &[_], out: &str, jobs: usize, is_cached: bool| {
        let packer = packer(sprites)
            .trim(true)
            .dice(true)
            .outline(8)
            .rule(Rule::new("cat_*").dice(false))
            .jobs(jobs);
        let packer = if is_cached {
            packer.cache(scratch.path("cache"))
        } else {
            packer
        };
        packer.pack_to(scratch.path(out)).unwrap();
        contents(scratch.path(out))
    };
    for edited in [0, 8, 14] {
        assert!(run(&sprites, "cached", 3, true) == run(&sprites, "fresh", 1, false));
        sprites[edited].1 = sprites[edited + 3].1.clone();
    }
}
