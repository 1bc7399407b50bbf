//! What `suggest` makes of a folder: which files get rules, and with what patterns.

use spritebake::{Grid, Image, Packed, Rule};

use crate::suggested_grids::frames;
use crate::support::*;

fn strip() -> Image {
    frames([4, 1], [16, 16], 2)
}

/// With a strip at each of `strips`, and a plain image at each of `others`.
fn folder(strips: &[&str], others: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for path in strips {
        scratch.draw(format!("art/{path}"), &strip());
    }
    for path in others {
        scratch.draw(format!("art/{path}"), &unique(9, 9, 0));
    }
    scratch
}

fn patterns(scratch: &Scratch) -> Vec<String> {
    let rules = scratch.packer().suggest().unwrap().rules;
    let pattern = |rule: &String| rule.split('"').nth(3).unwrap().to_owned();
    rules.iter().map(pattern).collect()
}

/// Packs with the suggested rules, which must leave nothing to warn of or to suggest.
fn obey(scratch: &Scratch) -> Packed {
    let suggestions = scratch.packer().suggest().unwrap();
    scratch.write("art/spritebake.json", suggestions.to_string());
    let packed = scratch.packer().formats([]).pack().unwrap();
    assert_eq!(packed.warnings(), [""; 0]);
    assert_eq!(patterns(scratch), [""; 0]);
    packed
}

#[track_caller]
fn assert_patterns(strips: &[&str], others: &[&str], expected: &[&str]) {
    let scratch = folder(strips, others);
    assert_eq!(patterns(&scratch), expected);
    let sprites = names(&obey(&scratch)).len();
    assert_eq!(sprites, 4 * strips.len() + others.len());
}

#[test]
fn alike_files_share_a_pattern_that_matches_no_other() {
    assert_patterns(&["a.png", "b.png"], &["ui/a.png"], &["/*.png"]);
    assert_patterns(&["x/a/b.png", "x/c.png"], &["d.png"], &["x/**/*.png"]);
    assert_patterns(&["x/a.png", "x/b.png"], &["x/c.png"], &["x/{a,b}.png"]);
    assert_patterns(&["a_b.png", "a_c.png"], &["ab.png"], &["/a_*.png"]);
    assert_patterns(&["a1.png", "a2.png"], &["ab.png"], &["/a[0-9]*.png"]);
    assert_patterns(&["a/go.png", "b/go.png"], &["a/c.png"], &["**/go.png"]);
    assert_patterns(&["a.png", "b.png"], &["c.png/d.png"], &["/{a,b}.png"]);
}

#[test]
fn the_signs_of_patterns_in_a_name_stay_text() {
    let strips = ["[x]/a,b.png", "[x]/c}.png", "[x]/{d.png", "[x]/[e].png"];
    let expected = ["[[]x]/a,b.png", "[[]x]/c}.png", "[[]x]/{[[]e],[{]d}.png"];
    assert_patterns(&strips, &["[x]/e.png", "x/a.png"], &expected);
}

#[test]
fn a_long_list_of_names_is_split() {
    let letters = ('a'..='z').map(|letter| format!("{}.png", letter.to_string().repeat(50)));
    let strips = Vec::from_iter(letters);
    let scratch = folder(&Vec::from_iter(strips.iter().map(|it| &**it)), &["b.png"]);
    assert_eq!(names(&obey(&scratch)).len(), 4 * 26 + 1);
}

#[test]
fn a_file_that_a_rule_settles_gets_no_suggestion() {
    let scratch = folder(&["a.png", "b.png", "c.png", "d.png", "e.png"], &[]);
    let packer = (scratch.packer().exclude("c"))
        .rule(Rule::new("a").grid(Grid::count(2, 1)))
        .rule(Rule::new("b").sheet(false));
    let rule = r#"{ "match": "/{d,e}.png", "grid": { "cell_size": 16 } }"#;
    assert_eq!(packer.suggest().unwrap().rules, [rule]);
}

#[test]
fn neighbours_settle_a_doubtful_file() {
    let scratch = folder(&[], &[]);
    scratch.draw("art/beam.png", &unique(64, 16, 0));
    assert_eq!(patterns(&scratch), [""; 0]);
    for name in 'c'..'k' {
        scratch.draw(format!("art/{name}.png"), &strip());
    }
    assert_eq!(patterns(&scratch), ["/*.png"]);
}

#[test]
fn numbered_files_of_unlike_colours_are_no_animation() {
    let scratch = Scratch::new();
    for (number, colour) in [RED, BLUE, [0, 200, 0, 255]].into_iter().enumerate() {
        let pose = frames([1, 1], [16, 16], number as u32);
        scratch.draw(format!("art/walk{number}.png"), &pose);
        scratch.draw(format!("art/gem{number}.png"), &solid(8, 8, colour));
        scratch.draw(format!("art/flash{number}.png"), &solid(8, 8, colour));
    }
    let rule = r#"{ "match": "/gem[0-9]*.png", "animate": false }"#;
    assert_eq!(scratch.packer().suggest().unwrap().rules, [rule]);
    let packed = obey(&scratch);
    let animations = packed.atlas().animations().iter().map(|it| it.name());
    assert_eq!(Vec::from_iter(animations), ["flash", "walk"]);
}

#[test]
fn every_damaged_file_is_reported() {
    let scratch = folder(&["a.png"], &[]);
    for name in ["art/b.png", "art/c.png"] {
        scratch.write(name, &png(&strip())[..60]);
    }
    let error = scratch.packer().suggest().unwrap_err();
    assert_mentions(error, &["b.png", "c.png"]);
}
