//! Engines show each scale at the same logical size, and light sprites from our page of normals.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritebake::{Format, Image, Packer, Resample, Size};

use super::{NAMES, Scene, assert_drawn_like_the_loose_sprites, node, packer, sprite};

impl Scene {
    /// Adds to what the engine is told, or replaces parts of it.
    fn with(self, changes: Value) -> Self {
        let path = self.folder.path().join("scene.json");
        let mut scene: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for (key, value) in changes.as_object().unwrap() {
            scene[key] = value.clone();
        }
        fs::write(path, scene.to_string()).unwrap();
        self
    }

    /// The same scene on a screen with two pixels to each logical one, and from these files alone.
    fn on_a_dense_screen(mut self, files: Value) -> Self {
        let logical = &self.expected;
        self.expected = RgbaImage::from_fn(2 * logical.width(), 2 * logical.height(), |x, y| {
            logical[(x / 2, y / 2)]
        });
        for entry in fs::read_dir(self.folder.path()).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if name.ends_with(".png") && !name.contains("@2x") {
                fs::remove_file(self.folder.path().join(name)).unwrap();
            }
        }
        self.with(files).with(json!({"screenScale": 2}))
    }
}

/// Doubling each pixel makes the picture at scale 2 easy to predict.
fn at_both_scales(format: Format) -> Packer {
    let packer = packer(format).scales([1.0, 2.0]).max_size(96, 80);
    packer.resample(Resample::Nearest)
}

#[test]
#[ignore = "needs Node and Chromium"]
fn pixi_and_css_show_both_scales_at_one_logical_size() {
    let pixi = || Scene::new("pixi", Format::Json, &at_both_scales(Format::Json), true);
    let css = || Scene::new("css", Format::Css, &at_both_scales(Format::Css), false);
    let packed = at_both_scales(Format::Css).pack().unwrap();
    let files = packed.files().iter().map(|file| &*file.name);
    let dense_pages = Vec::from_iter(files.filter(|name| name.contains("@2x")));
    assert_drawn_like_the_loose_sprites(&[
        pixi(),
        pixi().on_a_dense_screen(json!({"descriptors": ["atlas@2x-0.json"]})),
        css(),
        css().on_a_dense_screen(json!({"images": dense_pages})),
    ]);
}

/// Normals that lean every way, with other ones for each sprite.
fn normals(number: usize) -> RgbaImage {
    let (width, height) = sprite(number).dimensions();
    let mut random = fastrand::Rng::with_seed(!(number as u64));
    RgbaImage::from_fn(width, height, |_, _| {
        Rgba([random.u8(40..216), random.u8(40..216), 220, 255])
    })
}

#[test]
#[ignore = "needs Node and Chromium"]
fn phaser_lights_sprites_from_our_normals_as_from_the_loose_files() {
    let format = Format::Multiatlas;
    let flat = packer(format).normal_map("_n");
    let bumpy = (0..)
        .zip(NAMES)
        .fold(flat.clone(), |packer, (number, name)| {
            let map = normals(number);
            let map = Image::from_rgba(Size::new(map.width(), map.height()), map.into_raw());
            packer.sprite(format!("{name}_n"), map.unwrap())
        });
    let lit = |packer: &Packer, frame_of: fn(usize) -> String| {
        let (packed, folder) = super::pack(packer, false);
        let order = |number| (json!({"frame": frame_of(number)}), sprite(number));
        let drawn = (0..NAMES.len()).map(order).collect();
        let light = json!({"x": 150, "y": 60, "z": 90, "radius": 900});
        Scene::of("phaser", format, (&packed, folder), drawn, false).with(json!({"light": light}))
    };

    let files = Vec::from_iter((0..NAMES.len()).map(|number| number.to_string()));
    let loose = lit(&flat, |number| number.to_string());
    let loose = loose.with(json!({"looseFiles": files, "descriptors": []}));
    let folder = loose.folder.path();
    for number in 0..NAMES.len() {
        sprite(number)
            .save(folder.join(format!("{number}.png")))
            .unwrap();
        normals(number)
            .save(folder.join(format!("{number}_n.png")))
            .unwrap();
    }
    let [mut bumpy, flat] = [bumpy, flat].map(|packer| lit(&packer, |number| NAMES[number].into()));
    node("screenshot.js", &[folder, flat.folder.path()]);
    let [from_files, without_normals] = [&loose, &flat].map(|scene| {
        image::open(scene.folder.path().join("drawn.png"))
            .unwrap()
            .into_rgba8()
    });
    let pairs = from_files.pixels().zip(without_normals.pixels());
    let shaded = pairs.filter(|(bumpy, flat)| bumpy[0].abs_diff(flat[0]) > 10);
    assert!(shaded.count() > 500, "the normals must make a difference");

    bumpy.expected = from_files;
    assert_drawn_like_the_loose_sprites(&[bumpy]);
}
