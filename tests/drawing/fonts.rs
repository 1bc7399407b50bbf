use spritebake::{
    BitmapFont, BitmapGlyph, Frame, KerningPair, LineAlign, Pivot, Rect, RectF, Size, TextAnchor,
    Transform,
};

const fn glyph(character: char, name: &'static str, x: i32, advance: i32) -> BitmapGlyph<'static> {
    let frame = Frame::new(name, 0, Rect::new(0, 0, 4, 6)).with_pivot(Pivot { x: 0, y: 0 });
    BitmapGlyph::new(character, Some(frame), x, 2, advance)
}

const GLYPHS: &[BitmapGlyph<'static>] = &[
    BitmapGlyph::new(' ', None, 0, 0, 3),
    glyph('A', "A", 0, 5),
    glyph('V', "V", -1, 6),
    glyph(char::REPLACEMENT_CHARACTER, "box", 0, 4),
];
const FONT: BitmapFont<'static> =
    BitmapFont::new("ui", 10, 8, GLYPHS, &[KerningPair::new('A', 'V', -2)]);

fn laid_out(font: BitmapFont<'static>, text: &str) -> String {
    let placed = font.layout(text);
    let placed = placed.map(|(frame, at)| format!("{} {},{}", frame.name(), at.x, at.y));
    Vec::from_iter(placed).join("; ")
}

#[test]
fn glyphs_follow_advances_kerning_and_line_breaks() {
    assert_eq!(laid_out(FONT, "AVA V"), "A 0,2; V 2,2; A 9,2; V 16,2");
    assert_eq!(laid_out(FONT, "A\r\n\nV"), "A 0,2; V -1,22");
    assert_eq!(FONT.measure("A\r\nAVA V\n"), Size::new(23, 30));
}

#[test]
fn a_missing_character_is_the_replacement_glyph_or_nothing() {
    assert_eq!(laid_out(FONT, "é\u{7}A"), "box 0,2; A 4,2");
    assert_eq!(
        laid_out(BitmapFont::new("", 10, 8, &GLYPHS[..3], &[]), "éA"),
        "A 0,2"
    );
}

#[test]
fn text_is_placed_like_a_sprite() {
    let second_glyph = |transform| {
        let (frame, transform) = FONT.pieces("AA", transform).last().unwrap();
        let [top_left, _, bottom_right, _] = frame.quad(transform).positions;
        [top_left.x, top_left.y, bottom_right.x, bottom_right.y]
    };
    let at = Transform::at(100.0, 50.0);
    assert_eq!(second_glyph(at.scale(2.0)), [110.0, 54.0, 118.0, 66.0]);
    assert_eq!(
        second_glyph(at.y_up().flip_x(true)),
        [95.0, 48.0, 91.0, 42.0]
    );
    assert_eq!(
        second_glyph(at.scale_xy(-1.0, 1.0)),
        [95.0, 52.0, 91.0, 58.0]
    );
    let filling = Transform::filling(RectF::new(0.0, 0.0, 30.0, 20.0));
    assert_eq!(second_glyph(filling), [15.0, 4.0, 27.0, 16.0]);
}

#[test]
fn wrapping_breaks_at_spaces_and_never_inside_a_word() {
    let lines = Vec::from_iter(FONT.wrap("A A  A AAAAAA A\n\nAA A", 13));
    assert_eq!(lines, ["A A", "A", "AAAAAA", "A", "", "AA", "A"]);
}

#[test]
fn every_space_has_a_width_and_a_tab_goes_to_its_stop() {
    let width = |text| FONT.measure(text).width;
    assert_eq!(
        ["A\u{a0}A", "A\u{200b}A", "\tA", "A\tA", "AAA\tA"].map(width),
        [13, 10, 17, 17, 29]
    );
    assert_eq!(
        BitmapFont::new("", 12, 8, &GLYPHS[1..], &[])
            .measure("A A")
            .width,
        13
    );
    assert_eq!(
        Vec::from_iter(FONT.wrap("A\u{a0}A\tA", 5)),
        ["A\u{a0}A", "A"]
    );
}

#[test]
fn chinese_and_japanese_break_anywhere_but_round_their_punctuation() {
    let lines = Vec::from_iter(FONT.wrap("日本語です。「AAA」", 12));
    assert_eq!(lines, ["日本語", "です。", "「AAA」"]);
    assert_eq!(Vec::from_iter(FONT.wrap("日本語。", 12)), ["日本", "語。"]);
}

#[test]
fn lines_are_aligned_in_a_box_that_is_anchored() {
    let corners = |text: spritebake::BitmapText<'_, '_>| {
        Vec::from_iter(text.layout().map(|(_, at)| [at.x as i32, at.y as i32]))
    };
    let text = FONT.text("AA A");
    assert_eq!(
        corners(text.anchor(TextAnchor::Bottom)),
        [[-9, -8], [-4, -8], [4, -8]]
    );
    let wrapped = text.wrap(13).align(LineAlign::Right);
    assert_eq!(corners(wrapped), [[3, 2], [8, 2], [8, 12]]);
    assert_eq!(
        (wrapped.size(), wrapped.box_size()),
        (Size::new(10, 20), Size::new(13, 20))
    );
    let centred = wrapped.align(LineAlign::Centre).anchor(TextAnchor::Right);
    assert_eq!(corners(centred), [[-12, -8], [-7, -8], [-9, 2]]);
}
