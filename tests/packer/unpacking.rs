//! Unpacked sprites: their files' names, and the rules that make them pack as they were.

use std::time::Duration;

use fastrand::Rng;
use spritebake::format::{
    AnimationEntry, BoxEntry, Descriptor, FileNames, FrameEntry, PageEntry, Position, Region,
};
use spritebake::{Atlas, Direction, Format, Insets, NineSlice, Packer, Repeat, Rule, Sheet};

use crate::sheets::{named, sparrow};
use crate::support::*;

#[test]
fn no_name_leads_out_of_the_folder_and_no_frame_is_lost() {
    let scratch = named(&[
        "../x",
        "/x",
        "..\\..\\y",
        "a",
        "a.png",
        "twice",
        "twice",
        "..",
    ]);
    let warnings = Sheet::open(scratch.path("in/sheet.xml"))
        .unwrap()
        .unpack(scratch.path("deep/out"))
        .unwrap();
    let expected = [
        "a.png",
        "a.png.png",
        "twice.png",
        "twice~2.png",
        "unnamed.png",
        "x.png",
        "x~2.png",
        "y.png",
    ];
    assert_eq!(
        (file_names(scratch.path("deep/out")), warnings.len()),
        (expected.map(String::from).into(), 1)
    );
    assert_mentions(
        &warnings[0],
        &[
            r#""../x" is called "x~2""#,
            r#""a.png" keeps its extension"#,
        ],
    );
    assert!(file_names(scratch.path("deep")).is_empty() && file_names(scratch.path("")).is_empty());
}

#[test]
fn a_file_gives_way_to_a_folder_of_its_name() {
    let scratch = named(&["a", "a.png/b"]);
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    assert_eq!(sheet.unpack(scratch.path("out")).unwrap().len(), 1);
    assert!(scratch.path("out/a~2.png").is_file() && scratch.path("out/a.png/b.png").is_file());
}

#[test]
fn unpacking_never_overwrites_the_sheet() {
    let scratch = named(&["sheet"]);
    assert_mentions(
        Sheet::open(scratch.path("in/sheet.xml"))
            .unwrap()
            .unpack(scratch.path("in"))
            .unwrap_err(),
        &["sheet.png: is an input"],
    );
}

#[cfg(unix)]
#[test]
fn unpacking_never_overwrites_an_image_that_is_reached_through_a_link() {
    let scratch = named(&["real"]);
    std::fs::rename(scratch.path("in/sheet.png"), scratch.path("in/real.png")).unwrap();
    std::os::unix::fs::symlink("real.png", scratch.path("in/sheet.png")).unwrap();
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    assert_mentions(
        sheet.unpack(scratch.path("in")).unwrap_err(),
        &["real.png: is an input"],
    );
}

#[test]
fn only_files_that_we_did_not_write_are_moved_aside_and_no_copy_replaces_another() {
    let scratch = sparrow("<SubTexture name='ui/a' width='2' height='2' pivotX='0' pivotY='0'/>");
    let unpack = || {
        let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
        sheet.unpack(scratch.path("art")).unwrap()
    };
    assert_eq!(unpack(), [""; 0]);
    scratch.draw("in/sheet.png", &unique(4, 4, 99));
    assert_eq!(unpack(), [""; 0]);
    let unpacked = scratch.read("art/ui/a.png");

    for (run, file) in [(1, "ui/a.png"), (2, "ui/a.png"), (3, "spritebake.json")] {
        scratch.write(format!("art/{file}"), [run]);
        assert_mentions(unpack().concat(), &[file, "was moved to"]);
    }
    for (run, file) in [(1, "ui/a.png"), (2, "ui/a.png"), (3, "spritebake.json")] {
        assert_eq!(
            scratch.read(format!("art/.spritebake/replaced/{run}/{file}")),
            [run]
        );
    }
    assert_eq!(scratch.read("art/ui/a.png"), unpacked);
    assert_eq!(names(&scratch.packer().pack().unwrap()), ["ui/a"]);
}

#[test]
fn the_list_that_an_earlier_release_wrote_is_read() {
    let scratch = named(&["ui/a", "b"]);
    let frozen = |file| std::fs::read(repository().join("test-assets/lists").join(file)).unwrap();
    scratch.write("art/.spritebake/written", frozen("written"));
    scratch.write("art/ui/a.png", frozen("a.png"));
    // The list covers these bytes only under the other name.
    scratch.write("art/b.png", frozen("a.png"));
    // Writing another file first must not make it forget.
    spritebake::write_files(&[(&scratch.path("art/log"), b"done")]).unwrap();

    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    let warnings = sheet.unpack(scratch.path("art")).unwrap().concat();
    assert_mentions(&warnings, &["b.png: was not written"]);
    assert!(!warnings.contains("a.png"), "{warnings}");
    assert_ne!(scratch.read("art/ui/a.png"), frozen("a.png"));
    assert_eq!(scratch.read("art/log"), b"done");
}

#[test]
fn names_that_would_be_devices_hidden_or_nine_patches_come_back_through_rules() {
    let sprites = [".dot/a", "Com1.x", "aux/b", "button.9", "con", "console"];
    let scratch = named(&sprites);
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    assert_eq!(sheet.unpack(scratch.path("art")).unwrap().len(), 1);
    for file in [
        "_.dot/a", "Com1_.x", "aux_/b", "button_9", "con_", "console",
    ] {
        assert!(scratch.path(format!("art/{file}.png")).is_file(), "{file}");
    }
    let packed = scratch.packer().pack().unwrap();
    assert!(
        sprites
            .iter()
            .all(|name| packed.atlas().get(name).is_some()),
        "{:?}",
        names(&packed)
    );
}

#[test]
fn a_name_with_braces_is_never_written_as_a_placeholder() {
    let scratch = named(&[".{}", ".{1}", ".{a}", ".}{"]);
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    sheet.unpack(scratch.path("art")).unwrap();
    assert_eq!(
        names(&scratch.packer().pack().unwrap()),
        [".}{", "_.{1}", "_.{a}", "_.{}"]
    );
}

#[test]
fn a_name_of_any_length_unpacks_to_a_path_that_systems_allow() {
    let scratch = named(&[&"a.png/".repeat(40_000), &"é".repeat(500)]);
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    assert!(sheet.unpack(scratch.path("art")).unwrap()[0].len() < 1000);
    assert_eq!(
        names(&scratch.packer().formats([]).pack().unwrap()).len(),
        2
    );
}

/// All that an atlas says apart from its layout.
fn meaning(atlas: Atlas<'_>) -> Vec<String> {
    let frames = atlas.frames().iter().map(|frame| {
        let mut boxes = frame.boxes().to_vec();
        boxes.sort_by_key(|named| named.name());
        let attributes = (
            frame.source_size(),
            frame.exact_pivot(),
            frame.nine_slice(),
            boxes,
        );
        format!("{}: {attributes:?}", frame.name())
    });
    let animations = atlas.animations().iter().map(|each| {
        let frames = Vec::from_iter(each.frames().iter().map(|frame| frame.name()));
        let playback = (frames, each.durations(), each.direction(), each.repeat());
        format!("{}: {playback:?}", each.name())
    });
    frames.chain(animations).collect()
}

fn random_descriptor(random: &mut Rng) -> Descriptor {
    let mut names = vec![
        "a", "a/b", "a/b_1", "a/b_2", "a/b/c_1", "b [1]", "b 1", "{x,y}", "x", "é \"q\"", "ab",
    ];
    if !cfg!(windows) {
        names.extend(["a*", "a?"]);
    }
    names.retain(|name| !(cfg!(windows) && name.contains('"')));
    let mut descriptor = Descriptor::default();
    descriptor.pages.push(PageEntry::default());
    let shared_pivot = random
        .bool()
        .then(|| Position::new(2.0 * f64::from(random.u8(..3)), 4.0));
    for name in &names {
        let mut frame = FrameEntry::new(*name, Region::new(0.0, 0.0, 4.0, 4.0));
        let [x, y] = [(); 2].map(|()| f64::from(random.i32(-20_000..60_000)) / 10_000.0);
        frame.pivot = shared_pivot.or(random
            .choice([
                None,
                Some(Position::new(x, y)),
                Some(Position::new(0.0, 2.0)),
            ])
            .unwrap());
        let slice = NineSlice::new(Insets::new(1, 2, 0, 1));
        frame.nine_slice = random
            .choice([
                None,
                None,
                Some(slice),
                Some(slice.with_padding(Insets::new(0, 1, 2, 3))),
            ])
            .unwrap();
        for name in ["hit", "a \"b\""].into_iter().take(random.usize(..3)) {
            let rect = Region::new(random.i8(..).into(), 1.0, random.u8(..3).into(), 9.0);
            frame.boxes.push(BoxEntry::new(name, rect));
        }
        descriptor.frames.push(frame);
    }
    random.shuffle(&mut names);
    for name in &names[..random.usize(..5)] {
        let frames = (0..random.usize(1..4)).map(|_| random.usize(..names.len()));
        let mut animation = AnimationEntry::new(*name, frames.collect());
        match random.u8(..3) {
            0 => animation
                .durations
                .fill(Duration::from_secs_f64(1.0 / 12.0)),
            1 => animation
                .durations
                .fill_with(|| Duration::from_nanos(random.u64(1000..2_000_000_000))),
            _ => {}
        }
        let directions = [
            Direction::Forward,
            Direction::Reverse,
            Direction::PingPong,
            Direction::PingPongReverse,
        ];
        animation.direction = random.choice(directions).unwrap();
        animation.repeat = random.choice([Repeat::Forever, Repeat::Times(2)]).unwrap();
        descriptor.animations.push(animation);
    }
    descriptor
}

#[test]
fn unpacking_and_packing_again_gives_the_same_atlas() {
    for seed in 0..30 {
        let scratch = Scratch::with(&["in/s.png"]);
        let descriptor = random_descriptor(&mut Rng::with_seed(seed));
        let written = descriptor
            .write(Format::Json, &FileNames::new("s"))
            .unwrap();
        scratch.write("in/s.json", &written.files[0].bytes);
        let sheet = Sheet::open(scratch.path("in/s.json")).unwrap();
        assert_eq!(sheet.unpack(scratch.path("art")).unwrap(), [""; 0]);
        serde_json::from_slice::<serde_json::Value>(&scratch.read("art/spritebake.json")).unwrap();

        let packed = scratch.packer().formats([Format::Json]).pack().unwrap();
        assert_eq!(
            meaning(packed.atlas()),
            meaning(sheet.atlas()),
            "seed {seed}"
        );
        assert_eq!(packed.warnings(), [""; 0], "seed {seed}");
    }
}

#[test]
fn the_rules_work_in_a_subfolder_and_read_well() {
    let scratch = Scratch::with(&["art/other_1.png"]);
    let sprites = ["idle", "walk_1", "walk_2"].map(|name| (name, unique(4, 4, 0)));
    let packer =
        packer_of(sprites).rule(Rule::new("**").pivot(spritebake::Anchor::Bottom).fps(12.0));
    packer.pack_to(scratch.path("old")).unwrap();
    let sheet = Sheet::open(scratch.path("old/sprites.bin")).unwrap();
    sheet.unpack(scratch.path("art/hero")).unwrap();
    assert_eq!(
        String::from_utf8(scratch.read("art/hero/spritebake.json")).unwrap(),
        r#"{
  "rules": [
    { "match": "**", "pivot": "bottom", "animate": false },
    { "match": "walk", "frames": ["walk_1", "walk_2"], "fps": 12 }
  ]
}
"#
    );
    let packed = Packer::new(scratch.path("art")).pack().unwrap();
    let animations = packed.atlas().animations().iter().map(|each| each.name());
    assert_eq!(Vec::from_iter(animations), ["hero/walk", "other"]);
}

#[test]
fn a_sheet_that_says_nothing_needs_no_rules() {
    let scratch = sparrow("<SubTexture name='walk01' width='2' height='2'/>");
    let sheet = Sheet::open(scratch.path("in/sheet.xml")).unwrap();
    sheet.unpack(scratch.path("art")).unwrap();
    assert_eq!(file_names(scratch.path("art")), ["walk01.png"]);
}

#[test]
fn a_mirrored_frame_is_mirrored_with_its_margins_or_refused() {
    let scratch = Scratch::new();
    scratch.draw("sheet.png", &unique(2, 2, 0));
    let frame = |name: &str, flips: &str| {
        format!(
            r#"<SubTexture name="{name}" width="2" height="2" frameWidth="3" frameHeight="3" {flips}/>"#
        )
    };
    let frames = [
        frame("y", r#"flipY="true""#),
        frame("x", r#"flipX="true""#),
        frame("both", r#"flipX="true" flipY="true""#),
        frame("plain", ""),
    ];
    let xml = format!(
        "<TextureAtlas imagePath='sheet.png'>{}</TextureAtlas>",
        frames.concat()
    );
    scratch.write("sheet.xml", xml);

    let kept = Packer::from_sheet(scratch.path("sheet.xml"));
    assert_fails(kept.clone(), &["sheet.xml", "flipX", "repack"]);
    kept.formats([Format::Sparrow])
        .pack_to(scratch.path("again"))
        .unwrap();
    let repacked = Packer::empty().repack_sheet(scratch.path("again/sheet.xml"));
    let packed = repacked.pack().unwrap();
    for (name, x, y) in [("plain", 0, 0), ("x", 2, 0), ("y", 0, 2), ("both", 2, 2)] {
        let sprite = restore(packed.pages(), &crate::support::frame(&packed, name));
        assert_eq!(pixel(&sprite, x, y), [0, 0, 0, 255], "{name}");
        assert_eq!(pixel(&sprite, 1, 1), [1, 1, 0, 255], "{name}");
    }
}
