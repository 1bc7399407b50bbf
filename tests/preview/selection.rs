//! The pane of the selection.

use image::RgbaImage;
use spritebake::{Anchor, Insets, NamedBox, NineSlice, Packer, Rect, Rule, Size};

use crate::atlases::{art, blocks, plain};
use crate::browser::Browser;

/// The rectangle round the pixels of `colour`.
fn extent(canvas: &RgbaImage, colour: [u8; 4]) -> Option<Rect> {
    let pixels = canvas
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == colour);
    let (xs, ys): (Vec<_>, Vec<_>) = pixels.map(|(x, y, _)| (x, y)).unzip();
    let (left, top) = (*xs.iter().min()?, *ys.iter().min()?);
    Some(Rect::new(
        left,
        top,
        xs.iter().max()? + 1 - left,
        ys.iter().max()? + 1 - top,
    ))
}

/// Where the stage has the colour that stands beside the fact which starts with `start`.
fn drawn(browser: &mut Browser, start: &str) -> Rect {
    let swatch = browser.eval(&format!(
        "getComputedStyle(Array.from($('#facts').children).find((term) => \
            `${{term.textContent}} ${{term.nextSibling?.textContent}}`.startsWith({start:?})), '::before') \
            .backgroundColor.match(/\\d+/g).map(Number)"
    ));
    let [red, green, blue]: [u8; 3] = serde_json::from_value(swatch).unwrap();
    extent(&browser.canvas("#stage"), [red, green, blue, 255]).expect(start)
}

/// Where the stage has a sprite that is plain red.
fn sprite(browser: &mut Browser) -> Rect {
    extent(&browser.canvas("#stage"), [255, 0, 0, 255]).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn a_pivot_and_named_boxes_outside_the_sprite_are_drawn() {
    let rule = Rule::new("hero")
        .pivot(Anchor::Pixels { x: 5.0, y: 90.0 })
        .boxes(&[
            NamedBox::new("behind", -30, 0, Size::new(6, 6)),
            NamedBox::new("reach", 30, 0, Size::new(6, 6)),
        ]);
    let mut browser = Browser::showing(
        Packer::empty()
            .sprite("hero", plain(10, 10, 255))
            .rule(rule),
    );
    let hero = sprite(&mut browser);
    let (behind, reach) = (
        drawn(&mut browser, "Box behind"),
        drawn(&mut browser, "Box reach"),
    );
    assert!(behind.right() < hero.x && hero.right() < reach.x);
    assert!(reach.y + 10 < hero.y, "its name stands above it");
    assert!(drawn(&mut browser, "Pivot").y > hero.y + 3 * hero.height);
}

#[test]
#[ignore = "needs Chromium"]
fn nine_slice_padding_and_outlines_are_drawn() {
    let padded = NineSlice::new(Insets::new(2, 2, 2, 2)).with_padding(Insets::new(5, 5, 5, 5));
    let step = [Rect::new(0, 0, 4, 20), Rect::new(0, 16, 20, 4)];
    let packer = Packer::empty()
        .sprite("panel", plain(20, 20, 255))
        .sprite("step", blocks(20, 20, &step, 255))
        .rule(Rule::new("panel").nine_slice(padded))
        .rule(Rule::new("step").outline(8));
    let mut browser = Browser::showing(packer);
    let (panel, padding) = (sprite(&mut browser), drawn(&mut browser, "Padding"));
    // The line is two pixels wide, and lies outside.
    assert_eq!(
        (padding.x + 2, padding.width - 4),
        (panel.x + panel.width / 4, panel.width / 2)
    );

    browser.press("ArrowDown");
    assert!(drawn(&mut browser, "Outline").width >= sprite(&mut browser).width);
}

#[test]
#[ignore = "needs Chromium"]
fn the_picture_zooms_and_keeps_its_shape_when_the_window_changes() {
    let mut browser = Browser::showing(Packer::empty().sprite("tile", plain(50, 50, 255)));
    for (width, height) in [(900, 800), (700, 500), (1600, 900)] {
        browser.resize(width, height);
        let stretch = "Math.abs($('#stage').width - $('#stage').clientWidth) + Math.abs($('#stage').height - $('#stage').clientHeight)";
        browser.wait_for(&format!("innerWidth === {width} && {stretch} <= 2"));
        let tile = sprite(&mut browser);
        assert_eq!(tile.width, tile.height);
    }
    assert_eq!(sprite(&mut browser).width, 250);
    browser.click("#stage-in");
    assert_eq!(sprite(&mut browser).width, 300);
    browser.click("#stage");
    browser.press("-");
    assert_eq!(sprite(&mut browser).width, 200);
    browser.click("#stage-fit");
    assert_eq!(sprite(&mut browser).width, 250);
}

#[test]
#[ignore = "needs Chromium"]
fn a_small_window_shows_the_constant_of_each_selection() {
    let mut browser = Browser::showing(art());
    browser.resize(800, 600);
    let is_in_view = "(({ x, y, height }) => document.elementFromPoint(x + 2, y + height / 2))($('#constant').getBoundingClientRect()) === $('#constant')";
    assert_eq!(browser.eval(is_in_view), true);
    // Both are animations, whose panes are long enough to stay scrolled.
    browser.choose("#kind", "animations");
    browser.eval("$('#selection').scrollTop = 1000");
    assert_eq!(browser.eval(is_in_view), false);
    browser.press("ArrowDown");
    assert_eq!(browser.eval(is_in_view), true);
}
