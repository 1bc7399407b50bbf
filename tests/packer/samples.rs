//! Real art, and real sheets from other tools, through files.

use std::fs;
use std::path::{Path, PathBuf};

use spritebake::{Bundle, Format, Packer, Sheet};

use crate::support::*;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
}

fn descriptors() -> Vec<PathBuf> {
    let is_descriptor = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default().to_str().unwrap();
        ["xml", "txt", "json", "atlas", "pack", "plist", "spr", "ssa"].contains(&extension)
            && !file.ends_with("LICENSE.txt")
    };
    entries(&shared("atlases"))
        .flat_map(|kind| entries(&kind))
        .flat_map(|sample| entries(&sample))
        .filter(is_descriptor)
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_sample_opens_and_becomes_a_bundle_of_the_same_frames() {
    let descriptors = descriptors();
    assert!(descriptors.len() > 40);
    for file in descriptors {
        let sheet = Sheet::open(&file).unwrap();
        let packed = Packer::from_sheet(&file)
            .formats([Format::Bundle])
            .pack()
            .unwrap();
        let bundle = Bundle::decode(&packed.files()[0].bytes).unwrap();
        // The new atlas is named after the descriptor, and the sheet's after its image.
        let frames = sheet.atlas().frames().iter();
        let frames = Vec::from_iter(frames.map(|it| it.with_atlas_id(bundle.atlas().id())));
        assert!(
            bundle.frames() == frames && bundle.pages() == sheet.pages(),
            "{file:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn samples_unpack_to_files_that_equal_their_sources() {
    for (file, count) in [
        ("sparrow/feathers-minimal-tp/minimal_mobile.xml", 69),
        ("json-hash/twemoji/emoji.json", 24),
        ("json-array/stagexl-atlas/atlas.json", 17),
        ("plist/interface-f2/Interface.plist", 8),
        ("spr/willmotil-ssa/NewAnimSpriteSheet.ssa", 4),
    ] {
        let (file, scratch) = (shared("atlases").join(file), Scratch::new());
        Sheet::open(&file)
            .unwrap()
            .unpack(scratch.path(""))
            .unwrap();
        let [ours, theirs] = [scratch.path(""), file.with_file_name("sources")]
            .map(|folder| Packer::new(folder).bleed(false).formats([]).pack().unwrap());
        assert_eq!(names(&ours).len(), count);
        for unpacked in ours.atlas().frames() {
            assert_shows(
                ours.pages(),
                unpacked,
                &restore(theirs.pages(), &frame(&theirs, unpacked.name())),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_animations_are_in_numeric_order() {
    for set in ["drakes", "creatures"] {
        let packed = Packer::new(shared("corpus").join(set))
            .trim(true)
            .formats([Format::Bundle])
            .pack()
            .unwrap();
        let animations = packed.atlas().animations();
        assert!(
            animations
                .iter()
                .any(|animation| animation.frames().len() >= 6),
            "{set}"
        );
        for animation in animations {
            let number = |name: &str| {
                name[animation.name().len()..]
                    .trim_matches(|c: char| !c.is_ascii_digit())
                    .parse::<u32>()
                    .unwrap()
            };
            assert!(
                animation
                    .frames()
                    .is_sorted_by(|a, b| number(a.name()) < number(b.name())),
                "{}",
                animation.name()
            );
        }
    }
}
