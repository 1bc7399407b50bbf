//! What holds at every scale, for seeded random sprites and options.

use fastrand::Rng;
use spritebake::{Anchor, Compression, Image, Packer, Rect, Rule, Transform};

use crate::scales::{bundle_at, sprite_at};
use crate::support::*;

/// Each sprite has a colour of its own, so any other within a filter's reach of it has leaked.
#[test]
fn no_colour_leaks_between_sprites_at_any_scale() {
    let all_scales: [&[f64]; 5] = [
        &[1.0, 0.5],
        &[1.0, 0.25, 2.0],
        &[1.0, 0.75, 1.5],
        &[1.0, 0.333],
        &[2.0, 3.0],
    ];
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let scales = all_scales[seed as usize % all_scales.len()];
        let colour = |index: usize| [40 + 20 * index as u8, 200 - 15 * index as u8, 90];
        let mut packer = Packer::empty();
        for index in 0..8 {
            let ([red, green, blue], shape) = (colour(index), random_sprite(&mut random));
            let size = shape.size();
            let image = drawn(size.width, size.height, |x, y| {
                [red, green, blue, pixel(&shape, x, y)[3]]
            });
            packer = packer.sprite(format!("s{index}x"), image);
        }
        let packer = (packer
            .scales(scales.iter().copied())
            .trim(random.bool())
            .rotate(random.bool()))
        .dice(random.bool())
        .dice_price(4)
        .compression([Compression::Fast, Compression::Small][random.usize(..2)]);
        let packed = packer.pack().unwrap();
        for &scale in scales {
            let bundle = bundle_at(&packed, scale);
            assert_eq!(
                bundle.pages(),
                packed.pages_of(scale, None).unwrap(),
                "seed {seed}"
            );
            for (index, frame) in bundle.frames().iter().enumerate() {
                for piece in frame.stored_pieces() {
                    let (rect, page) = (piece.rect(), &bundle.pages()[piece.page()]);
                    let columns =
                        rect.x.saturating_sub(1)..(rect.right() + 1).min(page.size().width);
                    let rows =
                        rect.y.saturating_sub(1)..(rect.bottom() + 1).min(page.size().height);
                    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                        let [red, green, blue, alpha] = pixel(page, x, y);
                        let is_own = [red, green, blue] == colour(index)
                            || [red, green, blue, alpha] == CLEAR;
                        assert!(
                            is_own,
                            "seed {seed}, scale {scale}, sprite {index} at {x},{y}"
                        );
                    }
                }
            }
        }
    }
}

/// Trimming, turning and dicing change where pixels lie, never which they are.
#[test]
fn the_layout_options_change_no_sprite_at_any_scale() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let scales = [[1.0, 0.5], [1.0, 1.5], [1.0, 0.25]][seed as usize % 3];
        let body = unique(24, 24, seed as u8);
        let mut packer = Packer::empty()
            .scales(scales)
            .art_scale([1.0, 2.0][random.usize(..2)]);
        for index in 0..5 {
            let (patch, shift) = (random_sprite(&mut random), random.u32(0..6));
            let image = drawn(37, 33, |x, y| match (x.checked_sub(shift), patch.size()) {
                (_, size) if x < size.width && y < size.height => pixel(&patch, x, y),
                (Some(x @ 0..24), _) if (4..28).contains(&y) => pixel(&body, x, y - 4),
                _ => CLEAR,
            });
            packer = packer.sprite(format!("s{index}x"), image);
        }
        let plain = packer.pack().unwrap();
        let tight = packer
            .trim(true)
            .rotate(true)
            .dice(seed % 2 == 0)
            .dice_price(4)
            .pack()
            .unwrap();
        for (scale, name) in scales
            .into_iter()
            .flat_map(|scale| names(&plain).into_iter().map(move |name| (scale, name)))
        {
            assert!(
                sprite_at(&tight, scale, name) == sprite_at(&plain, scale, name),
                "seed {seed}: {name} at {scale}"
            );
        }
    }
}

const SCALES: [[f64; 2]; 4] = [[1.0, 2.0], [1.0, 0.5], [1.0, 1.5], [2.0, 3.0]];

fn with_random_layout(packer: Packer, random: &mut Rng) -> Packer {
    let packer = packer.trim(random.bool()).rotate(random.bool());
    packer.dice(random.bool()).dice_price(4)
}

/// A disc of `colour` on `backdrop`. Every other one touches all four edges.
fn random_disc(side: u32, colour: Rgba, backdrop: Rgba, random: &mut Rng) -> Image {
    let radius = if random.bool() { side / 2 } else { 3 };
    let [left, top] = [0; 2].map(|_| random.u32(radius..=side - radius));
    drawn(side, side, |x, y| {
        let [across, down] = [(x, left), (y, top)].map(|(at, to)| (2 * at + 1).abs_diff(2 * to));
        let is_inside = across.pow(2) + down.pow(2) <= (2 * radius).pow(2);
        if is_inside { colour } else { backdrop }
    })
}

/// Shadows and glows lie anywhere on the canvas, on nothing or on a plain colour.
#[test]
fn the_layout_options_lose_nothing_that_a_map_shows() {
    const BLACK: Rgba = [0, 0, 0, 255];
    let paints = [
        (BLACK, CLEAR),
        ([0, 0, 0, 90], CLEAR),
        ([255, 200, 0, 128], CLEAR),
        (BLUE, BLACK),
        (BLACK, [255; 4]),
    ];
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let scales = SCALES[seed as usize % SCALES.len()];
        let mut packer = Packer::empty().scales(scales).map("_e");
        for (index, (colour, backdrop)) in paints.into_iter().enumerate() {
            let body = Rect::new(random.u32(0..20), random.u32(0..20), 4, 4);
            let map = random_disc(24, colour, backdrop, &mut random);
            packer = (packer.sprite(format!("s{index}x"), block(24, 24, body)))
                .sprite(format!("s{index}x_e"), map);
        }
        let plain = packer.pack().unwrap();
        let tight = with_random_layout(packer, &mut random).pack().unwrap();
        for (scale, index) in scales
            .into_iter()
            .flat_map(|it| (0..5).map(move |at| (it, at)))
        {
            let [wanted, found] = [&plain, &tight].map(|packed| {
                let pages = packed.pages_of(scale, Some("_e")).unwrap();
                without_hidden_colour(&restore(pages, &bundle_at(packed, scale).frames()[index]))
            });
            let [wanted, found] = [&wanted, &found].map(|it| it.rgba().as_chunks::<4>().0);
            let is_kept = |(wanted, found): (&Rgba, &Rgba)| {
                wanted == found || (*wanted, *found) == (paints[index].1, CLEAR)
            };
            assert!(
                wanted.iter().zip(found).all(is_kept),
                "seed {seed}: map {index} at {scale}"
            );
        }
    }
}

#[test]
fn each_scales_hit_mask_has_exactly_the_visible_pixels_of_that_scale() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let scales = SCALES[seed as usize % SCALES.len()];
        let mut packer = Packer::empty()
            .sprite("drawn", random_disc(12, RED, CLEAR, &mut random))
            .sprite("drawn@4x", random_disc(48, RED, CLEAR, &mut random));
        for index in 0..4 {
            packer = packer.sprite(format!("s{index}x"), random_sprite(&mut random));
        }
        let rule = Rule::new("*").hit_mask(true).pivot(Anchor::TopLeft);
        let packer = packer.scales(scales).rule(rule);
        let packed = with_random_layout(packer, &mut random).pack().unwrap();
        for scale in scales {
            let bundle = bundle_at(&packed, scale);
            for frame in bundle.frames() {
                let (image, size) = (restore(bundle.pages(), frame), frame.source_size());
                let hits = drawn(size.width, size.height, |x, y| {
                    let centre = [x as f32 + 0.5, y as f32 + 0.5];
                    [u8::from(frame.hit(Transform::at(0.0, 0.0), centre)); 4]
                });
                let visible = drawn(size.width, size.height, |x, y| {
                    [u8::from(pixel(&image, x, y)[3] > 0); 4]
                });
                assert!(hits == visible, "seed {seed}: {frame:?} at {scale}");
            }
        }
    }
}
