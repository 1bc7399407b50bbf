//! Runs that are killed, run out of disk, or keep watching.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::support::*;
use crate::{program, succeed};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

type Files = BTreeMap<String, Vec<u8>>;

/// Whether `left` is part of `whole` and has all of its pages.
fn has_the_pages_of(left: &Files, whole: &Files) -> bool {
    let mut pages = whole.keys().filter(|name| name.ends_with(".png"));
    left.iter()
        .all(|(name, bytes)| whole.get(name) == Some(bytes))
        && pages.all(|name| left.contains_key(name))
}

/// Each run is killed once a page that the test watches has changed, and there are so many pages
/// that the run is then still replacing the others.
#[test]
fn a_killed_run_never_leaves_a_descriptor_beside_the_wrong_pages() {
    const PAGES: u8 = 200;
    const WANTED_INTERRUPTIONS: usize = 4;
    let scratch = Scratch::new();
    for seed in 0..PAGES {
        scratch.draw(format!("art/{seed}.png"), &unique(4, 4, seed));
    }
    let calls = ["--max-size 4", "--max-size 6 --border 1"].map(|options| {
        format!("pack art --out out --cache out -f json -f rust --compression fast {options}")
    });
    let whole = calls.each_ref().map(|call| {
        succeed(&scratch, call);
        contents(scratch.path("out"))
    });
    let pages: Vec<_> = (whole[0].keys())
        .filter(|name| name.ends_with(".png"))
        .collect();

    let mut interruptions = 0;
    for round in 0..200 {
        let (call, new) = (&calls[round % 2], &whole[round % 2]);
        let watched = pages[round * 37 % (pages.len() / 2)];
        // Kill it in turn while old pages go and while new ones come.
        let is_time = || match std::fs::read(scratch.path("out").join(watched)) {
            Ok(bytes) => bytes == new[watched],
            Err(_) => interruptions % 2 == 0,
        };
        let command = program(&scratch, call).stderr(Stdio::null()).spawn();
        let mut running = Running(command.unwrap());
        while !is_time() && running.0.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
        }
        drop(running);

        let left = contents(scratch.path("out"));
        let has_descriptor = left.keys().any(|name| !name.ends_with(".png"));
        assert!(
            !has_descriptor || whole.iter().any(|whole| has_the_pages_of(&left, whole)),
            "{:?}",
            left.keys()
        );
        succeed(&scratch, call);
        assert!(contents(scratch.path("out")) == *new);
        interruptions += usize::from(!whole.contains(&left));
        if interruptions == WANTED_INTERRUPTIONS {
            return;
        }
    }
    panic!("only {interruptions} runs were killed while they wrote");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let scratch = Scratch::with(&["art/a.png"]);
    succeed(&scratch, "pack art --out out -f rust");
    let before = contents(scratch.path("out"));
    // The page fits under this limit on file size, and the module does not.
    let script =
        "trap '' XFSZ; ulimit -f 4; exec \"$0\" pack art --out out --cache out -f rust --border 1";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_spritebake")])
        .current_dir(scratch.path(""));
    let ran = crate::finish(shell);
    assert_eq!(ran.status, Some(1));
    assert_mentions(ran.messages, &["out/art.rs: cannot write it"]);
    assert!(contents(scratch.path("out")) == before);
    succeed(
        &scratch,
        "pack art --out out --cache out -f rust --border 1",
    );
}

/// `pack --watch` on the folder `art`.
struct Watching {
    _running: Running,
    messages: mpsc::Receiver<String>,
}

impl Watching {
    fn start(scratch: &Scratch) -> Self {
        let mut command = program(scratch, "pack art --out out --watch");
        let mut running = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        let (sender, messages) = mpsc::channel();
        let lines = BufReader::new(running.0.stderr.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self {
            _running: running,
            messages,
        }
    }

    /// Fails if the program ends first.
    fn wait_for(&self, text: &str) {
        let next = || self.messages.recv_timeout(Duration::from_secs(120));
        while !next().unwrap().contains(text) {}
    }
}

#[test]
fn watching_repacks_and_survives_a_half_saved_file() {
    let scratch = Scratch::with(&["art/a.png"]);
    let watching = Watching::start(&scratch);
    watching.wait_for("1 sprite on");
    let whole = png(&unique(5, 5, 1));
    scratch.write("art/b.png", &whole[..50]);
    watching.wait_for("b.png");
    assert_eq!(file_names(scratch.path("out")), ["art.json", "art.png"]);
    scratch.write("art/b.png", whole);
    watching.wait_for("2 sprites on");
}

#[test]
fn watching_survives_folders_that_come_and_go() {
    let scratch = Scratch::with(&["art/a.png"]);
    let watching = Watching::start(&scratch);
    watching.wait_for("1 sprite on");
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(8) {
        for number in 0..60 {
            std::fs::create_dir_all(scratch.path(format!("art/brief/{number}/inner"))).unwrap();
        }
        // Windows may refuse while the program is reading one.
        let _ = std::fs::remove_dir_all(scratch.path("art/brief"));
    }
    scratch.draw("art/b.png", &unique(5, 5, 1));
    watching.wait_for("2 sprites on");
}

#[test]
fn watching_follows_paths_that_leave_the_folder_or_are_hidden() {
    for folder in ["../tools", ".tools", "../not/there/yet"] {
        let scratch = Scratch::with(&["art/a.png"]);
        let template = format!("{folder}/list.csv");
        scratch.write(
            "art/spritebake.json",
            format!(r#"{{"template": ["{template}"]}}"#),
        );
        let save = |text| scratch.write(format!("art/{template}"), text);
        let is_missing = folder.ends_with("yet");
        if !is_missing {
            save("{{ one");
        }
        let watching = Watching::start(&scratch);
        watching.wait_for("list.csv");
        save("two");
        watching.wait_for("1 sprite on");
        save("{{ three");
        watching.wait_for("list.csv");
    }
}

/// The system tells only the folder of the name that was written through, so this change is as
/// silent as one on a network drive.
#[test]
fn watching_notices_a_change_that_the_system_does_not_announce() {
    let scratch = Scratch::with(&["art/a.png", "elsewhere/b.png"]);
    std::fs::hard_link(scratch.path("elsewhere/b.png"), scratch.path("art/b.png")).unwrap();
    let watching = Watching::start(&scratch);
    watching.wait_for("2 sprites on");
    scratch.write("elsewhere/b.png", "half saved");
    watching.wait_for("b.png");
    scratch.draw("elsewhere/b.png", &unique(5, 5, 1));
    watching.wait_for("2 sprites on");
}
