//! Dicing, outlines, scales, maps and the other options, in random combinations.

use fastrand::Rng;
use spritebake::{
    Anchor, Bundle, Compression, Image, NamedPoint, Packed, Packer, Rect, Resample, Rule,
    SheetAnimation, Transform,
};

use crate::scales::{bundle_at, bundle_file};
use crate::support::*;

const HIT_THRESHOLD: u8 = 100;

const NAMES: [&str; 6] = ["walk_1", "walk_2", "walk_3", "rock", "tree", "twin"];
const SCALES: [&[f64]; 5] = [
    &[1.0],
    &[1.0, 0.5],
    &[1.0, 2.0],
    &[1.0, 0.333],
    &[1.0, 1.5, 0.5],
];

/// What decides the pixels of each sprite, as opposed to where they lie.
struct Look {
    scales: &'static [f64],
    maps: &'static [&'static str],
    is_premultiplied: bool,
    resample: Resample,
}

impl Look {
    fn packer(&self, scratch: &Scratch) -> Packer {
        let packer = scratch.packer().name("sprites");
        let packer = self.maps.iter().fold(packer, |packer, &map| match map {
            "_n" => packer.normal_map(map),
            _ => packer.map(map),
        });
        (packer.scales(self.scales.iter().copied()))
            .premultiply(self.is_premultiplied)
            .resample(self.resample)
    }
}

/// Half of the sprites have a body in common, which dicing can share.
fn sprite(random: &mut Rng) -> Image {
    let patch = random_sprite(random);
    if random.bool() {
        return patch;
    }
    drawn(27, 25, |x, y| match patch.size() {
        size if x < size.width && y < size.height => pixel(&patch, x, y),
        _ if x > 5 && y > 8 => [9 * x as u8, 9 * y as u8, 7, 255],
        _ => CLEAR,
    })
}

/// Draws a sprite, and most of its maps.
fn draw(scratch: &Scratch, name: &str, image: &Image, look: &Look, random: &mut Rng) {
    scratch.draw(format!("art/{name}.png"), image);
    for suffix in look.maps {
        let (path, size) = (format!("art/{name}{suffix}.png"), image.size());
        if random.u8(..4) > 0 || scratch.path(&path).exists() {
            scratch.draw(path, &unique(size.width, size.height, random.u8(200..202)));
        }
    }
}

fn with_random_layout(packer: Packer, random: &mut Rng) -> Packer {
    let side = random.u32(64..160);
    (packer.trim(random.bool()).rotate(random.bool()))
        .dice(random.bool())
        .dice_price(random.u32(1..20))
        .outline([0, 4, 9][random.usize(..3)])
        .max_size(side, side)
        .compression(*random.choice(Compression::ALL).unwrap())
        .rule(
            Rule::new("*")
                .pivot(Anchor::TopLeft)
                .hit_mask(random.bool())
                .hit_threshold(HIT_THRESHOLD),
        )
        .rule(Rule::new("walk").cues([(2, "step")]))
        .rule(Rule::new("walk").points_on([1], &[NamedPoint::new("foot", 1.0, 2.0)]))
        .rule(Rule::new("props").regions([("box", Rect::new(1, 1, 9, 7))]))
        .rule(Rule::new("hop_strip3").animations([("back", SheetAnimation::cells([2, 0]))]))
}

/// The sprite's colours and then each of its maps, as the bundle of one scale has them. A map
/// counts only where the sprite shows.
fn from_bundle(packed: &Packed, scale: f64, name: &str) -> Vec<Image> {
    let bundle = bundle_at(packed, scale);
    let frame = bundle.get(name).unwrap();
    let colours = without_hidden_colour(&restore(bundle.pages(), &frame));
    let file = bundle_file(packed, scale);
    let maps = Bundle::decode_maps(file).unwrap().into_iter().map(|map| {
        let map = restore(Bundle::decode(map.bytes).unwrap().pages(), &frame);
        drawn(map.size().width, map.size().height, |x, y| {
            match pixel(&colours, x, y) {
                CLEAR => CLEAR,
                _ => pixel(&map, x, y),
            }
        })
    });
    [colours.clone()].into_iter().chain(maps).collect()
}

/// At scale 1 it is the artist's own picture, and is hit where that shows.
fn assert_is_original(packed: &Packed, name: &str, original: &Image, look: &Look) {
    let (frame, size) = (frame(packed, name), original.size());
    let shown = without_hidden_colour(&restore(packed.pages(), &frame));
    let expected = drawn(shown.size().width, shown.size().height, |x, y| {
        if x >= size.width || y >= size.height {
            return CLEAR;
        }
        let [red, green, blue, alpha] = pixel(original, x, y);
        let is_hit = frame.hit(Transform::at(0.0, 0.0), [x as f32 + 0.5, y as f32 + 0.5]);
        assert!(
            !frame.has_hit_mask() || is_hit == (alpha > HIT_THRESHOLD),
            "{name} at {x},{y}"
        );
        let weight = if look.is_premultiplied { alpha } else { 255 };
        let [red, green, blue] = [red, green, blue]
            .map(|value| ((u32::from(value) * u32::from(weight) + 127) / 255) as u8);
        [red, green, blue, alpha]
    });
    assert!(shown == without_hidden_colour(&expected), "{name}");
}

#[test]
fn every_sprite_comes_back_and_neither_the_cache_nor_the_threads_change_a_byte() {
    let (mut diced, mut outlined, mut turned, mut paged) = (false, false, false, false);
    for seed in 0..20 {
        println!("seed {seed}");
        let (mut random, scratch) = (Rng::with_seed(seed), Scratch::new());
        let look = Look {
            scales: SCALES[seed as usize % SCALES.len()],
            maps: [&[][..], &["_n"], &["_e"], &["_n", "_e"]][seed as usize % 4],
            is_premultiplied: random.bool(),
            resample: *random.choice(Resample::ALL).unwrap(),
        };
        let mut sprites = NAMES.map(|_| sprite(&mut random));
        sprites[5] = sprites[4].clone();
        for (name, image) in NAMES.iter().zip(&sprites) {
            draw(&scratch, name, image, &look, &mut random);
        }
        let sheet = unique(18, 12, seed as u8);
        for name in ["hop_strip3", "props"] {
            draw(&scratch, name, &sheet, &look, &mut random);
        }
        let packer = with_random_layout(look.packer(&scratch), &mut random);
        let cached = packer.clone().cache(scratch.path("cache")).jobs(4);
        cached.pack().unwrap();

        // The cache now holds an older picture of one sprite, or older maps.
        let changed = random.usize(..NAMES.len());
        if random.bool() {
            sprites[changed] = sprite(&mut random);
        }
        draw(
            &scratch,
            NAMES[changed],
            &sprites[changed],
            &look,
            &mut random,
        );
        let packed = packer.jobs(1).pack().unwrap();
        assert!(cached.pack().unwrap().files() == packed.files());

        let plain = look.packer(&scratch).pack().unwrap();
        for (name, original) in NAMES.iter().zip(&sprites) {
            assert_is_original(&packed, name, original, &look);
            for &scale in look.scales {
                let [own, expected] = [&packed, &plain].map(|each| from_bundle(each, scale, name));
                assert!(
                    own == expected && own.len() == 1 + look.maps.len(),
                    "{name} at {scale}"
                );
            }
        }
        assert_eq!(bundle_at(&packed, 1.0).atlas(), packed.atlas());
        for &scale in look.scales {
            let bundle = bundle_at(&packed, scale);
            let cue = bundle.animation("walk").unwrap().cues()[0];
            assert_eq!((cue.index(), cue.name()), (2, "step"));
            let foot = bundle.animation("walk").unwrap().frames()[1].named_point("foot");
            assert!((f64::from(foot.unwrap().y) - 2.0 * scale).abs() < 0.01);
        }
        assert_eq!(steps_of(&packed, "hop/back"), ["hop/2", "hop/0"]);
        assert_is_original(
            &packed,
            "hop/2",
            &part_of(&sheet, Rect::new(12, 0, 6, 12)),
            &look,
        );
        assert_is_original(
            &packed,
            "props/box",
            &part_of(&sheet, Rect::new(1, 1, 9, 7)),
            &look,
        );
        for frame in packed.atlas().frames() {
            diced |= frame.is_diced();
            outlined |= frame.outline().is_some();
            turned |= frame.is_rotated();
            paged |= frame.page() > 0;
        }
    }
    assert!(diced && outlined && turned && paged);
}
