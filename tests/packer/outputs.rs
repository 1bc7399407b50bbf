//! Writing into a folder that has a past.

use std::fs;

use spritebake::{Format, Packer};

use crate::support::*;

#[test]
fn stale_outputs_go_and_other_files_stay() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png", "art/c.png"]);
    let out = scratch.path("out");
    scratch.write("out/art-7.png", "the user's");
    scratch.packer().max_size(4, 4).pack_to(&out).unwrap();
    scratch
        .packer()
        .name("other")
        .formats([Format::Bundle])
        .pack_to(&out)
        .unwrap();
    scratch.write("out/art-2.json", "since edited by hand");
    let summary = scratch.packer().pack_to(&out).unwrap();
    assert_eq!(
        file_names(&out),
        [
            "art-2.json",
            "art-7.png",
            "art.bin",
            "art.json",
            "art.png",
            "art.rs",
            "other.bin"
        ]
    );
    assert_mentions(summary, &["3 sprites on 1 page, ", "% fill, ", " bytes"]);
}

#[test]
fn pack_writes_nothing_until_asked() {
    let scratch = Scratch::with(&["art/a.png"]);
    let packed = scratch
        .packer()
        .copy_to(scratch.path("copy"))
        .pack()
        .unwrap();
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    packed.write_to(scratch.path("out")).unwrap();
    assert!(
        packed
            .files()
            .iter()
            .all(|file| scratch.read(format!("out/{}", file.name)) == file.bytes)
    );
}

#[test]
fn outputs_inside_the_sprite_folder_are_not_packed_again() {
    for out in ["art/packed", "art"] {
        let scratch = Scratch::with(&["art/a.png", "art/packed/b.png"]);
        let runs = [(); 3].map(|()| scratch.packer().pack_to(scratch.path(out)).unwrap());
        assert!(runs.iter().all(|run| run.sprites == 2));
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let scratch = Scratch::with(&["art/art.png", "art/b.png"]);
    let before = contents(scratch.path("art"));
    assert_mentions(
        scratch
            .packer()
            .pack_to(scratch.path("art/../art"))
            .unwrap_err(),
        &["art.png: is an input"],
    );
    assert!(contents(scratch.path("art")) == before);
}

#[test]
fn a_failed_run_leaves_the_earlier_outputs_whole() {
    let scratch = Scratch::with(&["art/a.png"]);
    let out = scratch.path("out");
    scratch.packer().pack_to(&out).unwrap();
    let before = contents(&out);
    fs::create_dir(out.join("art.xml")).unwrap();
    assert_mentions(
        scratch
            .packer()
            .border(1)
            .format(Format::Sparrow)
            .pack_to(&out)
            .unwrap_err(),
        &["art.xml", "a folder"],
    );
    scratch.write("art/b.png", "broken");
    assert!(scratch.packer().pack_to(&out).is_err());
    assert!(contents(&out) == before);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let scratch = Scratch::with(&["art/a.png"]);
    assert_mentions(
        scratch
            .packer()
            .pack_to(scratch.path("art/a.png/out"))
            .unwrap_err(),
        &["a.png/out: cannot write"],
    );
}

#[test]
fn a_doctored_list_removes_nothing_outside_the_folder() {
    let scratch = Scratch::with(&["art/a.png"]);
    scratch.packer().pack_to(scratch.path("out")).unwrap();
    scratch.write("art.json", scratch.read("out/art.json"));
    let list = String::from_utf8(scratch.read("out/.art.spritebake/files")).unwrap();
    scratch.write(
        "out/.art.spritebake/files",
        list.replace(" art.json", " ../art.json"),
    );
    scratch
        .packer()
        .border(1)
        .pack_to(scratch.path("out"))
        .unwrap();
    assert!(scratch.path("art.json").exists());
}

#[test]
fn two_runs_into_one_folder_leave_one_runs_files() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let out = scratch.path("out");
    let packers = [
        scratch.packer().cache(&out),
        scratch.packer().max_size(4, 4),
        scratch.packer().border(2).cache(&out),
    ];
    let files_of = |packer: &Packer| {
        packer
            .pack()
            .unwrap()
            .files()
            .iter()
            .map(|file| (file.name.clone(), file.bytes.clone()))
            .collect()
    };
    let whole: Vec<_> = packers.iter().map(files_of).collect();
    for _ in 0..8 {
        std::thread::scope(|scope| {
            for packer in &packers {
                scope.spawn(|| packer.pack_to(&out).unwrap());
            }
        });
        assert!(whole.contains(&contents(&out)));
    }
}

#[test]
fn an_edited_page_in_the_sprite_folder_is_moved_aside_and_restored() {
    for out in ["art", "art/generated"] {
        let scratch = Scratch::with(&["art/a.png"]);
        let pack = || scratch.packer().pack_to(scratch.path(out)).unwrap();
        let page = format!("{out}/art.png");
        pack();
        let written = scratch.read(&page);
        scratch.draw(&page, &solid(2, 2, BLUE));
        let edited = scratch.read(&page);

        let summary = pack();
        assert_eq!(summary.sprites, 1);
        assert_mentions(
            summary.warnings.concat(),
            &["art.png", "rename it", "moved"],
        );
        assert_eq!(scratch.read(&page), written);
        let kept = format!("{out}/.art.spritebake/replaced/1/art.png");
        assert_eq!(scratch.read(kept), edited);
        assert_eq!(pack().warnings, [""; 0]);
    }
}

#[cfg(feature = "gpu")]
#[test]
fn gpu_pages_in_the_sprite_folder_get_no_warning() {
    let scratch = Scratch::with(&["art/a.png"]);
    let packer = scratch.packer().texture(spritebake::Texture::DdsRgba8);
    let runs = [(); 2].map(|()| packer.pack_to(scratch.path("art/out")).unwrap());
    assert_eq!(runs[0].warnings, runs[1].warnings);
}

#[cfg(unix)]
#[test]
fn the_file_behind_a_link_is_an_input_too() {
    let scratch = Scratch::with(&["art/a.png", "out/art.png"]);
    std::os::unix::fs::symlink("../out/art.png", scratch.path("art/logo.png")).unwrap();
    assert_mentions(
        scratch.packer().pack_to(scratch.path("out")).unwrap_err(),
        &["is an input"],
    );
}

#[test]
fn converting_in_place_does_not_forget_what_was_written() {
    let scratch = Scratch::with(&["art/a.png"]);
    let out = scratch.path("out");
    scratch.packer().for_export().pack_to(&out).unwrap();
    Packer::from_sheet(out.join("art.json"))
        .formats([Format::Sparrow])
        .pack_to(&out)
        .unwrap();
    scratch
        .packer()
        .formats([Format::Css])
        .numbered_pages(true)
        .pack_to(&out)
        .unwrap();
    assert_eq!(file_names(&out), ["art-0.png", "art.css"]);
}

#[test]
fn a_file_that_no_run_wrote_is_moved_aside_and_never_over_an_earlier_copy() {
    let scratch = Scratch::with(&["art/a.png"]);
    let (out, packer) = (
        scratch.path("out"),
        scratch.packer().cache(scratch.path("out")),
    );
    for (run, text) in [(1, "mine"), (2, "edited after a run")] {
        scratch.write("out/art.json", text);
        let warnings = packer.pack_to(&out).unwrap().warnings;
        assert_mentions(warnings.concat(), &["art.json", "replaced"]);
        let copy = scratch.read(format!("out/.art.spritebake/replaced/{run}/art.json"));
        assert_eq!(copy, text.as_bytes());
        assert!(scratch.read("out/art.json").starts_with(b"{"));
        // Neither an unchanged run nor one that replaces our own files has anything to say.
        assert_eq!(packer.pack_to(&out).unwrap().warnings, [""; 0]);
        assert_eq!(
            packer.clone().border(run).pack_to(&out).unwrap().warnings,
            [""; 0]
        );
    }
    assert_eq!(
        scratch.read("out/.art.spritebake/replaced/1/art.json"),
        b"mine"
    );
}

#[test]
fn equal_bytes_are_moved_aside_only_once() {
    let scratch = Scratch::with(&["art/a.png"]);
    for (text, subfolder) in [("one", "1"), ("two", "2"), ("one", "1"), ("two", "2")] {
        scratch.write("out/art.json", text);
        let summary = scratch.packer().pack_to(scratch.path("out")).unwrap();
        let kept = scratch.path("out/.art.spritebake/replaced").join(subfolder);
        assert_mentions(summary.warnings.concat(), &[&format!("{subfolder} before")]);
        assert_eq!(fs::read(kept.join("art.json")).unwrap(), text.as_bytes());
        assert!(scratch.read("out/art.json").starts_with(b"{"));
    }
    let subfolders = fs::read_dir(scratch.path("out/.art.spritebake/replaced"));
    assert_eq!(subfolders.unwrap().count(), 2);
}

#[test]
fn an_atlas_never_takes_the_file_of_another() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let (out, level) = (scratch.path("out"), scratch.packer().name("level"));
    let (grown, other) = (
        level.clone().max_size(4, 4),
        scratch.packer().name("Level-1"),
    );
    level.pack_to(&out).unwrap();
    other.formats([Format::Sparrow]).pack_to(&out).unwrap();
    let assert_refused = || {
        let before = contents(&out);
        for result in [
            grown.pack_to(&out),
            grown.clone().cache(&out).pack_to(&out),
            grown.clone().copy_to(&out).pack_to(scratch.path("first")),
        ] {
            let parts = ["\"Level-1\" and \"level\" both write level-1.png", "`name`"];
            assert_mentions(result.unwrap_err(), &parts);
        }
        assert!(contents(&out) == before);
    };
    assert_refused();
    scratch.write("out/Level-1.png", "optimised");
    assert_refused();

    fs::remove_file(out.join("Level-1.png")).unwrap();
    grown.pack_to(&out).unwrap();
    grown.pack_to(&out).unwrap();
}

#[test]
fn the_list_that_an_earlier_release_wrote_is_read() {
    let scratch = Scratch::with(&["art/a.png"]);
    let frozen = |file| fs::read(repository().join("test-assets/lists").join(file)).unwrap();
    scratch.write("out/.art.spritebake/files", frozen("files"));
    scratch.write("out/art.png", frozen("art.png"));
    scratch.write("out/art.css", frozen("art.css"));
    let packer = scratch.packer().for_export();
    let summary = packer.pack_to(scratch.path("out")).unwrap();
    assert_eq!(summary.warnings, [""; 0]);
    assert_eq!(file_names(scratch.path("out")), ["art.json", "art.png"]);
}

#[test]
fn deleting_the_cache_forgets_nothing_about_the_outputs() {
    let scratch = Scratch::with(&["art/a.png"]);
    let (out, packer) = (
        scratch.path("out"),
        scratch.packer().cache(scratch.path("out")),
    );
    packer.pack_to(&out).unwrap();
    fs::remove_dir_all(out.join(".art.spritebake-cache")).unwrap();
    let summary = packer
        .formats([Format::Css])
        .border(1)
        .pack_to(&out)
        .unwrap();
    assert_eq!(summary.warnings, [""; 0]);
    assert_eq!(file_names(&out), ["art.css", "art.png"]);
}

#[cfg(unix)]
#[test]
fn the_image_behind_a_sheets_link_is_an_input_too() {
    let scratch = Scratch::with(&["out/ui.png"]);
    std::os::unix::fs::symlink("out/ui.png", scratch.path("current.png")).unwrap();
    let frame = r#"<SubTexture name="a" x="0" y="0" width="2" height="2"/>"#;
    scratch.write(
        "ui.xml",
        format!(r#"<TextureAtlas imagePath="current.png">{frame}</TextureAtlas>"#),
    );
    let packer = Packer::empty().repack_sheet(scratch.path("ui.xml"));
    assert_mentions(
        packer.pack_to(scratch.path("out")).unwrap_err(),
        &["ui.png: is an input"],
    );
}
