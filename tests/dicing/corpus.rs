//! Other people's art.

use serde_json::Value;
use spritebake::{Compression, Format, Packer};

use crate::sampler::{page_area, pieces};
use crate::support::shared;

#[test]
#[ignore = "needs ../shared"]
fn dicing_stays_under_its_ceilings() {
    // The page's area in percent of the undiced one, and the mean quads of a sprite.
    for (set, most_area, most_quads) in [
        ("corpus/platformer", 52, 13),
        ("corpus/drakes", 70, 6),
        ("corpus/dungeon", 93, 2),
        ("corpus/creatures", 54, 6),
        ("corpus/tanks", 72, 4),
        ("portraits", 23, 26),
    ] {
        let packer = Packer::new(shared(set))
            .name("a")
            .trim(true)
            .max_size(4096, 4096);
        let packer = packer
            .formats([Format::Bundle])
            .compression(Compression::Small);
        let (whole, diced) = (packer.pack().unwrap(), packer.dice(true).pack().unwrap());
        let frames = diced.atlas().frames();
        assert!(
            page_area(&diced) * 100 <= page_area(&whole) * most_area,
            "{set}"
        );
        assert!(
            frames.iter().flat_map(pieces).count() <= frames.len() * most_quads,
            "{set}"
        );
        let [whole, diced] = [whole, diced].map(|packed| packed.file("a.bin").unwrap().len());
        assert!(
            diced * 100 <= whole * 105,
            "the bundle of {set} grows from {whole} to {diced}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn texture_packers_meshes_are_kept_as_they_are() {
    let path = shared("meshes/dudes.json");
    let original: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let converted = Packer::from_sheet(path)
        .formats([Format::Json])
        .pack()
        .unwrap();
    assert_eq!(converted.warnings(), [""; 0]);
    let converted: Value = serde_json::from_slice(converted.file("dudes.json").unwrap()).unwrap();
    for (name, frame) in original["frames"].as_object().unwrap() {
        for key in ["vertices", "verticesUV", "triangles"] {
            assert!(frame[key].is_array());
            assert_eq!(converted["frames"][name][key], frame[key]);
        }
    }
}
