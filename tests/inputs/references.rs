//! Real files, against what other programs made of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::packed::{Rgba, distance, in_project, still, visible};

fn files_in(shared_folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(in_project("../shared").join(shared_folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn reference(path: &Path) -> Vec<Rgba> {
    visible(&image::open(path).unwrap().into_rgba8())
}

#[test]
#[ignore = "needs ../shared"]
fn pngsuite_comes_back_as_pypng_reads_it() {
    let (inputs, expected) = (
        files_in("pngsuite/input"),
        in_project("../shared/pngsuite/expected"),
    );
    assert_eq!(inputs.len(), 160);
    for input in inputs {
        let expected = reference(&expected.join(input.file_name().unwrap()));
        assert_eq!(
            distance(&still(&fs::read(&input).unwrap()), &expected),
            0,
            "{input:?}"
        );
    }
}

#[cfg(feature = "svg")]
#[test]
#[ignore = "needs ../shared and rsvg-convert"]
fn svg_icons_look_as_librsvg_draws_them() {
    use crate::packed::{cels, packer};

    let files = files_in("icons");
    assert_eq!(files.len(), 43);
    for (file, side) in files.iter().flat_map(|file| [(file, 30), (file, 120)]) {
        let rule = spritebake::Rule::new("art").svg_size(side, side);
        let packer = packer("art.svg", &fs::read(file).unwrap())
            .svg(true)
            .rule(rule);
        let ours = cels(&packer.pack().unwrap()).remove(0);
        let mut librsvg = std::process::Command::new("rsvg-convert");
        librsvg.args([format!("--width={side}"), format!("--height={side}")]);
        let png = librsvg.arg(file).output().unwrap().stdout;
        let theirs = visible(&image::load_from_memory(&png).unwrap().into_rgba8());

        // The two smooth edges differently, and the colour of a faint pixel hardly shows.
        let premultiplied = |pixel: &Rgba| {
            let [red, green, blue, alpha] = pixel.map(u32::from);
            [
                red * alpha / 255,
                green * alpha / 255,
                blue * alpha / 255,
                alpha,
            ]
            .map(|value| value as u8)
        };
        assert_eq!(ours.len(), theirs.len());
        let pairs = ours
            .iter()
            .map(premultiplied)
            .zip(theirs.iter().map(premultiplied));
        let differences: Vec<u32> = pairs.map(|(a, b)| distance(&[a], &[b]).into()).collect();
        let mean = f64::from(differences.iter().sum::<u32>()) / differences.len() as f64;
        let worst = differences.into_iter().max().unwrap();
        println!(
            "{side} px: mean {mean:.2}, worst {worst}: {}",
            file.display()
        );
        assert!(mean < 3.0 && worst < 96, "{file:?} at {side} px");
    }
}

#[cfg(feature = "aseprite")]
mod aseprite {
    use std::collections::HashSet;

    use serde_json::Value;

    use super::{files_in, fs, in_project, reference, visible};
    use crate::packed::{cels, milliseconds, pack};

    #[test]
    #[ignore = "needs ../shared"]
    fn frames_equal_the_editors_renders() {
        let mut renders = files_in("aseprite/asefile");
        renders.retain(|path| path.extension().is_some_and(|extension| extension == "png"));
        assert_eq!(renders.len(), 13);
        for render in renders {
            let stem = render.file_stem().unwrap().to_str().unwrap();
            let (name, number) = stem.rsplit_once("_0").unwrap_or((stem, "1"));
            let source = fs::read(render.with_file_name(format!("{name}.aseprite"))).unwrap();
            let frame = number.parse::<usize>().unwrap() - 1;
            assert!(cels(&pack(&source))[frame] == reference(&render), "{stem}");
        }
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn frames_and_tags_equal_the_exported_sheets() {
        for (folder, name, extension) in [
            ("excalibur-beetle", "beetle", "aseprite"),
            ("flixel-player", "player", "ase"),
            ("peachy", "countAndColours", "aseprite"),
            ("peachy", "faces", "aseprite"),
            ("peachy", "man", "aseprite"),
        ] {
            let folder = in_project("../shared/atlases/aseprite-json").join(folder);
            let read = |file: String| fs::read(folder.join(file)).unwrap();
            let source = read(format!("sources/{name}.{extension}"));
            let packed = pack(&source);
            let sheet = image::load_from_memory(&read(format!("{name}.png"))).unwrap();
            let json: Value = serde_json::from_slice(&read(format!("{name}.json"))).unwrap();
            let number = |value: &Value| value.as_u64().unwrap() as u32;
            let frames = in_order(&json["frames"]);

            let exported = frames.iter().map(|frame| {
                let [x, y, width, height] =
                    ["x", "y", "w", "h"].map(|key| number(&frame["frame"][key]));
                visible(&sheet.crop_imm(x, y, width, height).into_rgba8())
            });
            assert!(exported.eq(cels(&packed)), "{name}");
            let mut seen = HashSet::new();
            let tags = json["meta"]["frameTags"].as_array().unwrap();
            for tag in tags.iter().filter(|tag| seen.insert(tag["name"].as_str())) {
                let tagged = &frames[number(&tag["from"]) as usize..=number(&tag["to"]) as usize];
                let expected: Vec<u128> = tagged
                    .iter()
                    .map(|frame| number(&frame["duration"]).into())
                    .collect();
                let animation = format!("art/{}", tag["name"].as_str().unwrap());
                assert_eq!(milliseconds(&packed, &animation), expected, "{name}");
            }
        }
    }

    /// The keys of the hash form differ only in a number, so the shorter comes first.
    fn in_order(frames: &Value) -> Vec<&Value> {
        let Some(by_name) = frames.as_object() else {
            return frames.as_array().unwrap().iter().collect();
        };
        let mut named: Vec<_> = by_name.iter().collect();
        named.sort_by_key(|(name, _)| (name.len(), *name));
        named.into_iter().map(|(_, frame)| frame).collect()
    }
}
