//! The address, and following the file as it changes.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use serde_json::Value;
use spritebake::Packer;

use crate::atlases::{art, html, pack, plain};
use crate::browser::Browser;

/// Changes all that the address keeps.
fn look_around(browser: &mut Browser) {
    browser.choose("#order", "area");
    browser.search("r");
    browser.choose("#kind", "animations");
    for key in ["f", "-", "l", "p", "ArrowRight"] {
        browser.press(key);
    }
    browser.click("#stage-out");
}

fn view(browser: &mut Browser) -> (Value, [image::RgbaImage; 2]) {
    let controls = "[$('#search').value, $('#kind').value, $('#order').value, $('#name').textContent, \
        $('#sheet-zoom').value, $('#playing-frame').textContent, document.documentElement.className]";
    (
        browser.eval(controls),
        ["#sheet", "#stage"].map(|canvas| browser.canvas(canvas)),
    )
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_brings_the_view_back() {
    let mut browser = Browser::showing(art());
    let first = view(&mut browser);
    look_around(&mut browser);
    browser.wait_for("location.hash.includes('picture=')");
    let (address, before) = (browser.eval("location.href"), view(&mut browser));
    assert_ne!(before.0, first.0);
    browser.go_to(address.as_str().unwrap());
    let after = view(&mut browser);
    assert_eq!(after.0, before.0);
    assert!(after.1 == before.1);

    browser.eval(
        "location.hash = 'sprite=ui/heart&show=x&page=99&zoom=0_a&picture=1e99_0_0&step=-1&%'",
    );
    browser.wait_for("$('#name').textContent === 'ui/heart'");
    assert_eq!(browser.text("#sheet-zoom"), first.0[4]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_changed_file_is_shown_once_with_the_view_as_it_was() {
    let with_dot = |colour| art().sprite("dot", plain(2, 2, colour));
    let mut browser = Browser::showing(with_dot(1));
    look_around(&mut browser);
    browser.press("/");
    let (before, history) = (view(&mut browser).0, browser.eval("history.length"));

    // Only a pixel's colour changes.
    browser.replace_file(html(&pack(with_dot(2))));
    browser.wait_for("$('#status')?.textContent.startsWith('Updated')");
    assert_eq!(view(&mut browser).0, before);
    assert_eq!(browser.eval("document.activeElement.id"), "search");

    browser.eval("window.isSamePage = true");
    std::fs::remove_file(browser.file()).unwrap();
    browser.wait_for("$('#status').textContent.includes('out of date')");
    browser.replace_file(html(&pack(with_dot(2))));
    browser.wait_for("$('#status').textContent === ''");
    assert_eq!(browser.eval("window.isSamePage"), true);
    assert_eq!(browser.eval("history.length"), history);
}

/// Answers as a stale cache would: `/page` is always `old`, and only a query gets `new`.
fn answer(mut stream: TcpStream, [old, new]: &[String; 2], loads: &AtomicUsize) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let request: String = lines.take_while(|line| !line.is_empty()).collect();
    let is_page = request.starts_with("GET /page ");
    loads.fetch_add(is_page.into(), Ordering::SeqCst);
    let body = if is_page { old } else { new };
    let response = format!("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{body}");
    // A probe hangs up once it has read the version.
    let _ = stream.write_all(response.as_bytes());
}

#[test]
#[ignore = "needs Chromium"]
fn a_stale_cache_causes_a_warning_and_no_endless_reloading() {
    static LOADS: AtomicUsize = AtomicUsize::new(0);
    let pages = [1, 2]
        .map(|colour| html(&pack(Packer::empty().sprite("dot", plain(2, 2, colour)))).to_owned());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/page", listener.local_addr().unwrap());
    thread::spawn(move || {
        // Each has a thread, since Chromium may open a connection and leave it idle.
        for stream in listener.incoming().flatten() {
            let pages = pages.clone();
            thread::spawn(move || answer(stream, &pages, &LOADS));
        }
    });

    let mut browser = Browser::showing(art());
    browser.go_to(&address);
    browser.wait_for("$('#status')?.textContent.includes('old copy')");
    let loads = LOADS.load(Ordering::SeqCst);
    assert!(loads >= 2, "it must have tried to reload");
    browser.wait(2500);
    assert_eq!(LOADS.load(Ordering::SeqCst), loads);
}

#[test]
#[ignore = "needs Chromium"]
fn a_save_during_a_reload_leaves_no_old_picture() {
    // The probe sees the second save, the reload gets a third, and a fourth is like the second.
    static LOADS: AtomicUsize = AtomicUsize::new(0);
    let page = |name| html(&pack(Packer::empty().sprite(name, plain(2, 2, 1)))).to_owned();
    let pages = ["first", "third", "second"].map(page);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/page", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let pages = pages.clone();
            thread::spawn(move || {
                // A connection may be opened well before it is used.
                let _ = stream.peek(&mut [0]);
                let next = pages[LOADS.load(Ordering::SeqCst).min(2)].clone();
                answer(stream, &[next, pages[2].clone()], &LOADS);
            });
        }
    });

    let mut browser = Browser::showing(art());
    browser.go_to(&address);
    browser.wait_for("$('#name')?.textContent === 'second'");
    assert_eq!(LOADS.load(Ordering::SeqCst), 3);
}
