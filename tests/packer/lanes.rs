//! Lanes, `animations` and `regions`.

use std::time::Duration;

use spritebake::{Grid, Packed, Packer, Rect, Repeat, Rule, SheetAnimation};

use crate::scales::bundle_at;
use crate::support::*;

/// `a.png` has 2 columns and 3 rows of 2 px cells.
fn ruled(rules: &str) -> (Scratch, Packer) {
    let scratch = Scratch::new();
    scratch.draw("art/a.png", &unique(4, 6, 1));
    scratch.write("art/spritebake.json", format!(r#"{{"rules": [{rules}]}}"#));
    let packer = scratch.packer();
    (scratch, packer)
}

fn packed(rules: &str) -> Packed {
    ruled(rules).1.pack().unwrap()
}

/// Each as its name and the last parts of its frames' names.
fn animations(packed: &Packed) -> Vec<String> {
    let names = packed.atlas().animations().iter().map(|it| it.name());
    let line =
        |name: &str| format!("{name}: {}", steps_of(packed, name).join(" ")).replace("a/", "");
    names.map(line).collect()
}

#[test]
fn each_kind_of_lane_is_an_animation() {
    for (lanes, expected) in [
        (r#""rows": ["x", "", "y"]"#, ["x: 0 1", "y: 4 5"]),
        (r#""columns": ["x", "y"]"#, ["x: 0 2 4", "y: 1 3 5"]),
        (r#""runs": ["x", "y"]"#, ["x: 0 1 2", "y: 3 4 5"]),
    ] {
        let rule = format!(r#"{{"match": "a", "grid": {{"cell_size": 2, {lanes}}}}}"#);
        assert_eq!(animations(&packed(&rule)), expected);
    }
}

#[test]
fn steps_count_along_every_lane_and_cells_through_the_sheet() {
    let from_file = packed(
        r#"{"match": "*.png", "grid": {"cell_size": 2, "columns": ["x", "y"]}, "animations": {
            "walk": {"steps": ["2..1", 0], "fps": 4}, "die": {"cells": [5, 0], "repeat": 1, "cues": {"1": "thud"}}}}"#,
    );
    assert_eq!(
        animations(&from_file),
        ["die: 5 0", "walk_x: 4 2 0", "walk_y: 5 3 1"]
    );
    let rule = Rule::new("a")
        .grid(Grid::cell_size(2, 2).columns(["x", "y"]))
        .animations([
            ("walk", SheetAnimation::steps([2, 1, 0]).fps(4.0)),
            (
                "die",
                SheetAnimation::cells([5, 0])
                    .repeat(Repeat::Times(1))
                    .cues([(1, "thud")]),
            ),
        ]);
    let (_scratch, packer) = ruled("");
    assert_eq!(packer.rule(rule).pack().unwrap().atlas(), from_file.atlas());
    assert_eq!(
        from_file.atlas().animations()[1].durations()[0],
        Duration::from_millis(250)
    );
}

#[test]
fn the_name_of_an_entry_reaches_all_its_lanes() {
    let packed = packed(
        r#"{"match": "a", "grid": {"cell_size": 2, "columns": ["x", "y"]}, "animations": {"walk": {"steps": 0}}},
           {"match": "a/walk", "fps": 2}"#,
    );
    let times = packed
        .atlas()
        .animations()
        .iter()
        .map(|it| it.durations()[0].as_millis());
    assert_eq!(
        (Vec::from_iter(times), packed.warnings()),
        (vec![500; 2], &[][..])
    );
}

#[test]
fn an_entry_wins_over_its_rule_and_later_rules_win_over_both() {
    let packed = packed(
        r#"{"match": "a.png", "fps": 5, "grid": {"cell_size": 2}, "animations": {
            "own": {"cells": 0, "fps": 2}, "plain": {"cells": 1}, "late": {"cells": 2, "fps": 2}, "gone": {"cells": 3}}},
           {"match": "*/la*", "fps": 1},
           {"match": "a", "animations": {"gone": {"cells": 4}}}"#,
    );
    assert_eq!(
        animations(&packed),
        ["gone: 4", "late: 2", "own: 0", "plain: 1"]
    );
    let times = packed
        .atlas()
        .animations()
        .iter()
        .map(|it| it.durations()[0].as_millis());
    assert_eq!(Vec::from_iter(times), [200, 1000, 500, 200]);
    assert_mentions(
        packed.warnings().join("\n"),
        &["`fps` has no effect in the entry \"late\""],
    );
}

#[test]
fn regions_are_named_sprites_that_replace_an_earlier_grid_and_can_have_one_of_their_own() {
    let plain = packed(
        r#"{"match": "*", "grid": {"cell_size": 2}},
           {"match": "a", "regions": {"tree": [1, 0, 3, 5], "fx_1": [0, 0, 1, 1], "fx_2": [0, 1, 1, 1]}}"#,
    );
    assert_eq!(names(&plain), ["a/fx_1", "a/fx_2", "a/tree"]);
    assert_eq!(animations(&plain), ["fx: fx_1 fx_2"]);
    assert_shows(
        plain.pages(),
        &frame(&plain, "a/tree"),
        &part_of(&unique(4, 6, 1), Rect::new(1, 0, 3, 5)),
    );

    let gridded = packed(
        r#"{"match": "a", "regions": {"run": [0, 0, 4, 2], "hop": [0, 2, 2, 4]}, "grid": {"cell_size": 2}}"#,
    );
    assert_eq!(
        animations(&gridded),
        ["hop: hop/0 hop/1", "run: run/0 run/1"]
    );
}

#[test]
fn regions_cut_a_drawn_scale_too() {
    let (scratch, packer) = ruled(r#"{"match": "a", "regions": {"tree": [1, 0, 3, 5]}}"#);
    scratch.draw("art/a@2x.png", &unique(8, 12, 2));
    let large = bundle_at(
        &packer.name("sprites").scales([1.0, 2.0]).pack().unwrap(),
        2.0,
    );
    assert_shows(
        large.pages(),
        &large.get("a/tree").unwrap(),
        &part_of(&unique(8, 12, 2), Rect::new(2, 0, 6, 10)),
    );
}

#[test]
fn each_mistake_names_the_file_and_the_cause() {
    for (keys, file, cause) in [
        (
            r#""grid": {"cell_size": 2, "columns": ["x", "y"]}, "animations": {"w": {"steps": "0..3"}}"#,
            "a.png",
            "lane \"x\" has 3 steps",
        ),
        (
            r#""grid": {"cell_size": 2}, "animations": {"w": {"cells": "0..99999999999"}}"#,
            "a.png",
            "has 6 cells",
        ),
        (
            r#""animations": {"w": {"cells": 1}}"#,
            "a.png",
            "cut it with a `grid` rule",
        ),
        (
            r#""grid": {"cell_size": 2, "runs": ["a", "b", "c", "d"]}"#,
            "a.png",
            "6 cells, which do not divide into 4 `runs`",
        ),
        (
            r#""grid": {"cell_size": 2, "runs": []}"#,
            "a.png",
            "into 0 `runs`",
        ),
        (
            r#""grid": {"cell_size": 2, "columns": ["a"]}"#,
            "a.png",
            "has 2 columns",
        ),
        (
            r#""regions": {"tree": [2, 0, 3, 4294967295]}"#,
            "a.png",
            "is 4x6, but its region \"tree\"",
        ),
        (
            r#""regions": {"tree": [0, 0, 0, 1]}"#,
            "spritebake.json",
            "at least 1x1",
        ),
        (
            r#""grid": {"cell_size": 2, "rows": "a", "runs": "a"}"#,
            "spritebake.json",
            "only one of",
        ),
        (
            r#""animations": {"w": {"fps": 2}}"#,
            "spritebake.json",
            "either `steps` or `cells`",
        ),
        (
            r#""animations": {"w": {"cells": 0, "fps": 0}}"#,
            "spritebake.json",
            "`fps` is 0",
        ),
    ] {
        let (_scratch, packer) = ruled(&format!(r#"{{"match": "a", {keys}}}"#));
        assert_fails(packer, &[file, cause]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn three_rules_make_a_corpus_of_characters_and_monsters_walk() {
    let walk = |last| [("walk", SheetAnimation::steps(0..=last).fps(8.0))];
    let cells = Grid::cell_size(16, 16);
    let directions = cells.clone().columns(["down", "up", "left", "right"]);
    let packed = Packer::new(shared("sheets/ninja-adventure"))
        .include("{characters,monsters}/*.png")
        .variants(["characters", "monsters"])
        .rule(Rule::new("*.png").grid(directions).animations(walk(3)))
        .rule(Rule::new("characters/{4,8,dog}.png").animations(walk(1)))
        .rule(Rule::new("characters/dog.png").grid(cells.rows(["right"])))
        .pack()
        .unwrap();
    assert_eq!(packed.atlas().animations().len(), 47 * 4 + 1);
    let module = packed
        .files()
        .iter()
        .find(|it| it.name.ends_with(".rs"))
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&module.bytes)
            .matches(" walk_facings: WALK_FACINGS,")
            .count(),
        48
    );
    assert_eq!(packed.warnings(), [""; 0]);
}
