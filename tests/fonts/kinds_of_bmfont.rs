//! The pages, numbers and twins that different tools give a BMFont font.

use spritebake::{Bundle, Rect, Rule};

use crate::support::*;
use crate::written;

/// A font of 4 px lines on `page`. Each glyph is its id, its rectangle and its offset.
fn font(page: &str, more: &str, glyphs: &[(i32, [i32; 4], [i32; 2])]) -> String {
    let mut text = format!("{more}\ncommon lineHeight=4 base=3\npage id=0 file=\"{page}\"\n");
    for (id, [x, y, width, height], [left, top]) in glyphs {
        text += &format!(
            "char id={id} x={x} y={y} width={width} height={height} xoffset={left} yoffset={top} xadvance=4 chnl={}\n",
            id % 16
        );
    }
    text
}

const WHOLE: [i32; 4] = [0, 0, 2, 1];

fn one_page(pixels: [Rgba; 2], font: String) -> Scratch {
    let scratch = Scratch::new();
    scratch.draw("art/page.png", &drawn(2, 1, |x, _| pixels[x as usize]));
    scratch.write("art/ui.fnt", font);
    scratch
}

#[test]
fn grey_on_black_is_coverage_and_so_is_each_channel_of_a_packed_page() {
    let grey = one_page(
        [[0, 0, 0, 255], [90, 90, 90, 255]],
        font("page.png", "", &[(65, WHOLE, [0, 0])]),
    );
    let packed = grey.packer().pack().unwrap();
    assert_shows(
        packed.pages(),
        &frame(&packed, "ui/65"),
        &drawn(2, 1, |x, _| [255, 255, 255, 90 * x as u8]),
    );

    let glyphs = [65, 66, 68, 72].map(|id| (id, WHOLE, [0, 0]));
    let mixed = one_page(
        [[10, 20, 30, 40]; 2],
        font("page.png", "", &glyphs).replace("base=3", "base=3 packed=1"),
    );
    let packed = mixed.packer().pack().unwrap();
    for (name, alpha) in [("ui/65", 30), ("ui/66", 20), ("ui/68", 10), ("ui/72", 40)] {
        assert_shows(
            packed.pages(),
            &frame(&packed, name),
            &solid(2, 1, [255, 255, 255, alpha]),
        );
    }
}

#[test]
fn a_distance_field_keeps_every_value() {
    let pixels = [[200, 10, 90, 0], [10, 200, 30, 128]];
    let scratch = one_page(
        pixels,
        font(
            "page.png",
            "distanceField fieldType=mtsdf",
            &[(65, WHOLE, [0, 0])],
        ),
    );
    let packed = scratch
        .packer()
        .trim(true)
        .premultiply(true)
        .pack()
        .unwrap();
    assert_eq!(
        restore(packed.pages(), &frame(&packed, "ui/65")).rgba(),
        pixels.as_flattened()
    );
    assert_eq!(packed.warnings(), [""; 0]);
}

#[test]
fn ids_follow_the_code_page_and_a_space_is_added() {
    let glyphs = [0, 192].map(|id| (id, WHOLE, [0, 0]));
    let scratch = one_page(
        [RED; 2],
        font("page.png", "info charset=\"RUSSIAN\" unicode=0", &glyphs),
    );
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(names(&packed), ["ui/1040", "ui/65533"]);
    assert_eq!(
        written(packed.atlas(), packed.pages(), "А ?")[0],
        "##......##.."
    );
}

#[test]
fn a_twin_at_another_scale_keeps_its_own_glyphs_and_offsets() {
    let scratch = Scratch::new();
    scratch.draw("art/ui.png", &solid(4, 4, RED));
    scratch.draw("art/ui@2x.png", &block(8, 8, Rect::new(0, 0, 5, 3)));
    scratch.write(
        "art/ui.fnt",
        font("ui.png", "", &[(65, [0, 0, 2, 2], [1, 1])]),
    );
    scratch.write(
        "art/ui@2x.fnt",
        font("ui@2x.png", "", &[(65, [0, 0, 5, 3], [1, 3])]),
    );
    let packed = scratch
        .packer()
        .scales([1.0, 2.0])
        .trim(true)
        .pack()
        .unwrap();
    assert_eq!(
        (names(&packed), packed.warnings()),
        (vec!["ui/65"], &[][..])
    );
    assert_eq!(
        written(packed.atlas(), packed.pages(), "A"),
        ["....", ".##.", ".##.", "...."]
    );
    let large = Bundle::decode(packed.file("art@2x.bin").unwrap()).unwrap();
    assert_eq!(
        written(large.atlas(), large.pages(), "A")[2..7],
        ["........", ".#####..", ".#####..", ".#####..", "........"]
    );
}

#[test]
fn a_page_of_the_stated_size_takes_the_place_of_a_stale_one() {
    let scratch = one_page(
        [RED; 2],
        font("page.png", "", &[(65, WHOLE, [0, 0])]).replace("base=3", "base=3 scaleW=4 scaleH=2"),
    );
    assert_mentions(
        scratch.packer().pack().unwrap().warnings().concat(),
        &["for a page of 4x2, but \"page.png\" is 2x1"],
    );
    scratch.draw("art/ui.png", &solid(4, 2, BLUE));
    let packed = scratch.packer().pack().unwrap();
    assert_shows(packed.pages(), &frame(&packed, "ui/65"), &solid(2, 1, BLUE));
}

#[test]
fn other_files_among_the_fonts_do_not_stop_the_build() {
    let text = font("page.png", "", &[(65, WHOLE, [0, 0])]);
    let scratch = one_page([RED; 2], text.clone());
    scratch.write("art/ui.txt", text);
    scratch.write("art/portraits.json", r#"{ "face": "ann.png" }"#);
    scratch.write("art/ui.ttf", [0, 1, 0, 0]);
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(
        (names(&packed), packed.warnings()),
        (vec!["ui/65"], &[][..])
    );

    scratch.write("art/own.json", r#"{ "glyphs": [{ "xadvance": 3 }] }"#);
    scratch.write("art/system.fnt", [0, 2, 9, 9]);
    assert_mentions(
        scratch.packer().pack().unwrap().warnings().concat(),
        &["own.json", "system.fnt"],
    );
    let packed = scratch
        .packer()
        .rule(Rule::new("*").font(false))
        .pack()
        .unwrap();
    assert_eq!((names(&packed), packed.warnings()), (vec!["page"], &[][..]));
}
