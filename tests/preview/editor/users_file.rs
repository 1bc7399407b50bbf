//! The rules file stays the user's.

use std::fs;

use serde_json::json;

use super::served::Served;

const FILES: &[&str] = &["hero/idle.png", "hero/die.png", "coin.png"];
const BY_HAND: &str = "// Our rules
{
\t'trim': true,   /* saves a page */
\t\"rules\": [
\t\t// Feet on the ground
\t\t{\"match\": \"hero/**\",  \"pivot\": \"bottom\", \"hit_mask\": true}, // all of them
\t],
}
";

#[test]
fn comments_order_and_spacing_survive_in_any_encoding() {
    let after = BY_HAND.replace("\"bottom\"", "\"top\"");
    let after = after.replace(
        "them\n",
        "them\n\t\t{\"match\": \"coin.png\", \"pivot\": \"left\"},\n",
    );
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let served = Served::new(FILES, &[("spritebake.json", &encode(BY_HAND))]);
        served.set_pivot(&["hero/"], "top").unwrap();
        served.set_pivot(&["coin.png"], "left").unwrap();
        let saved = fs::read(served.path("spritebake.json")).unwrap();
        assert!(
            saved == encode(&after),
            "{}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn a_comment_in_another_encoding_is_not_garbled() {
    let served = Served::new(FILES, &[("spritebake.json", b"{} // caf\xe9")]);
    assert!(
        served
            .set_pivot(&["coin.png"], "top")
            .unwrap_err()
            .contains("save it as UTF-8")
    );
}

#[test]
fn a_change_made_meanwhile_is_never_lost() {
    let served = Served::with_rules(FILES, BY_HAND);
    served.set_pivot(&["hero/"], "top").unwrap();
    let request = served.request(&["coin.png"], &json!({"key": "pivot", "value": "left"}));
    let theirs = served.rules().replace("Our rules", "Our own rules");
    fs::write(served.path("spritebake.json"), &theirs).unwrap();

    assert!(
        served
            .post("edit", &request)
            .unwrap_err()
            .contains("another program")
    );
    assert!(
        served
            .post("undo", "")
            .unwrap_err()
            .contains("another program")
    );
    assert_eq!(served.rules(), theirs);
    served.set_pivot(&["coin.png"], "left").unwrap();
    assert!(served.rules().starts_with("// Our own rules") && served.rules().contains("left"));
}

#[test]
fn a_half_typed_file_is_left_alone_until_it_is_whole() {
    let served = Served::with_rules(FILES, BY_HAND);
    fs::write(served.path("spritebake.json"), "{ \"rules\": [").unwrap();
    assert!(
        served
            .set_pivot(&["coin.png"], "top")
            .unwrap_err()
            .contains("invalid JSON")
    );
    assert_eq!(served.rules(), "{ \"rules\": [");
    fs::write(served.path("spritebake.json"), BY_HAND).unwrap();
    served.set_pivot(&["coin.png"], "top").unwrap();
}

#[test]
fn an_edit_that_would_break_the_build_is_refused_with_the_reason() {
    let served = Served::with_rules(FILES, BY_HAND);
    for (key, value, reason) in [
        (
            "nine_slice",
            json!(5),
            "coin.png: is 8x8, too small for a nine-slice",
        ),
        ("grid", json!({"cell_size": 3}), "coin.png"),
        ("pivot", json!("feet"), "must be one of"),
    ] {
        let refusal = served
            .edit(&["coin.png"], json!({"key": key, "value": value}))
            .unwrap_err();
        assert!(
            refusal.contains("the build would fail") && refusal.contains(reason),
            "{refusal}"
        );
    }
    assert_eq!(served.rules(), BY_HAND);
}

#[test]
fn undo_and_redo_restore_each_text_and_even_its_absence() {
    let served = Served::new(FILES, &[]);
    served.set_pivot(&["coin.png"], "top").unwrap();
    let first = served.rules();
    assert_eq!(
        first,
        "{\n  \"rules\": [\n    { \"match\": \"coin.png\", \"pivot\": \"top\" }\n  ]\n}\n"
    );
    served.set_pivot(&["hero/"], "left").unwrap();
    let second = served.rules();

    served.post("undo", "").unwrap();
    assert_eq!(served.rules(), first);
    served.post("undo", "").unwrap();
    assert!(!served.path("spritebake.json").exists() && served.post("undo", "").is_err());
    served.post("redo", "").unwrap();
    served.post("redo", "").unwrap();
    assert_eq!(served.rules(), second);
    served.post("undo", "").unwrap();
    served.set_pivot(&["coin.png"], "right").unwrap();
    assert!(served.post("redo", "").is_err());
}

#[test]
#[cfg(unix)]
fn the_file_is_replaced_in_one_step_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let served = Served::with_rules(FILES, BY_HAND);
    let path = served.path("spritebake.json");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let reader = fs::File::open(&path).unwrap();
    served.set_pivot(&["coin.png"], "top").unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), BY_HAND);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&path, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(
        served
            .set_pivot(&["coin.png"], "left")
            .unwrap_err()
            .contains("read-only")
    );
}

#[test]
fn a_sheet_that_is_too_large_until_it_is_cut_can_be_cut() {
    let served = Served::with_rules(&["sheet.png"], r#"{"max_size": 64}"#);
    assert!(
        served.state()["misfit"]
            .as_str()
            .unwrap()
            .contains("sheet.png")
    );
    let cut = |grid| served.edit(&["sheet.png"], json!({"key": "grid", "value": grid}));
    cut(json!({"cell_size": 16})).unwrap();
    assert!(served.state()["misfit"].is_null());
    assert!(
        cut(json!({"count": 1}))
            .unwrap_err()
            .contains("the build would fail")
    );
}

#[test]
fn a_renamed_animation_keeps_its_place_its_comments_and_its_rules() {
    let text = r#"{"rules": [
  {"match": "sheet.png", "grid": {"cell_size": 16, "columns": ["down", "up", "", ""]}, "animations": {
    /* quick */ "attack": {"steps": 4}, // one blow
    "attack_two": {"steps": 3}}},
  {"match": "sheet/attack_up", "repeat": 1}, {"match": "sheet/attack_two_up", "repeat": 2}]}"#;
    let served = Served::with_rules(&["sheet.png"], text);
    let renaming =
        json!({"key": "animations", "name": "slash", "was": "attack", "value": {"steps": 4}});
    served.edit(&["sheet.png"], renaming).unwrap();
    let renamed = text.replace("\"attack\"", "\"slash\"");
    assert_eq!(served.rules(), renamed.replace("attack_up", "slash_up"));
}

#[test]
fn a_renamed_lane_or_region_keeps_its_rules() {
    let text = r#"{"rules": [
  {"match": "sheet.png", "grid": {"cell_size": 16, "columns": ["down", "up", "", ""]}, "animations": {"hit": {"steps": 4}}},
  {"match": "props.png", "regions": {"rock": [0, 0, 1, 1], "up": [1, 1, 1, 1]}},
  {"match": "sheet/hit_up", "repeat": 1}, {"match": "props/up", "pivot": "top"}, {"match": "props/rock", "pivot": "left"}]}"#;
    let served = Served::with_rules(&["sheet.png", "props.png"], text);
    let grid = json!({"cell_size": 16, "columns": ["down", "away", "", ""]});
    served
        .edit(&["sheet.png"], json!({"key": "grid", "value": grid}))
        .unwrap();
    let regions = json!({"stone": [0, 0, 1, 1], "up": [1, 1, 1, 1]});
    served
        .edit(&["props.png"], json!({"key": "regions", "value": regions}))
        .unwrap();
    let renamed = text
        .replace("\"down\", \"up", "\"down\", \"away")
        .replace("hit_up", "hit_away");
    assert_eq!(served.rules(), renamed.replace("rock", "stone"));
}

#[test]
fn a_renaming_leaves_rules_for_longer_names_and_for_the_sheets_own_name() {
    let text = r#"{"rules": [
  {"match": "sheet.png", "grid": {"cell_size": 16, "columns": ["right", "up_right", "", ""]}, "animations": {"hit": {"steps": 4}}},
  {"match": "tree.png", "regions": {"rock": [1, 1, 1, 1], "tree": [0, 0, 1, 1]}},
  {"match": "sheet/hit_up_right", "repeat": 1}, {"match": "tree/rock", "pivot": "top"}, {"match": "tree/t*", "pivot": "left"}]}"#;
    let served = Served::with_rules(&["sheet.png", "tree.png"], text);
    let grid = json!({"cell_size": 16, "columns": ["east", "up_right", "", ""]});
    let regions = json!({"rock": [1, 1, 1, 1], "trunk": [0, 0, 1, 1]});
    (served.edit(&["sheet.png"], json!({"key": "grid", "value": grid}))).unwrap();
    (served.edit(&["tree.png"], json!({"key": "regions", "value": regions}))).unwrap();
    let renamed = text.replace("[\"right", "[\"east");
    assert_eq!(served.rules(), renamed.replace("\"tree\":", "\"trunk\":"));
}

#[test]
fn renaming_a_shared_animation_for_one_sheet_is_refused_and_adds_no_copy() {
    let text = r#"{"rules": [{"match": "*.png", "grid": {"cell_size": 16}, "animations": {"hit": {"cells": 4}}}]}"#;
    let served = Served::with_rules(&["a_sheet.png", "b_sheet.png"], text);
    let renaming =
        json!({"key": "animations", "name": "slash", "was": "hit", "value": {"cells": 4}});
    let refusal = served.edit(&["a_sheet.png"], renaming).unwrap_err();
    assert!(refusal.contains("another rule"), "{refusal}");
    assert_eq!(served.rules(), text);
}

#[test]
fn a_renamed_animation_of_a_region_keeps_its_rules() {
    let text = r#"{"rules": [
  {"match": "sheet.png", "regions": {"top": [0, 0, 64, 16]}, "grid": {"cell_size": 16}, "animations": {"hit": {"cells": 1}}},
  {"match": "sheet/top/hit", "repeat": 1}]}"#;
    let served = Served::with_rules(&["sheet.png"], text);
    let renaming = json!({"key": "animations", "name": "cut", "was": "hit", "value": {"cells": 1}});
    served.edit(&["sheet.png"], renaming).unwrap();
    assert_eq!(served.rules(), text.replace("hit", "cut"));
}
