//! Runs that are killed, run out of disk, or keep watching.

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

#[test]
fn a_killed_run_never_leaves_a_descriptor_beside_the_wrong_pages() {
    const CALLS: [&str; 2] = ["--max-size 4", "--max-size 6 --border 1"];
    let scratch = Scratch::with(&[
        "art/a.png",
        "art/b.png",
        "art/c.png",
        "art/d.png",
        "art/e.png",
    ]);
    let call = |index: usize, out: &str| {
        format!(
            "pack art --out {out} --cache {out} -f json -f rust --compression fast {}",
            CALLS[index % 2]
        )
    };
    let start = Instant::now();
    let whole = [0, 1].map(|index| {
        succeed(&scratch, &call(index, "out"));
        contents(scratch.path("out"))
    });
    let length = start.elapsed() / 2;

    for round in 0..40 {
        let running = Running(
            program(&scratch, &call(round, "out"))
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        std::thread::sleep(length * (20 + round as u32) / 55);
        drop(running);
        let left = contents(scratch.path("out"));
        let agrees = |whole: &std::collections::BTreeMap<String, Vec<u8>>| {
            left.iter()
                .all(|(name, bytes)| whole.get(name) == Some(bytes))
                && whole
                    .keys()
                    .all(|name| !name.ends_with(".png") || left.contains_key(name))
        };
        assert!(
            left.keys().all(|name| name.ends_with(".png")) || whole.iter().any(agrees),
            "{:?}",
            left.keys()
        );
        succeed(&scratch, &call(round, "out"));
        assert!(contents(scratch.path("out")) == whole[round % 2]);
    }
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

#[test]
fn watching_repacks_and_survives_a_half_saved_file() {
    let scratch = Scratch::with(&["art/a.png"]);
    let mut running = Running(
        program(&scratch, "pack art --out out --watch")
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    let messages = BufReader::new(running.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        messages
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let wait_for = |text: &str| {
        while !lines
            .recv_timeout(Duration::from_secs(120))
            .unwrap()
            .contains(text)
        {}
    };

    wait_for("1 sprite on");
    let whole = png(&unique(5, 5, 1));
    scratch.write("art/b.png", &whole[..50]);
    wait_for("b.png");
    assert_eq!(file_names(scratch.path("out")), ["art.json", "art.png"]);
    scratch.write("art/b.png", whole);
    wait_for("2 sprites on");
}
