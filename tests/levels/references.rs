//! Our pictures of maps beside those of Tiled itself, and of another renderer for LDtk.

use std::fs;
use std::path::Path;
use std::process::Command;

use spritebake::{Image, Packer};

use crate::picture::picture;
use crate::support::*;

/// The share of the pixels in which two pictures differ by more than rounding.
fn difference(ours: &Image, theirs: &Image, name: &str) -> f64 {
    if let Some(folder) = std::env::var_os("PICTURES") {
        for (image, side) in [(ours, "ours"), (theirs, "theirs")] {
            fs::write(
                Path::new(&folder).join(format!("{}-{side}.png", name.replace('/', "-"))),
                png(image),
            )
            .unwrap();
        }
    }
    assert_eq!(ours.size(), theirs.size(), "{name}");
    let differs = |(a, b): &(&[u8], &[u8])| {
        let over_black = |pixel: &[u8], at: usize| u32::from(pixel[at]) * u32::from(pixel[3]) / 255;
        a != b
            && (a[3].abs_diff(b[3]) > 4
                || (0..3).any(|at| over_black(a, at).abs_diff(over_black(b, at)) > 4))
    };
    ours.rgba()
        .chunks(4)
        .zip(theirs.rgba().chunks(4))
        .filter(differs)
        .count() as f64
        / ours.size().area() as f64
}

/// Tiled's picture of a map.
fn by_tiled(map: &Path) -> Image {
    let scratch = Scratch::new();
    let mut command = Command::new("tmxrasterizer");
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing");
    let output = command
        .arg(map)
        .arg(scratch.path("map.png"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    decode_png(&scratch.read("map.png"))
}

#[test]
#[ignore = "needs Tiled, and the maps in ../shared"]
fn tileds_examples_equal_its_own_pictures() {
    let folder = shared("levels/tiled");
    let packed = Packer::new(&folder)
        .levels(true)
        .trim(true)
        .rotate(true)
        .formats([])
        .pack()
        .unwrap();
    assert_eq!(packed.atlas().tile_maps().len(), 11);
    let mut wrong = Vec::new();
    for &map in packed.atlas().tile_maps() {
        let file = ["tmx", "json"]
            .map(|it| folder.join(map.name()).with_extension(it))
            .into_iter()
            .find(|it| it.exists());
        let (file, copy) = (file.unwrap(), Scratch::new());
        let theirs = by_tiled(&for_tiled(&file, &copy));
        let share = difference(&picture(map, packed.pages()), &theirs, map.name());
        println!("{}: {:.3}% differ", map.name(), share * 100.0);
        // Qt rounds the edges of a tile object that is scaled or lies between pixels in its own way.
        let allowed = if map.objects().any(|it| it.tile().is_some()) {
            0.001
        } else {
            0.0
        };
        wrong.extend((share > allowed).then_some(map.name()));
    }
    assert_eq!(wrong, [""; 0]);
}

/// A copy of `map` without its shapes, and with what an old Tiled cannot read put in other words.
fn for_tiled(map: &Path, scratch: &Scratch) -> std::path::PathBuf {
    let script = repository().join("tests/levels/for_tiled.py");
    assert!(
        Command::new("python3")
            .arg(script)
            .arg(map)
            .arg(scratch.path(""))
            .status()
            .unwrap()
            .success()
    );
    scratch.path(map.file_name().unwrap())
}

#[test]
#[ignore = "needs Tiled"]
fn random_maps_equal_tileds_pictures() {
    let (mut random, scratch, mut wrong) =
        (fastrand::Rng::with_seed(1), Scratch::new(), Vec::new());
    let holed = |x: u32, y: u32| {
        if (x + 2 * y).is_multiple_of(7) {
            CLEAR
        } else {
            [x as u8 * 9, y as u8 * 9, 99, 255]
        }
    };
    scratch.draw("art/tiles.png", &drawn(24, 24, holed));
    for number in 0..24 {
        let orientation = ["orthogonal", "isometric", "staggered", "hexagonal"][number % 4];
        // Tiled 1.8 cuts off a part of an infinite isometric map.
        let is_infinite = number % 3 == 0 && orientation != "isometric";
        let mut layers = String::new();
        for _ in 0..2 {
            // A hexagon's turns are not exact to the pixel.
            let flags = if orientation == "hexagonal" { 6 } else { 7 };
            let mut cells = |count| {
                Vec::from_iter(
                    (0..count)
                        .map(|_| (random.u32(1..7) | (random.u32(..) & flags) << 29).to_string()),
                )
                .join(",")
            };
            let data = match is_infinite {
                true => format!(
                    r#"<chunk x="-16" y="{}" width="16" height="16">{}</chunk>"#,
                    layers.len().min(1) * 16,
                    cells(256)
                ),
                false => cells(20),
            };
            let (x, y, tint) = (
                random.i32(-5..5),
                random.i32(-5..5),
                random.choice(["#ffffff", "#ff8040"]).unwrap(),
            );
            layers += &format!(
                r#"<group offsetx="{x}" opacity="0.8"><layer width="5" height="4" offsety="{y}" tintcolor="{tint}"><data encoding="csv">{data}</data></layer></group>"#
            );
        }
        layers += &format!(
            r#"<imagelayer offsetx="{}" offsety="3" opacity="0.3"><image source="tiles.png"/></imagelayer>"#,
            random.i32(-30..30)
        );
        let object = |gid: u32| {
            format!(
                r#"<object gid="{gid}" x="{}" y="24" width="16" height="24" rotation="{}"/>"#,
                8 * (gid % 4),
                90 * (gid % 3)
            )
        };
        layers += &format!(
            "<objectgroup>{}{}</objectgroup>",
            object(random.u32(1..7)),
            object(random.u32(1..7) | 1 << 31)
        );
        let (axis, index) = (
            random.choice(["x", "y"]).unwrap(),
            random.choice(["odd", "even"]).unwrap(),
        );
        let order = random
            .choice(["right-down", "right-up", "left-down", "left-up"])
            .unwrap();
        let alignment = random
            .choice(["unspecified", "center", "topright"])
            .unwrap();
        scratch.write(format!("art/{number}.tmx"), format!(
            r#"<map orientation="{orientation}" renderorder="{order}" width="5" height="4" tilewidth="12" tileheight="8" infinite="{}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="{}">
               <tileset firstgid="1" name="a" tilewidth="8" tileheight="12" objectalignment="{alignment}"><tileoffset x="1" y="-2"/><image source="tiles.png"/></tileset>{layers}</map>"#,
            u8::from(is_infinite), if orientation == "hexagonal" { 4 } else { 0 }
        ));
    }
    let packed = scratch
        .packer()
        .levels(true)
        .trim(true)
        .rotate(true)
        .pack()
        .unwrap();
    for &map in packed.atlas().tile_maps() {
        let theirs = by_tiled(&scratch.path(format!("art/{}.tmx", map.name())));
        let share = difference(&picture(map, packed.pages()), &theirs, map.name());
        wrong.extend((share > 0.0).then_some((map.name(), share)));
    }
    assert_eq!(wrong, []);
}

#[test]
#[ignore = "needs Pillow, and the projects in ../shared"]
fn ldtks_samples_equal_an_independent_rendering() {
    let (folder, scratch) = (shared("levels/ldtk"), Scratch::new());
    let packed = Packer::new(&folder)
        .levels(true)
        .trim(true)
        .rotate(true)
        .formats([])
        .pack()
        .unwrap();
    // Pillow reads no Aseprite file.
    let whole = Packer::new(&folder).include("*.aseprite").pack().unwrap();
    for frame in whole.atlas().frames() {
        scratch.draw(
            format!("{}.png", frame.name()),
            &restore(whole.pages(), frame),
        );
    }
    let script = repository().join("tests/levels/draw_ldtk.py");
    assert!(
        Command::new("python3")
            .arg(script)
            .arg(&folder)
            .arg(scratch.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert!(packed.atlas().tile_maps().len() > 30);
    for &map in packed.atlas().tile_maps() {
        let theirs = decode_png(&scratch.read(format!("{}.png", map.name())));
        assert_eq!(
            difference(&picture(map, packed.pages()), &theirs, map.name()),
            0.0,
            "{}",
            map.name()
        );
    }
}
