//! Files of nothing but symbols.

use spritebake::{Rule, Size};

use super::{dot, reading, svg};
use crate::packed::{BLUE, CLEAR, RED, assert_says, cels, failure};

const SYMBOLS: &str = r#"<defs>
    <symbol id="home" viewBox="5 5 2 1"><rect x="6" y="5" width="1" height="1" fill="red"/></symbol>
    <symbol id="lock" width="1" viewBox="0 0 8 8"><rect width="8" height="8" fill="currentColor"/></symbol>
    <symbol id="none" viewBox="0 0 1 1"/>
</defs>"#;

#[test]
fn each_symbol_becomes_a_sprite() {
    let file = svg(r#"width="0" height="0" style="display:none""#, SYMBOLS);
    let packed = reading(&file)
        .rule(Rule::new("art").current_colour([0, 0, 255]))
        .pack()
        .unwrap();
    let atlas = packed.atlas();
    let names = Vec::from_iter(atlas.frames().iter().map(|frame| frame.name()));
    assert_eq!(names, ["art/home", "art/lock", "art/none"]);
    assert_eq!(cels(&packed), [&[CLEAR, RED][..], &[BLUE], &[CLEAR]]);

    let packed = reading(&file)
        .rule(Rule::new("art").svg_size(4, 2))
        .pack()
        .unwrap();
    assert_eq!(packed.atlas().frames()[1].size(), Size::new(4, 2));
    assert_eq!(cels(&packed)[0], [CLEAR, CLEAR, RED, RED].repeat(2));
}

#[test]
fn a_file_with_a_picture_is_one_sprite() {
    let file = dot(&format!(r##"{SYMBOLS}<use href="#lock" color="red"/>"##));
    assert_eq!(cels(&reading(file).pack().unwrap()), [[RED]]);
}

#[test]
fn text_in_a_symbol_is_an_error() {
    let file = dot(r#"<symbol id="a"><text>Hi</text></symbol>"#);
    assert_says(&failure(reading(file)), &["art.svg", "line 2", "text"]);
}

#[test]
fn other_definitions_that_nothing_shows_are_a_warning() {
    let packed = reading(dot(r#"<defs><rect id="a" width="1" height="1"/></defs>"#)).pack();
    assert_says(
        &packed.unwrap().warnings().join("\n"),
        &["art.svg", "blank"],
    );
}
