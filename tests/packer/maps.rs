//! Normal maps and other maps, on pages with the layout of the colours.

use spritebake::{AlphaMode, Bundle, Format, Grid, Image, Packed, Packer, Rect, Rule, Size};

use crate::support::*;

const FLAT: Rgba = [128, 128, 255, 255];
pub const LEFT: Rgba = [1, 128, 128, 255];
pub const UP: Rgba = [128, 255, 128, 255];

pub fn map_of(packed: &Packed, suffix: &str, name: &str) -> Image {
    restore(
        packed.pages_of(1.0, Some(suffix)).unwrap(),
        &frame(packed, name),
    )
}

#[test]
fn a_map_lies_where_its_sprite_does_and_a_missing_one_is_neutral() {
    let shape = block(8, 8, Rect::new(2, 3, 4, 2));
    let sprites = [("hero", shape.clone()), ("rock", solid(3, 3, BLUE))];
    let alone = packer_of(sprites.clone()).trim(true).pack().unwrap();
    let maps = [("hero_n", unique(8, 8, 1)), ("hero_e", solid(8, 8, RED))];
    let packer = packer_of(sprites.into_iter().chain(maps))
        .normal_map("_n")
        .map("_e");
    let packed = packer.trim(true).pack().unwrap();
    assert_eq!(
        (packed.atlas().frames(), packed.pages()),
        (alone.atlas().frames(), alone.pages())
    );

    let inside = |x, y| pixel(&shape, x, y)[3] > 0;
    let normals = drawn(8, 8, |x, y| {
        if inside(x, y) {
            pixel(&unique(8, 8, 1), x, y)
        } else {
            CLEAR
        }
    });
    assert_eq!(map_of(&packed, "_n", "hero"), normals);
    assert_eq!(map_of(&packed, "_n", "rock"), solid(3, 3, FLAT));
    assert_eq!(map_of(&packed, "_e", "rock"), solid(3, 3, CLEAR));

    let page = decode_png(packed.file("sprites_n.png").unwrap());
    assert!(page.rgba().chunks(4).all(|pixel| pixel[3] == 255));
    let bundled = Bundle::decode_maps(packed.file("sprites.bin").unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(bundled.iter().map(|map| map.suffix)),
        ["_n", "_e"]
    );
    assert_eq!(Bundle::decode(bundled[0].bytes).unwrap().pages(), [page]);
    assert_mentions(
        String::from_utf8_lossy(packed.file("sprites.rs").unwrap()),
        &["fn pages_1x_n()", "fn pages_1x_e()"],
    );
}

#[test]
fn a_glow_past_the_outline_is_not_trimmed_away() {
    let glow = block(8, 8, Rect::new(1, 1, 6, 6));
    let packer = packer_of([
        ("a", block(8, 8, Rect::new(3, 3, 2, 2))),
        ("a_e", glow.clone()),
    ]);
    for dice in [false, true] {
        let packed = packer
            .clone()
            .map("_e")
            .trim(true)
            .dice(dice)
            .pack()
            .unwrap();
        assert_eq!(
            without_hidden_colour(&map_of(&packed, "_e", "a")),
            without_hidden_colour(&glow)
        );
    }
}

#[test]
fn sprites_share_pixels_only_where_all_their_maps_agree() {
    let colours = unique(32, 32, 1);
    let half = drawn(32, 32, |x, _| if x < 16 { LEFT } else { UP });
    let normals = [solid(32, 32, LEFT), solid(32, 32, LEFT), half];
    let mut packer = Packer::empty().normal_map("_n");
    for (name, normals) in ["a", "b", "c"].into_iter().zip(&normals) {
        packer = packer
            .sprite(name, colours.clone())
            .sprite(format!("{name}_n"), normals.clone());
    }
    let whole = packer.pack().unwrap();
    assert_eq!(frame(&whole, "a").rect(), frame(&whole, "b").rect());
    let diced = packer.dice(true).pack().unwrap();
    assert!(
        frame(&diced, "c").is_diced()
            && diced.pages()[0].size().area() < whole.pages()[0].size().area()
    );
    for packed in [whole, diced] {
        for (name, normals) in ["a", "b", "c"].into_iter().zip(&normals) {
            assert!(map_of(&packed, "_n", name) == *normals, "{name}");
        }
    }
}

#[test]
fn normals_are_data() {
    let translucent = drawn(2, 2, |x, _| if x == 0 { [1, 128, 128, 60] } else { UP });
    let packer =
        packer_of([("a", solid(2, 2, [200, 0, 0, 100])), ("a_n", translucent)]).normal_map("_n");
    let packed = packer.premultiply(true).pack().unwrap();
    assert_eq!(
        map_of(&packed, "_n", "a"),
        drawn(2, 2, |x, _| [LEFT, UP][x as usize])
    );
    let bundled = Bundle::decode_maps(packed.file("sprites.bin").unwrap()).unwrap();
    assert_eq!(
        Bundle::decode(bundled[0].bytes)
            .unwrap()
            .atlas()
            .alpha_mode(),
        AlphaMode::Straight
    );
}

/// Half way between left and up, at length 1.
const UP_LEFT: Rgba = [38, 218, 128, 255];

fn left_and_up() -> Packer {
    let normals = drawn(2, 2, |x, _| [LEFT, UP][x as usize]);
    packer_of([("a", solid(2, 2, RED)), ("a_n", normals)]).normal_map("_n")
}

#[test]
fn scaled_normals_have_length_one() {
    let packed = left_and_up().scales([1.0, 0.5]).pack().unwrap();
    assert_eq!(
        decode_png(packed.file("sprites@0.5x_n.png").unwrap()),
        solid(1, 1, UP_LEFT)
    );
}

#[cfg(feature = "gpu")]
#[test]
fn mipped_normals_have_length_one_and_are_not_srgb() {
    let packer = left_and_up()
        .texture(spritebake::Texture::Ktx2Rgba8)
        .srgb(true);
    let packed = packer.mip_levels(2).pack().unwrap();
    let [colours, normals] =
        ["sprites.ktx2", "sprites_n.ktx2"].map(|name| packed.file(name).unwrap());
    // The Vulkan formats R8G8B8A8_SRGB and R8G8B8A8_UNORM.
    assert_eq!((colours[12], normals[12]), (43, 37));
    assert!(normals.windows(4).any(|texel| texel == UP_LEFT));
}

#[test]
fn only_a_rule_turns_a_sprite_with_normals() {
    let packer = packer_of([("a", solid(8, 2, RED)), ("a_n", unique(8, 2, 1))]);
    let packer = packer.normal_map("_n").rotate(true).max_size(2, 8);
    assert_fails(packer.clone(), &["\"a\" is 8x2"]);
    let packed = packer.rule(Rule::new("a").rotate(true)).pack().unwrap();
    assert_eq!(map_of(&packed, "_n", "a"), unique(8, 2, 1));
}

#[test]
fn a_map_is_cut_by_its_sprites_rules() {
    let scratch = Scratch::new();
    scratch.draw(
        "art/tiles.png",
        &drawn(6, 2, |x, _| if x < 2 { CLEAR } else { RED }),
    );
    scratch.draw(
        "art/tiles_n.png",
        &drawn(6, 2, |x, _| [FLAT, LEFT, UP][x as usize / 2]),
    );
    scratch.draw("art/gone.png", &solid(2, 2, RED));
    scratch.draw("art/gone_n.png", &solid(2, 2, UP));
    let rule = Rule::new("tiles.png")
        .grid(Grid::cell_size(2, 2).skip_empty(true))
        .name("t");
    let packed = scratch
        .packer()
        .normal_map("_n")
        .rule(rule)
        .exclude("gone")
        .pack()
        .unwrap();
    assert_eq!(
        (names(&packed), packed.warnings()),
        (vec!["t/1", "t/2"], &[][..])
    );
    assert_eq!(
        (map_of(&packed, "_n", "t/1"), map_of(&packed, "_n", "t/2")),
        (solid(2, 2, LEFT), solid(2, 2, UP))
    );
}

#[test]
fn each_frame_of_an_aseprite_file_has_that_frame_of_its_map() {
    let file = std::fs::read(repository().join("test-assets/inputs/hero.aseprite")).unwrap();
    let packer = Packer::empty().file_bytes("hero.aseprite", &file).map("_e");
    let packed = packer
        .clone()
        .file_bytes("hero_e.aseprite", &file)
        .trim(true)
        .pack()
        .unwrap();
    assert!(names(&packed).len() > 1 && packed.pages_of(1.0, Some("_e")) == Some(packed.pages()));

    let Size { width, height } = packed.atlas().frames()[0].source_size();
    assert_fails(
        packer.sprite("hero_e", solid(width, height, RED)),
        &["hero_e: has 1 frame,", "\"hero.aseprite\""],
    );
}

#[test]
fn a_map_of_another_size_or_without_a_sprite_is_named() {
    let packer = packer_of([("a", solid(4, 4, RED))]).normal_map("_n");
    assert_fails(
        packer.clone().sprite("a_n", solid(4, 5, UP)),
        &["a_n: is 4x5", "\"a\"", "4x4"],
    );
    let packed = packer
        .clone()
        .sprite("arrow_n", solid(2, 2, UP))
        .pack()
        .unwrap();
    assert_eq!(names(&packed), ["a", "arrow_n"]);
    assert_mentions(
        packed.warnings().concat(),
        &["arrow_n: is named as a map of \"arrow\""],
    );
    assert_fails(packer.clone().map("-N"), &["too alike"]);
    assert_fails(packer.map("/../x"), &["cannot be the suffix"]);
}

#[test]
fn phaser_is_told_of_each_pages_normals() {
    let packer = packer_of([("a", solid(4, 4, RED)), ("b", solid(4, 4, BLUE))]).max_size(4, 4);
    let packed = packer
        .normal_map("_n")
        .formats([Format::Multiatlas])
        .pack()
        .unwrap();
    let read = spritebake::format::Descriptor::read(packed.file("sprites.json").unwrap()).unwrap();
    let normals = Vec::from_iter(
        read.pages
            .iter()
            .filter_map(|page| page.normal_map.as_deref()),
    );
    assert_eq!(normals, ["sprites-0_n.png", "sprites-1_n.png"]);
    assert!(normals.iter().all(|name| packed.file(name).is_some()));
}
