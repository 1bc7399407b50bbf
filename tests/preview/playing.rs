//! Animations.

use std::time::Duration;

use image::imageops::crop_imm;
use spritebake::{NamedPoint, Packer, Rect, Repeat, Rule};

use crate::atlases::{blocks, plain};
use crate::browser::Browser;

/// The red of the stage, a little way from the pivot's mark.
const RED: &str = "$('#stage').getContext('2d').getImageData(110, 90, 1, 1).data[0]";

/// A still, and then an animation whose frames have the reds 1, 2 and 3.
fn blink(rule: Rule) -> Packer {
    let packer = Packer::empty().rule(rule).sprite("a", plain(8, 8, 9));
    (1..=3).fold(packer, |packer, red| {
        packer.sprite(format!("blink_{red}"), plain(8, 8, red))
    })
}

#[test]
#[ignore = "needs Chromium"]
fn an_animation_that_plays_once_opens_on_its_first_frame() {
    let durations = [500, 1, 3_600_000].map(Duration::from_millis);
    let rule = Rule::new("blink")
        .durations(durations)
        .repeat(Repeat::Times(1));
    let mut browser = Browser::showing(blink(rule));
    // By now the thumbnail is on the last frame, where it stays for the rest of the test.
    browser
        .wait_for("$('#row-1 canvas').getContext('2d').getImageData(18, 18, 1, 1).data[0] === 3");
    let after_click = |selector| format!("($({selector:?}).click(), await drawn(), {RED})");
    assert_eq!(browser.eval(&after_click("#row-1")), 1);
    browser.wait_for(&format!("{RED} === 3"));
    assert_eq!(browser.eval(&after_click("#restart")), 1);
    browser.wait_for(&format!("{RED} === 3"));
}

#[test]
#[ignore = "needs Chromium"]
fn an_animation_is_paused_and_stepped_and_shows_its_cues() {
    let mut browser = Browser::showing(blink(Rule::new("blink").cues([(1, "shut")])));
    browser.press("ArrowDown");
    browser.press(" ");
    let paused = browser.eval(RED);
    for _ in 0..3 {
        browser.wait(110);
        assert_eq!(browser.eval(RED), paused);
    }

    browser.click("#cues button");
    assert_eq!(browser.eval(RED), 2);
    assert_eq!(browser.texts("#cues .now"), ["1: shut"]);
    for (key, red) in [("ArrowRight", 3), ("ArrowRight", 1), ("ArrowLeft", 3)] {
        browser.press(key);
        assert_eq!(browser.eval(RED), red);
        assert!(browser.texts("#cues .now").is_empty());
    }
    assert_eq!(browser.text("#playing-frame"), "Frame 2 · 100 ms");
    browser.click("#play");
    browser.wait_for(&format!("{RED} === 1"));
}

#[test]
#[ignore = "needs Chromium"]
fn what_stands_still_in_a_large_trimmed_animation_does_not_wobble() {
    let frame = |n: u32| {
        let moving = Rect::new(3 + 7 * n, 5 + 11 * n, 9, 9);
        blocks(700, 700, &[moving, Rect::new(451, 453, 101, 103)], 255)
    };
    let add = |packer: Packer, n| packer.sprite(format!("boss_{n}"), frame(n));
    let mut browser = Browser::showing((0..4).fold(Packer::empty().trim(true), add));
    browser.press("o");
    assert!(browser.text("#stage-zoom").len() < "100%".len());
    let corners = [(); 4].map(|()| {
        browser.press("ArrowRight");
        let stage = browser.canvas("#stage");
        crop_imm(&stage, stage.width() / 2, stage.height() / 2, 100, 100).to_image()
    });
    assert!(corners[0].pixels().any(|pixel| pixel.0 == [255, 0, 0, 255]));
    assert!(corners.iter().all(|corner| *corner == corners[0]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_points_on_its_steps_are_listed_with_an_animation_and_not_with_its_frames() {
    let rule = Rule::new("blink").points_on([1], &[NamedPoint::new("lid", 2.0, 3.0)]);
    let mut browser = Browser::showing(blink(rule));
    browser.click("#row-1");
    assert!(browser.text("#details").contains("lid"));
    browser.click("#row-3");
    assert!(!browser.text("#details").contains("lid"));
}
