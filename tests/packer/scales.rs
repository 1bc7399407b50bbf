//! The files and messages of one folder at several scales, all with one layout.

use spritebake::{Bundle, Format, Image, Insets, NineSlice, Packed, Packer, Rect, Rule, Size};

use crate::support::*;

pub fn bundle_file(packed: &Packed, scale: f64) -> &[u8] {
    let suffix = if scale == 1.0 {
        String::new()
    } else {
        format!("@{scale}x")
    };
    packed.file(&format!("sprites{suffix}.bin")).unwrap()
}

/// The bundle of one scale, which has its frames in its own pixels.
pub fn bundle_at(packed: &Packed, scale: f64) -> Bundle {
    Bundle::decode(bundle_file(packed, scale)).unwrap()
}

pub fn sprite_at(packed: &Packed, scale: f64, name: &str) -> Image {
    let bundle = bundle_at(packed, scale);
    without_hidden_colour(&restore(bundle.pages(), &bundle.get(name).unwrap()))
}

pub fn text(packed: &Packed, file: &str) -> String {
    String::from_utf8(packed.file(file).unwrap().to_vec()).unwrap()
}

#[test]
fn each_scale_has_its_own_files_and_the_same_uvs() {
    let art = packer_of([
        ("a", unique(10, 6, 1)),
        ("b", block(9, 9, Rect::new(3, 3, 2, 2))),
    ]);
    let packed = art.trim(true).scales([0.5, 1.0, 2.0]).pack().unwrap();
    let mut files = Vec::from_iter(packed.files().iter().map(|file| &*file.name));
    files.sort_unstable();
    let expected = "sprites.bin sprites.json sprites.png sprites.rs sprites@0.5x.bin sprites@0.5x.json \
                    sprites@0.5x.png sprites@2x.bin sprites@2x.json sprites@2x.png";
    assert_eq!(files.join(" "), expected);
    assert_shows(packed.pages(), &frame(&packed, "a"), &unique(10, 6, 1));
    assert_eq!(frame(&packed, "b").source_size(), Size::new(10, 10));
    for scale in [0.5, 2.0] {
        let bundle = bundle_at(&packed, scale);
        assert_eq!(
            (bundle.scale(), bundle.pages()),
            (scale, packed.pages_of(scale, None).unwrap())
        );
        for (scaled, own) in bundle.frames().iter().zip(packed.atlas().frames()) {
            assert_eq!(scaled.uv(), own.uv());
        }
        let id = bundle.clone().into_parts().0.atlas().id();
        assert_eq!(id, spritebake::AtlasId::from_name("sprites"));
        assert_mentions(
            text(&packed, &format!("sprites@{scale}x.json")),
            &[&format!("\"scale\": \"{scale}\"")],
        );
    }
    assert_mentions(
        text(&packed, "sprites.rs"),
        &["fn pages_1x()", "fn pages_0_5x()", "fn pages_2x()"],
    );
}

#[test]
fn without_scale_1_the_constants_are_for_the_first() {
    let packed = packer_of([("a", solid(8, 8, RED))])
        .scales([0.5])
        .pack()
        .unwrap();
    assert_eq!(frame(&packed, "a").source_size(), Size::new(4, 4));
    let atlas = Bundle::decode_atlas(packed.file("sprites@0.5x.bin").unwrap()).unwrap();
    assert_eq!(
        atlas.atlas().id(),
        spritebake::AtlasId::from_name("sprites")
    );
    assert!(packed.file("sprites.png").is_none());
    assert_mentions(
        text(&packed, "sprites.rs"),
        &["include_bytes!(\"sprites@0.5x.png\")"],
    );
}

#[test]
fn converting_one_scales_bundle_or_json_keeps_its_scale() {
    let rule = Rule::new("a").nine_slice(NineSlice::new(Insets::new(1, 1, 1, 1)));
    let packer = packer_of([("a", unique(4, 4, 1))]).rule(rule);
    let (packed, scratch) = (packer.scales([1.0, 2.0]).pack().unwrap(), Scratch::new());
    packed.write_to(scratch.path("out")).unwrap();
    for file in ["out/sprites@2x.bin", "out/sprites@2x.json"] {
        let packer = Packer::from_sheet(scratch.path(file));
        for refused in [
            packer.clone().scales([1.0]),
            packer.clone().normal_map("_n"),
        ] {
            assert_fails(refused, &["`from_sheet`", "use `repack_sheet`"]);
        }
        let converted = packer
            .formats([Format::Bundle, Format::Json])
            .pack()
            .unwrap();
        let [before, after] = [&packed, &converted].map(|each| bundle_at(each, 2.0));
        assert_eq!((after.scale(), after.atlas()), (2.0, before.atlas()));
        assert_eq!(
            text(&converted, "sprites@2x.json"),
            text(&packed, "sprites@2x.json")
        );
    }
}

#[test]
fn messages_about_pages_speak_of_the_scale_at_which_max_size_holds() {
    let packer = packer_of([("a", solid(1100, 2, RED)), ("b", solid(1100, 2, BLUE))]);
    let packer = packer.scales([1.0, 2.0]);
    assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["is 2200x4 at scale 2", "no more than 2048x2048"],
    );
    assert_fails(
        packer.max_size(2200, 4).max_pages(1),
        &["at scale 1, but `max_size` holds at scale 2"],
    );
}

#[test]
fn one_style_sheet_serves_every_scale() {
    let packer = packer_of([("a b", solid(8, 4, RED))])
        .formats([Format::Css])
        .css_prefix("icon-");
    let packed = packer.scales([1.0, 2.0]).pack().unwrap();
    assert_mentions(
        text(&packed, "sprites.css"),
        &[
            ".icon-a-b { display: inline-block; width: 8px; height: 4px;",
            r#"image-set(url("sprites.png") 1x, url("sprites@2x.png") 2x); background-size: 8px 4px;"#,
        ],
    );
    assert_eq!(packed.files().len(), 3);
}

#[test]
fn impossible_scales_are_errors_that_show_a_way_out() {
    let art = packer_of([("a", solid(300, 8, RED))]);
    assert_fails(
        art.clone().scales([1.0, 0.37]),
        &["cannot share a layout", "try 1, 0.375"],
    );
    for scale in [0.0, -1.0, f64::NAN, 1e9] {
        assert_fails(
            art.clone().scales([scale]),
            &["`scales`", "from 1/64 to 64"],
        );
        assert_fails(art.clone().rule(Rule::new("a").scale(scale)), &["`scale`"]);
    }
    assert_fails(
        art.clone().scales([1.0, 1.5]).power_of_two(true),
        &["powers of two"],
    );
    assert_fails(
        art.clone().scales([1.0, 2.0]).max_size(512, 512),
        &["\"a\" is 600x16 at scale 2", "room for 512x512"],
    );
    for scales in [vec![64.0], vec![1.0, 64.0]] {
        assert_fails(art.clone().scales(scales), &["19200x512", "max_image_side"]);
    }
    assert_fails(
        art.scales([1.0, 8.0]).max_total_pixels(100_000),
        &["max_total_pixels"],
    );
}

#[test]
fn repainting_a_drawn_scale_is_noticed_through_the_cache() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let (out, packer) = (
        scratch.path("out"),
        scratch.packer().scales([1.0, 2.0]).trim(true),
    );
    for drawing in [
        solid(8, 8, RED),
        solid(8, 8, BLUE),
        block(8, 8, Rect::new(0, 0, 2, 2)),
    ] {
        scratch.draw("art/a@2x.png", &drawing);
        packer.clone().cache(&out).pack_to(&out).unwrap();
        for file in packer.pack().unwrap().files() {
            assert!(
                scratch.read(format!("out/{}", file.name)) == file.bytes,
                "{}",
                file.name
            );
        }
    }
}
