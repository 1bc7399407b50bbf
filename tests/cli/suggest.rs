//! `spritebake suggest`.

use crate::support::*;
use crate::{run, succeed};

#[test]
fn what_suggest_prints_is_a_rules_file() {
    let scratch = Scratch::with(&["art/plain.png"]);
    let nothing = succeed(&scratch, "suggest art").output;
    assert_eq!(nothing, "{\n  \"rules\": []\n}\n");

    let in_cell = |at: u32| (2..14).contains(&(at % 16));
    let strip = drawn(80, 16, |x, y| match in_cell(x) && in_cell(y) {
        true => RED,
        false => CLEAR,
    });
    scratch.draw("art/run.png", &strip);
    let rules = succeed(&scratch, "suggest art").output;
    scratch.write("art/spritebake.json", rules);
    succeed(&scratch, "pack art --out out");
    let listing = succeed(&scratch, "inspect out/art.json").output;
    assert_mentions(listing, &["run/4", "plain"]);
}

#[test]
fn suggest_prints_nothing_for_a_missing_folder() {
    let ran = run(&Scratch::new(), "suggest nowhere");
    assert_eq!((ran.status, &*ran.output), (Some(1), ""));
    assert_mentions(ran.messages, &["nowhere"]);
}
