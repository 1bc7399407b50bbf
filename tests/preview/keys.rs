//! A control that has a use for the arrow keys keeps them.

use crate::atlases::art;
use crate::browser::Browser;

#[test]
#[ignore = "needs Chromium"]
fn the_slider_a_menu_and_the_ranking_leave_the_list_alone() {
    let mut browser = Browser::showing(art());
    let first = browser.text("#name");

    browser.click("#position");
    browser.press("End");
    assert_eq!(
        browser.eval("$('#position').value === $('#position').max"),
        true
    );
    browser.press("ArrowDown");
    assert_eq!(browser.eval("$('#position').max - $('#position').value"), 1);

    // A click on the menu's label would open it, which the page cannot see.
    browser.click("#summary");
    browser.eval("$('#order').focus()");
    browser.choose("#order", "area");
    browser.press("ArrowUp");
    assert_eq!(browser.eval("$('#order').value"), "name");

    browser.click("label:has(#area-tab)");
    browser.click("#savings-title");
    browser.press("End");
    assert_eq!(
        browser.eval("$('#ranked > :last-child') === document.activeElement"),
        true
    );
    browser.press("ArrowUp");
    assert_eq!(
        browser.eval("$('#ranked > :nth-last-child(2)') === document.activeElement"),
        true
    );
    assert_eq!(browser.text("#name"), first);
}
