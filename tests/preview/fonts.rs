//! The Fonts tab sets text as the runtime does.

use std::fmt::Write;

use image::{Rgba, RgbaImage};
use spritebake::{BitmapText, LineAlign, Packer};
use tempfile::TempDir;

use crate::atlases::{art, html, pack};
use crate::browser::Browser;

const CHARACTERS: [char; 6] = ['A', 'V', '狐', '。', '𠀀', '\u{fffd}'];
/// The lines are as high as the page wants them, so it does not enlarge them.
const LINE_HEIGHT: u32 = 28;

fn colour(character: char) -> Rgba<u8> {
    let number = CHARACTERS.iter().position(|&it| it == character).unwrap();
    Rgba([40 * number as u8, 200, 90, 255])
}

/// A font whose glyphs are blocks of one colour each, with transparent rows to trim.
fn font_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut page = RgbaImage::new(64, 8);
    let mut font =
        format!("common lineHeight={LINE_HEIGHT} base=20 pages=1\npage id=0 file=\"page.png\"\n");
    for (number, character) in (0..).zip(CHARACTERS) {
        let (id, left, width) = (u32::from(character), number * 10, 3 + number);
        for (x, y) in (0..width).flat_map(|x| (2..8).map(move |y| (x, y))) {
            page.put_pixel(left + x, y, colour(character));
        }
        let place = format!("x={left} y=0 width={width} height=8 xoffset=1 yoffset={number}");
        writeln!(font, "char id={id} {place} xadvance={} page=0", width + 3).unwrap();
    }
    font += "kerning first=65 second=86 amount=-2\n";
    std::fs::create_dir(folder.path().join("ui")).unwrap();
    page.save(folder.path().join("ui/page.png")).unwrap();
    std::fs::write(folder.path().join("ui/small.fnt"), font).unwrap();
    folder
}

fn picture_of(text: BitmapText<'_, '_>) -> RgbaImage {
    let size = text.box_size();
    let mut picture = RgbaImage::new(size.width, size.height);
    for glyph in text.glyphs().filter(|glyph| glyph.frame.is_some()) {
        let width = glyph.frame.unwrap().source_size().width;
        for (x, y) in (0..width).flat_map(|x| (2..8).map(move |y| (x, y))) {
            picture.put_pixel(
                glyph.x as u32 + x,
                glyph.y as u32 + y,
                colour(glyph.character),
            );
        }
    }
    picture
}

#[test]
#[ignore = "needs Chromium"]
fn the_users_text_is_set_as_the_runtime_sets_it() {
    let folder = font_folder();
    let packed = pack(Packer::new(folder.path()).trim(true).rotate(true));
    let font = packed.atlas().fonts()[0];
    let mut browser = Browser::open(html(&packed), 1.0);
    browser.click("label:has(#fonts-tab)");
    assert_eq!(browser.texts("#samples code"), ["ui::SMALL_FONT"]);

    let words = "AVA V\tA\u{ad}V  é\u{a0}A 狐狐狐。𠀀狐。狐狐\u{3000}A\n\nVAV";
    browser.fill("#sample", words);
    let text = font.text(words);
    assert!(browser.canvas("#samples canvas") == picture_of(text));
    let size = text.size();
    let facts = format!(
        "{}×{} px · shown at 100% · 7 glyphs · lacks é",
        size.width, size.height
    );
    assert_eq!(browser.text("#samples small"), facts);

    for (width, name, align) in [
        (41, "centre", LineAlign::Centre),
        (30, "right", LineAlign::Right),
    ] {
        browser.fill("#wrap", &width.to_string());
        browser.choose("#align", name);
        let expected = picture_of(text.wrap(width).align(align));
        assert!(expected.height() > size.height);
        assert!(browser.canvas("#samples canvas") == expected, "{name}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_atlas_without_fonts_has_no_tab_for_them() {
    let mut browser = Browser::showing(art());
    browser.press("t");
    browser.press("t");
    assert_eq!(browser.eval("$('#pages-tab').checked"), true);
    assert_eq!(browser.eval("$('#fonts-tab').checkVisibility()"), false);
}
