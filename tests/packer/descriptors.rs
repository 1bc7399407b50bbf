//! What the packer tells other engines: pivots, names, our own keys, and what is dropped.

use spritebake::format::{CueEntry, Descriptor, FileNames, Mesh, Position};
use spritebake::{Anchor, Format, Packed, Packer, Rect, Rule, Sheet};

use crate::support::*;

fn sprites(names: &[&str]) -> Packer {
    packer_of(
        (0..)
            .zip(names)
            .map(|(seed, &name)| (name, unique(4, 4, seed))),
    )
}

fn text(packed: &Packed, file: &str) -> String {
    String::from_utf8(packed.file(file).unwrap().to_vec()).unwrap()
}

fn pivots(file: &[u8]) -> Vec<Option<Position>> {
    let frames = Descriptor::read(file).unwrap().frames;
    frames.iter().map(|frame| frame.pivot).collect()
}

#[test]
fn only_the_pivots_that_someone_set_are_written() {
    let packer = sprites(&["coin", "hero", "wall"])
        .rule(Rule::new("coin").pivot(Anchor::Centre))
        .rule(Rule::new("hero").pivot(Anchor::Bottom));
    let packed = packer
        .format(Format::Sparrow)
        .format(Format::Plist)
        .pack()
        .unwrap();
    let expected = [
        Some(Position::new(2.0, 2.0)),
        Some(Position::new(2.0, 4.0)),
        None,
    ];
    let scratch = Scratch::new();
    packed.write_to(scratch.path("out")).unwrap();
    for file in ["sprites.json", "sprites.xml", "sprites.plist"] {
        assert_eq!(pivots(packed.file(file).unwrap()), expected, "{file}");
    }
    for file in ["json", "bin"] {
        let (sheet, back) = (
            scratch.path(format!("out/sprites.{file}")),
            scratch.path(file),
        );
        Sheet::open(&sheet).unwrap().unpack(&back).unwrap();
        for again in [
            Packer::from_sheet(&sheet),
            Packer::empty().repack_sheet(&sheet),
            Packer::new(back),
        ] {
            let again = again.name("again").pack().unwrap();
            assert_eq!(
                pivots(again.file("again.json").unwrap()),
                expected,
                "{file}"
            );
        }
    }
}

#[test]
fn starling_cannot_pass_a_pivot_on_to_other_frames() {
    let packer = sprites(&["run1", "run2", "run3", "runner", "wall"])
        .rule(Rule::new("*").animate(false))
        .rule(Rule::new("run1").pivot(Anchor::Bottom))
        .rule(Rule::new("run3").pivot(Anchor::TopLeft));
    let xml = text(
        &packer.formats([Format::Sparrow]).pack().unwrap(),
        "sprites.xml",
    );
    for line in xml.lines().filter(|line| line.contains("name=")) {
        let is_left_to_starling =
            !line.contains("pivotX") || line.contains(r#"pivotX="0" pivotY="0""#);
        assert_eq!(is_left_to_starling, line.contains("wall"), "{line}");
    }
    let (bottom, corner) = (Position::new(2.0, 4.0), Position::new(0.0, 0.0));
    assert_eq!(
        pivots(xml.as_bytes()),
        [Some(bottom), None, Some(corner), None, None]
    );
}

#[test]
fn an_inferred_animation_causes_no_warning_in_any_format() {
    let names = ["a", "a_1", "a_2", "b-1", "b-2", "c_0", "c_1", "c_2", "d_1"];
    for &format in Format::WRITABLE {
        let packed = sprites(&names)
            .max_size(12, 4)
            .formats([format])
            .pack()
            .unwrap();
        assert!(packed.atlas().animation("c").is_some());
        assert_eq!(packed.warnings(), [""; 0], "{format}");
    }
}

#[test]
fn what_a_rule_gave_an_animation_is_not_dropped_silently() {
    let warnings = |rule: Rule| {
        let packer = sprites(&["a_1", "a_2"])
            .rule(rule)
            .formats([Format::Sparrow]);
        packer.pack().unwrap().warnings().concat()
    };
    assert_mentions(warnings(Rule::new("a").fps(5.0)), &["drops timing: \"a\""]);
    assert_mentions(
        warnings(Rule::new("a").cues([(0, "go")])),
        &["drops cues: \"a\""],
    );
    let declared = Rule::new("b").frames(["a_2", "a_1"]);
    assert_mentions(warnings(declared), &["drops animations: \"b\""]);
}

#[test]
fn libgdx_indexes_padded_frames_and_lets_no_animation_take_a_name() {
    let names = ["icon", "icon_1", "icon_2", "run_09", "run_10", "tree_1"];
    let packed = sprites(&names).formats([Format::LibGdx]).pack().unwrap();
    let atlas = text(&packed, "sprites.atlas");
    let regions = atlas.lines().skip(2).filter(|line| !line.contains(':'));
    let indexes = atlas
        .lines()
        .filter_map(|line| line.strip_prefix("  index: "));
    assert_eq!(
        Vec::from_iter(regions.zip(indexes.map(|index| index.parse().unwrap()))),
        [
            ("icon", -1),
            ("icon_1", -1),
            ("icon_2", -1),
            ("run", 9),
            ("run", 10),
            ("tree_1", -1)
        ]
    );
    let read = Descriptor::read(atlas.as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(read.frames.iter().map(|it| &it.name)), names);
}

/// One sprite, whose pieces take many pages.
fn backdrop(side: u32) -> Packer {
    let packer = packer_of([("sky", unique(side, side, 0)), ("sky~2", unique(2, 2, 1))]);
    packer.dice(true).max_size(16, 16)
}

#[test]
fn cocos2d_gets_a_name_for_the_pieces_on_each_page() {
    let packed = backdrop(28).formats([Format::Plist]).pack().unwrap();
    assert_mentions(packed.warnings().concat(), &["cocos2d", "\"sky\""]);
    let plists = packed
        .files()
        .iter()
        .filter(|file| file.name.ends_with(".plist"));
    let plists = Vec::from_iter(plists.map(|file| text(&packed, &file.name)));
    let lines = plists.iter().flat_map(|plist| plist.lines());
    let mut keys = Vec::from_iter(lines.filter(|line| line.starts_with("    <key>sky")));
    let count = keys.len();
    keys.sort_unstable();
    keys.dedup();
    assert!(count > 4 && keys.len() == count, "{keys:?}");

    let mut parts = plists
        .iter()
        .map(|plist| Descriptor::read(plist.as_bytes()).unwrap());
    let mut whole = parts.next().unwrap();
    parts.for_each(|part| whole.append(part));
    let owned = whole.to_atlas().unwrap();
    assert_eq!(owned.atlas().frames().len(), 2);
    assert_shows(
        packed.pages(),
        &owned.atlas().get("sky").unwrap(),
        &unique(28, 28, 0),
    );
}

#[test]
fn many_json_pages_grow_in_proportion_and_open_from_any_one() {
    let packer = backdrop(140).rule(Rule::new("sky").hit_mask(true));
    let packed = packer.formats([Format::Json]).pack().unwrap();
    let files = packed
        .files()
        .iter()
        .filter(|file| file.name.ends_with(".json"));
    let bytes: usize = files.map(|file| file.bytes.len()).sum();
    assert!(
        packed.pages().len() >= 100 && bytes < 800 * packed.pages().len(),
        "{bytes}"
    );

    let scratch = Scratch::new();
    packed.write_to(scratch.path("out")).unwrap();
    for page in [0, 57] {
        let sheet = Sheet::open(scratch.path(format!("out/sprites-{page}.json"))).unwrap();
        let sky = sheet.atlas().get("sky").unwrap();
        assert!(sky.has_hit_mask());
        assert_shows(sheet.pages(), &sky, &unique(140, 140, 0));
    }
}

#[test]
fn a_descriptor_shows_its_cues_and_meshes_and_checks_those_that_it_is_given() {
    let packer = backdrop(28)
        .sprite("gem_1", block(8, 8, Rect::new(1, 1, 3, 3)))
        .rule(Rule::new("gem").cues([(0, "glint")]).dice(false).outline(4));
    let descriptor = Descriptor::from_atlas(packer.pack().unwrap().atlas());
    assert_eq!(descriptor.animations[0].cues, [CueEntry::new(0, "glint")]);
    assert!(matches!(
        descriptor.frames[0].mesh,
        Some(Mesh::Polygon { .. })
    ));
    let Some(Mesh::Pieces(pieces)) = &descriptor.frames[1].mesh else {
        panic!("the sky is not diced");
    };
    assert_eq!(
        pieces.iter().map(|it| it.rect.size().area()).sum::<u64>(),
        28 * 28
    );

    let error = |edit: fn(&mut Descriptor)| {
        let mut edited = descriptor.clone();
        edit(&mut edited);
        edited
            .write(Format::Json, &FileNames::new("a"))
            .unwrap_err()
    };
    assert_mentions(
        error(|it| it.animations[0].cues[0].index = 1),
        &["cue past"],
    );
    let lose_vertices = |it: &mut Descriptor| {
        let (vertices, triangles) = (Vec::new(), vec![[0, 1, 2]]);
        it.frames[0].mesh = Some(Mesh::Polygon {
            vertices,
            triangles,
        });
    };
    assert_mentions(
        error(lose_vertices),
        &["\"gem_1\"", "vertex that does not exist"],
    );
}

#[test]
fn damage_to_our_own_json_keys_is_an_error_that_gives_the_line() {
    let json = r#"{"frames": {"a": {"frame": {"x":0,"y":0,"w":9,"h":1},
        "hitMask": {"x":0,"y":0,"w":9,"h":1,"bits":"ff80"}}},
        "animations": {"b": ["a"]},
        "meta": {"playback": {"b": {"cues": [{"index":0,"name":"go"}]}},
        "bitmapFonts": {"f": {"lineHeight":2,"baseline":1,
        "glyphs":[{"code":65,"frame":"a","x":0,"y":0,"advance":9}]}}}}"#;
    let owned = Descriptor::read(json.as_bytes())
        .unwrap()
        .to_atlas()
        .unwrap();
    assert!(
        owned
            .atlas()
            .font("f")
            .unwrap()
            .glyph('A')
            .unwrap()
            .frame
            .unwrap()
            .has_hit_mask()
    );
    for (right, wrong, expected) in [
        ("ff80", "ff", ["line 2", "4 hexadecimal digits"]),
        ("ff80", "ffé", ["line 2", "4 hexadecimal digits"]),
        (r#""h":1,"bits""#, r#""h":2,"bits""#, ["line 2", "outside"]),
        (r#""index":0"#, r#""index":1"#, ["line 4", "from 0 to 0"]),
        (r#""go""#, r#""""#, ["line 4", "empty name"]),
        ("65", "55296", ["line 6", "code point"]),
        (
            r#""advance":9"#,
            r#""advance":1e30"#,
            ["line 6", "whole number"],
        ),
    ] {
        assert_mentions(
            Descriptor::read(json.replace(right, wrong).as_bytes()).unwrap_err(),
            &expected,
        );
    }
    let lacking = Descriptor::read(json.replace(r#""frame":"a""#, r#""frame":"z""#).as_bytes());
    assert_mentions(
        lacking.unwrap().warnings.concat(),
        &["fonts that name a missing frame"],
    );
}
