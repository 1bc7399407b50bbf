//! The constants that the preview offers are those of the module.

use std::fmt::Write;
use std::process::Command;

use serde_json::Value;
use spritebake::{Format, Packer};

use crate::atlases::{art, html, pack, plain};

/// Compiles and runs a program that uses each constant in the preview of `packer`, against a
/// module from another run. Gives the constants.
fn compile_offered_constants(packer: &Packer) -> Vec<String> {
    let packed = pack(packer.clone().formats([]));
    let (_, json) = html(&packed).split_once("application/json\">").unwrap();
    let data: Value = serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap();

    let mut program = String::from(
        "#![allow(warnings)]\nmod sprites { include!(\"sprites.rs\"); }\nfn main() {\n",
    );
    let mut constants = Vec::new();
    for kind in ["frames", "animations"] {
        let items = data[kind].as_array().unwrap();
        writeln!(
            program,
            "assert_eq!(sprites::atlas().{kind}().len(), {});",
            items.len()
        )
        .unwrap();
        for item in items {
            let [constant, name] = ["constant", "name"].map(|key| item[key].as_str().unwrap());
            writeln!(program, "assert_eq!(sprites::{constant}.name(), {name:?});").unwrap();
            constants.push(constant.to_owned());
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let module = packer.clone().name("sprites").formats([Format::Rust]);
    module.pack_to(folder.path()).unwrap();
    std::fs::write(folder.path().join("game.rs"), program + "}").unwrap();
    let mut compile = Command::new("rustc");
    compile
        .arg("--edition=2021")
        .arg(folder.path().join("game.rs"));
    compile.arg("--out-dir").arg(folder.path());
    assert!(compile.status().unwrap().success());
    assert!(
        Command::new(folder.path().join("game"))
            .status()
            .unwrap()
            .success()
    );
    constants
}

/// A sheet as another tool would write it, with extensions in its names and no animations.
fn foreign_sheet(folder: &std::path::Path) -> Packer {
    image::RgbaImage::new(4, 4)
        .save(folder.join("sheet.png"))
        .unwrap();
    let frames = ["dome.png", "hero/walk_1.png", "hero/walk_2.png"]
        .map(|name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="4" height="4"/>"#));
    let xml = format!(
        r#"<TextureAtlas imagePath="sheet.png">{}</TextureAtlas>"#,
        frames.concat()
    );
    std::fs::write(folder.join("sheet.xml"), xml).unwrap();
    Packer::from_sheet(folder.join("sheet.xml"))
}

#[test]
fn those_of_a_packed_folder_compile() {
    let awkward = ["type/self", "x-y/1up", "x_y/Hero", "x_y/hero", "hero/walk"];
    let add = |packer: Packer, name| packer.sprite(name, plain(2, 2, 1));
    let constants = compile_offered_constants(&awkward.into_iter().fold(art(), add));
    assert!(constants.contains(&"hero::WALK_ANIM".to_owned()));
}

#[test]
fn those_of_a_converted_sheet_compile() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        compile_offered_constants(&foreign_sheet(folder.path())),
        ["DOME", "hero::WALK_1", "hero::WALK_2", "hero::WALK_ANIM"]
    );
}

#[test]
fn a_preview_leaves_the_names_in_a_converted_bundle_alone() {
    let folder = tempfile::tempdir().unwrap();
    let alone = foreign_sheet(folder.path())
        .name("sprites")
        .formats([Format::Bundle]);
    let with_preview = pack(alone.clone());
    assert!(
        alone.pack().unwrap().file("sprites.bin").unwrap()
            == with_preview.file("sprites.bin").unwrap()
    );
}
