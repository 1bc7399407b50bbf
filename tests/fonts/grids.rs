//! Images whose cells are glyphs.

use spritebake::{Bundle, Grid, GridFont, Packed, Packer, Rule};

use crate::support::*;
use crate::written;

/// Two rows of three cells of 4x3.
const SHEET: [&str; 6] = [
    ".....#..###.",
    ".....#..#.#.",
    "............",
    "##........#.",
    "##........#.",
    "..........#.",
];

fn sheet(zoom: u32, background: Rgba) -> spritebake::Image {
    let is_ink =
        |x: u32, y: u32| SHEET[(y / zoom) as usize].as_bytes()[(x / zoom) as usize] == b'#';
    drawn(12 * zoom, 6 * zoom, |x, y| {
        if is_ink(x, y) { [255; 4] } else { background }
    })
}

fn pack(font: &str, background: Rgba) -> Result<Packed, spritebake::Error> {
    let scratch = Scratch::new();
    scratch.draw("art/font_4x3.png", &sheet(1, background));
    scratch.write(
        "art/spritebake.json",
        format!(r#"{{ "rules": [{{ "match": "*.png", "font": {font} }}] }}"#),
    );
    scratch.packer().pack()
}

#[test]
fn cells_follow_the_first_character_and_have_one_width() {
    for background in [CLEAR, [0, 0, 0, 255]] {
        let packed = pack(r#"{ "cell_size": [4, 3], "first": " " }"#, background).unwrap();
        assert_eq!(
            names(&packed),
            [33, 34, 35, 37].map(|code| format!("font_4x3/{code}"))
        );
        assert_eq!(
            written(packed.atlas(), packed.pages(), "! #"),
            [".#......##..", ".#......##..", "............"]
        );
        assert_eq!(
            (
                packed.atlas().fonts()[0].baseline(),
                packed.atlas().animations()
            ),
            (2, &[][..])
        );
        assert_eq!(packed.warnings(), [""; 0]);
    }
}

#[test]
fn listed_characters_can_be_as_wide_as_their_pixels() {
    let packed = pack(
        r#"{ "count": [3, 2], "chars": [" in", "ö"], "proportional": true }"#,
        CLEAR,
    )
    .unwrap();
    assert_eq!(
        written(packed.atlas(), packed.pages(), "in ö")[..2],
        ["#.###...##.", "#.#.#...##."]
    );
    assert_mentions(
        packed.warnings().concat(),
        &["no character for 1 cell with pixels"],
    );
}

#[test]
fn a_dark_font_can_be_made_white() {
    let packed = pack(r#"{ "count": [3, 2], "white": true }"#, [9, 0, 0, 70]).unwrap();
    let glyph = restore(packed.pages(), &frame(&packed, "font_4x3/33"));
    assert_eq!(pixel(&glyph, 0, 0), [255, 255, 255, 70]);
}

#[test]
fn black_on_white_is_read_as_ink_and_an_empty_string_skips_a_row() {
    let (scratch, plain) = (Scratch::new(), sheet(1, CLEAR));
    let on_white = drawn(12, 6, |x, y| match pixel(&plain, x, y) {
        CLEAR => [255; 4],
        _ => [0, 0, 0, 255],
    });
    scratch.draw("art/font.png", &on_white);
    let font = GridFont::new(Grid::count(3, 2)).chars("\nS");
    let packed = scratch
        .packer()
        .rule(Rule::new("font").font(font))
        .pack()
        .unwrap();
    assert_eq!(
        written(packed.atlas(), packed.pages(), "Sß"),
        ["##..", "##..", "...."]
    );
}

#[test]
fn a_missing_character_shows_as_a_similar_one_and_a_repeated_one_is_reported() {
    let packed = pack(r#"{ "count": [3, 2], "chars": " 'NÖ N" }"#, CLEAR).unwrap();
    let line = |text| written(packed.atlas(), packed.pages(), text);
    assert_eq!(line("nö’x"), line("NÖ'"));
    assert_mentions(packed.warnings().concat(), &[r#""N" again"#]);
}

#[test]
fn a_drawing_at_another_scale_and_a_map_line_up() {
    let scratch = Scratch::new();
    scratch.draw("art/font.png", &sheet(1, CLEAR));
    scratch.draw("art/font@2x.png", &sheet(2, [9, 9, 9, 0]));
    scratch.draw("art/font_n.png", &unique(12, 6, 200));
    let font = GridFont::new(Grid::cell_size(4, 3))
        .first('0')
        .proportional(true)
        .letter_spacing(2);
    let packer = scratch
        .packer()
        .scales([1.0, 2.0])
        .normal_map("_n")
        .trim(true)
        .rotate(true);
    let packed = packer.rule(Rule::new("font").font(font)).pack().unwrap();
    assert_eq!(packed.warnings(), [""; 0]);
    let large = Bundle::decode(packed.file("art@2x.bin").unwrap()).unwrap();
    assert_eq!(
        written(large.atlas(), large.pages(), "12")[2],
        "##....##..##...."
    );
}

#[test]
fn a_rule_that_does_not_fit_says_why() {
    for (font, expected) in [
        (
            r#"{ "cell_size": 5 }"#,
            "does not divide into cells of 5 px",
        ),
        (
            r#"{ "count": [3, 2], "chars": "abcdefg" }"#,
            "2 rows of 3 cells, which are too few",
        ),
        (
            r#"{ "count": [3, 2], "chars": "a" }"#,
            "none of its characters' cells has a pixel",
        ),
        (r#"{ "count": [3, 2], "first": "ab" }"#, "one character"),
        (
            r#"{ "count": [3, 2], "first": "a", "chars": "a" }"#,
            "only one of `first` and `chars`",
        ),
        (r#"{ "first": "a" }"#, "needs a `size`"),
        (r#"{ "size": 0 }"#, "from 1 to 1024"),
    ] {
        assert_mentions(pack(font, CLEAR).unwrap_err(), &[expected]);
    }
}

#[test]
#[ignore = "needs the art in ../shared"]
fn the_corpus_font_needs_one_rule() {
    let font = Rule::new("font8x8.png").font(GridFont::new(Grid::cell_size(8, 8)));
    let packed = Packer::new(shared("sheets/ninja-adventure"))
        .include("font8x8.png")
        .rule(font)
        .pack()
        .unwrap();
    let sheet = decode_png(&std::fs::read(shared("sheets/ninja-adventure/font8x8.png")).unwrap());
    let glyph = packed.atlas().font("font8x8").unwrap().glyph('A').unwrap();
    assert_shows(
        packed.pages(),
        &glyph.frame.unwrap(),
        &part_of(&sheet, spritebake::Rect::new(24, 16, 8, 8)),
    );
}
