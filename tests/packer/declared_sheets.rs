//! Images that are cut without a rule, and those that only get a warning.

use spritebake::{Grid, Packed, Rect, Rule, Size};

use crate::scales::bundle_at;
use crate::support::*;

const TWO_FRAMES: &str = r#"<TextureAtlas imagePath="boss.png">
    <SubTexture name="idle_1" x="0" y="0" width="2" height="4"/>
    <SubTexture name="idle_2" x="2" y="0" width="2" height="4"/></TextureAtlas>"#;

fn with_images(images: &[(&str, u32, u32)]) -> Scratch {
    let scratch = Scratch::new();
    for (seed, &(name, width, height)) in (0..).zip(images) {
        scratch.draw(format!("art/{name}.png"), &unique(width, height, seed));
    }
    scratch
}

fn only_warning(packed: &Packed) -> &str {
    assert_eq!(packed.warnings().len(), 1, "{:?}", packed.warnings());
    &packed.warnings()[0]
}

#[test]
fn a_marker_cuts_its_image_and_leaves_the_name_unless_that_would_clash() {
    let scratch = with_images(&[
        ("run_strip2", 6, 5),
        ("Idle (4x8)", 8, 8),
        ("fly_strip1", 3, 3),
        ("fly/1", 3, 3),
        ("icon_8x8", 8, 8),
        ("house_2x2", 8, 8),
        ("off_strip2", 4, 4),
    ]);
    let packed = scratch
        .packer()
        .rule(Rule::new("off_*").sheet(false))
        .pack()
        .unwrap();
    assert_eq!(
        names(&packed),
        [
            "fly/1",
            "fly_strip1/0",
            "house_2x2",
            "icon_8x8",
            "Idle/0",
            "Idle/1",
            "off_strip2",
            "run/0",
            "run/1"
        ]
    );
    assert_eq!(steps_of(&packed, "run"), ["run/0", "run/1"]);
    assert_eq!(frame(&packed, "run/1").source_size(), Size::new(3, 5));
    assert_eq!(packed.warnings(), [""; 0]);
}

#[test]
fn a_rules_own_cut_wins_and_keeps_the_name() {
    let scratch = with_images(&[("tiles_4x4", 8, 4)]);
    let packer = scratch
        .packer()
        .rule(Rule::new("tiles*").grid(Grid::count(1, 2)));
    assert_eq!(
        frame(&packer.pack().unwrap(), "tiles_4x4/1").source_size(),
        Size::new(8, 2)
    );
}

#[test]
fn a_cut_that_fails_leaves_only_that_image_whole_and_says_why() {
    let outside = TWO_FRAMES.replace("x=\"2\"", "x=\"3\"");
    for (name, descriptor, cause) in [
        (
            "boss_strip3",
            "",
            "width of 4 px does not divide into 3 frames",
        ),
        ("boss", outside.as_str(), "outside its 4x4 image"),
        ("boss", &TWO_FRAMES[..60], "\"boss.xml\""),
    ] {
        let scratch = with_images(&[(name, 4, 4), ("run_strip2", 4, 4)]);
        scratch.write("art/boss.xml", descriptor);
        let packed = scratch.packer().pack().unwrap();
        assert_eq!(names(&packed), [name, "run/0", "run/1"]);
        assert_mentions(only_warning(&packed), &[name, "stays one sprite", cause]);
        assert_fails(
            scratch.packer().rule(Rule::new("boss*").sheet(true)),
            &["boss"],
        );
    }
}

#[test]
fn a_cut_that_breaks_what_worked_is_taken_back() {
    let scratch = with_images(&[("boss", 4, 4), ("boss/idle_1", 2, 2), ("run_strip2", 4, 4)]);
    scratch.write("art/boss.xml", TWO_FRAMES);
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(names(&packed), ["boss", "boss/idle_1", "run/0", "run/1"]);
    assert_mentions(only_warning(&packed), &["boss.png", "both called"]);

    let scratch = with_images(&[("run_strip2", 4, 4)]);
    let listed = scratch
        .packer()
        .rule(Rule::new("all").frames(["run_strip2"]));
    assert_mentions(
        only_warning(&listed.pack().unwrap()),
        &["run_strip2.png", "no sprite has that name"],
    );
    let misspelt = scratch
        .packer()
        .rule(Rule::new("all").frames(["run/0", "run/2"]));
    assert_fails(misspelt, &["\"run/2\""]);
}

#[test]
fn cut_sheets_take_maps_and_drawn_scales_from_a_warm_cache_too() {
    let scratch = with_images(&[
        ("boss", 4, 4),
        ("boss_n", 4, 4),
        ("boss@2x", 8, 8),
        ("run_strip2", 4, 4),
        ("run_n_strip2", 4, 4),
        ("run_strip2@2x", 8, 8),
    ]);
    scratch.write("art/boss.xml", TWO_FRAMES);
    let packer = scratch
        .packer()
        .name("sprites")
        .scales([1.0, 2.0])
        .map("_n")
        .cache(scratch.path("cache"));
    packer.pack().unwrap();
    scratch.draw("art/boss@2x.png", &unique(8, 8, 77));
    let packed = packer.pack().unwrap();
    assert_eq!((names(&packed).len(), packed.warnings()), (4, &[][..]));
    let large = bundle_at(&packed, 2.0);
    for (name, map, drawn) in [("boss/idle_2", 1, 77), ("run/1", 4, 5)] {
        let maps = packed.pages_of(1.0, Some("_n")).unwrap();
        assert_shows(
            maps,
            &frame(&packed, name),
            &part_of(&unique(4, 4, map), Rect::new(2, 0, 2, 4)),
        );
        assert_shows(
            large.pages(),
            &large.get(name).unwrap(),
            &part_of(&unique(8, 8, drawn), Rect::new(4, 0, 4, 8)),
        );
    }
}

#[test]
fn a_rule_for_any_page_decides_for_the_sheet_and_a_sound_descriptor_beats_a_damaged_one() {
    let scratch = with_images(&[("a", 4, 4), ("b", 4, 4)]);
    let atlas =
        "a.png\nsize: 4,4\none\nbounds: 0,0,2,2\n\nb.png\nsize: 4,4\ntwo\nbounds: 0,0,2,2\n";
    scratch.write("art/a.pack", atlas);
    scratch.write("art/a.json", r#"{"frames": "#);
    let sprites = |rule: Rule| names(&scratch.packer().rule(rule).pack().unwrap()).join(" ");
    assert_eq!(sprites(Rule::new("a.png").trim(true)), "a/one a/two");
    assert_eq!(sprites(Rule::new("b.png").sheet(true)), "b/one b/two");
    for page in ["a.png", "b.png"] {
        assert_eq!(sprites(Rule::new(page).sheet(false)), "a b");
    }
}

#[test]
fn an_unpacked_frame_is_not_cut_again() {
    let scratch = Scratch::new();
    packer_of([("run_strip2", unique(4, 4, 0))])
        .pack_to(scratch.path("out"))
        .unwrap();
    let sheet = spritebake::Sheet::open(scratch.path("out/sprites.json")).unwrap();
    sheet.unpack(scratch.path("art")).unwrap();
    assert_eq!(names(&scratch.packer().pack().unwrap()), ["run_strip2"]);
}

#[test]
fn sure_sheets_get_one_line_and_a_file_of_rules_that_cut_them() {
    let scratch = Scratch::new();
    let strip = drawn(160, 16, |x, y| match (x % 16, y) {
        (3..13, 2..14) => [200, x as u8 / 16, 0, 255],
        _ => CLEAR,
    });
    scratch.draw("art/idle.png", &strip);
    scratch.draw("art/walk.png", &strip);
    let file = scratch.path("out/.art.spritebake/suggested.json");
    let warnings = scratch
        .packer()
        .pack_to(scratch.path("out"))
        .unwrap()
        .warnings;
    assert_eq!(warnings.len(), 1);
    let parts = [
        "idle.png",
        "`grid`",
        r#"{ "cell_size": 16 }"#,
        "walk.png",
        file.to_str().unwrap(),
    ];
    assert_mentions(&warnings[0], &parts);

    std::fs::copy(&file, scratch.path("art/spritebake.json")).unwrap();
    let summary = scratch.packer().pack_to(scratch.path("out")).unwrap();
    assert_eq!(
        (summary.sprites, summary.warnings, file.exists()),
        (20, vec![], false)
    );

    scratch.write("art/spritebake.json", "");
    assert_mentions(scratch.packer().suggest().unwrap(), &["cell_size"]);
}

#[test]
fn the_delays_that_a_gif_splitter_puts_in_names_time_the_animation() {
    let scratch = Scratch::with(&["art/frame_0_delay-0.05s.png", "art/frame_1_delay-0.2s.png"]);
    let packed = scratch.packer().pack().unwrap();
    let durations = packed.atlas().animation("frame").unwrap().durations();
    assert_eq!(
        Vec::from_iter(durations.iter().map(|it| it.as_millis())),
        [50, 200]
    );
}
