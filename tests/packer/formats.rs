//! Choosing formats, and the conflicts between them.

use spritebake::{Format, Packer, Rule};

use crate::support::*;

fn one() -> Packer {
    packer_of([("a", unique(2, 3, 0))])
}

fn files(packer: Packer) -> Vec<String> {
    packer
        .pack()
        .unwrap()
        .files()
        .iter()
        .map(|file| file.name.replace("sprites", ""))
        .collect()
}

#[test]
fn format_adds_and_formats_replaces() {
    assert_eq!(files(one()), [".png", ".rs", ".json", ".bin"]);
    assert_eq!(
        files(one().format(Format::Sparrow)),
        [".png", ".rs", ".json", ".xml", ".bin"]
    );
    assert_eq!(files(one().formats([Format::Css])), [".png", ".css"]);
    assert_eq!(files(one().for_export()), [".png", ".json"]);
    assert_eq!(files(one().formats([Format::Bundle])), [".bin"]);
}

#[test]
fn an_added_format_displaces_a_default_that_wants_its_file() {
    let packed = one().format(Format::Multiatlas).pack().unwrap();
    assert_mentions(
        String::from_utf8_lossy(packed.file("sprites.json").unwrap()),
        &["\"textures\""],
    );
    assert_fails(
        one().formats([Format::Json, Format::JsonArray]),
        &["json and json-array", "sprites.json"],
    );
}

#[test]
fn conflicts_are_found_before_any_file_is_decoded() {
    let broken = || Packer::empty().file_bytes("a.png", "not an image");
    assert_fails(
        broken().rotate(true).format(Format::Css),
        &["css", "`rotate`"],
    );
    assert_fails(
        broken()
            .rule(Rule::new("a").rotate(true))
            .format(Format::ByteSprite),
        &["bytesprite", "`rotate`"],
    );
    assert_fails(
        broken().rotate(true).format(Format::LibGdx),
        &["libgdx format turns frames counter-clockwise", "json"],
    );
    assert_fails(broken().trim(true).format(Format::Spr), &["spr", "`trim`"]);
    assert_fails(broken().format(Format::Aseprite), &["only be read"]);
}

#[test]
fn a_name_that_a_format_cannot_spell_names_its_file() {
    assert_fails(
        Scratch::with(&["art/big door.png"])
            .packer()
            .format(Format::MonoGame),
        &["art/big door.png", "monogame"],
    );
}

#[test]
fn a_chosen_format_warns_of_what_it_drops() {
    let packer = one().rule(Rule::new("a").pivot(spritebake::Anchor::Top));
    assert!(packer.pack().unwrap().warnings().is_empty());
    assert_mentions(
        packer
            .format(Format::ByteSprite)
            .pack()
            .unwrap()
            .warnings()
            .concat(),
        &["pivot"],
    );
}

#[test]
fn a_line_break_in_the_css_prefix_stays_inside_the_selector() {
    let packer = packer_of([("a", unique(2, 2, 0))]).css_prefix("x\ny");
    let packed = packer.formats([Format::Css]).pack().unwrap();
    let css = String::from_utf8_lossy(packed.file("sprites.css").unwrap());
    assert!(css.contains(".x\\a ya {"), "{css}");
}
