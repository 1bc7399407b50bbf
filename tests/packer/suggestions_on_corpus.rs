//! How often `suggest` is right about real art, one image at a time.

use std::fs;
use std::path::Path;

use spritebake::Packer;

use crate::support::*;

/// Folders or files, with the `cell_size` of each image in them. Those of `levels` are declared by
/// their maps, and the others are model-labelled.
const SHEETS: [(&str, &str); 14] = [
    ("levels/ldtk/atlas/Cavernas_by_Adam_Saltsman.png", "8"),
    ("levels/ldtk/atlas/Inca_back2_by_Kronbits.png", "16"),
    ("levels/ldtk/atlas/TopDown_by_deepnight.png", "16"),
    ("levels/tiled/buch-outdoor.png", "16"),
    ("levels/tiled/perspective_walls.png", "64"),
    ("levels/tiled/sewer_tileset.png", "24"),
    ("levels/tiled/tmw_desert_spacing.png", "32"),
    ("sheets/medieval-fantasy/fx/7.png", "[15, 16]"),
    ("sheets/medieval-fantasy/items/other.png", "12"),
    ("sheets/ninja-adventure/fx", "32"),
    ("sheets/ninja-adventure/monsters", "16"),
    ("sheets/prehistoric-platformer/items/chest.png", "[60, 36]"),
    (
        "sheets/prehistoric-platformer/monsters/bat-1.png",
        "[51, 57]",
    ),
    (
        "sheets/prehistoric-platformer/monsters/plant-1.png",
        "[135, 85]",
    ),
];

/// The rule for each image at `path`, which is empty if there is none.
fn rules_for_each(path: &Path) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        let below = entries.flat_map(|entry| rules_for_each(&entry.unwrap().path()));
        return below.collect();
    }
    let name = path.file_name().unwrap().to_str().unwrap();
    if !name.ends_with(".png") {
        return Vec::new();
    }
    let packer = Packer::empty().file_bytes(name, fs::read(path).unwrap());
    vec![packer.jobs(1).suggest().unwrap().rules.concat()]
}

#[test]
#[ignore = "needs ../shared"]
fn most_sheets_get_their_cell_size_and_plain_images_get_nothing() {
    let (mut sheets, mut right, mut wrong) = (0, 0, 0);
    for (path, size) in SHEETS {
        for rule in rules_for_each(&shared(path)) {
            let ends = [" ", ","].map(|end| format!(r#""cell_size": {size}{end}"#));
            let is_right = ends.iter().any(|it| rule.contains(it));
            sheets += 1;
            right += usize::from(is_right);
            wrong += usize::from(!is_right && !rule.is_empty());
        }
    }
    let plain = ["dungeon", "platformer", "tanks"].map(|set| shared("corpus").join(set));
    let plain = plain.map(|folder| rules_for_each(&folder)).concat();
    let alarms = plain.iter().filter(|rule| !rule.is_empty()).count();

    let figures = format!(
        "of {sheets} sheets, {right} right and {wrong} wrong; {alarms} alarms on {} plain images",
        plain.len()
    );
    println!("{figures}");
    assert!(sheets > 50 && plain.len() > 2000, "{figures}");
    assert!(100 * right >= 75 * sheets, "{figures}");
    assert!(100 * wrong <= 10 * sheets, "{figures}");
    assert!(100 * alarms <= 3 * plain.len(), "{figures}");
}
