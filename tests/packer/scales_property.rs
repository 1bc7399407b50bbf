//! What holds at every scale, for seeded random sprites and options.

use fastrand::Rng;
use spritebake::{Compression, Packer};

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
