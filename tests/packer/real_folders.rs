//! Folders as artists really leave them pack without any option.

use spritebake::{Device, ErrorKind, Format, Packer, Rule, Size};

use crate::support::*;

fn page_sizes(packer: Packer) -> Vec<Size> {
    let packed = packer.pack().unwrap();
    packed.pages().iter().map(|page| page.size()).collect()
}

fn with_strips() -> Packer {
    packer_of([
        ("hero", unique(4, 4, 1)),
        ("long", unique(3000, 2, 2)),
        ("tall", unique(3, 2049, 3)),
    ])
}

#[test]
fn an_image_larger_than_the_page_gets_its_own_and_one_warning() {
    let packed = with_strips().pack().unwrap();
    assert_eq!(
        page_sizes(with_strips()),
        [(4, 4), (3000, 2), (3, 2049)].map(|(w, h)| Size::new(w, h))
    );
    assert_shows(packed.pages(), &frame(&packed, "long"), &unique(3000, 2, 2));
    let [warning] = packed.warnings() else {
        panic!("{:?}", packed.warnings())
    };
    assert_mentions(warning, &["long: is 3000x2", "GPU", "1 more like it: tall"]);

    let quiet = with_strips().rule(Rule::new("{long,tall}").quiet(true));
    assert_eq!(quiet.pack().unwrap().warnings(), [""; 0]);
    assert_eq!(
        page_sizes(with_strips().power_of_two(true))[1],
        Size::new(4096, 2)
    );
    let grouped = with_strips()
        .rule(Rule::new("{hero,long}").group("one"))
        .pack()
        .unwrap();
    assert_eq!(
        frame(&grouped, "hero").page(),
        frame(&grouped, "long").page()
    );
}

#[test]
fn a_page_size_that_the_user_chose_is_never_exceeded() {
    for packer in [
        with_strips().max_size(2048, 2048),
        with_strips().device(Device::WebGl2),
        with_strips().equal_pages(true),
        with_strips().fixed_size(true),
        with_strips().max_pages(2),
    ] {
        assert_fails(packer, &["long: the sprite \"long\" is 3000x2", "tall"]);
    }
}

#[test]
fn a_sprite_that_cannot_fit_is_refused_before_it_is_decoded() {
    let mut file = png(&unique(100, 8, 1));
    let middle = file.len() / 2;
    file[middle..middle + 8].fill(0xff);
    let packer = Packer::empty()
        .file_bytes("wide.png", file)
        .max_size(64, 64);
    assert_eq!(packer.pack().unwrap_err().kind(), ErrorKind::DoesNotFit);
    assert_eq!(
        packer.trim(true).pack().unwrap_err().kind(),
        ErrorKind::BadInput
    );
}

#[test]
fn one_picture_in_several_formats_is_one_sprite() {
    let scratch = Scratch::new();
    let art = block(6, 6, spritebake::Rect::new(1, 1, 3, 3));
    scratch.draw("art/a.png", &art);
    // A file is recognised by its content, whatever its extension.
    scratch.draw("art/a.gif", &without_hidden_colour(&art));
    scratch.draw("art/a.b.png", &art);
    for trim in [false, true] {
        let packed = scratch.packer().trim(trim).pack().unwrap();
        assert_eq!(
            (names(&packed), packed.warnings()),
            (vec!["a", "a.b"], &[][..])
        );
        let module = String::from_utf8_lossy(packed.file("art.rs").unwrap());
        assert!(module.contains("`a.png`") && !module.contains("a.gif"));
    }
}

#[test]
fn the_poorer_of_two_different_pictures_gets_its_extension() {
    let scratch = Scratch::new();
    for (stem, seed) in [("a", 1), ("b", 3)] {
        scratch.draw(format!("art/{stem}.bmp"), &unique(4, 4, seed));
        scratch.draw(format!("art/{stem}.png"), &unique(4, 4, seed + 1));
    }
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(names(&packed), ["a", "a_bmp", "b", "b_bmp"]);
    assert_shows(packed.pages(), &frame(&packed, "a"), &unique(4, 4, 2));
    assert_shows(packed.pages(), &frame(&packed, "a_bmp"), &unique(4, 4, 1));
    let [warning] = packed.warnings() else {
        panic!("{:?}", packed.warnings())
    };
    assert_mentions(
        warning,
        &["a.bmp: differs from \"a.png\"", "\"a_bmp\"", "b.bmp"],
    );

    let settled = scratch
        .packer()
        .exclude("a.bmp")
        .rule(Rule::new("b.bmp").name("old_b"));
    assert_eq!(settled.pack().unwrap().warnings(), [""; 0]);
}

#[test]
fn a_nine_patch_stands_for_the_plain_image_beside_it() {
    let scratch = Scratch::new();
    let marked = drawn(6, 6, |x, y| match (x, y) {
        (2, 0) | (0, 2) => [0, 0, 0, 255],
        (1..=4, 1..=4) => BLUE,
        _ => CLEAR,
    });
    scratch.draw("art/button.9.png", &marked);
    scratch.draw("art/button.png", &solid(4, 4, BLUE));
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(
        (names(&packed), packed.warnings()),
        (vec!["button"], &[][..])
    );
    assert!(frame(&packed, "button").nine_slice().is_some());
}

#[test]
fn art_that_cannot_be_read_is_mentioned_unless_its_export_is_there() {
    let scratch = Scratch::new();
    for file in ["sword.svg", "game.ico", "hero.svg"] {
        scratch.write(format!("art/{file}"), "?");
    }
    assert_fails(scratch.packer(), &["no sprites", "game.ico", "sword.svg"]);
    scratch.draw("art/hero.png", &solid(2, 2, RED));
    let warnings = scratch.packer().pack().unwrap().warnings().concat();
    assert_mentions(&warnings, &["game.ico", "sword.svg"]);
    assert!(!warnings.contains("hero"), "{warnings}");
    let settled = scratch
        .packer()
        .exclude("*.ico")
        .rule(Rule::new("sword").quiet(true));
    assert_eq!(settled.pack().unwrap().warnings(), [""; 0]);
}

#[test]
fn many_patterns_that_match_nothing_make_one_line() {
    let rules = (0..50).map(|number| Rule::new(format!("gone_{number}")).trim(false));
    let packed = rules
        .fold(packer_of([("a", solid(1, 1, RED))]), Packer::rule)
        .pack()
        .unwrap();
    let [warning] = packed.warnings() else {
        panic!("{:?}", packed.warnings())
    };
    assert_mentions(
        warning,
        &[
            "\"gone_0\" matches nothing",
            "49 more like it: \"gone_1\", \"gone_2\"",
        ],
    );
    assert!(warning.len() < 200);
}

/// A sheet of two pages, with an animation across them, among the sprites.
fn folder_with_a_sheet() -> Scratch {
    let scratch = Scratch::with(&["art/other.png"]);
    let sheet = packer_of([("run_1", unique(4, 4, 1)), ("run_2", unique(4, 4, 2))]);
    let sheet = sheet
        .name("boss")
        .max_size(4, 4)
        .formats([Format::Multiatlas]);
    for file in sheet
        .rule(Rule::new("run").fps(5.0))
        .pack()
        .unwrap()
        .files()
    {
        scratch.write(format!("art/big/{}", file.name), &file.bytes);
    }
    scratch.write("art/big/level.json", "{\"tiles\": [1, 2]}");
    scratch
}

#[test]
fn a_descriptor_cuts_its_image_unless_a_rule_keeps_that_whole() {
    let scratch = folder_with_a_sheet();
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(
        steps_of(&packed, "big/boss-0/run"),
        ["big/boss-0/run_1", "big/boss-0/run_2"]
    );
    let whole = scratch
        .packer()
        .rule(Rule::new("big").sheet(false))
        .pack()
        .unwrap();
    assert!(names(&whole).contains(&"big/boss-1"));
    assert_eq!([packed.warnings(), whole.warnings()].concat(), [""; 0]);
}

#[test]
fn a_sheet_rule_cuts_an_image_by_its_descriptor() {
    let scratch = folder_with_a_sheet();
    let rule = Rule::new("boss-0.png")
        .sheet(true)
        .name("boss")
        .pivot(spritebake::Anchor::TopLeft);
    let packed = scratch.packer().rule(rule).pack().unwrap();
    assert_eq!(
        (names(&packed), packed.warnings()),
        (vec!["boss/run_1", "boss/run_2", "other"], &[][..])
    );
    assert_shows(
        packed.pages(),
        &frame(&packed, "boss/run_2"),
        &unique(4, 4, 2),
    );
    assert_eq!(frame(&packed, "boss/run_2").pivot().x, 0.0);
    assert_eq!(
        packed
            .atlas()
            .animation("boss/run")
            .unwrap()
            .pass_duration()
            .as_millis(),
        400
    );

    let without = scratch.packer().rule(Rule::new("other").sheet(true));
    assert_fails(without, &["other.png: has `sheet` on, but no descriptor"]);
}

#[test]
fn rules_reach_the_animations_of_a_sheet_by_their_names_and_by_its_own() {
    let scratch = folder_with_a_sheet();
    let cut = Rule::new("boss-0.png").sheet(true).name("boss");
    let pack = |rules: &[Rule]| {
        let packer = rules
            .iter()
            .cloned()
            .fold(scratch.packer(), spritebake::Packer::rule);
        packer.pack().unwrap()
    };
    let length = |rules: &[Rule]| {
        let packed = pack(rules);
        let run = packed.atlas().animation("boss/run").unwrap();
        run.pass_duration().as_millis()
    };
    assert_eq!(length(&[cut.clone(), Rule::new("**").fps(20.0)]), 400);
    assert_eq!(length(&[cut.clone(), Rule::new("run").fps(20.0)]), 100);
    assert_eq!(length(&[cut.clone().fps(20.0)]), 100);
}

#[test]
fn a_rule_for_one_twin_is_not_lost_with_it() {
    let scratch = Scratch::new();
    for file in ["art/x.png", "art/x.bmp"] {
        scratch.draw(file, &solid(4, 4, RED));
    }
    let rules = [
        Rule::new("x").rotate(false),
        Rule::new("x.bmp").pivot(spritebake::Anchor::TopLeft),
    ];
    let packed = rules
        .into_iter()
        .fold(scratch.packer(), Packer::rule)
        .pack()
        .unwrap();
    assert_eq!(
        (names(&packed), frame(&packed, "x").pivot().x),
        (vec!["x"], 0.0)
    );
}

#[test]
fn a_twins_suffix_takes_no_other_sprites_name() {
    let packed = Scratch::with(&["art/x.png", "art/x.bmp", "art/x_bmp.png"])
        .packer()
        .pack()
        .unwrap();
    assert_eq!(names(&packed), ["x", "x_bmp", "x_bmp_bmp"]);
}

#[test]
fn animations_that_differ_in_case_are_both_kept() {
    let files = ["idle_1", "idle_2", "Idle_1", "Idle_2"].map(|name| (name, solid(1, 1, RED)));
    let packed = packer_of(files).pack().unwrap();
    assert_eq!(
        (packed.atlas().animations().len(), packed.warnings()),
        (2, &[][..])
    );
}

#[test]
fn a_descriptor_is_found_in_another_folder_and_named_when_it_is_damaged() {
    let scratch = Scratch::with(&["art/img/boss.png"]);
    let xml = r#"<TextureAtlas imagePath="../img/boss.png"><SubTexture name="a" x="0" y="0" width="2" height="2"/></TextureAtlas>"#;
    scratch.write("art/data/boss.xml", xml);
    let packer = scratch.packer().rule(Rule::new("boss.png").sheet(true));
    assert_eq!(names(&packer.pack().unwrap()), ["img/boss/a"]);

    std::fs::remove_file(scratch.path("art/data/boss.xml")).unwrap();
    scratch.write("art/img/boss.xml", &xml[..60]);
    assert_fails(packer, &["img/boss.xml: "]);
}

#[test]
fn a_map_of_only_one_page_of_a_cut_sheet_is_refused() {
    for map in ["art/a_n.png", "art/b_n.png"] {
        let scratch = Scratch::with(&["art/a.png", "art/b.png", map]);
        let atlas =
            "a.png\nsize: 4,4\none\nbounds: 0,0,2,2\n\nb.png\nsize: 4,4\ntwo\nbounds: 0,0,2,2\n";
        scratch.write("art/a.atlas", atlas);
        let packer = scratch.packer().rule(Rule::new("a.png").sheet(true));
        assert_fails(packer.normal_map("_n"), &[map, "has no such file"]);
    }
}
