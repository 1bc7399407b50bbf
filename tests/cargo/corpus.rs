//! Real art through a real build script, judged by a checker that shares no code with us.

use std::process::Command;

use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

const SETS: [&str; 5] = ["tanks", "platformer", "drakes", "dungeon", "creatures"];

#[test]
#[ignore = "needs ../shared, and Python with Pillow and numpy"]
fn every_set_compiles_and_passes_the_independent_check() {
    let atlases: Vec<_> = SETS
        .iter()
        .flat_map(|set| [false, true].map(|tight| (set, tight, format!("{set}_{tight}"))))
        .collect();
    let (mut script, mut modules, mut checks) = (String::new(), String::new(), String::new());
    for (set, tight, name) in &atlases {
        let folder = shared("corpus").join(set);
        script += &format!(
            "Packer::new({folder:?}).name({name:?}).trim({tight}).rotate({tight}).build();"
        );
        modules += &INCLUDE.replace("sprites", name);
        checks += &format!(
            r#"let bundle = spritebake::Bundle::decode(include_bytes!(concat!(env!("OUT_DIR"), "/{name}.bin"))).unwrap();
            assert!(format!("{{:?}}", bundle.atlas()) == format!("{{:?}}", {name}::atlas()));"#
        );
    }
    let game = Consumer::new("corpus", &script);
    game.manifest("2024", r#"["bundle"]"#);
    game.main(&format!(
        "{modules} fn main() {{ {checks} print!(\"{{}}\", env!(\"OUT_DIR\")); }}"
    ));
    let out_dir = std::path::PathBuf::from(game.succeed("run").output);

    let files = contents(&out_dir);
    for (set, _, name) in &atlases {
        let bundle = spritebake::Bundle::decode(&files[&format!("{name}.bin")]).unwrap();
        for (page, pixels) in bundle.atlas().pages().iter().zip(bundle.pages()) {
            assert!(
                image::load_from_memory(&files[page.file_name()])
                    .unwrap()
                    .as_bytes()
                    == pixels.rgba(),
                "{name}"
            );
        }
        let descriptors = files
            .keys()
            .filter(|file| file.starts_with(name) && file.ends_with(".json"));
        let mut check = Command::new("python3");
        check
            .arg(shared("tools/check-atlas"))
            .arg(shared("corpus").join(set))
            .args(descriptors)
            .current_dir(&out_dir);
        let checked = check.output().unwrap();
        assert!(
            checked.status.success(),
            "{name}: {}",
            String::from_utf8_lossy(&checked.stderr)
        );
    }
}
