//! The editor's other controls, in Chromium.

use serde_json::{Value, json};

use super::served::Served;
use crate::browser::Browser;

const WALK: &[&str] = &["walk_1.png", "walk_2.png", "walk_3.png"];

#[test]
#[ignore = "needs Chromium"]
fn a_dragged_border_is_saved_and_shows_stretched() {
    let served = Served::new(&["sheet.png"], &[]);
    let mut browser = served.browser();
    browser.click("#add-borders");
    browser.saved();
    let before = browser.canvas("#stretched");
    browser.drag_in("#board", [64, 80], &[[16.0, 5.0], [6.0, 5.0]]);
    assert_eq!(served.rules_json()[0]["nine_slice"], json!([6, 20, 16, 20]));
    assert!(browser.canvas("#stretched") != before);

    assert!(
        browser
            .enter("#borders-0", "60")
            .contains("too small for a nine-slice")
    );
    assert_eq!(browser.eval("$('#borders-0').value"), "6");
    browser.click("#borders-remove");
    browser.saved();
    assert_eq!(served.rules_json(), json!([]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_timeline_sets_how_an_animation_plays() {
    let served = Served::new(WALK, &[]);
    let mut browser = served.browser();
    browser.enter("#fps", "5");
    let [x, y] = browser.middle_of("#step-1 .edge");
    browser.drag(&[[x, y], [x + 40.0, y]]);
    browser.saved();
    browser.choose("#direction", "ping-pong");
    browser.enter("#repeat", "2");
    assert_eq!(browser.text("#timeline-play"), "Pause");
    browser.click("#show-step-2");
    browser.click("#new-cue");
    for key in "< b > l a n d Enter".split(' ') {
        browser.press(key);
    }
    browser.saved();
    let rule = json!({"match": "walk", "durations": [200, 300, 200], "direction": "ping-pong", "repeat": 2, "cues": {"2": "<b>land"}});
    assert_eq!(served.rules_json(), json!([rule]));
    assert_eq!(browser.texts("#step-2 .links button"), ["<b>land ×"]);

    browser.click("#step-2 .links button");
    browser.enter("#duration-1", "200");
    assert_eq!(
        served.rules_json(),
        json!([{"match": "walk", "fps": 5, "direction": "ping-pong", "repeat": 2}])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn one_step_gets_a_point_and_its_neighbours_show_faintly() {
    let served = Served::with_rules(
        WALK,
        r#"{"rules": [{"match": "walk_1.png", "pivot": "top-left"}]}"#,
    );
    let mut browser = served.browser();
    browser.click("#show-step-1");
    let faint = |stage: image::RgbaImage| {
        stage
            .pixels()
            .filter(|it| (50..60).contains(&it[3]))
            .count()
    };
    assert!(faint(browser.canvas("#board")) > 1000);
    browser.click("#neighbours");
    assert!(faint(browser.canvas("#board")) < 100);

    browser.click("#for-step");
    browser.click("#add-point");
    browser.saved();
    browser.drag_in("#board", [8, 8], &[[6.0, 4.0], [7.2, 0.9]]);
    browser.enter("#mark-0-name", "muzzle");
    browser.choose("#anchor", "bottom");
    browser.saved();
    let rules = served.rules_json();
    assert_eq!(
        rules[1],
        json!({"match": "walk", "points": {"muzzle": {"1": [7, 1]}}})
    );
    assert_eq!(rules[2], json!({"match": "walk_2.png", "pivot": "bottom"}));
}

#[test]
#[ignore = "needs Chromium"]
fn ticked_sprites_share_an_edit_in_the_pixels_of_their_files() {
    let served = Served::with_rules(&["a.png", "b.png", "c.png"], r#"{"scales": [0.5]}"#);
    let mut browser = served.browser();
    browser.click("Ctrl+#row-2");
    browser.wait_for("$('#shape-scope-reach summary').textContent === 'Reaches 2 sprites'");
    assert_eq!(browser.texts(".row.reached span"), ["a", "c"]);
    browser.click("#add-box");
    browser.saved();
    browser.enter("#mark-0-0", "3");
    browser.enter("#mark-0-1", "1");
    browser.click("#has-mask");
    browser.saved();
    browser.enter("#threshold", "9");
    let rule = json!({"match": "{a.png,c.png}", "boxes": {"hit": [3, 1, 4, 4]}, "hit_mask": true, "hit_threshold": 9});
    assert_eq!(served.rules_json(), json!([rule]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_grids_line_is_dragged_and_regions_are_drawn() {
    let served = Served::with_rules(
        &["sheet.png"],
        r#"{"rules": [{"match": "*.png", "grid": {"cell_size": 16}}]}"#,
    );
    let mut browser = served.browser();
    browser.press("t");
    browser.wait_for("$('#cell-0')");
    browser.drag_in("#slicer", [64, 80], &[[16.0, 8.0], [31.6, 8.0]]);
    assert_eq!(
        served.rules_json(),
        json!([{"match": "*.png", "grid": {"cell_size": [32, 16]}}])
    );
    // A grid that the build refuses stays on the screen, to be put right.
    assert!(
        browser
            .enter("#cell-1", "30")
            .contains("the build would fail")
    );
    browser.click("#allow-spare");
    browser.saved();
    assert_eq!(
        served.rules_json()[0]["grid"],
        json!({"cell_size": [32, 30], "allow_spare": true})
    );
    browser.click("#undo");
    browser.wait_for("$('#cell-1').value === '16'");

    browser.choose("#cut-mode", "regions");
    browser.drag_in("#slicer", [64, 80], &[[2.0, 2.0], [14.0, 16.0]]);
    browser.enter("#region-0-name", "hero");
    browser.drag_in("#slicer", [64, 80], &[[40.0, 60.0], [70.0, 40.0]]);
    browser.drag_in("#slicer", [64, 80], &[[8.0, 8.0], [24.0, 8.0]]);
    let regions = json!({"hero": [18, 2, 12, 14], "part": [40, 40, 24, 20]});
    assert_eq!(
        served.rules_json(),
        json!([{"match": "*.png", "regions": regions}])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn suggestions_are_accepted_or_dismissed_for_good() {
    for (button, rule) in [
        (2, json!({"match": "/sheet.png", "grid": {"cell_size": 16}})),
        (3, json!({"match": "/sheet.png", "sheet": false})),
    ] {
        let served = Served::new(&["sheet.png", "coin.png"], &[]);
        let mut browser = served.browser();
        browser.click("label:has(#suggestions-tab)");
        browser.wait_for("$('#suggestions h2').textContent === '1 suggestion'");
        browser.click(&format!("#suggestions .line :nth-child({button})"));
        browser.wait_for("$('#suggestions h2').textContent === 'Nothing to suggest'");
        assert_eq!(served.rules_json(), json!([rule]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_edit_from_elsewhere_shows_in_the_page() {
    let served = Served::new(WALK, &[]);
    let mut browser = served.browser();
    browser.click("#show-step-2");
    served.set_pivot(&["walk"], "right").unwrap();
    browser.wait_for("$('#anchor').value === 'right'");
    assert_eq!(browser.eval("$('.step.now').id"), "step-2");
}

#[test]
#[ignore = "needs Chromium"]
fn one_sheets_cut_can_be_given_to_the_others() {
    let cut = |pattern| json!({"match": pattern, "grid": {"cell_size": 16}, "animations": {"walk": {"cells": "0..3"}}});
    let rules = json!({"rules": [cut("a_sheet.png")]}).to_string();
    let served = Served::with_rules(&["npc/a_sheet.png", "npc/b_sheet.png"], &rules);
    let mut browser = served.browser();
    browser.press("t");
    browser.wait_for("$('#save-cut')?.textContent === 'Saved'");
    browser.choose("#cut-scope", "alike");
    browser.wait_for("$('#save-cut').textContent === 'Save'");
    browser.click("#save-cut");
    browser.saved();
    assert_eq!(
        served.rules_json(),
        json!([cut("npc/*.png"), cut("a_sheet.png")])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_box_of_one_step_stays_there_while_the_pivot_is_the_animations() {
    let rule = json!({"match": "walk", "boxes": {"hit": {"1": [0, 0, 2, 2]}}});
    let served = Served::with_rules(WALK, &json!({"rules": [rule]}).to_string());
    let mut browser = served.browser();
    browser.click("#show-step-1");
    browser.enter("#mark-0-0", "3");
    browser.choose("#anchor", "top");
    browser.saved();
    let rule = json!({"match": "walk", "boxes": {"hit": {"1": [3, 0, 2, 2]}}, "pivot": "top"});
    assert_eq!(served.rules_json(), json!([rule]));
}

#[test]
#[ignore = "needs Chromium"]
fn removing_one_pictures_box_gives_it_to_no_other_step() {
    let rules = r#"{"rules": [{"match": "walk_1.png", "boxes": {"hit": [0, 0, 2, 2]}}]}"#;
    let served = Served::with_rules(WALK, rules);
    let mut browser = served.browser();
    browser.click("#show-step-0");
    browser.click("#mark-0-remove");
    browser.saved();
    assert_eq!(served.rules_json(), json!([]));
}

/// With the Sheet tab open on the first file.
fn slicing(files: &[&str], rules: Value) -> (Served, Browser) {
    let served = Served::with_rules(files, &json!({"rules": rules}).to_string());
    let mut browser = served.browser();
    browser.press("t");
    browser.wait_for("$('#save-cut')?.textContent === 'Saved'");
    (served, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn a_sheets_own_animation_is_changed_in_its_own_rule() {
    let shared = json!({"match": "*.png", "grid": {"cell_size": 16}, "animations": {"walk": {"cells": "0..3", "fps": 6}}});
    let own = |cells| json!({"match": "a_sheet.png", "animations": {"walk": {"cells": cells}}});
    let (served, mut browser) = slicing(
        &["a_sheet.png", "b_sheet.png"],
        json!([shared, own("0..2")]),
    );
    browser.enter("#entry-0-list", "4..6");
    assert_eq!(served.rules_json(), json!([shared, own("4..6")]));
    browser.click("#entry-0-remove");
    browser.saved();
    assert_eq!(served.rules_json(), json!([shared]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_cut_outlasts_a_look_at_regions_and_its_durations_outlast_new_steps() {
    let cut = |cells| json!([{"match": "sheet.png", "grid": {"cell_size": 16}, "animations": {"walk": {"cells": cells, "durations": [10, 20, 30]}}}]);
    let (served, mut browser) = slicing(&["sheet.png"], cut("0..2"));
    browser.choose("#cut-mode", "regions");
    browser.choose("#cut-mode", "grid");
    browser.enter("#entry-0-list", " ");
    browser.enter("#entry-0-list", "4..6");
    assert_eq!(served.rules_json(), cut("4..6"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_cut_can_go_to_the_uncut_sheets_of_its_size() {
    let cut = |pattern| json!({"match": pattern, "grid": {"cell_size": 16}});
    let files = ["a_sheet.png", "b_sheet.png", "coin.png"];
    let (served, mut browser) = slicing(&files, json!([cut("a_sheet.png")]));
    browser.choose("#cut-scope", "same-size");
    browser.wait_for("$('#save-cut').textContent === 'Save'");
    browser.click("#save-cut");
    browser.saved();
    assert_eq!(served.rules_json()[0], cut("{a_sheet.png,b_sheet.png}"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_box_can_go_on_one_direction_of_every_sheet() {
    let grid = json!({"cell_size": 16, "columns": ["down", "up", "", ""]});
    let rules = json!({"rules": [{"match": "*.png", "grid": grid}]}).to_string();
    let served = Served::with_rules(&["npc/a_sheet.png", "npc/b_sheet.png"], &rules);
    let mut browser = served.browser();
    browser.search("npc/a_sheet/down");
    browser.choose("#shape-scope", "namesakes");
    browser.click("#add-box");
    browser.saved();
    let rule = json!({"match": "npc/*/down", "boxes": {"hit": [4, 4, 8, 8]}});
    assert_eq!(served.rules_json()[1], rule);
}

#[test]
#[ignore = "needs Chromium"]
fn a_region_can_be_drawn_from_the_very_corner_and_is_not_called_saved_too_soon() {
    let (served, mut browser) = slicing(
        &["sheet.png"],
        json!([{"match": "sheet.png", "sheet": false}]),
    );
    browser.choose("#cut-mode", "regions");
    browser.drag_in("#slicer", [64, 80], &[[-0.2, -0.2], [16.0, 16.0]]);
    assert_eq!(
        served.rules_json()[0]["regions"],
        json!({"part": [0, 0, 16, 16]})
    );

    browser.eval("(window.fetch = () => new Promise(() => {}), 0)");
    browser.click("#add-region");
    assert_eq!(browser.text("#save-cut"), "Saving…");
}
