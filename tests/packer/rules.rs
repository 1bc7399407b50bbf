//! Grids, nine-slices, pivots, colour keys and names.

use spritebake::{Anchor, Grid, Insets, NineSlice, Point, Rect, Rule, Size, Vec2};

use crate::support::*;

#[test]
fn a_grid_is_cut_by_size_or_count_with_margin_and_spacing() {
    let sheet = unique(12, 9, 0);
    for grid in [Grid::cell_size(2, 2), Grid::count(3, 2)] {
        let grid = grid.margin(1).spacing(2);
        let fitting = drawn(12, 8, |x, y| pixel(&sheet, x, y));
        let packed = packer_of([("walk", fitting)])
            .rule(Rule::new("walk").grid(grid.clone()))
            .pack()
            .unwrap();
        assert_eq!(packed.atlas().animation("walk").unwrap().frames().len(), 6);
        assert_shows(
            packed.pages(),
            &frame(&packed, "walk/4"),
            &drawn(2, 2, |x, y| pixel(&sheet, 5 + x, 5 + y)),
        );
        assert_fails(
            packer_of([("walk", sheet.clone())]).rule(Rule::new("walk").grid(grid)),
            &["walk: its height of 9 px", "margin 1", "spacing 2"],
        );
    }
}

#[test]
fn impossible_grids_are_errors() {
    let huge = u32::MAX;
    for grid in [
        Grid::cell_size(0, 1),
        Grid::count(0, 1),
        Grid::count(huge, huge).spacing(huge),
        Grid::count(1, 1).margin(huge),
        Grid::cell_size(huge, 1),
    ] {
        assert_fails(
            packer_of([("a", unique(4, 4, 0))]).rule(Rule::new("a").grid(grid)),
            &["does not divide"],
        );
    }
}

#[test]
fn cells_keep_their_numbers_and_obey_their_own_rules() {
    let strip = drawn(16, 4, |x, y| {
        if x % 4 == 1 && y == 1 && x != 5 {
            RED
        } else {
            CLEAR
        }
    });
    let packed = packer_of([("tiles", strip)])
        .trim(true)
        .rule(Rule::new("tiles").grid(Grid::cell_size(4, 4).skip_empty(true)))
        .rule(Rule::new("tiles/2").trim(false))
        .rule(Rule::new("tiles/3").exclude(true))
        .pack()
        .unwrap();
    assert_eq!(names(&packed), ["tiles/0", "tiles/2"]);
    assert_eq!(
        [
            frame(&packed, "tiles/0").size(),
            frame(&packed, "tiles/2").size()
        ],
        [Size::new(1, 1), Size::new(4, 4)]
    );
    assert_shows(
        packed.pages(),
        &frame(&packed, "tiles/2"),
        &block(4, 4, Rect::new(1, 1, 1, 1)),
    );
}

#[test]
fn nine_slices_are_never_trimmed_or_rotated() {
    let nine_slice = NineSlice::new(Insets::new(1, 2, 3, 4));
    let packer = packer_of([("panel", block(6, 12, Rect::new(2, 2, 2, 8)))])
        .trim(true)
        .rotate(true)
        .rule(Rule::new("panel").nine_slice(nine_slice));
    let packed = packer.pack().unwrap();
    assert_eq!(
        (
            frame(&packed, "panel").rect(),
            frame(&packed, "panel").nine_slice()
        ),
        (Rect::new(0, 0, 6, 12), Some(nine_slice))
    );
    assert_fails(packer.clone().max_size(12, 6), &["6x12"]);
    assert_fails(
        packer.rule(Rule::new("panel").nine_slice(NineSlice::new(Insets::new(4, 0, 4, 0)))),
        &["panel: is 6x12", "4, 0, 4 and 0"],
    );
}

#[test]
fn a_nine_patch_loses_its_markers_and_its_suffix() {
    let packed = spritebake::Packer::new(repository().join("test-assets/sprites"))
        .trim(true)
        .pack()
        .unwrap();
    let marked = decode_png(
        &std::fs::read(repository().join("test-assets/sprites/ui/panel.9.png")).unwrap(),
    );
    let (panel, size) = (frame(&packed, "ui/panel"), marked.size());
    assert!(panel.nine_slice().is_some() && !panel.is_trimmed());
    assert_shows(
        packed.pages(),
        &panel,
        &drawn(size.width - 2, size.height - 2, |x, y| {
            pixel(&marked, x + 1, y + 1)
        }),
    );
}

#[test]
fn pivots_are_exact_under_trim_and_rotation() {
    let packer = packer_of([("a", block(7, 20, Rect::new(1, 2, 2, 9)))])
        .trim(true)
        .rotate(true)
        .max_size(9, 2);
    assert_eq!(
        frame(&packer.pack().unwrap(), "a").pivot(),
        Vec2::new(3.5, 10.0)
    );
    for (anchor, expected) in [
        (Anchor::BottomRight, Vec2::new(7.0, 20.0)),
        (Anchor::Fraction { x: 0.3, y: -0.25 }, Vec2::new(2.1, -5.0)),
        (Anchor::Pixels { x: 1.5, y: 30.0 }, Vec2::new(1.5, 30.0)),
    ] {
        let packed = packer
            .clone()
            .rule(Rule::new("a").pivot(anchor))
            .pack()
            .unwrap();
        assert!(frame(&packed, "a").is_rotated());
        assert_eq!(frame(&packed, "a").pivot(), expected);
    }
    assert_fails(
        packer.rule(Rule::new("a").pivot(Anchor::Pixels {
            x: f64::INFINITY,
            y: 0.0,
        })),
        &["the pivot inf"],
    );
}

#[test]
fn a_colour_key_gives_art_its_alpha() {
    let keyed = drawn(3, 3, |x, y| {
        if (x, y) == (2, 1) {
            RED
        } else {
            [255, 0, 255, 255]
        }
    });
    let packed = packer_of([("a", keyed)])
        .trim(true)
        .rule(Rule::new("a").colour_key([255, 0, 255]))
        .pack()
        .unwrap();
    assert_eq!(
        (frame(&packed, "a").offset(), packed.pages()[0].rgba()),
        (Point::new(2, 1), &RED[..])
    );
}

#[test]
fn rules_override_the_packer_and_later_rules_win() {
    let sprite = block(3, 9, Rect::new(0, 0, 2, 8));
    let packer = packer_of([("a", sprite)])
        .max_size(8, 2)
        .rule(Rule::new("a").trim(true).rotate(true));
    assert!(frame(&packer.pack().unwrap(), "a").is_rotated());
    assert_fails(packer.rule(Rule::new("*").rotate(false)), &["2x8"]);
}

#[test]
fn rules_see_a_renamed_sprite_under_both_names() {
    let packed = packer_of([("old/a", unique(2, 2, 0))])
        .rule(Rule::new("old/*").name("new/{}"))
        .rule(Rule::new("new/a").pivot(Anchor::TopLeft))
        .rule(Rule::new("old/a").group("x"))
        .pack()
        .unwrap();
    assert_eq!(
        (frame(&packed, "new/a").pivot(), packed.warnings()),
        (Vec2::default(), &[][..])
    );
}

#[test]
fn a_rule_that_matches_nothing_is_a_warning() {
    let packed = packer_of([("hero", unique(2, 2, 0))])
        .rule(Rule::new("heor").trim(true))
        .pack()
        .unwrap();
    assert_eq!(packed.warnings(), ["the pattern \"heor\" matches nothing"]);
}
