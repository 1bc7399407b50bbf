//! `copy_to`. `tests/cargo` checks what Cargo makes of it.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use spritebake::Format;

use crate::support::*;

#[test]
fn the_copy_has_every_output_but_the_module_and_drops_stale_ones() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let (out, copy) = (scratch.path("out"), scratch.path("assets/generated"));
    let packer = scratch
        .packer()
        .format(Format::Preview)
        .copy_to(&copy)
        .cache(&out);
    packer.clone().max_size(4, 4).pack_to(&out).unwrap();
    assert_eq!(
        file_names(&copy),
        [
            "art-0.json",
            "art-0.png",
            "art-1.json",
            "art-1.png",
            "art.bin",
            "art.html"
        ]
    );

    // The second of these runs packs nothing.
    for _ in 0..2 {
        packer.pack_to(&out).unwrap();
        let mut expected = contents(&out);
        assert!(expected.remove("art.rs").is_some() && expected == contents(&copy));
        fs::remove_file(copy.join("art.png")).unwrap();
    }
}

#[test]
fn only_what_changed_is_written_and_it_gets_a_later_date() {
    let scratch = Scratch::with(&["art/a.png"]);
    let packer = scratch.packer().copy_to(scratch.path("copy"));
    packer.pack_to(scratch.path("out")).unwrap();
    let files = ["art.png", "art.bin", "art.json"].map(|name| scratch.path("copy").join(name));
    let long_ago = SystemTime::now() - Duration::from_secs(3600);
    for file in &files {
        File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
    }

    scratch.draw("art/a.png", &unique(4, 4, 9));
    let saved = scratch
        .path("art/a.png")
        .metadata()
        .unwrap()
        .modified()
        .unwrap();
    packer.pack_to(scratch.path("out")).unwrap();
    let [page, bundle, json] = files.map(|file| file.metadata().unwrap().modified().unwrap());
    assert!(
        [page, bundle]
            .iter()
            .all(|date| long_ago < *date && *date <= saved)
    );
    assert_eq!(json, long_ago);
}

/// Cargo looks at the dates of folders too.
#[test]
fn the_folders_of_a_copy_are_dated_back() {
    let scratch = Scratch::with(&["art/a.png"]);
    let date_of = |path| scratch.path(path).metadata().unwrap().modified().unwrap();
    // A file system's clock may lag a little behind ours.
    std::thread::sleep(Duration::from_millis(100));
    let start = SystemTime::now() - Duration::from_millis(50);
    let packer = scratch.packer().copy_to(scratch.path("art/generated"));
    packer.pack_to(scratch.path("out")).unwrap();
    for folder in ["art", "art/generated", "art/generated/.art.spritebake"] {
        assert!(date_of(folder) < start, "{folder}");
    }
}

#[test]
fn a_file_of_the_users_is_moved_aside_and_the_outputs_are_no_copy_of_themselves() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.write("copy/art.json", "mine");
    let summary = scratch
        .packer()
        .copy_to(scratch.path("copy"))
        .pack_to(scratch.path("out"));
    assert_mentions(
        summary.unwrap().warnings.concat(),
        &["art.json", ".art.spritebake"],
    );

    let out = scratch.path("out");
    scratch
        .packer()
        .copy_to(out.join("."))
        .pack_to(&out)
        .unwrap();
    assert!(out.join("art.rs").exists());
}
