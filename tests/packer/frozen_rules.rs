//! A frozen `spritebake.json` with scales, fonts and dicing still packs as it did.

use std::fs;

use spritebake::{Format, Grid, NamedBox, Packer, Resample, Rule, Size, Slices, Texture};

use crate::support::*;

const FROZEN: &str = include_str!("../../test-assets/rules/scales-fonts-and-dicing.json");
const SHEET: &str = r#"<TextureAtlas imagePath="boss.png"><SubTexture name="eye" x="4" y="0" width="4" height="4"/></TextureAtlas>"#;
const FONT: &str = r#"common lineHeight=6 base=4
page id=0 file="letters_0.png"
char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=6 page=0
"#;

fn art() -> Scratch {
    let scratch = Scratch::new();
    for (seed, (name, width, height)) in (0..).zip([
        ("skins/red/idle", 24, 24),
        ("skins/blue/idle", 24, 24),
        ("npc", 9, 8),
        ("boss", 8, 4),
        ("letters_0", 4, 4),
        ("rock", 8, 8),
        ("rock_n", 8, 8),
        ("rock_e", 8, 8),
        ("rock-mask", 8, 8),
        ("stray_n", 4, 4),
    ]) {
        scratch.draw(format!("art/{name}.png"), &unique(width, height, seed));
    }
    let input = |name| fs::read(repository().join("test-assets/inputs").join(name)).unwrap();
    scratch.write("art/hero.aseprite", input("hero.aseprite"));
    scratch.write("art/parts.aseprite", input("hero.aseprite"));
    scratch.write("art/badge.svg", input("badge.svg"));
    scratch.write("art/boss.xml", SHEET);
    scratch.write("art/letters.fnt", FONT);
    scratch.write("art/names.txt.j2", "{{ frames|join(attribute='name') }}");
    scratch
}

/// The file is frozen: every release must read it, and to the same effect.
#[test]
fn the_file_with_every_added_key_means_what_the_builder_calls_mean() {
    let scratch = art();
    let rules = [
        Rule::new("*").dice(false),
        Rule::new("skins/")
            .dice(true)
            .dice_price(1)
            .resample(Resample::Smooth),
        Rule::new("badge.svg")
            .svg_size(16, 12)
            .current_colour([0, 255, 0])
            .outline(8),
        Rule::new("hero.aseprite")
            .layers(["body", "head"])
            .split_layers(true),
        Rule::new("parts.aseprite").slices(Slices::Sprites),
        Rule::new("npc.png").grid(Grid::cell_size(4, 4).allow_spare(true).rows(["down", "up"])),
        Rule::new("npc/up").cues([(0, "step"), (1, "step"), (1, "dust")]),
        Rule::new("boss.png").sheet(true),
        Rule::new("letters.fnt").font(true),
        Rule::new("rock.png")
            .scale(1.5)
            .boxes(&[NamedBox::new("hurt", -4, 0, Size::new(8, 4))])
            .hit_mask(true),
        Rule::new("stray_n.png").quiet(true),
    ];
    let packer = scratch.packer().name("added_keys").svg(true);
    let packer = packer.dice(true).dice_price(5).outline(6);
    let packer = packer
        .scales([1.0, 0.5, 2.0])
        .art_scale(2.0)
        .resample(Resample::Nearest);
    let packer = packer.normal_map("_n").map("_e").map("-mask");
    let packer = packer.texture(Texture::Png8).dither(true);
    let packer = packer
        .css_prefix("icon-")
        .template(scratch.path("art/names.txt.j2"));
    let packer = packer.ids(["skins/red"]).serde(true).variants(["skins"]);
    let by_builder = rules.into_iter().fold(packer, Packer::rule).pack().unwrap();

    scratch.write("art/spritebake.json", FROZEN);
    let by_file = scratch.packer().pack().unwrap();
    assert!(by_file.files() == by_builder.files() && by_file.warnings() == by_builder.warnings());
    let sides = [
        "badge",
        "boss/eye",
        "hero/head/5",
        "letters/65",
        "parts/hit/0",
        "rock",
    ]
    .map(|name| frame(&by_file, name).source_size().height);
    assert_eq!((names(&by_file).len(), sides), (35, [12, 2, 8, 2, 6, 6]));
    assert!(by_file.file("added_keys@0.5x-mask.png").is_some());

    // A style sheet cannot hold diced frames.
    let undiced = FROZEN.replace(r#""dice": true"#, r#""dice": false"#);
    scratch.write("art/spritebake.json", undiced);
    let whole = scratch.packer().format(Format::Css).pack().unwrap();
    assert_mentions(
        String::from_utf8_lossy(whole.file("added_keys.css").unwrap()),
        &[".icon-rock "],
    );
}
