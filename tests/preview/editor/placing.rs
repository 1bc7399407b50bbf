//! Which rule an edit goes into, and how it is spelt there.

use serde_json::{Value, json};

use super::served::Served;

const FILES: &[&str] = &[
    "hero/walk_1.png",
    "hero/walk_2.png",
    "hero/walk_3.png",
    "hero/die.png",
    "die.png",
    "sheet.png",
];

fn served(rules: Value) -> Served {
    Served::with_rules(
        FILES,
        &json!({"exclude": ["wip/"], "rules": rules}).to_string(),
    )
}

#[test]
fn a_rule_that_reaches_the_same_sprites_takes_the_edit_however_it_is_spelt() {
    let served =
        served(json!([{"match": "walk_*", "fps": 5}, {"match": "hero/d?e", "pivot": "top"}]));
    for pivot in ["left", "right"] {
        served.set_pivot(&["hero/walk"], pivot).unwrap();
        served.set_pivot(&["hero/die.png"], pivot).unwrap();
    }
    served
        .edit(
            &["hero/walk"],
            json!({"key": "durations", "value": [1, 2, 3]}),
        )
        .unwrap();
    let walk = json!({"match": "walk_*", "pivot": "right", "durations": [1, 2, 3]});
    assert_eq!(
        served.rules_json(),
        json!([walk, {"match": "hero/d?e", "pivot": "right"}])
    );

    served
        .edit(&["hero/die.png"], json!({"key": "pivot"}))
        .unwrap();
    assert_eq!(served.rules_json(), json!([walk]));
}

#[test]
fn a_new_pattern_matches_just_what_was_chosen() {
    for (names, pattern) in [
        (&["sheet.png"][..], "sheet.png"),
        (&["die.png"], "/die.png"),
        (&["hero/"], "hero/**"),
        (&["/"], "**"),
        (
            &["hero/die.png", "hero/walk_2.png"],
            "hero/{die.png,walk_2.png}",
        ),
        (&["hero/walk", "sheet.png"], "{hero/walk,sheet.png}"),
    ] {
        let served = served(json!([]));
        served.set_pivot(names, "top").unwrap();
        assert_eq!(served.rules_json()[0]["match"], pattern);
    }

    let odd = ["a [1] {b}.png", "c, \u{e9}}.png"];
    let served = Served::new(&[odd[0], odd[1], "a 1 b.png"], &[]);
    served.set_pivot(&odd, "top-left").unwrap();
    let built = served.built();
    let moved = built
        .atlas()
        .frames()
        .iter()
        .filter(|it| it.pivot().x == 0.0);
    assert_eq!(
        Vec::from_iter(moved.map(|it| format!("{}.png", it.name()))),
        odd
    );
}

#[test]
fn a_general_rule_goes_before_its_exceptions_and_says_so() {
    let served =
        served(json!([{"match": "**", "pivot": "left"}, {"match": "hero/die", "pivot": "top"}]));
    let notes = served.set_pivot(&["hero/"], "bottom").unwrap();
    assert!(
        notes.contains(
            r#"For hero/die, it is overridden by the rule for "hero/die" (spritebake.json, line 1)"#
        ),
        "{notes}"
    );
    assert_eq!(
        served.rules_json()[1],
        json!({"match": "hero/**", "pivot": "bottom"})
    );
}

#[test]
fn an_edit_that_would_be_hidden_everywhere_names_the_rule_and_is_not_saved() {
    let served =
        served(json!([{"match": "hero/die", "pivot": "top"}, {"match": "**", "pivot": "left"}]));
    let before = served.rules();
    assert!(
        served
            .set_pivot(&["hero/die.png"], "bottom")
            .unwrap_err()
            .contains(r#"the rule for "**""#)
    );
    assert!(
        served
            .edit(&["sheet.png"], json!({"key": "pivot"}))
            .unwrap_err()
            .contains(r#"comes from the rule for "**""#)
    );
    assert_eq!(served.rules(), before);
}

#[test]
fn a_subfolders_own_file_takes_the_edits_for_it() {
    let served = Served::new(
        FILES,
        &[(
            "hero/spritebake.json",
            br#"{"rules": {"match": "*", "pivot": "top"}}"#,
        )],
    );
    served.set_pivot(&["hero/die.png"], "left").unwrap();
    let text = std::fs::read_to_string(served.path("hero/spritebake.json")).unwrap();
    assert_eq!(
        text,
        r#"{"rules": [{"match": "*", "pivot": "top"}, {"match": "die.png", "pivot": "left"}]}"#
    );
    assert!(
        served
            .set_pivot(&["/"], "right")
            .unwrap()
            .contains("hero/spritebake.json")
    );
}

#[test]
fn steps_with_the_same_box_share_a_range_and_cues_stay_in_order() {
    let served = served(
        json!([{"match": "hero/walk", "boxes": {"hit": [0, 0, 1, 1]}, "cues": {"2": "land"}}]),
    );
    let change = |change: Value, key: &str| {
        served.edit(&["hero/walk"], change).unwrap();
        assert_eq!(served.rules_json().as_array().unwrap().len(), 1);
        served.rules_json()[0][key].take()
    };
    let hit = |step: u32, value: Value| {
        change(
            json!({"key": "boxes", "name": "hit", "step": step, "value": value}),
            "boxes",
        )["hit"]
            .take()
    };
    let (old, new) = (json!([0, 0, 1, 1]), json!([2, 2, 3, 3]));
    assert_eq!(hit(2, new.clone()), json!({"0..1": old, "2": new}));
    assert_eq!(hit(1, new.clone()), json!({"0": old, "1..2": new}));
    assert_eq!(hit(0, Value::Null), json!({"1..2": new}));

    let cue = |step: u32, name, value: Value| {
        change(
            json!({"key": "cues", "name": name, "step": step, "value": value}),
            "cues",
        )
    };
    assert_eq!(
        cue(2, "\"dust\"", true.into()),
        json!({"2": ["land", "\"dust\""]})
    );
    cue(0, "jump", true.into());
    assert!(
        served.rules().contains(r#"{"0": "jump", "2":"#),
        "{}",
        served.rules()
    );
    assert_eq!(
        cue(2, "land", Value::Null),
        json!({"0": "jump", "2": "\"dust\""})
    );
}

#[test]
fn an_edit_for_all_that_an_entry_makes_goes_into_the_entry() {
    let grid = json!({"cell_size": 16, "columns": ["down", "up", "", ""]});
    let served = served(
        json!([{"match": "sheet.png", "grid": grid, "animations": {"walk": {"steps": "0..3"}, "idle": {"steps": 4}}}]),
    );
    served
        .edit(
            &["sheet/walk_down", "sheet/walk_up"],
            json!({"key": "fps", "value": 6}),
        )
        .unwrap();
    served
        .edit(&["sheet/walk_up"], json!({"key": "repeat", "value": 1}))
        .unwrap();
    let rules = served.rules_json();
    assert_eq!(
        rules[0]["animations"]["walk"],
        json!({"steps": "0..3", "fps": 6})
    );
    assert_eq!(rules[1], json!({"match": "sheet/walk_up", "repeat": 1}));
}

#[test]
fn a_rate_replaces_an_artists_timing_by_naming_the_animation() {
    let drawing = std::fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/test-assets/inputs/hero.aseprite"
    ))
    .unwrap();
    let served = Served::new(&["coin.png"], &[("hero.aseprite", &drawing)]);
    let name = served.built().atlas().animations()[0].name().to_owned();
    served
        .edit(&[&name], json!({"key": "repeat", "value": 3}))
        .unwrap();
    served
        .edit(&[&name], json!({"key": "fps", "value": 2}))
        .unwrap();
    assert_eq!(
        served.rules_json(),
        json!([{"match": name, "repeat": 3, "fps": 2}])
    );
    assert_eq!(
        served.built().atlas().animations()[0].durations()[0].as_millis(),
        500
    );
}

#[test]
fn a_cut_stays_out_of_a_rule_that_would_then_lose_an_animation() {
    let timing = json!({"match": "{sheet,walk}", "repeat": 1});
    let served = served(json!([timing]));
    let cut = json!({"key": "grid", "value": {"cell_size": 16}});
    served.edit(&["sheet.png"], cut).unwrap();
    let cut = json!({"match": "sheet.png", "grid": {"cell_size": 16}});
    assert_eq!(served.rules_json(), json!([timing, cut]));
}

#[test]
fn a_box_is_not_listed_by_step_in_a_rule_that_is_also_for_a_still() {
    let served = served(json!([{"match": "hero/**", "boxes": {"hit": [0, 0, 1, 1]}}]));
    let before = served.rules();
    let change = json!({"key": "boxes", "name": "hit", "step": 1, "value": [2, 2, 3, 3]});
    let refusal = served.edit(&["hero/"], change.clone()).unwrap_err();
    assert!(refusal.contains("one animation"), "{refusal}");
    assert_eq!(served.rules(), before);
    served.edit(&["hero/walk"], change).unwrap();
}
