//! Hit masks, single pixels, and the marks that are drawn over sprites.

use spritebake::{Anchor, Bundle, Image, NamedBox, Packer, Rule, Size, Transform};

use crate::atlases::{art, html, pack, plain};
use crate::browser::Browser;

/// Columns of 2 px: clear, all but invisible, half transparent and opaque.
fn fading(threshold: u8) -> Packer {
    let row = [0, 0, 3, 3, 128, 128, 255, 255].map(|alpha| [0x11, 0x22, 0x33, alpha]);
    let image = Image::from_rgba(Size::new(8, 2), row.as_flattened().repeat(2)).unwrap();
    let rule = Rule::new("*").hit_mask(true).hit_threshold(threshold);
    Packer::empty()
        .sprite("fade", image)
        .rule(rule.pivot(Anchor::TopLeft))
}

#[test]
fn the_threshold_holds_at_every_scale() {
    for (threshold, first_hit) in [(0, 2.0), (3, 4.0), (128, 6.0)] {
        let packed = pack(
            fading(threshold)
                .resample(spritebake::Resample::Nearest)
                .scales([1.0, 2.0]),
        );
        for (file, scale) in [("sprites.bin", 1.0), ("sprites@2x.bin", 2.0)] {
            let bundle = Bundle::decode(packed.file(file).unwrap()).unwrap();
            let frame = bundle.atlas().frames()[0];
            let hits = |x: f32| frame.hit(Transform::at(0.0, 0.0), [x * scale, 0.5]);
            assert!(
                hits(first_hit + 0.1) && !hits(first_hit - 0.1),
                "{threshold} in {file}"
            );
        }
    }
    assert!(
        fading(255)
            .pack()
            .unwrap_err()
            .to_string()
            .contains("below 255")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn faint_pixels_that_hit_are_shown_and_the_pointer_reads_them() {
    let solid = |browser: &mut Browser| {
        let stage = browser.canvas("#stage");
        stage
            .pixels()
            .filter(|it| it.0 == [0xff, 0x2f, 0xd0, 255])
            .count()
    };
    let mut browser = Browser::showing(fading(0).trim(true));
    // Four pixels at a zoom of 16.
    assert_eq!(solid(&mut browser), 4 * 16 * 16);
    assert!(browser.text("#facts").contains("12 pixels · 4 faint"));
    for (x, text) in [
        (0.5, "0, 1 · alpha 0 · miss"),
        (3.5, "3, 1 · alpha 3 · hit"),
        (7.5, "7, 1 · #112233 · hit"),
    ] {
        let place = browser.place_in("#stage", [8, 2], [x, 1.5]);
        browser.hover(place);
        assert_eq!(browser.text("#pixel"), text);
    }
    browser.press("m");
    assert_eq!(solid(&mut browser), 0);
    assert_eq!(solid(&mut Browser::showing(fading(3))), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn the_name_of_a_box_stands_clear_of_the_sprite() {
    let showing = |name| {
        let rule = Rule::new("*").boxes(&[NamedBox::new(name, 1, 3, Size::new(2, 1))]);
        let mut browser =
            Browser::showing(Packer::empty().sprite("dot", plain(6, 6, 77)).rule(rule));
        browser.canvas("#stage")
    };
    let [short, long] = ["a", "a_long_name"].map(showing);
    let sprite =
        |stage: &image::RgbaImage| stage.pixels().filter(|it| it.0 == [77, 0, 0, 255]).count();
    assert!(short != long && sprite(&short) > 0);
    assert_eq!(sprite(&short), sprite(&long));
}

#[test]
#[ignore = "needs Chromium"]
fn a_diced_sprite_has_a_pivot_on_the_pages() {
    let packed = pack(art().dice(true).dice_price(4));
    let mut frames = packed.atlas().frames().iter();
    let diced = frames
        .find(|frame| frame.stored_pieces().count() > 1)
        .unwrap();
    let mut browser = Browser::open(html(&packed), 1.0);
    browser.choose("#kind", "sprites");
    browser.search(diced.name());
    let without = browser.canvas("#sheet");
    browser.press("p");
    assert!(browser.canvas("#sheet") != without);
}

#[test]
#[ignore = "needs Chromium"]
fn at_another_scale_the_figures_say_their_unit() {
    let mut browser = Browser::showing(fading(0).scales([1.0, 2.0]));
    assert!(!browser.text("#facts").contains("scale"));
    browser.choose("#scale", "2");
    for figures in ["#facts", "#summary"] {
        assert!(browser.text(figures).contains("in pixels at scale 1"));
    }
}
