//! The search, the list and the pages.

use spritebake::Packer;

use crate::atlases::{art, html, pack, plain};
use crate::browser::Browser;

#[test]
#[ignore = "needs Chromium"]
fn a_file_or_a_line_of_rust_finds_its_sprite() {
    let packer = art()
        .sprite("mon/dragons/big_golden_dragon", plain(4, 4, 1))
        .sprite("mon/dragons/golden_dragon", plain(4, 4, 2));
    let mut browser = Browser::showing(packer);
    let dragon = "mon/dragons/golden_dragon";
    for (search, name) in [
        ("golden_dragon.png", dragon),
        ("panel.9.png", "ui/panel"),
        ("sprites::mon::dragons::GOLDEN_DRAGON", dragon),
        (r"C:\game\assets\hero\idle.png", "hero/idle"),
        ("crate::sprites::mon::dragons::GOLDEN_DRAGON;", dragon),
        ("hero::WALK_ANIM.once()", "hero/walk"),
        ("\"art/mon/dragons/golden_dragon.png\"", dragon),
    ] {
        browser.search(search);
        assert_eq!(
            browser.texts("[aria-selected=true] span"),
            [name],
            "{search}"
        );
    }
    browser.search("sprites::mon::dragons::GREEN_DRAGON");
    assert!(browser.text("#count").starts_with("0 of"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_name_shows_its_end() {
    let name = "monsters/tentacles/eldritch_corners/eldritch_tentacle_segment_north_west";
    let mut browser = Browser::showing(Packer::empty().sprite(name, plain(4, 4, 1)));
    let mut is_visible = |index: usize| {
        browser.eval(&format!(
            "(() => {{
                const [box, letter] = [$('.row span').getBoundingClientRect(), new Range()];
                letter.setStart($('.row bdi').firstChild, {index});
                letter.setEnd($('.row bdi').firstChild, {index} + 1);
                const {{ left, right }} = letter.getBoundingClientRect();
                return left >= box.left && right <= box.right + 1;
            }})()"
        )) == true
    };
    assert!(is_visible(name.len() - 1) && !is_visible(0));
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_has_a_label() {
    let packed = pack(art());
    let mut browser = Browser::open(html(&packed), 1.0);
    let names = Vec::from_iter(packed.atlas().pages().iter().map(|page| page.file_name()));
    assert_eq!(browser.texts("#labels span"), names);
    browser.click("#pages :nth-child(2)");
    for _ in 0..4 {
        browser.press("+");
    }
    assert_eq!(browser.texts("#labels span"), [names[1]]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_keys_work_after_a_click_on_any_control() {
    let mut browser = Browser::showing(art());
    for control in [
        "#sheet-fit",
        "#copy",
        "#play",
        "#pivots",
        "#pages button",
        "label:has(#area-tab)",
    ] {
        browser.press("Home");
        browser.click(control);
        browser.press("ArrowDown");
        assert_eq!(browser.text("#name"), "coin/spin_1", "{control}");
        browser.press("Enter");
        browser.wait_for("$('#copy').textContent === 'Copied'");
    }
    browser.eval("$('#copy').focus()");
    browser.press("ArrowDown");
    assert_eq!(browser.text("#name"), "coin/spin_2");
}

#[test]
#[ignore = "needs Chromium"]
fn a_path_may_hold_spaces_and_finds_only_its_own_file() {
    let names = ["hero/big sword", "hero/idle", "mon/bat", "mon/rat", "monk"];
    let add = |packer: Packer, name| packer.sprite(name, plain(4, 4, 1));
    let mut browser = Browser::showing(names.into_iter().fold(Packer::empty(), add));
    for (search, found) in [
        (
            r"C:\My Game\art\hero\big sword.png",
            &["hero/big sword"][..],
        ),
        ("'/home/me/my game/art/mon/bat.png'", &["mon/bat"]),
        ("big sword.png", &["hero/big sword"]),
        ("mon/ rat", &["mon/rat"]),
        ("hero/mon.png", &[]),
        ("hero/mon", &[]),
        ("art/mon.png", &[]),
    ] {
        browser.search(search);
        assert_eq!(browser.texts(".row span"), found, "{search}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_selection_outlasts_another_order_and_a_cleared_search() {
    let mut browser = Browser::showing(art());
    browser.search("heart");
    browser.press("/");
    browser.eval("document.execCommand('delete')");
    assert_eq!(browser.eval("$('#search').value"), "");
    assert_eq!(browser.text("#name"), "ui/heart");
    browser.choose("#order", "area");
    assert_eq!(browser.texts("[aria-selected=true] span"), ["ui/heart"]);
}

#[test]
#[ignore = "needs Chromium"]
fn facings_show_their_constant_and_lead_to_each_other() {
    let packer = Packer::empty().sprite("cat/sit_left", plain(4, 4, 1));
    let mut browser = Browser::showing(packer.sprite("cat/sit_up", plain(4, 4, 2)));
    assert_eq!(browser.texts("#facings code"), ["cat::SIT_FACINGS"]);
    assert_eq!(browser.texts("#facings .links button"), ["Up", "Left"]);
    browser.click("#facings .links :enabled");
    assert_eq!(browser.text("#name"), "cat/sit_up");
}

#[test]
#[ignore = "needs Chromium"]
fn a_label_never_covers_its_page() {
    let mut browser = Browser::showing(art());
    for key in ["f", "+", "+", "+"] {
        browser.press(key);
    }
    let overlap = "$('#labels span').getBoundingClientRect().bottom - $('#sheet').getBoundingClientRect().top";
    assert!(browser.eval(overlap).as_f64().unwrap() <= 0.0);
}
