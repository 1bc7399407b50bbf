//! The text of the generated module. `tests/cargo` compiles it.

use std::fs;

use spritebake::{Format, Packer, Rule};

use crate::support::*;

fn module(packer: Packer) -> String {
    String::from_utf8(
        packer
            .name("sprites")
            .pack()
            .unwrap()
            .file("sprites.rs")
            .unwrap()
            .to_vec(),
    )
    .unwrap()
}

/// Set `UPDATE_EXPECTED` to accept a change.
#[test]
fn the_module_is_as_expected() {
    let art = Packer::new(repository().join("test-assets/sprites"))
        .include("{hero/walk_[12],ui/panel,tiles/door,props/rock}");
    let packer = art
        .trim(true)
        .shared_types(true)
        .strategy(spritebake::Strategy::FirstFit)
        .max_size(64, 48);
    let code = module(
        packer.rule(
            Rule::new("walk")
                .fps(12.0)
                .repeat(spritebake::Repeat::Times(3)),
        ),
    );
    let expected = repository().join("test-assets/generated/sprites.rs");
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(&expected, &code).unwrap();
    }
    assert_eq!(
        code,
        fs::read_to_string(expected).unwrap().replace('\r', "")
    );
}

#[test]
fn it_documents_each_file_and_holds_no_absolute_path() {
    let code = module(Scratch::with(&["art/ui/ok.png"]).packer());
    assert_mentions(
        &code,
        &[
            "/// `ui/ok.png`, 4x4 px.",
            "include_bytes!(\"sprites.png\")",
        ],
    );
    assert!(!code.contains("sprite bake") && !code.contains("unsafe"));
}

#[test]
fn without_embedding_it_only_names_the_pages() {
    let code = module(packer_of([("a", unique(1, 1, 0))]).embed(false));
    assert!(code.contains("Page::new(\"sprites.png\"") && !code.contains("include_bytes"));
}

#[test]
fn thumbnails_are_optional_and_stay_small() {
    let mut rng = fastrand::Rng::with_seed(0);
    let packer = packer_of([
        ("big", drawn(300, 300, |_, _| rng.u32(..).to_le_bytes())),
        ("thin", unique(200, 1, 0)),
    ]);
    assert!(!module(packer.clone()).contains("base64"));
    let code = module(packer.thumbnails(true));
    assert_eq!(
        code.matches("![The sprite](data:image/png;base64,iVBOR")
            .count(),
        2
    );
    assert!(code.lines().all(|line| line.len() < 60_000));
}

#[test]
fn a_name_too_deep_for_rustc_is_an_error() {
    assert_fails(
        Packer::empty().sprite("a/".repeat(5000) + "b", unique(1, 1, 0)),
        &["more than 64 folders deep"],
    );
}

#[test]
fn names_that_clash_are_spelt_out_in_the_module_and_the_preview() {
    let names = ["x-y/a", "x_y/b", "Hero", "hero", "hero-2"];
    let packer = packer_of(names.map(|name| (name, unique(1, 1, 0))));
    assert_mentions(
        module(packer.clone()),
        &[
            "mod x_minus_y ",
            "mod x_y ",
            "const HERO_MIXED:",
            "const HERO_LOWER:",
            "const HERO_2:",
        ],
    );
    let packed = packer
        .name("all")
        .formats([Format::Preview])
        .pack()
        .unwrap();
    assert_mentions(
        String::from_utf8_lossy(packed.file("all.html").unwrap()),
        &["x_minus_y::A", "HERO_MIXED"],
    );
}

#[test]
fn an_atlas_whose_name_starts_with_a_space_can_be_opened() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let packer = scratch.packer().name(" ui").max_size(4, 4);
    let packed = packer.formats([Format::Multiatlas]).pack().unwrap();
    for name in [" ui.json", " ui-0.png", " ui-1.png"] {
        scratch.write(name, packed.file(name).unwrap());
    }
    let sheet = spritebake::Sheet::open(scratch.path(" ui.json")).unwrap();
    assert!(sheet.pages() == packed.pages());
}

#[test]
fn a_variant_that_lacks_something_is_named_with_what_it_lacks() {
    let skins = |more: &[&'static str]| {
        let names = ["alien/blue/idle", "alien/green/idle"].iter().chain(more);
        packer_of(names.map(|&name| (name, unique(1, 1, 0)))).variants(["alien/"])
    };
    assert_fails(
        skins(&["alien/green/hat/top", "alien/green/jump"]),
        &[
            "alien/green/hat/top",
            "\"alien/blue\" lacks the sprite \"hat/top\", and also jump",
        ],
    );
    assert_fails(
        skins(&["alien/blue/run/0"]),
        &["\"alien/green\" lacks the animation \"run\""],
    );
    let cels = ["alien/blue/run/0", "alien/green/run/0", "alien/green/run/1"];
    assert_mentions(module(skins(&cels)), &["pub run_anim: Animation"]);
}

#[test]
fn ids_and_variants_must_name_fitting_folders() {
    let packer = || packer_of([("items/coin", unique(1, 1, 0))]);
    assert_fails(
        packer().ids(["item"]),
        &["`ids`", "\"item\"", "the folders are items"],
    );
    assert_fails(
        packer().variants(["items"]),
        &["`variants`", "no subfolders"],
    );
    assert_mentions(
        packer().serde(true).pack().unwrap().warnings().concat(),
        &["`ids`"],
    );
}

#[test]
fn a_number_is_a_field_if_every_variant_has_it_whatever_the_animations() {
    let names = ["alien/blue/1", "alien/green/1", "alien/green/2"];
    let skins = packer_of(names.map(|name| (name, unique(1, 1, 0)))).variants(["alien"]);
    let still = skins.rule(Rule::new("alien/**").animate(false));
    let animated = (still.clone())
        .rule(Rule::new("alien/blue/blink").frames(["alien/blue/1"]))
        .rule(Rule::new("alien/green/blink").frames(["alien/green/1", "alien/green/2"]));
    for code in [still.clone(), animated].map(module) {
        assert!(code.contains("pub _1: Frame") && !code.contains("pub _2:"));
    }
    assert_fails(
        still.rule(Rule::new("alien/green/1").exclude(true)),
        &["no name in common"],
    );
}

#[test]
fn a_folder_that_is_no_skin_gets_the_blame() {
    let names = ["all/a/walk_1", "all/b/walk_1", "all/faces/a", "all/faces/b"];
    let packer = packer_of(names.map(|name| (name, unique(1, 1, 0)))).variants(["all"]);
    let error = packer.pack().unwrap_err().to_string();
    assert_mentions(&error, &["\"all/faces\"", "`exclude`"]);
    assert_eq!(error.lines().count(), 1);
}

#[test]
fn facings_lie_in_a_folder_that_their_name_starts_with() {
    let names = ["ab_/left/勇/x", "ab_/up/勇/x"];
    let code = module(packer_of(names.map(|name| (name, unique(1, 1, 0)))));
    assert_mentions(code, &["\npub const AB_U52C7_X_FACINGS"]);
}
