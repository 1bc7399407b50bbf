//! Real engines read what the packer writes. The scripts beside this file drive them.

#[cfg(feature = "templates")]
mod templates;

mod meshes;
mod page_sets;

use std::fs;
use std::path::Path;
use std::process::Command;

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use spritebake::format::FileNames;
use spritebake::{Anchor, Format, Image, Insets, NineSlice, Packed, Packer, Rule, Size};
use tempfile::TempDir;

/// Each sprite is drawn in a square of its own, `MARGIN` in from the corner.
const CELL: u32 = 64;
const MARGIN: u32 = 16;
const COLUMNS: u32 = 6;
const BACKGROUND: Rgba<u8> = Rgba([64, 96, 128, 255]);

/// Browsers premultiply, which rounds translucent colours.
const TOLERANCE: u8 = 2;

const PIVOT: (u32, u32) = (3, 11);
const BORDERS: Insets = Insets::new(2, 3, 4, 5);
const STRETCHED: Size = Size::new(40, 30);

const NAMES: &[&str] = &[
    "walk_1",
    "walk_2",
    "walk_3",
    "ui/ok",
    "1up",
    "R&D",
    "it's",
    "say \"hi\"",
    "é勇者",
    "a.b",
    "-",
    "<b>",
    "tall",
    "wide",
    "tile",
    "dot",
];

/// Noise, so that any wrong turn, flip or shift shows, inside uneven transparent margins.
fn sprite(number: usize) -> RgbaImage {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let (long, short) = (random.u32(18..26), random.u32(3..12));
    let (width, height) = if number.is_multiple_of(2) {
        (long, short)
    } else {
        (short, long)
    };
    let [left, top, right, bottom] =
        [(); 4].map(|()| random.u32(..6) * u32::from(!number.is_multiple_of(5)));
    let paint = RgbaImage::from_fn(width, height, |_, _| {
        let alpha = random.choice([255, 255, 128]).unwrap();
        Rgba([random.u8(..), random.u8(..), random.u8(..), alpha])
    });
    let mut sprite = RgbaImage::new(left + width + right, top + height + bottom);
    imageops::replace(&mut sprite, &paint, left.into(), top.into());
    sprite
}

/// Nine flat colours, so that it can be painted at any size.
fn panel(size: Size) -> RgbaImage {
    let band = |at: u32, near: u32, far: u32, length: u32| {
        100 * (u8::from(at >= near) + u8::from(at >= length - far))
    };
    RgbaImage::from_fn(size.width, size.height, |x, y| {
        let red = band(x, BORDERS.left, BORDERS.right, size.width);
        Rgba([
            red,
            band(y, BORDERS.top, BORDERS.bottom, size.height),
            0,
            255,
        ])
    })
}

/// Every sprite, trimmed, on pages so small that there are several.
fn packer(format: Format) -> Packer {
    let pixels = |sprite: RgbaImage| {
        Image::from_rgba(
            Size::new(sprite.width(), sprite.height()),
            sprite.into_raw(),
        )
        .unwrap()
    };
    let mut packer = Packer::empty()
        .name("atlas")
        .formats([format])
        .trim(true)
        .max_size(48, 40);
    for (number, name) in NAMES.iter().enumerate() {
        packer = packer.sprite(*name, pixels(sprite(number)));
    }
    let nine_slice = NineSlice::new(BORDERS).with_padding(Insets::new(1, 2, 3, 4));
    packer
        .sprite("panel", pixels(panel(Size::new(9, 11))))
        .rule(Rule::new("panel").nine_slice(nine_slice))
}

fn with_pivots(packer: Packer) -> Packer {
    let (x, y) = (PIVOT.0.into(), PIVOT.1.into());
    packer.rule(Rule::new("*").pivot(Anchor::Pixels { x, y }))
}

/// Packs into a new folder, and checks that the atlas has what the test is about.
fn pack(packer: &Packer, is_rotated: bool) -> (Packed, TempDir) {
    let packed = packer.clone().rotate(is_rotated).pack().unwrap();
    let (atlas, folder) = (packed.atlas(), TempDir::new().unwrap());
    assert!(atlas.pages().len() > 1);
    assert!(
        atlas
            .frames()
            .iter()
            .any(|frame| frame.is_trimmed() && frame.is_rotated() == is_rotated)
    );
    packed.write_to(folder.path()).unwrap();
    (packed, folder)
}

fn node(script: &str, arguments: &[&Path]) -> Vec<u8> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats/engines")
        .join(script);
    output_of(Command::new("node").arg(script).args(arguments))
}

fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{errors}\nHave the scripts in .ci/setup run?"
    );
    output.stdout
}

/// A packed atlas, what to draw from it, and the picture that the loose sprites give.
struct Scene {
    folder: TempDir,
    expected: RgbaImage,
    labels: Vec<String>,
}

impl Scene {
    fn new(engine: &str, format: Format, packer: &Packer, is_rotated: bool) -> Self {
        let (packed, folder) = pack(packer, is_rotated);
        let atlas = packed.atlas();
        let has_pivots = atlas
            .frames()
            .iter()
            .all(|frame| frame.pivot().x == PIVOT.0 as f32);
        let mut drawn: Vec<_> = (NAMES.iter().enumerate())
            .map(|(number, name)| (json!({"frame": name}), sprite(number)))
            .collect();
        if engine == "pixi" {
            drawn.extend(
                (0..3).map(|step| (json!({"animation": "walk", "step": step}), sprite(step))),
            );
        }
        if format.capabilities().nine_slices && !has_pivots {
            let order =
                json!({"nineSlice": "panel", "width": STRETCHED.width, "height": STRETCHED.height});
            drawn.push((order, panel(STRETCHED)));
        }
        Self::of(engine, format, (&packed, folder), drawn, has_pivots)
    }

    /// `drawn` has each order for the engine, and the picture that it should give.
    fn of(
        engine: &str,
        format: Format,
        (packed, folder): (&Packed, TempDir),
        drawn: Vec<(Value, RgbaImage)>,
        has_pivots: bool,
    ) -> Self {
        let atlas = packed.atlas();
        let rows = (drawn.len() as u32).div_ceil(COLUMNS);
        let mut expected = RgbaImage::from_pixel(COLUMNS * CELL, rows * CELL, BACKGROUND);
        let (left, top) = if has_pivots { PIVOT } else { (0, 0) };
        let mut orders = Vec::new();
        for (cell, (mut order, loose)) in (0..).zip(drawn) {
            let (x, y) = (
                cell % COLUMNS * CELL + MARGIN,
                cell / COLUMNS * CELL + MARGIN,
            );
            imageops::overlay(&mut expected, &loose, (x - left).into(), (y - top).into());
            (order["x"], order["y"]) = (x.into(), y.into());
            orders.push(order);
        }
        let descriptors = format.file_names(&FileNames::new("atlas"), atlas.pages().len());
        let scene = json!({
            "engine": engine,
            "format": format.name(),
            "descriptors": descriptors,
            "images": atlas.pages().iter().map(|page| page.file_name()).collect::<Vec<_>>(),
            "hasPivots": has_pivots,
            "width": expected.width(),
            "height": expected.height(),
            "background": format!("#{:02x}{:02x}{:02x}", BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]),
            "orders": orders,
        });
        fs::write(folder.path().join("scene.json"), scene.to_string()).unwrap();
        let labels = orders
            .iter()
            .map(|order| format!("{engine}, {format}: {order}"))
            .collect();
        Self {
            folder,
            expected,
            labels,
        }
    }
}

fn assert_drawn_like_the_loose_sprites(scenes: &[Scene]) {
    node(
        "screenshot.js",
        &scenes
            .iter()
            .map(|scene| scene.folder.path())
            .collect::<Vec<_>>(),
    );
    for scene in scenes {
        let drawn = image::open(scene.folder.path().join("drawn.png"))
            .unwrap()
            .into_rgba8();
        assert_eq!(drawn.dimensions(), scene.expected.dimensions());
        for ((x, y, drawn), expected) in drawn.enumerate_pixels().zip(scene.expected.pixels()) {
            assert!(
                (0..3).all(|channel| drawn[channel].abs_diff(expected[channel]) <= TOLERANCE),
                "{:?} has {drawn:?} at {x},{y} rather than {expected:?}",
                scene.labels.get((y / CELL * COLUMNS + x / CELL) as usize)
            );
        }
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn pixi_draws_rotated_and_trimmed_frames_animations_and_nine_slices() {
    let packer = packer(Format::Json);
    assert_drawn_like_the_loose_sprites(&[
        Scene::new("pixi", Format::Json, &packer, true),
        Scene::new("pixi", Format::Json, &with_pivots(packer), true),
    ]);
}

#[test]
#[ignore = "needs Node and Chromium"]
fn phaser_draws_trimmed_frames_from_each_format_that_it_loads() {
    let formats = [
        Format::Json,
        Format::JsonArray,
        Format::Multiatlas,
        Format::Sparrow,
    ];
    let mut scenes =
        Vec::from(formats.map(|format| Scene::new("phaser", format, &packer(format), false)));
    let pivoted = with_pivots(packer(Format::Multiatlas));
    scenes.push(Scene::new("phaser", Format::Multiatlas, &pivoted, false));
    assert_drawn_like_the_loose_sprites(&scenes);
}

#[test]
#[ignore = "needs Node and Chromium"]
fn css_classes_show_the_loose_sprites() {
    assert_drawn_like_the_loose_sprites(&[Scene::new(
        "css",
        Format::Css,
        &packer(Format::Css),
        false,
    )]);
}

#[test]
#[ignore = "needs Node"]
fn spine_finds_every_sprite_in_our_atlas() {
    let (_packed, folder) = pack(&packer(Format::LibGdx), true);
    let regions: Vec<Value> =
        serde_json::from_slice(&node("spine.js", &[&folder.path().join("atlas.atlas")])).unwrap();
    assert_eq!(regions.len(), NAMES.len() + 1);
    for region in regions {
        let number = |key: &str| region[key].as_u64().unwrap() as u32;
        let name = match (region["name"].as_str().unwrap(), region["index"].as_u64()) {
            (name, Some(index)) => format!("{name}_{index}"),
            (name, None) => name.to_owned(),
        };
        if name == "panel" {
            assert_eq!(
                region["values"],
                json!({"split": [2, 4, 3, 5], "pad": [1, 3, 2, 4]})
            );
            continue;
        }
        let page = image::open(folder.path().join(region["page"].as_str().unwrap()))
            .unwrap()
            .into_rgba8();
        let stored = imageops::crop_imm(
            &page,
            number("left"),
            number("top"),
            number("across"),
            number("down"),
        )
        .to_image();
        let upright = if number("degrees") == 90 {
            imageops::rotate90(&stored)
        } else {
            stored
        };
        let mut restored = RgbaImage::new(number("originalWidth"), number("originalHeight"));
        let top = restored.height() - upright.height() - number("offsetY");
        imageops::replace(
            &mut restored,
            &upright,
            number("offsetX").into(),
            top.into(),
        );
        assert!(
            restored == sprite(NAMES.iter().position(|known| *known == name).unwrap()),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs Node"]
fn spine_sees_that_pages_are_premultiplied() {
    let (_packed, folder) = pack(&packer(Format::LibGdx).premultiply(true), false);
    let regions: Vec<Value> =
        serde_json::from_slice(&node("spine.js", &[&folder.path().join("atlas.atlas")])).unwrap();
    assert!(!regions.is_empty() && regions.iter().all(|region| region["premultiplied"] == true));
}

#[test]
#[ignore = "needs Python"]
fn python_parses_our_property_lists() {
    const PRINT_NAMES: &str = "import json, plistlib, sys
print(json.dumps([name for path in sys.argv[1:] for name in plistlib.load(open(path, 'rb'))['frames']]))";
    let (packed, folder) = pack(&with_pivots(packer(Format::Plist)), true);
    let files = Format::Plist.file_names(&FileNames::new("atlas"), packed.pages().len());
    let mut python = Command::new("python3");
    python
        .current_dir(folder.path())
        .args(["-c", PRINT_NAMES])
        .args(files);
    let mut names: Vec<String> = serde_json::from_slice(&output_of(&mut python)).unwrap();
    names.sort_by(|a, b| spritebake::natural_order(a, b));
    assert!(
        names
            .iter()
            .eq(packed.atlas().frames().iter().map(|frame| frame.name())),
        "{names:?}"
    );
}
