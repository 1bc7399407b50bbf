//! What would be drawn wrongly, or at too great a cost.

use super::{dot, reading, svg};
use crate::packed::{CLEAR, assert_says, cels, failure, fixture};

#[track_caller]
fn assert_refused(file: &str, words: &[&str]) {
    assert_says(&failure(reading(file)), &[&["art.svg"], words].concat());
}

#[test]
fn text_images_and_links_are_errors_that_give_the_line() {
    for (body, cause) in [
        ("<text><tspan>Hi</tspan></text>", "text"),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "text"),
        (
            r##"<defs><text id="t">Hi</text></defs><use href="#t"/>"##,
            "text",
        ),
        (
            r##"<g display="none"><text id="t">Hi</text></g><use href="#t"/>"##,
            "text",
        ),
        (
            r#"<style>g { display: inline }</style><g display="none"><text>Hi</text></g>"#,
            "text",
        ),
        (
            r#"<text visibility="hidden"><tspan visibility="visible">Hi</tspan></text>"#,
            "text",
        ),
        ("<foreignObject/>", "foreignObject"),
        (r#"<image href="data:image/png;base64,AAAA"/>"#, "image"),
        (r#"<image xlink:href="other.svg"/>"#, "image"),
        (
            r#"<filter id="f"><feImage href="a.png"/></filter>"#,
            "image",
        ),
        (r#"<use xlink:href="parts.svg#arm"/>"#, "\"parts.svg#arm\""),
        (
            r#"<rect fill="url('inks.svg#gold')"/>"#,
            "\"inks.svg#gold\"",
        ),
        (r#"<rect style="mask: url(m.svg#m)"/>"#, "\"m.svg#m\""),
        (
            "<defs><style>rect { fill: url(inks.svg#a) }</style></defs><rect/>",
            "\"inks.svg#a\"",
        ),
        (r#"<style>@import "theme.css";</style>"#, "style sheet"),
        (r#"<?xml-stylesheet href="theme.css"?>"#, "style sheet"),
    ] {
        assert_refused(&dot(body), &["line 2", cause]);
    }
}

#[test]
fn a_style_that_cannot_be_drawn_is_an_error_that_quotes_it() {
    for css in [
        "clip-path: circle(40%)",
        "mask: linear-gradient(red, transparent)",
        "fill: color-mix(in srgb, red, blue)",
        "fill: rgb(from red r g 9)",
        "stroke-width: calc(1px + 1px)",
        "stroke-width: 2vw",
        "transform: translate(50%)",
        "transform: rotateX(45deg)",
        "transform-box: fill-box",
        "offset-path: ray(45deg)",
    ] {
        let shape = format!(r#"<rect fill="red" transform="scale(2)" style="{css}"/>"#);
        assert_refused(&dot(&shape), &["line 2", css]);
    }
    for css in ["g:has(rect)", "@layer base", "@media (min-width: 9px)"] {
        let sheet = format!("<style>{css} {{ fill: red }}</style>");
        assert_refused(&dot(&sheet), &["line 2", css]);
    }
    for (attributes, name) in [
        (r#"pathLength="9" stroke-dasharray="1""#, "pathLength"),
        (
            r#"vector-effect="non-scaling-stroke" transform="scale(1 2)""#,
            "vector-effect",
        ),
    ] {
        assert_refused(
            &dot(&format!(r#"<g stroke="red"><path {attributes}/></g>"#)),
            &[name],
        );
    }
}

#[test]
fn what_no_browser_would_show_is_no_error() {
    for body in [
        "<title>Hi</title><desc>Hi</desc><text> </text>",
        r#"<g style="opacity:1; display : none"><text>Note</text><image href="a.png"/></g>"#,
        r#"<g display="none"><text>Note</text></g>"#,
        r#"<style>.st0{display:none;}</style><g class="st0"><text>Note</text></g>"#,
        "<defs><text>Unused</text></defs>",
        r#"<g visibility="hidden"><text>Note</text><image href="a.png"/></g>"#,
        r#"<text style="visibility:collapse"><tspan>Note</tspan></text>"#,
        r#"<g opacity="0"><text>Note</text></g>"#,
        r##"<defs><text id="t">Note</text></defs><use href="#t" visibility="hidden"/>"##,
        r#"<rect display="none" style="clip-path:circle(1px)"/>"#,
        "<style>.unused { width: calc(1px + 1px) } /* @import */</style>",
        r#"<a href="page.html"><g/></a>"#,
        r#"<m:text xmlns:m="editor" href="a.png">Hi</m:text>"#,
        r#"<switch><foreignObject requiredExtensions="http://ns.adobe.com/AdobeIllustrator/10.0/"/><g/></switch>"#,
        r##"<clipPath id="c"><use href="#p"/></clipPath><path id="p" clip-path="url(#c)"/>"##,
    ] {
        let packed = reading(dot(body)).pack().unwrap();
        assert_eq!(cels(&packed), [[CLEAR]], "{body}");
    }
}

#[test]
fn animations_and_variables_are_warnings() {
    for (body, word) in [
        (r#"<rect><animate attributeName="x"/></rect>"#, "animations"),
        ("<style>@keyframes spin {}</style>", "animations"),
        ("<script>go()</script>", "scripts"),
        (r#"<rect fill="var(--ink)"/>"#, "variables"),
    ] {
        let packed = reading(dot(body)).pack().unwrap();
        assert_says(&packed.warnings().join("\n"), &["art.svg", word]);
    }
}

#[test]
fn a_damaged_file_says_what_is_wrong() {
    let whole = dot("<g></g>");
    assert_refused(
        &whole[..whole.len() - 6],
        &["SVG file is damaged", "cut short"],
    );
    assert_refused(&dot("<g></h>"), &["not valid", "2:4"]);
    assert_refused(&svg(r#"width="0" height="1""#, ""), &["width or height"]);
    assert_refused("<map/>", &["not <svg>"]);
    assert_refused("<!DOCTYPE html><html><svg/></html>", &["HTML"]);
    assert_refused("", &["empty"]);
}

#[test]
fn an_entity_never_reads_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("part.xml");
    std::fs::write(&part, r#"<rect width="1" height="1"/>"#).unwrap();
    let entity = format!(
        r#"<!DOCTYPE svg [<!ENTITY part SYSTEM "{}">]>"#,
        part.display()
    );
    assert_refused(&(entity + &dot("&part;")), &["'part'"]);
}

#[test]
fn sizes_are_checked_before_drawing() {
    assert_refused(
        &svg(r#"width="1e9" height="2""#, ""),
        &["1000000000x2", "max_image_side"],
    );
    for costly in [
        r#"<pattern id="p" width="1e5" height="1e5" patternUnits="userSpaceOnUse"><rect width="1" height="1"/></pattern>
           <rect width="1" height="1" fill="url(#p)"/>"#,
        r#"<path d="M0 0H900" stroke="red" stroke-dasharray="0.001"/>"#,
        r#"<filter id="f"><feTurbulence baseFrequency="1" numOctaves="2000000000"/></filter>
           <rect width="1" height="1" filter="url(#f)"/>"#,
    ] {
        assert_refused(&dot(costly), &["drawing", "max_total_pixels"]);
    }
}

/// `count` elements, in each of which `ID` is its own id and `NEXT` that of the next.
fn chain(count: usize, element: &str) -> String {
    let link = |n: usize| {
        element
            .replace("ID", &format!("n{n}"))
            .replace("NEXT", &format!("n{}", n + 1))
    };
    (0..count).map(link).collect()
}

#[test]
fn nesting_is_bounded_before_it_can_overflow_the_stack() {
    let nested = |depth| {
        let shape = r#"<rect width="1" height="1"/>"#;
        dot(&[
            r#"<g opacity="0.99">"#.repeat(depth),
            shape.into(),
            "</g>".repeat(depth),
        ]
        .concat())
    };
    assert_ne!(cels(&reading(nested(63)).pack().unwrap()), [[CLEAR]]);
    assert_refused(&nested(64), &["64 deep"]);
    assert_refused(&nested(20_000), &["64 deep"]);

    let masked = r#"<rect width="1" height="1" mask="url(#n0)"/>"#;
    let masks = |count| {
        chain(
            count,
            r#"<mask id="ID" mask="url(#NEXT)"><rect width="1" height="1" fill="white"/></mask>"#,
        )
    };
    reading(dot(&(masks(60) + masked))).pack().unwrap();
    assert_refused(&dot(&(masks(3000) + masked)), &["64 deep"]);

    let styled = chain(
        300,
        r#"<style>#ID { mask: url(#NEXT) }</style><mask id="ID"><rect width="1" height="1"/></mask>"#,
    );
    assert_refused(&dot(&(styled + masked)), &["64 deep"]);
    let inherited = chain(
        100,
        r#"<g fill="url(#NEXT)"><pattern id="ID"><rect/></pattern></g>"#,
    );
    assert_refused(&dot(&inherited), &["64 deep"]);
}

#[test]
fn a_small_file_cannot_grow_without_measure() {
    let doubling = chain(
        28,
        r##"<g id="ID"><use href="#NEXT"/><use href="#NEXT"/></g>"##,
    );
    assert_refused(&dot(&doubling), &["written out", "max_file_size"]);

    let (marker, corners) = ("<g/>".repeat(1000), " 1 1".repeat(1000));
    let marked =
        format!(r#"<marker id="m">{marker}</marker><path marker-mid="url(#m)" d="M{corners}"/>"#);
    assert_refused(&dot(&marked), &["written out"]);
    let rules = dot(&format!(
        "<style>{}</style>{marker}",
        "g{fill:red}".repeat(1000)
    ));
    assert_says(
        &failure(reading(rules).max_file_size(1_600_000)),
        &["limit for SVG is 100000"],
    );

    let (dashes, lines) = ("1 ".repeat(5000), "<line/>".repeat(5000));
    let dashed = format!(r#"<g stroke-dasharray="{dashes}">{lines}</g>"#);
    assert_refused(&dot(&dashed), &["written out"]);
    let variables = chain(40, "--ID: var(--NEXT, x) var(--NEXT, x);");
    assert_refused(
        &dot(&format!(r#"<g style="{variables}"/>"#)),
        &["written out"],
    );

    let entity =
        |value: &str, body: &str| format!(r#"<!DOCTYPE svg [<!ENTITY e "{value}">]>{}"#, dot(body));
    assert_refused(
        &entity(&"x".repeat(10_000), &"&e;".repeat(10_000)),
        &["written out"],
    );
    assert_refused(&entity("&e;&e;", "&e;"), &["entity holds markup"]);
}

#[test]
fn random_damage_gives_a_sprite_or_an_error_that_names_the_file() {
    let (sample, mut random) = (fixture("badge.svg"), fastrand::Rng::with_seed(1));
    let digits: Vec<usize> = (0..sample.len())
        .filter(|&at| sample[at].is_ascii_digit())
        .collect();
    for round in 0..60 {
        let mut file = sample.clone();
        // Most changes to XML only break its syntax, so half go to the numbers.
        let at = if round % 2 == 0 {
            digits[random.usize(..digits.len())]
        } else {
            random.usize(..file.len())
        };
        let insert = random
            .choice(["-", "0", "99999", "e30", "e-30", "%", "\"", "<"])
            .unwrap();
        file.splice(at..at, insert.bytes());
        match reading(file).max_total_pixels(1 << 18).pack() {
            Ok(packed) => assert_eq!(packed.atlas().frames().len(), 1),
            Err(error) => assert_says(&error.to_string(), &["art.svg"]),
        }
    }
}
