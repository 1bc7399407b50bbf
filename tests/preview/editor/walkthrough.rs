//! From a raw character sheet to four walking directions, with a pivot and a hit box.

use spritebake::{NamedBox, Size, Vec2};

use super::served::Served;
use crate::browser::Browser;

const RULES: &str = r#"{
  "rules": [
    {
      "match": "sheet.png",
      "grid": { "cell_size": 16, "columns": ["down", "up", "left", "right"] },
      "animations": { "walk": { "steps": "0..3" } },
      "pivot": { "pixels": [8, 15] },
      "boxes": { "hit": [3, 4, 10, 11] }
    }
  ]
}
"#;

fn assert_is_done(served: &Served) {
    assert_eq!(served.rules(), RULES);
    let built = served.built();
    assert_eq!(built.warnings(), [""; 0]);
    let module = str::from_utf8(built.file("sprites.rs").unwrap()).unwrap();
    assert!(
        module.contains("pub const WALK_FACINGS")
            && module.contains(r#"NamedBox::new("hit", 3, 4,"#)
    );
    for (column, facing) in ["down", "up", "left", "right"].into_iter().enumerate() {
        assert!(module.contains(&format!("pub const WALK_{}_ANIM", facing.to_uppercase())));
        let walk = built
            .atlas()
            .animation(&format!("sheet/walk_{facing}"))
            .unwrap();
        assert_eq!(walk.frames().len(), 4);
        for (row, frame) in walk.frames().iter().enumerate() {
            assert_eq!(frame.name(), format!("sheet/{}", 4 * row + column));
            assert_eq!(frame.pivot(), Vec2::new(8.0, 15.0));
            assert_eq!(
                frame.boxes(),
                [NamedBox::new("hit", 3, 4, Size::new(10, 11))]
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn by_mouse() {
    let served = Served::new(&["sheet.png"], &[]);
    let mut browser = served.browser();
    browser.click("label:has(#slicer-tab)");
    browser.wait_for("$('#suggested-note')");
    browser.click("#save-cut");
    browser.saved();
    browser.choose("#lane-kind", "columns");
    browser.saved();
    browser.click("#add-entry");
    for row in 0..4 {
        browser.drag_in("#slicer", [64, 80], &[[24.0, f64::from(16 * row + 8)]]);
    }

    browser.click("label:has(#board-tab)");
    browser.wait_for("$('#shape-scope')");
    browser.choose("#shape-scope", "file");
    browser.wait_for(
        "$('#shape-scope-reach summary').textContent === 'Reaches 20 sprites and 4 animations'",
    );
    let drag = |browser: &mut Browser, from, to| browser.drag_in("#board", [16, 16], &[from, to]);
    drag(&mut browser, [8.0, 8.0], [8.2, 14.8]);
    browser.click("#add-box");
    browser.saved();
    drag(&mut browser, [8.0, 8.0], [7.0, 8.0]);
    drag(&mut browser, [11.0, 12.0], [13.1, 15.2]);
    assert_is_done(&served);
}

/// Presses Tab until `selector` has the focus.
fn tab_to(browser: &mut Browser, selector: &str) {
    browser.saved();
    browser.wait_for(&format!("$({selector:?})"));
    let is_ahead =
        format!("Boolean(document.activeElement.compareDocumentPosition($({selector:?})) & 4)");
    let key = if browser.eval(&is_ahead) == true {
        "Tab"
    } else {
        "Shift+Tab"
    };
    for _ in 0..60 {
        if browser.eval(&format!("document.activeElement.matches({selector:?})")) == true {
            return;
        }
        browser.press(key);
    }
    panic!("Tab does not reach {selector}");
}

/// `keys` are parted by spaces.
fn press(browser: &mut Browser, keys: &str) {
    for key in keys.split(' ') {
        browser.press(key);
        browser.saved();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn by_keyboard() {
    let served = Served::new(&["sheet.png"], &[]);
    let browser = &mut served.browser();
    press(browser, "t");
    browser.wait_for("$('#suggested-note')");
    tab_to(browser, "#save-cut");
    press(browser, "Enter");
    tab_to(browser, "#lane-kind");
    press(browser, "ArrowDown ArrowDown");
    tab_to(browser, "#add-entry");
    press(
        browser,
        "Enter e Enter ArrowDown ArrowDown ArrowDown Shift+Enter",
    );

    tab_to(browser, "#slicer-tab");
    press(browser, "ArrowLeft");
    tab_to(browser, "#shape-scope");
    press(browser, "A");
    tab_to(browser, "#pivot-1");
    press(browser, "1 5 Enter");
    tab_to(browser, "#add-box");
    press(
        browser,
        "Enter e ArrowLeft Shift+ArrowRight Shift+ArrowRight",
    );
    press(browser, "Shift+ArrowDown Shift+ArrowDown Shift+ArrowDown");
    assert_is_done(&served);

    press(browser, "Ctrl+z");
    assert!(served.rules().contains("[3, 4, 10, 10]"));
    press(browser, "Ctrl+Shift+z");
    assert_eq!(served.rules(), RULES);
}
