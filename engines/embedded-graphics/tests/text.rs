//! Text on a display.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use spritebake::{Grid, GridFont, Image, LineAlign, Packer, RawFormat, RawPage, Rule, TextAnchor};
use spritebake_embedded_graphics::BakedText;

#[test]
fn text_is_wrapped_aligned_anchored_and_coloured() {
    let pixels = "#..##.#..###"
        .bytes()
        .flat_map(|it| [0, 255, 0, if it == b'#' { 255 } else { 0 }]);
    let sheet = Image::from_rgba(spritebake::Size::new(6, 2), pixels.collect()).unwrap();
    let font = GridFont::new(Grid::cell_size(3, 2))
        .chars("ib")
        .proportional(true);
    let packer = Packer::empty()
        .sprite("ui", sheet)
        .rule(Rule::new("ui").font(font));
    let packed = packer.trim(true).rotate(true).pack().unwrap();
    let (page, font) = (&packed.pages()[0], packed.atlas().fonts()[0]);
    let pages = [RawPage::new(
        RawFormat::Rgba8,
        page.size().width,
        page.size().height,
        page.rgba(),
    )];

    let text = font
        .text("ib i")
        .wrap(6)
        .align(LineAlign::Right)
        .anchor(TextAnchor::BottomRight);
    let mut display = MockDisplay::<Rgb888>::new();
    BakedText::new(text, &pages, Point::new(7, 4))
        .draw(&mut display)
        .unwrap();
    let red = BakedText::new(font.text("i"), &pages, Point::new(0, 3)).colour(Rgb888::RED);
    red.draw(&mut display).unwrap();
    BakedText::new(text, &pages, Point::new(i32::MAX, i32::MIN))
        .draw(&mut display)
        .unwrap();
    display.assert_pattern(&[" G GG ", " G GGG", "     G", "R    G", "R     "]);
}
