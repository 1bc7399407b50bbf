//! Rules that rename files, list frames, cut grids and add boxes.

use spritebake::{Grid, NamedBox, Packed, Packer, Rule, Size};

use crate::support::*;

fn sprites(names: &[&str]) -> Packer {
    packer_of(
        (0..)
            .zip(names)
            .map(|(seed, &name)| (name, unique(2, 2, seed))),
    )
}

fn frames_of<'a>(packed: &'a Packed, animation: &str) -> Vec<&'a str> {
    let animation = packed.atlas().animation(animation).unwrap();
    animation
        .frames()
        .iter()
        .map(|frame| frame.name())
        .collect()
}

#[test]
fn a_new_name_can_hold_what_the_wildcards_matched() {
    let scratch = Scratch::with(&["art/{x}/alienBlue_walk_1.png", "art/{x}/alienPink_idle.png"]);
    scratch.write(
        "art/{x}/spritebake.json",
        r#"{"rules": [{"match": "alien*_*", "name": "alien/{1}/{2}"}, {"match": "*_idle.png", "name": "{1}/{}"}]}"#,
    );
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(
        names(&packed),
        ["{x}/alien/Blue/walk_1", "{x}/alienPink/alienPink_idle"]
    );
}

#[test]
fn an_unknown_placeholder_is_an_error() {
    for (name, message) in [
        ("{3}", "only {} and {1} to {2}"),
        ("{0}", "{0}"),
        ("a/{stem}", "{stem}"),
    ] {
        let packer = sprites(&["a_b"]).rule(Rule::new("*_*").name(name));
        assert_fails(packer, &["\"*_*\"", "unknown placeholder", message]);
    }
}

#[test]
fn a_frame_list_takes_patterns_and_ranges() {
    let all = sprites(&[
        "idle", "w_08", "w_09", "w_10", "t/1", "t/2", "t/10", "odd[1]",
    ]);
    for (entries, expected) in [
        (&["w_*", "idle"][..], &["w_08", "w_09", "w_10", "idle"][..]),
        (&["w_08..10"], &["w_08", "w_09", "w_10"]),
        (&["t/{2..1}", "t/1?"], &["t/2", "t/1", "t/10"]),
        (&["t/*"], &["t/1", "t/2", "t/10"]),
        (&["odd[1]"], &["odd[1]"]),
    ] {
        let rule = Rule::new("go")
            .frames(entries.iter().copied())
            .pivot(spritebake::Anchor::TopLeft);
        let packed = all.clone().rule(rule).pack().unwrap();
        assert_eq!(frames_of(&packed, "go"), expected);
        // The rule reaches those frames and no others.
        for frame in packed.atlas().frames() {
            assert_eq!(frame.pivot().x == 0.0, expected.contains(&frame.name()));
        }
    }
    for (entry, missing) in [("t/1..4000000000", "\"t/3\""), ("x*", "\"x*\"")] {
        assert_fails(
            all.clone().rule(Rule::new("go").frames([entry])),
            &["\"go\"", missing],
        );
    }
    let endless = Rule::new("go").frames(["*"; 20]);
    assert_fails(
        all.max_sprites(10).rule(endless),
        &["more than 100", "max_sprites"],
    );
}

#[test]
fn the_rows_of_a_grid_become_animations() {
    let scratch = Scratch::new();
    // The last cell is empty.
    scratch.draw(
        "art/npc.png",
        &drawn(4, 6, |x, y| if x >= 2 && y >= 4 { CLEAR } else { RED }),
    );
    let rule = r#"{"match": "npc", "grid": {"count": [2, 3], "skip_empty": true, "rows": ["down", "", "up"]}}"#;
    scratch.write(
        "art/spritebake.json",
        format!(r#"{{"rules": [{rule}, {{"match": "up", "fps": 4}}]}}"#),
    );
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(packed.atlas().animations().len(), 2);
    assert_eq!(frames_of(&packed, "npc/down"), ["npc/0", "npc/1"]);
    assert_eq!(frames_of(&packed, "npc/up"), ["npc/4"]);
    assert_eq!(
        packed
            .atlas()
            .animation("npc/up")
            .unwrap()
            .pass_duration()
            .as_millis(),
        250
    );

    let too_few = Rule::new("npc").grid(Grid::count(2, 3).rows(["down"]));
    assert_fails(
        scratch.packer().rule(too_few),
        &["npc.png: has 3 rows of cells", "1 name;"],
    );
}

fn with_rows(rows: [&str; 2]) -> Packer {
    sprites(&["npc"]).rule(Rule::new("npc").grid(Grid::count(2, 2).rows(rows)))
}

#[test]
fn messages_about_the_names_of_rows_call_them_rows() {
    assert_fails(with_rows(["up", "/"]), &["npc: the row \"/\" cannot name"]);
    let packed = with_rows(["up", "up"]).pack().unwrap();
    assert_mentions(packed.warnings().concat(), &["several rows called \"up\""]);
}

#[test]
fn rows_that_are_all_unnamed_give_no_animation() {
    assert_eq!(with_rows(["", ""]).pack().unwrap().atlas().animations(), []);
}

#[test]
fn spare_pixels_at_a_grids_edge_can_be_allowed() {
    let image = unique(9, 5, 1);
    let cut = |grid| packer_of([("t", image.clone())]).rule(Rule::new("t").grid(grid));
    assert_fails(cut(Grid::cell_size(4, 4)), &["`allow_spare`"]);
    for grid in [Grid::cell_size(4, 5), Grid::count(2, 1)] {
        let packed = cut(grid.allow_spare(true)).pack().unwrap();
        assert_eq!(names(&packed), ["t/0", "t/1"]);
        assert_shows(
            packed.pages(),
            &frame(&packed, "t/1"),
            &drawn(4, 5, |x, y| pixel(&image, x + 4, y)),
        );
    }
    assert_fails(
        cut(Grid::cell_size(10, 4).allow_spare(true)),
        &["width of 9 px"],
    );
}

#[test]
fn boxes_add_up_by_name() {
    let scratch = Scratch::with(&["art/hero/idle.png", "art/hero/kick.png"]);
    let file = r#"{"rules": [{"match": "hero/**", "boxes": {"hurt": [0, 0, 4, 4], "feet": [-1, 3, 6, 1]}}]}"#;
    scratch.write("art/spritebake.json", file);
    let (hit, hurt) = (
        NamedBox::new("hit", 4, 1, Size::new(2, 2)),
        NamedBox::new("hurt", 1, 1, Size::new(2, 3)),
    );
    let packed = scratch
        .packer()
        .rule(Rule::new("kick").boxes(&[hit, hurt]))
        .pack()
        .unwrap();
    let feet = NamedBox::new("feet", -1, 3, Size::new(6, 1));
    assert_eq!(
        frame(&packed, "hero/idle").boxes(),
        [NamedBox::new("hurt", 0, 0, Size::new(4, 4)), feet]
    );
    assert_eq!(frame(&packed, "hero/kick").boxes(), [feet, hit, hurt]);

    scratch.write("art/spritebake.json", file.replace("6, 1]", "-6, 1]"));
    assert_fails(
        scratch.packer(),
        &["spritebake.json: line 1: `rules[0].boxes.feet` must be [x, y, width, height]"],
    );
}
