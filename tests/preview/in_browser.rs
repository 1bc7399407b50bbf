use std::collections::HashSet;
use std::time::Duration;

use image::RgbaImage;
use spritebake::{Direction, Frame, Packer, Repeat, Rule};

use crate::atlases::{HOSTILE_NAMES, art, hostile, html, pack, plain};
use crate::browser::Browser;

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_finds_selects_and_copies() {
    let mut browser = Browser::showing(art());
    browser.search("WALK her");
    assert_eq!(browser.text("#constant"), "hero::WALK_ANIM");
    assert!(browser.text("#count").starts_with("9 of "));
    for (key, name) in [
        ("ArrowDown", "hero/walk_1"),
        ("End", "hero/walk_8"),
        ("ArrowUp", "hero/walk_7"),
    ] {
        browser.press(key);
        assert_eq!(browser.text("#name"), name);
        assert_eq!(browser.text("[aria-selected=true] span"), name);
    }
    browser.press("Enter");
    browser.wait_for("$('#copy').textContent === 'Copied'");
    assert_eq!(
        browser.eval("navigator.clipboard.readText()"),
        "hero::WALK_7"
    );

    browser.press("f");
    assert_eq!(browser.text("#sheet-zoom"), "1600%");
    browser.press("-");
    assert_eq!(browser.text("#sheet-zoom"), "1200%");
    let without_pivots = browser.canvas("#sheet");
    browser.press("p");
    assert!(browser.canvas("#sheet") != without_pivots);

    browser.search("no such sprite");
    browser.press("ArrowDown");
    browser.press("Enter");
    assert_eq!(browser.eval("$('#details').hidden"), true);
}

#[test]
#[ignore = "needs Chromium"]
fn pages_and_duplicates_are_counted() {
    let packed = pack(art());
    let mut browser = Browser::open(html(&packed), 1.0);
    for (page, number) in packed.atlas().pages().iter().zip(1..) {
        let rects: HashSet<_> = page.frames().iter().map(Frame::rect).collect();
        let used: u64 = rects.iter().map(|rect| rect.size().area()).sum();
        let text = browser.text(&format!("#pages :nth-child({number}) small"));
        let figure = |place: usize| -> f64 {
            let fact = text.split(" · ").nth(place).unwrap();
            let unit = if fact.ends_with("kB") { 1000.0 } else { 1.0 };
            fact.split(['%', ' '])
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap()
                * unit
        };
        let bytes = packed.file(page.file_name()).unwrap().len();
        assert!(
            (figure(1) - 100.0 * used as f64 / page.size().area() as f64).abs() < 0.06,
            "{text}"
        );
        assert!((figure(2) - bytes as f64).abs() <= 50.0, "{text}");
    }

    assert!(
        browser
            .text("#summary")
            .contains("2 duplicates of 1 picture")
    );
    browser.search("castor");
    assert_eq!(browser.text("#related button"), "twins/pollux");
    browser.press("f");
    browser.click("#sheet");
    assert_eq!(browser.text("#name"), "twins/pollux");
    browser.click("#related button");
    assert_eq!(browser.text("#name"), "twins/castor");
}

/// Whether the middle of `canvas` is `sprite` at some whole zoom, apart from the pivot's mark.
fn shows(canvas: &RgbaImage, sprite: &RgbaImage) -> bool {
    let opaque = sprite.pixels().filter(|texel| texel[3] == 255).count() as u32;
    // At a lower zoom the allowance for the mark would cover much of the sprite.
    let mut zooms = (2..=32).filter(|zoom| opaque * zoom * zoom >= 3000);
    zooms.any(|zoom| {
        let (width, height) = (sprite.width() * zoom, sprite.height() * zoom);
        if width > canvas.width() || height > canvas.height() {
            return false;
        }
        let (left, top) = (
            (canvas.width() - width).div_ceil(2),
            (canvas.height() - height).div_ceil(2),
        );
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let wrong = points.filter(|&(x, y)| {
            let texel = sprite.get_pixel(x / zoom, y / zoom);
            texel[3] == 255 && canvas.get_pixel(left + x, top + y) != texel
        });
        wrong.take(300).count() < 300
    })
}

#[test]
#[ignore = "needs Chromium"]
fn trimmed_and_rotated_frames_show_upright_and_crisp() {
    let packed = pack(art());
    let mut browser = Browser::open(html(&packed), 1.5);
    browser.press("o");
    let frames = packed.atlas().frames().iter();
    let (rotated, upright): (Vec<&Frame>, Vec<_>) = frames
        .filter(|frame| frame.is_trimmed())
        .partition(|frame| frame.is_rotated());
    for frame in [rotated[0], rotated[rotated.len() - 1], upright[0]] {
        browser.search(frame.name());
        let path = format!(
            "{}/test-assets/sprites/{}.png",
            env!("CARGO_MANIFEST_DIR"),
            frame.name()
        );
        let sprite = image::open(path).unwrap().into_rgba8();
        let stage = browser.canvas("#stage");
        assert!(shows(&stage, &sprite), "{}", frame.name());
        let blank = RgbaImage::new(stage.width(), stage.height());
        assert!(!shows(&blank, &sprite), "{}", frame.name());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn diced_frames_are_put_together() {
    let packed = pack(art().dice(true).dice_price(4));
    let mut browser = Browser::open(html(&packed), 1.5);
    assert!(
        browser
            .text("#summary")
            .contains("2 duplicates of 1 picture")
    );
    browser.press("o");
    let frames = packed.atlas().frames().iter();
    let frame = frames
        .max_by_key(|frame| frame.stored_pieces().count())
        .unwrap();
    browser.search(frame.name());
    let pieces = frame.stored_pieces().count();
    assert!(pieces > 2 && browser.text("#facts").contains(&format!("Pieces{pieces}")));
    let path = format!(
        "{}/test-assets/sprites/{}.png",
        env!("CARGO_MANIFEST_DIR"),
        frame.name()
    );
    let sprite = image::open(path).unwrap().into_rgba8();
    assert!(shows(&browser.canvas("#stage"), &sprite));
}

#[test]
#[ignore = "needs Chromium"]
fn animations_play_in_their_direction_and_pause() {
    let rule = Rule::new("blink*")
        .durations([Duration::from_millis(300); 3])
        .direction(Direction::PingPongReverse)
        .repeat(Repeat::Times(2));
    let add = |packer: Packer, red| packer.sprite(format!("blink_{red}"), plain(8, 8, red));
    let mut browser = Browser::showing((1..=3).fold(Packer::empty().rule(rule), add));
    let red = "$('#stage').getContext('2d').getImageData(110, 90, 1, 1).data[0]";
    // The final frame is held, and is also the first of the replay.
    let watch = format!(
        "(async () => {{
            let seen = '';
            for (let tick = 0; tick < 3000 && !seen.includes('321232'); tick++, await drawn()) {{
                if (!seen.endsWith({red})) seen += {red};
            }}
            return seen;
        }})()"
    );
    assert!(browser.eval(&watch).as_str().unwrap().ends_with("321232"));

    browser.press("a");
    let paused = browser.eval(red);
    // Longer than a frame lasts, so an animation that still played would have moved on.
    for _ in 0..3 {
        browser.wait(350);
        assert_eq!(browser.eval(red), paused);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn hostile_names_stay_text() {
    let mut browser = Browser::showing(hostile());
    for name in HOSTILE_NAMES {
        browser.search(name);
        assert_eq!(browser.text("#name"), name);
        assert_eq!(browser.text("[aria-selected=true] span"), name);
    }
    assert_eq!(browser.eval("'hacked' in window"), false);
    assert_eq!(
        browser.eval("[document.scripts.length, document.images.length].join()"),
        "3,1"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn five_thousand_sprites_need_only_a_screenful_of_elements() {
    let add = |packer: Packer, n: u32| {
        packer.sprite(
            format!("set{}/n{n}x", n / 100),
            plain(3 + n % 7, 3 + n % 5, n),
        )
    };
    let mut browser = Browser::showing((0..5000).fold(Packer::empty(), add));
    assert_eq!(browser.text("#count"), "5,000 of 5,000");
    browser.press("End");
    assert_eq!(browser.text("[aria-selected=true] span"), "set49/n4999x");
    assert!(
        browser
            .eval("document.querySelectorAll('*').length")
            .as_u64()
            .unwrap()
            < 400
    );
    browser.search("n432");
    assert_eq!(browser.text("#count"), "11 of 5,000");
}
