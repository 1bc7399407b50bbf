//! CSS, which must come out as in a browser.

use super::{dot, reading, svg};
use crate::packed::{BLACK, BLUE, CLEAR, GREEN, RED, Rgba, cels, distance};

#[track_caller]
fn pixels(file: &str) -> Vec<Rgba> {
    cels(&reading(file).pack().unwrap()).remove(0)
}

/// A square of one pixel.
fn square(attributes: &str) -> String {
    format!(r#"<rect width="1" height="1" {attributes}/>"#)
}

#[test]
fn a_value_that_cannot_be_used_leaves_the_one_before_it() {
    for attributes in [
        r#"style="fill:red;fill:color(display-p3 0.9 0.3 0.1);fill-opacity:1""#,
        r#"style="fill:red;fill:color-mix(in srgb, red, blue)""#,
        r#"style="fill:red;fill:nonsense(1)""#,
        r#"fill="blue" style="--odd:{;};fill:red""#,
        r#"fill="red" style="fill:#12""#,
        r#"fill="red" style="fill:""#,
        r#"style="FILL : RED /* a; b */ ! important; fill:blue""#,
        r#"fill="red icc-color(press, 0, 1, 1, 0)""#,
        r#"color="red" fill="CURRENTCOLOR""#,
        r#"fill="URL(#none) Red""#,
    ] {
        assert_eq!(pixels(&dot(&square(attributes))), [RED], "{attributes}");
    }
    for (attributes, expected) in [
        (r#"fill="nonsense""#, RED),
        (r#"fill="blue" style="fill:unset""#, RED),
        (r#"style="fill:initial""#, BLACK),
    ] {
        let file = dot(&format!(r#"<g fill="red">{}</g>"#, square(attributes)));
        assert_eq!(pixels(&file), [expected], "{attributes}");
    }
}

#[test]
fn colours_of_other_spaces_are_converted() {
    for (colour, expected) in [
        ("color(display-p3 0.7843 0.3922 0.1961)", [215, 93, 31, 255]),
        ("color(srgb 100% 0 0 / 20%)", [255, 0, 0, 51]),
        ("color(srgb-linear 0.5 none 1)", [188, 0, 255, 255]),
        ("color(xyz 0.4124 0.2126 0.0193)", RED),
        ("oklch(62.8% 0.2577 29.23deg)", RED),
        ("oklab(0.452 -0.0325 -0.3115)", BLUE),
        ("lab(54.29 80.8 69.89)", RED),
        ("lch(50 0 0)", [119, 119, 119, 255]),
        ("rgb(255 0 0 / 20%)", [255, 0, 0, 51]),
        ("hsl(120deg 100 50)", GREEN),
        ("light-dark(red, blue)", RED),
    ] {
        let found = pixels(&dot(&square(&format!(r#"fill="{colour}""#))));
        assert!(distance(&found, &[expected]) <= 1, "{colour}: {found:?}");
    }
}

#[test]
fn variables_are_inherited_and_fall_back() {
    for (outer, fill) in [
        ("", "var(--a, red)"),
        ("", "var(--a, var(--b, rgb(255, 0, 0)))"),
        ("--a: red", "var(--a, blue)"),
        ("--a: var(--z); --z: red", "var(--a)"),
        ("--a: 255, 0, 0", "rgb(var(--a))"),
        ("--a: var(--b); --b: var(--a)", "var(--a, red)"),
        ("--a: 3px; fill: red", "var(--a, blue)"),
        ("fill: red", "var(--a)"),
    ] {
        for attribute in [
            format!(r#"fill="{fill}""#),
            format!(r#"style="fill:{fill}""#),
        ] {
            let file = dot(&format!(r#"<g style="{outer}">{}</g>"#, square(&attribute)));
            assert_eq!(pixels(&file), [RED], "{file}");
        }
    }
}

#[test]
fn each_use_has_its_own_variables() {
    let body = format!(
        r##"<style>:root {{ --ink: lime }}</style>
        <symbol id="a">{}<use href="#a"/></symbol>
        <use href="#a" style="--ink: red"/><use xlink:href="#a" x="1" style="--ink: blue"/><use href="#a" x="2"/>"##,
        square(r#"fill="var(--ink)""#)
    );
    assert_eq!(
        pixels(&svg(r#"width="3" height="1""#, &body)),
        [RED, BLUE, GREEN]
    );
}

#[test]
fn selectors_pick_their_elements() {
    let body = r#"<g id="g"><rect class="a b" width="1" height="1"/>
        <g><rect id="1st" x="1" width="1" height="1"/></g>
        <rect data-name="Left arm" x="2" width="1" height="1"/></g>"#;
    for (rules, expected) in [
        ("* {fill:red}", "rrr"),
        (".b.a, nothing {fill:red}", "r.."),
        (r"#\31 st {fill:red}", ".r."),
        ("#g > rect {fill:red}", "r.r"),
        (":root g g rect {fill:red}", ".r."),
        (".a + g rect {fill:red}", ".r."),
        (".a ~ rect {fill:red}", "..r"),
        ("[data-name='Left arm'] {fill:red}", "..r"),
        ("[data-name^=left i] {fill:red}", "..r"),
        ("rect:nth-child(2n + 3) {fill:red}", "..r"),
        ("rect:last-of-type {fill:red}", ".rr"),
        ("rect:only-child {fill:red}", ".r."),
        ("rect:not(.a, [data-name]) {fill:red}", ".r."),
        ("rect:hover, rect::before, :is(.a) {fill:red}", "r.."),
        ("rect, ! {fill:red}", "..."),
        (".a {fill:red} rect {fill:black}", "r.."),
        ("rect {fill:red !important} .a {fill:black}", "rrr"),
        (
            "@font-face {src:url(a;b)} @charset 'x'; .a {fill:red}",
            "r..",
        ),
        (
            "@media only screen and (prefers-color-scheme: light) {.a {fill:red}}",
            "r..",
        ),
        (
            "@media print, (prefers-color-scheme: dark) {.a {fill:red}}",
            "...",
        ),
        ("@supports not (fill: nonsense) {.a {fill:red}}", "r.."),
    ] {
        let file = svg(
            r#"width="3" height="1""#,
            &format!("<style>{rules}</style>{body}"),
        );
        let letter = |pixel| if pixel == RED { 'r' } else { '.' };
        assert_eq!(
            String::from_iter(pixels(&file).into_iter().map(letter)),
            expected,
            "{rules}"
        );
    }
}

#[test]
fn css_moves_and_sizes_shapes() {
    for css in [
        "transform: translate(1px, 0)",
        "transform: translateX(0.75pt) scale(100%)",
        "transform: translate3d(1px, 0, 0); transform: translate(9, 9)",
        "transform: rotate(0.5turn); transform-origin: center",
        "transform: rotateY(180deg); transform-origin: 1px 0",
        "transform: translate(1px); transform-box: fill-box",
        "scale: -1 1; translate: 2px",
        "x: 1px",
    ] {
        let shape = square(&format!(r#"fill="red" style="{css}""#));
        assert_eq!(
            pixels(&svg(r#"width="2" height="1""#, &shape)),
            [CLEAR, RED],
            "{css}"
        );
    }
    let mirrored = svg(
        r#"width="2" height="1" transform="scale(-1 1)""#,
        &square(r#"fill="red""#),
    );
    assert_eq!(pixels(&mirrored), [CLEAR, RED]);
}

#[test]
fn a_background_fills_more_than_the_view_box() {
    let attributes = r#"width="3" height="1" viewBox="0 0 1 1" style="background: blue""#;
    assert_eq!(
        pixels(&svg(attributes, &square(r#"fill="red""#))),
        [BLUE, RED, BLUE]
    );
}

#[test]
fn groups_that_all_use_each_other_are_not_copied_for_ever() {
    let uses = String::from_iter((0..7).map(|n| format!(r##"<use href="#g{n}"/>"##)));
    let groups = String::from_iter((0..7).map(|n| format!(r#"<g id="g{n}">{uses}</g>"#)));
    let file = dot(&(groups + &square(r#"fill="var(--ink, red)""#)));
    assert_eq!(
        cels(&reading(file).max_file_size(8 << 20).pack().unwrap()),
        [[RED]]
    );
}

#[test]
fn a_stroke_that_does_not_scale_keeps_its_width() {
    let line =
        r#"<path d="M1 0V9" stroke="red" stroke-width="2" vector-effect="non-scaling-stroke"/>"#;
    let file = svg(r#"width="4" height="1" viewBox="0 0 2 0.5""#, line);
    assert_eq!(pixels(&file), [CLEAR, RED, RED, CLEAR]);
}

#[test]
fn rules_are_tried_only_where_they_may_match() {
    // Trying each rule on each shape would pass this limit many times over.
    let numbers = || 0..1000;
    let rules = numbers().map(|n| format!(".c{n}{{fill:red}} #g{n} rect{{opacity:1}}"));
    let shapes = numbers().map(|n| {
        format!(
            r#"<g id="g{n}">{}</g>"#,
            square(&format!(r#"class="c{n}""#))
        )
    });
    let (rules, shapes) = (String::from_iter(rules), String::from_iter(shapes));
    let many = dot(&format!("<style>{rules}</style>{shapes}"));

    let selector = format!(":empty {}rect", "g ".repeat(20));
    let groups = ["<g>".repeat(60), square(r#"fill="red""#), "</g>".repeat(60)].concat();
    let deep = dot(&format!("<style>{selector} {{fill:blue}}</style>{groups}"));
    for file in [many, deep] {
        let packed = reading(file).max_file_size(8 << 20).pack().unwrap();
        assert_eq!(cels(&packed), [[RED]]);
    }
}
