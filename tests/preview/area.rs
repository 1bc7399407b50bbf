//! What takes the most room, in the preview and in `inspect`.

use spritebake::{Format, Packer, Rect, Sheet};

use crate::atlases::{art, blocks, html, pack, plain};
use crate::browser::Browser;

/// 1,250 px as drawn. Trimming saves 300 and dedupe 100.
fn shop() -> Packer {
    Packer::empty()
        .trim(true)
        .sprite("items/coin", plain(10, 10, 1))
        .sprite(
            "items/gems/red",
            blocks(20, 20, &[Rect::new(5, 5, 10, 10)], 2),
        )
        .sprite("items/token", plain(10, 10, 1))
        .sprite("more_items/sign", plain(10, 5, 3))
        .sprite("wall", plain(30, 20, 4))
}

fn report(packer: Packer) -> String {
    let folder = tempfile::tempdir().unwrap();
    let packer = packer.name("sprites").formats([Format::Bundle]);
    packer.pack_to(folder.path()).unwrap();
    let report = Sheet::inspect(folder.path().join("sprites.bin")).unwrap();
    report.to_string()
}

/// Each line up to its area, since the share that follows depends on the layout.
fn up_to_area<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let start = |line: &'a str| line.split(" px").next().unwrap().trim();
    lines.into_iter().map(start).collect()
}

fn rows(browser: &mut Browser, selector: &str) -> String {
    up_to_area(browser.texts(selector).iter().map(String::as_str)).join("; ")
}

#[test]
fn inspect_gives_the_savings_and_ranks_folders_and_frames() {
    let report = report(shop());
    let (_, ranking) = report.split_once("area: ").unwrap();
    assert!(ranking.starts_with("1250 px as drawn, 850 px on the pages\n"));
    assert!(ranking.contains("300 px, 24.0%\n") && ranking.contains("shared by 2 frames\n"));
    assert_eq!(
        up_to_area(ranking.lines().skip(1)).join("; "),
        "trimming saved 300; dedupe saved 100; \
         largest folders:; items/: 200; items/gems/: 100; more_items/: 50; \
         largest frames:; wall: 600; items/coin: 100; items/gems/red: 100; more_items/sign: 50"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_list_is_ordered_by_area_and_totals_a_search() {
    let mut browser = Browser::showing(shop());
    browser.choose("#order", "area");
    assert_eq!(
        rows(&mut browser, ".row"),
        "wall 600; items/coin 100; items/gems/red 100; items/token 100; more_items/sign 50"
    );
    assert_eq!(rows(&mut browser, "#total"), "850");
    browser.search("items");
    assert_eq!(rows(&mut browser, "#total"), "250");

    browser.search(" ");
    browser.choose("#kind", "duplicates");
    assert_eq!(browser.text("#count"), "2 of 5");
    assert!(browser.text("#summary").contains(" 2 duplicates "));
}

#[test]
#[ignore = "needs Chromium"]
fn the_area_tab_gives_the_savings_and_opens_folders() {
    let mut browser = Browser::showing(shop());
    browser.click("label:has(#area-tab)");
    assert_eq!(
        rows(&mut browser, "#savings > *"),
        "As drawn 1,250; Trimming saved 300; Dedupe saved 100; Dicing saved 0; On the pages 850"
    );
    assert_eq!(
        rows(&mut browser, "#ranked > *"),
        "wall 600; items/ 3 sprites 200; more_items/ 1 sprite 50"
    );
    browser.click("#ranked > :nth-child(2)");
    assert_eq!(
        rows(&mut browser, "#ranked > *"),
        "coin 2 alike 100; gems/ 1 sprite 100; token 2 alike 100"
    );
    assert_eq!(
        rows(&mut browser, "#savings > :first-child"),
        "As drawn 600"
    );
    browser.click("#ranked > :nth-child(3)");
    assert_eq!(browser.text("#name"), "items/token");
    browser.click("#trail button");
    assert_eq!(browser.text("#count"), "5 of 5");
}

#[test]
#[ignore = "needs Chromium"]
fn borrowed_pieces_count_once_in_the_preview_and_in_inspect() {
    let diced = || art().dice(true).dice_price(4);
    let packed = pack(diced());
    let frames = packed.atlas().frames().iter();
    let mut pixels = Vec::new();
    for piece in frames.flat_map(|frame| frame.stored_pieces()) {
        let rect = piece.rect();
        for y in rect.y..rect.bottom() {
            pixels.extend((rect.x..rect.right()).map(|x| (piece.page(), x, y)));
        }
    }
    pixels.sort_unstable();
    pixels.dedup();

    let mut browser = Browser::open(html(&packed), 1.0);
    browser.press("t");
    let mut figure = |row| {
        rows(&mut browser, &format!("#savings > :nth-child({row})"))
            .replace(',', "")
            .to_lowercase()
    };
    assert_eq!(figure(5), format!("on the pages {}", pixels.len()));
    let report = report(diced());
    assert!(report.contains(&format!(" {} px on the pages", pixels.len())));
    for saving in [2, 3, 4].map(figure) {
        assert!(report.contains(&format!("  {saving} px")), "{saving}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_folder_does_not_count_the_frames_that_its_animation_borrows() {
    let borrowing = spritebake::Rule::new("items/show").frames(["items/coin", "wall"]);
    let mut browser = Browser::showing(shop().rule(borrowing));
    browser.press("t");
    browser.search("items/");
    assert_eq!(
        rows(&mut browser, "#ranked > *"),
        "coin 2 alike 100; gems/ 1 sprite 100; token 2 alike 100"
    );
    assert_eq!(
        rows(&mut browser, "#savings > :last-child"),
        "On the pages 200"
    );
    assert_eq!(rows(&mut browser, "#total"), "200");
}

#[test]
#[ignore = "needs Chromium"]
fn back_and_backspace_go_up_a_folder() {
    let mut browser = Browser::showing(shop());
    browser.press("t");
    browser.click("#ranked > :nth-child(2)");
    browser.click("#ranked > :nth-child(2)");
    assert_eq!(browser.eval("$('#search').value"), "items/gems/");
    browser.eval("history.back()");
    browser.wait_for("$('#search').value === 'items/' && $('#area-tab').checked");
    browser.press("Backspace");
    assert_eq!(browser.text("#count"), "5 of 5");
}
