//! PixiJS draws the meshes of our JSON.

use image::{Rgba, RgbaImage};
use serde_json::json;
use spritebake::{Format, Image, Packer, Size};
use tempfile::TempDir;

use super::{Scene, assert_drawn_like_the_loose_sprites};

/// A bar of translucent noise with an arm whose length and colour depend on `number`.
fn sprite(number: u32) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(u64::from(number / 3));
    RgbaImage::from_fn(44, 46, |x, y| {
        let noise = Rgba([
            random.u8(..),
            random.u8(..),
            random.u8(..),
            [255, 128][x as usize % 2],
        ]);
        if (2..14 + y / 6).contains(&x) && y > 1 {
            noise
        } else if (14..26 + 3 * number).contains(&x) && (30..36).contains(&y) {
            Rgba([40 * number as u8, 5 * x as u8, 5 * y as u8, 255])
        } else {
            Rgba([0; 4])
        }
    })
}

/// Every sprite as a mesh, and then as one of the engine's own sprites.
fn scene(packer: Packer) -> Scene {
    let packer = (0..6).fold(
        packer.name("atlas").trim(true).rotate(true),
        |packer, number| {
            let image = Image::from_rgba(Size::new(44, 46), sprite(number).into_raw());
            packer.sprite(format!("{number}x"), image.unwrap())
        },
    );
    let (packed, folder) = (
        packer.max_size(90, 42).pack().unwrap(),
        TempDir::new().unwrap(),
    );
    packed.write_to(folder.path()).unwrap();
    let frames = packed.atlas().frames();
    assert!(
        frames
            .iter()
            .flat_map(|frame| frame.stored_pieces())
            .any(|piece| piece.is_rotated())
    );
    let mut drawn = Vec::new();
    for (number, frame) in (0..).zip(frames) {
        drawn.push((json!({"mesh": frame.name()}), sprite(number)));
        let rectangle = if frame.is_diced() {
            RgbaImage::new(1, 1)
        } else {
            sprite(number)
        };
        drawn.push((json!({"frame": frame.name()}), rectangle));
    }
    Scene::of("pixi", Format::Json, (&packed, folder), drawn, false)
}

#[test]
#[ignore = "needs Node and Chromium"]
fn pixi_draws_pieces_and_outlines_as_meshes_and_no_rectangle_for_a_diced_frame() {
    assert_drawn_like_the_loose_sprites(&[
        scene(Packer::empty().dice(true)),
        scene(Packer::empty().outline(8)),
    ]);
}
