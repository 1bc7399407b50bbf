//! Folders as they really are.

use std::fs;

use spritebake::{ErrorKind, Format, Packer, Rule, Stage};

use crate::support::*;

#[test]
fn frames_are_in_natural_name_order_with_forward_slashes() {
    let scratch = Scratch::with(&[
        "art/run_10.png",
        "art/run_2.png",
        "art/ui/ok.png",
        "art/run_1.png",
        "art/Zed.PNG",
    ]);
    let packed = scratch
        .packer()
        .sprite("ui\\no", solid(4, 4, RED))
        .pack()
        .unwrap();
    assert_eq!(
        names(&packed),
        ["run_1", "run_2", "run_10", "ui/no", "ui/ok", "Zed"]
    );
    assert!(
        packed
            .atlas()
            .frames()
            .iter()
            .enumerate()
            .all(|(index, frame)| frame.index() == index)
    );
}

#[test]
fn outputs_do_not_depend_on_creation_order_location_or_threads() {
    let pack = |seeds: &[u8], jobs| {
        let scratch = Scratch::new();
        for &seed in seeds {
            scratch.draw(
                format!("art/d{}/s{seed}.png", seed % 2),
                &unique(5, 5, seed),
            );
        }
        scratch
            .packer()
            .format(Format::Sparrow)
            .format(Format::Preview)
            .jobs(jobs)
            .pack()
            .unwrap()
    };
    assert!(pack(&[0, 1, 2, 3, 4, 5], 1).files() == pack(&[5, 4, 3, 2, 1, 0], 8).files());
}

#[test]
fn other_peoples_files_are_passed_over() {
    let scratch = Scratch::with(&[
        "art/a.png",
        "art/.hidden.png",
        "art/.git/b.png",
        "art/a.png~",
        "art/a.png.bak",
        "art/target/c.png",
        "art/@eaDir/a.png/SYNOPHOTO_THUMB_S.png",
        "art/ui/#recycle/old.png",
        "art/$Recycle.Bin/S-1-5/$R1.png",
        "art/System Volume Information/d.png",
        "art/__MACOSX/e.png",
    ]);
    for junk in [
        ".DS_Store",
        "._a.png",
        "Thumbs.db",
        "notes.txt",
        "a.psd",
        "LICENSE",
        "__MACOSX/._a.png",
        "target/CACHEDIR.TAG",
    ] {
        scratch.write(format!("art/{junk}"), "8BPS and so on");
    }
    let packed = scratch.packer().pack().unwrap();
    assert_eq!((names(&packed), packed.warnings()), (vec!["a"], &[][..]));
}

#[test]
fn an_editors_file_gets_a_warning_unless_it_has_an_export() {
    for file in ["boss.psd", "boss.KRA", "boss.ora", "boss.xcf", "ui/a.clip"] {
        let scratch = Scratch::with(&["art/a.png", "art/bossy.png"]);
        scratch.write(format!("art/{file}"), "layers");
        let warnings = scratch.packer().pack().unwrap().warnings().concat();
        assert_mentions(warnings, &[file.trim_start_matches("ui/"), "not supported"]);
        let excluded = scratch.packer().exclude(file).pack().unwrap();
        assert_eq!(excluded.warnings(), [""; 0]);
    }
    for export in ["Boss", "boss@2x", "boss_01", "boss0000", "boss/idle"] {
        let scratch = Scratch::with(&[&format!("art/{export}.png")]);
        scratch.write("art/boss.psd", "layers");
        let warnings = scratch.packer().pack().unwrap().warnings().concat();
        assert!(!warnings.contains("boss.psd"), "{export}: {warnings}");
    }
}

#[test]
fn images_are_recognised_by_content() {
    let scratch = Scratch::with(&["art/a.jpg", "art/b", "art/c.dat"]);
    scratch.write("art/d.tiff", "II*\0");
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(names(&packed), ["a", "b", "c"]);
    assert_mentions(packed.warnings().concat(), &["d.tiff", "not supported"]);
}

#[test]
fn a_missing_or_empty_folder_is_named() {
    let scratch = Scratch::new();
    assert_fails(scratch.packer(), &["art: cannot open", "check its path"]);
    scratch.write("art/readme.txt", "");
    assert_fails(scratch.packer(), &["art: no sprites found"]);
    assert_fails(
        Packer::new(scratch.path("art/readme.txt")),
        &["readme.txt: is a file"],
    );
}

#[test]
fn one_run_reports_every_bad_file() {
    let scratch = Scratch::with(&["art/good.png"]);
    scratch.write("art/empty.png", "");
    scratch.write("art/cut.png", &scratch.read("art/good.png")[..45]);
    scratch.write("art/text.png", "hello");
    let error = scratch.packer().pack().unwrap_err();
    assert_eq!(
        (error.kind(), error.to_string().lines().count()),
        (ErrorKind::BadInput, 3)
    );
    assert_mentions(
        error,
        &["empty.png: the file is empty", "cut.png", "text.png"],
    );
    assert_eq!(
        names(&scratch.packer().include("good").pack().unwrap()),
        ["good"]
    );
}

#[test]
fn a_file_that_vanishes_or_changes_mid_run_is_named() {
    type Spoil = fn(&std::path::Path);
    let spoilers: [(Spoil, &str); 2] = [
        (|file| _ = fs::remove_file(file), "b.png: cannot read it"),
        (
            |file| fs::write(file, "half").unwrap(),
            "b.png: changed while",
        ),
    ];
    for (spoil, message) in spoilers {
        let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
        let file = scratch.path("art/b.png");
        let packer = scratch.packer().jobs(1).on_progress(move |progress| {
            if progress.stage == Stage::Reading {
                spoil(&file);
            }
        });
        assert_fails(packer, &[message]);
    }
}

#[test]
fn two_files_that_give_one_name_are_both_named() {
    assert_fails(
        Scratch::with(&["art/a.png", "art/b.jpg"])
            .packer()
            .rule(spritebake::Rule::new("b").name("a")),
        &["art/a.png", "art/b.jpg"],
    );
}

#[test]
fn names_keep_spaces_and_scripts_and_compose_accents() {
    let packed = Scratch::with(&["art/cafe\u{301}/big door.png", "art/勇者.png"])
        .packer()
        .pack()
        .unwrap();
    assert_eq!(names(&packed), ["caf\u{e9}/big door", "勇者"]);
    assert_fails(
        packer_of([("e\u{301}", solid(1, 1, RED)), ("\u{e9}", solid(1, 1, RED))]),
        &["both called"],
    );
    assert_fails(packer_of([("a//b", solid(1, 1, RED))]), &["empty"]);
}

#[test]
fn several_folders_can_each_have_a_prefix() {
    let scratch = Scratch::with(&["art/a.png", "more/a.png"]);
    let packed = scratch
        .packer()
        .folder_with_prefix(scratch.path("more"), "dlc/one/")
        .pack()
        .unwrap();
    assert_eq!(
        (names(&packed), packed.file("art.png").is_some()),
        (vec!["a", "dlc/one/a"], true)
    );
    assert_fails(
        scratch.packer().folder(scratch.path("more")),
        &["art/a.png", "more/a.png"],
    );
}

#[test]
fn include_and_exclude_choose_files() {
    let scratch = Scratch::with(&[
        "art/a.png",
        "art/b.gif",
        "art/wip/c.png",
        "art/ui/wip.png",
        "art/ui/d.png",
    ]);
    assert_eq!(
        names(
            &scratch
                .packer()
                .include("*.png")
                .exclude("wip/")
                .pack()
                .unwrap()
        ),
        ["a", "ui/d", "ui/wip"]
    );
    assert_eq!(
        names(
            &scratch
                .packer()
                .exclude("ui")
                .rule(Rule::new("d").exclude(false))
                .pack()
                .unwrap()
        ),
        ["a", "b", "ui/d", "wip/c"]
    );
    assert_fails(
        scratch.packer().exclude("*"),
        &["all 5 sprites are left out"],
    );
    assert_fails(scratch.packer().exclude("[a"), &["\"[a\"", "not closed"]);
}

#[test]
fn faults_of_different_kinds_are_reported_together() {
    let scratch = Scratch::with(&["art/large.png"]);
    scratch.write("art/text.png", "hello");
    scratch.write("art/long.png", [0; 999]);
    assert_fails(
        scratch.packer().max_size(2, 2).max_file_size(500),
        &["large.png", "text.png", "long.png"],
    );
}

#[test]
fn an_excluded_folder_is_silent() {
    let scratch = Scratch::with(&["art/a.png", "art/wip/b.png"]);
    scratch.write("art/wip/scan.tif", "II*");
    scratch.write(
        "art/wip/spritebake.json",
        r#"{"rules": [{"match": "go", "frames": "b"}, {"match": "c", "trim": true}]}"#,
    );
    #[cfg(unix)]
    std::os::unix::fs::symlink("gone", scratch.path("art/wip/refs")).unwrap();
    assert_eq!(
        scratch.packer().exclude("wip/").pack().unwrap().warnings(),
        [""; 0]
    );
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_name_that_is_not_utf8_or_holds_a_line_break_is_one_line_of_error() {
        let scratch = Scratch::with(&["art/a\ncargo::rustc-cfg=x.png"]);
        scratch.draw(OsStr::from_bytes(b"art/caf\xe9.png"), &solid(1, 1, RED));
        let error = scratch.packer().pack().unwrap_err();
        assert_eq!(error.to_string().lines().count(), 2);
        assert_mentions(error, &["control character", "not UTF-8"]);
    }

    #[test]
    fn links_are_followed_and_loops_passed_over() {
        let scratch = Scratch::with(&["art/a.png", "elsewhere/b.png"]);
        for (target, link) in [
            ("../elsewhere", "linked"),
            ("a.png", "c.png"),
            (".", "again"),
            ("gone", ".#a.png"),
            ("gone", "x.txt"),
        ] {
            symlink(target, scratch.path("art").join(link)).unwrap();
        }
        let packed = scratch.packer().pack().unwrap();
        assert_eq!(names(&packed), ["a", "c", "linked/b"]);
        assert_mentions(packed.warnings().concat(), &["art/again", "above itself"]);
    }

    #[test]
    fn a_link_that_leads_nowhere_is_named() {
        for (target, link) in [
            ("gone", "b.png"),
            ("gone", "folder"),
            ("self.png", "self.png"),
        ] {
            let scratch = Scratch::with(&["art/a.png"]);
            symlink(target, scratch.path("art").join(link)).unwrap();
            assert_fails(scratch.packer(), &[&format!("art/{link}: cannot")]);
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_is_named() {
        let scratch = Scratch::with(&["art/a.png"]);
        assert!(
            std::process::Command::new("mkfifo")
                .arg(scratch.path("art/pipe.png"))
                .status()
                .unwrap()
                .success()
        );
        assert_fails(scratch.packer(), &["pipe.png: is not a plain file"]);
    }
}
