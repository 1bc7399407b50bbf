//! What each reader makes of a sound file.

use std::time::Duration;

use spritebake::format::{BoxEntry, Descriptor, Format, Position, Region, image_candidates};
use spritebake::{
    AlphaMode, Direction, Insets, NineSlice, Point, Rect, Repeat, Rotation, Size, Vec2,
};

use crate::fixtures::{FIXTURES, assert_mentions, edited, fixture, names, read, written_text};

#[test]
fn every_format_is_recognised_and_gives_the_same_frames() {
    for &(file, format) in FIXTURES {
        let descriptor = fixture(file);
        assert_eq!(descriptor.format, Some(format), "{file}");
        assert_eq!(
            names(&descriptor),
            ["gem", "coin_1", "coin_2", "ui/panel"],
            "{file}"
        );
        if file != "format-0.plist" {
            assert_eq!(
                descriptor.pages[0].image.as_deref(),
                Some("ui.png"),
                "{file}"
            );
            assert_eq!(descriptor.pages[0].size, Some(Size::new(64, 64)), "{file}");
        }
        let owned = descriptor.to_atlas().unwrap();
        let geometry = |name| {
            let frame = owned.atlas().get(name).unwrap();
            (
                frame.rect().position(),
                frame.size(),
                frame.offset(),
                frame.source_size(),
            )
        };
        let expected = |x, y, width, height, left, top, source| {
            (
                Point::new(x, y),
                Size::new(width, height),
                Point::new(left, top),
                source,
            )
        };
        assert_eq!(
            geometry("gem"),
            expected(20, 30, 6, 4, 2, 3, Size::new(10, 12)),
            "{file}"
        );
        assert_eq!(
            geometry("coin_1"),
            expected(0, 0, 8, 8, 0, 0, Size::new(8, 8)),
            "{file}"
        );
        assert_eq!(
            geometry("coin_2"),
            expected(10, 0, 3, 3, 1, 1, Size::new(8, 8)),
            "{file}"
        );
        let rotation = match file {
            "aseprite.json" | "format-0.plist" | "format-1.plist" => Rotation::None,
            _ if format == Format::LibGdx => Rotation::CounterClockwise,
            _ => Rotation::Clockwise,
        };
        assert_eq!(descriptor.frames[0].rotation, rotation, "{file}");
    }
}

#[test]
fn pivots_become_pixels_in_the_untrimmed_sprite() {
    for file in [
        "hash.json",
        "array.json",
        "aseprite.json",
        "sparrow.xml",
        "monogame.txt",
        "format-3.plist",
    ] {
        let owned = fixture(file).to_atlas().unwrap();
        assert_eq!(
            owned.atlas().get("gem").unwrap().pivot(),
            Vec2::new(5.0, 12.0),
            "{file}"
        );
    }
}

#[test]
fn nine_slices_keep_each_border_on_its_side() {
    for file in [
        "hash.json",
        "array.json",
        "aseprite.json",
        "current.atlas",
        "legacy.atlas",
    ] {
        let borders = fixture(file).frames[3]
            .nine_slice
            .map(|slice| slice.borders());
        assert_eq!(borders, Some(Insets::new(1, 2, 3, 4)), "{file}");
    }
    let padded = read(edited(
        "current.atlas",
        "split:1,3,2,4",
        "split:1,3,2,4\npad:5,0,-1,-1",
    ));
    assert_eq!(
        padded.frames[3].nine_slice.unwrap().padding(),
        Some(Insets::new(5, 2, 0, 4))
    );
}

#[test]
fn lists_tags_and_indexes_become_animations() {
    for file in [
        "hash.json",
        "aseprite.json",
        "current.atlas",
        "legacy.atlas",
    ] {
        let owned = fixture(file).to_atlas().unwrap();
        let frames = owned.atlas().animation("coin").unwrap().frames();
        let names: Vec<_> = frames.iter().map(|frame| frame.name()).collect();
        assert_eq!(names, ["coin_1", "coin_2"], "{file}");
    }
    let out_of_order = read(edited("current.atlas", "index:1", "index:10"));
    assert_eq!(out_of_order.animations[0].frames, [2, 1]);
}

#[test]
fn aseprite_gives_timing_and_boxes_that_hold_until_the_next_key() {
    let owned = fixture("aseprite.json").to_atlas().unwrap();
    let coin = owned.atlas().animation("coin").unwrap();
    assert_eq!(coin.durations(), [80, 250].map(Duration::from_millis));
    assert_eq!(
        (coin.direction(), coin.repeat()),
        (Direction::PingPongReverse, Repeat::Times(3))
    );
    let hit = |name| {
        owned
            .atlas()
            .get(name)
            .unwrap()
            .named_box("hit")
            .map(|hit| hit.size())
    };
    assert_eq!(hit("gem"), Some(Size::new(8, 10)));
    assert_eq!(hit("coin_2"), Some(Size::new(4, 4)));
    assert_eq!(hit("ui/panel"), None);
}

#[test]
fn an_untagged_aseprite_export_is_one_animation() {
    let descriptor = read(edited("aseprite.json", "frameTags", "other"));
    assert_eq!(descriptor.animations[0].name, "ui");
    assert_eq!(
        descriptor.animations[0].durations,
        [100, 80, 250, 100].map(Duration::from_millis)
    );
}

#[test]
fn what_cannot_be_used_is_left_out_with_a_warning() {
    for (file, old, new, warning) in [
        (
            "aseprite.json",
            "coin\", \"from\": 1, \"to\": 2",
            "spin\", \"from\": 4, \"to\": 5",
            "tags whose frames",
        ),
        ("hash.json", "[\"coin_1\"", "[\"coin_0\"", "missing frame"),
        ("hash.json", "[\"coin_1\", \"coin_2\"]", "{}", "not a list"),
        (
            "hash.json",
            "\"left\": 1",
            "\"left\": 10",
            "borders that overlap",
        ),
        (
            "hash.json",
            "\"rotated\"",
            "\"vertices\": [], \"rotated\"",
            "polygon",
        ),
    ] {
        let descriptor = read(edited(file, old, new));
        assert_mentions(&descriptor.warnings.join("\n"), &[warning]);
        descriptor.to_atlas().unwrap();
    }
}

#[test]
fn an_animation_finds_its_frames_in_a_related_page() {
    let page = |name: &str, other: &str| {
        read(format!(
            r#"{{"frames": {{"{name}": {{"frame": {{"x":0,"y":0,"w":1,"h":1}}}}}},
                "animations": {{"walk": ["b", "a"]}}, "meta": {{"related_multi_packs": ["{other}"]}}}}"#
        ))
    };
    let mut descriptor = page("a", "1.json");
    assert_eq!(descriptor.related, ["1.json"]);
    assert!(
        descriptor
            .to_atlas()
            .unwrap()
            .atlas()
            .animations()
            .is_empty()
    );
    descriptor.append(page("b", "0.json"));
    assert_eq!(descriptor.frames[1].page, 1);
    assert_eq!(descriptor.animations.len(), 1);
    assert_eq!(descriptor.animations[0].frames, [1, 0]);
}

fn sparrow(frames: &str) -> Descriptor {
    read(format!("<TextureAtlas>{frames}</TextureAtlas>"))
}

#[test]
fn a_sparrow_pivot_passes_only_to_frames_of_the_same_run() {
    let descriptor = sparrow(
        "<SubTexture name='run01' width='4' height='4' pivotX='-0.5' pivotY='3'/>
         <SubTexture name='run02' width='4' height='4'/>
         <SubTexture name='runner1' width='4' height='4'/>",
    );
    let pivots: Vec<_> = descriptor.frames.iter().map(|frame| frame.pivot).collect();
    let pivot = Some(Position::new(-0.5, 3.0));
    assert_eq!(pivots, [pivot, pivot, None]);
}

#[test]
fn fractional_rectangles_round_outward_and_give_the_page_its_size() {
    let descriptor = sparrow("<SubTexture name='a' x='0.5' y='2' width='3' height='162.5'/>");
    let owned = descriptor.to_atlas().unwrap();
    assert_eq!(owned.atlas().frames()[0].rect(), Rect::new(0, 2, 4, 163));
    assert_eq!(owned.atlas().pages()[0].size(), Size::new(4, 165));
}

#[test]
fn an_untrimmed_size_grows_to_hold_a_frame_that_overhangs_it() {
    // One column too many on the left, and two rows at the bottom.
    let overhang = r#"x="10" y="10" width="6" height="6" frameX="1" frameY="0" frameWidth="5" frameHeight="4""#;
    let mut descriptor = sparrow(&format!("<SubTexture name='a' {overhang}/>"));
    assert_mentions(&descriptor.warnings[0], &["grows", "\"a\""]);
    assert_mentions(&written_text(&descriptor, Format::Sparrow), &[overhang]);
    let owned = descriptor.to_atlas().unwrap();
    let frame = owned.atlas().frames()[0];
    assert_eq!(frame.rect(), Rect::new(10, 10, 6, 6));
    assert_eq!(
        (frame.source_size(), frame.pivot()),
        (Size::new(6, 6), Vec2::new(3.5, 2.0))
    );

    let entry = &mut descriptor.frames[0];
    entry.pivot = Some(Position::new(0.0, 4.0));
    entry.nine_slice = Some(NineSlice::new(Insets::new(1, 1, 1, 1)));
    entry
        .boxes
        .push(BoxEntry::new("hit", Region::new(2.0, 1.0, 1.0, 1.0)));
    for descriptor in [read(written_text(&descriptor, Format::Json)), descriptor] {
        let owned = descriptor.to_atlas().unwrap();
        let frame = owned.atlas().frames()[0];
        assert_eq!(
            (frame.size(), frame.pivot()),
            (Size::new(6, 6), Vec2::new(1.0, 4.0))
        );
        assert_eq!(
            frame.nine_slice().unwrap().borders(),
            Insets::new(2, 1, 1, 3)
        );
        assert_eq!((frame.boxes()[0].x(), frame.boxes()[0].y()), (3, 1));
    }
}

#[test]
fn an_entry_listed_twice_is_one_frame() {
    let entry = |name, x| format!("<SubTexture name='{name}' x='{x}' width='4' height='4'/>\n");
    let entries =
        [("a", 0), ("b", 0), ("a", 4), ("a", 0), ("a", 4)].map(|(name, x)| entry(name, x));
    let descriptor = sparrow(&entries.concat());
    assert_eq!(names(&descriptor), ["a", "b", "a"]);
    assert_eq!(descriptor.warnings, [""; 0]);

    let region = |name, x, index| format!("{name}\nbounds:{x},0,4,4\nindex:{index}\n");
    let regions = [region("w", 0, 1), region("w", 0, 1), region("w", 4, 2)];
    let descriptor = read(format!("p.png\nsize:8,8\n{}", regions.concat()));
    assert_eq!(names(&descriptor), ["w_1", "w_2"]);
    assert_eq!(descriptor.animations[0].frames, [0, 1]);

    let descriptor = read("p.png\nsize:8,8\na\nbounds:0,0,4,4\na\nbounds:0,0,4,4\nsplit:1,1,1,1");
    assert_eq!(names(&descriptor), ["a"]);
    assert!(descriptor.frames[0].nine_slice.is_some());
}

#[test]
fn spine_regions_get_a_warning_exactly_if_two_differ_and_overlap() {
    let mut warned = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rects: Vec<_> = (0..5)
            .map(|_| [0..10, 0..10, 0..5, 1..5].map(|range| random.u32(range)))
            .collect();
        let overlap = |a: &[u32; 4], b: &[u32; 4]| {
            a != b && (0..2).all(|i| a[i].max(b[i]) < (a[i] + a[i + 2]).min(b[i] + b[i + 2]))
        };
        let expected = rects.iter().any(|a| rects.iter().any(|b| overlap(a, b)));
        let mut text = "p.png\nsize:16,16\n".to_owned();
        for (name, [x, y, width, height]) in rects.iter().chain(&rects[..1]).enumerate() {
            text += &format!("r{name}\nbounds:{x},{y},{width},{height}\n");
        }
        text += "\nq.png\nsize:16,16\nwhole\nbounds:0,0,16,16\n";
        let warnings = read(text).warnings.concat();
        assert_eq!(warnings.contains("polygons"), expected, "{rects:?}");
        warned += usize::from(expected);
    }
    assert!((50..250).contains(&warned), "{warned}");
}

#[test]
fn an_animate_spritemap_gives_rectangles_as_they_lie() {
    let descriptor = read(
        r#"{"ATLAS": {"SPRITES": [
            {"SPRITE": {"name": "0000", "x": 1, "y": 2, "w": 6, "h": 4, "rotated": true}},
            {"SPRITE": {"name": "0001", "x": 8, "y": 0, "w": 3, "h": 5, "rotated": false}}]},
        "meta": {"image": "spritemap1.png", "size": {"w": 16, "h": 8}, "resolution": "2"}}"#,
    );
    assert_eq!(
        (descriptor.format, names(&descriptor)),
        (Some(Format::Spritemap), vec!["0000", "0001"])
    );
    let (page, turned) = (&descriptor.pages[0], &descriptor.frames[0]);
    assert_eq!(
        (page.image.as_deref(), page.size, page.scale),
        (Some("spritemap1.png"), Some(Size::new(16, 8)), Some(2.0))
    );
    assert_eq!(
        (turned.rect, turned.rotation),
        (Region::new(1.0, 2.0, 6.0, 4.0), Rotation::Clockwise)
    );
    assert_eq!(descriptor.frames[1].rotation, Rotation::None);
}

#[test]
fn repeated_names_are_both_kept() {
    for (file, name) in [
        ("hash.json", "ui/panel"),
        ("sparrow.xml", "ui/panel"),
        ("format-3.plist", "ui/panel"),
    ] {
        let owned = read(edited(file, name, "gem")).to_atlas().unwrap();
        assert_eq!(owned.atlas().frames().len(), 4);
        assert_eq!(owned.atlas().get("gem").unwrap().rect().x, 20, "{file}");
    }
}

#[test]
fn plist_aliases_are_frames_of_their_own() {
    let descriptor = read(edited(
        "format-3.plist",
        "<array/>",
        "<array><string>R&amp;D</string></array>",
    ));
    assert_eq!(names(&descriptor)[..2], ["gem", "R&D"]);
    assert_eq!(descriptor.frames[0].rect, descriptor.frames[1].rect);
}

#[test]
fn spine_pages_may_be_premultiplied_and_scaled() {
    let descriptor = read(edited(
        "current.atlas",
        "filter",
        "pma:true\nscale:0.5\nfilter",
    ));
    assert_eq!(descriptor.alpha_mode, AlphaMode::Premultiplied);
    assert_eq!(descriptor.pages[0].scale, Some(0.5));
}

#[test]
fn a_stale_or_backslashed_image_name_has_fallbacks() {
    assert_eq!(image_candidates(Some("ui.png"), "ui"), ["ui.png"]);
    assert_eq!(
        image_candidates(Some(" ui.png"), "ui"),
        [" ui.png", "ui.png"]
    );
    assert_eq!(image_candidates(None, "ui"), ["ui.png"]);
    assert_eq!(
        image_candidates(Some("art\\old.webp"), "ui"),
        ["art/old.webp", "old.webp", "old.png", "ui.png", "ui.webp"]
    );
    for absolute in [
        "/home/art/old.png",
        "C:\\art\\old.png",
        "\\\\server\\old.png",
        "file:///old.png",
    ] {
        assert_eq!(
            image_candidates(Some(absolute), "ui"),
            ["old.png", "ui.png"]
        );
    }
}
