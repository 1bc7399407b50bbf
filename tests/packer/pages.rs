//! Page sizes, groups, limits and impossible options.

use spritebake::{ErrorKind, Grid, Image, Packer, Rect, Rule, Size, Strategy};

use crate::support::*;

fn squares(count: u8, side: u32) -> Packer {
    (0..count).fold(Packer::empty(), |packer, seed| {
        packer.sprite(format!("s{seed}x"), unique(side, side, seed))
    })
}

fn page_sizes(packer: Packer) -> Vec<Size> {
    packer
        .pack()
        .unwrap()
        .pages()
        .iter()
        .map(Image::size)
        .collect()
}

#[test]
fn every_sprite_that_is_too_large_is_named_with_the_numbers_and_the_remedy() {
    let scratch = Scratch::with(&["art/fine.png"]);
    scratch.draw("art/long.png", &solid(65, 1, RED));
    scratch.draw("art/tall.png", &block(9, 90, Rect::new(1, 1, 2, 70)));
    let error = scratch
        .packer()
        .trim(true)
        .max_size(64, 64)
        .pack()
        .unwrap_err();
    assert_eq!(
        (error.kind(), error.paths().count()),
        (ErrorKind::DoesNotFit, 2)
    );
    assert_mentions(
        error,
        &[
            "art/long.png",
            "65x1",
            "64x64",
            "max_size",
            "art/tall.png",
            "2x70 after trimming",
        ],
    );
}

#[test]
fn a_sprite_as_large_as_the_page_fits_it() {
    assert_eq!(
        page_sizes(squares(1, 64).max_size(64, 64)),
        [Size::new(64, 64)]
    );
    assert_eq!(
        page_sizes(squares(1, 128).power_of_two(true)),
        [Size::new(128, 128)]
    );
}

#[test]
fn what_does_not_fit_goes_to_numbered_pages() {
    let packed = squares(5, 7).max_size(16, 16).pack().unwrap();
    let files: Vec<_> = packed
        .files()
        .iter()
        .map(|file| file.name.as_str())
        .collect();
    assert_eq!(
        files,
        [
            "sprites-0.png",
            "sprites-1.png",
            "sprites.rs",
            "sprites-0.json",
            "sprites-1.json",
            "sprites.bin"
        ]
    );
    for page in packed.atlas().pages() {
        assert!(
            page.frames()
                .iter()
                .enumerate()
                .all(|(index, frame)| frame.index_in_page() == index)
        );
    }
    assert!(
        squares(1, 7)
            .numbered_pages(true)
            .pack()
            .unwrap()
            .file("sprites-0.png")
            .is_some()
    );
}

#[test]
fn the_shape_options_reach_the_pages() {
    assert_eq!(
        page_sizes(squares(5, 7).max_size(16, 16).equal_pages(true)),
        [Size::new(16, 16); 2]
    );
    assert_eq!(
        page_sizes(squares(1, 7).max_size(20, 10).fixed_size(true)),
        [Size::new(20, 10)]
    );
    assert_eq!(
        page_sizes(squares(2, 7).square(true).multiple_of(5)),
        [Size::new(20, 20)]
    );
    assert_fails(
        squares(5, 7).max_size(16, 16).max_pages(1),
        &["1 page", "1 sprite over", "x)"],
    );
}

#[test]
fn each_group_gets_one_page_or_an_error() {
    let packer = squares(6, 7)
        .max_size(16, 16)
        .rule(Rule::new("s[024]x").group("even"))
        .rule(Rule::new("s[135]x").group("odd"));
    let packed = packer.pack().unwrap();
    let pages: Vec<_> = packed
        .atlas()
        .frames()
        .iter()
        .map(|frame| frame.page())
        .collect();
    assert!(
        pages == [0, 1, 0, 1, 0, 1] || pages == [1, 0, 1, 0, 1, 0],
        "{pages:?}"
    );
    assert_fails(
        packer.rule(Rule::new("*").group("all")),
        &["group \"all\"", "16x16", "s0x"],
    );
}

#[test]
fn a_grid_keeps_a_cell_for_each_tile_even_if_two_are_alike() {
    let tiles = [
        ("a", solid(4, 4, RED)),
        ("b", solid(4, 4, RED)),
        ("c", solid(4, 4, BLUE)),
    ];
    let packed = packer_of(tiles)
        .strategy(Strategy::Grid)
        .padding(0)
        .max_size(12, 4)
        .pack()
        .unwrap();
    assert_eq!(
        packed
            .atlas()
            .frames()
            .iter()
            .map(|frame| frame.rect().x)
            .collect::<Vec<_>>(),
        [0, 4, 8]
    );
}

#[test]
fn extreme_options_are_errors() {
    type Setter = fn(Packer, u32) -> Packer;
    let setters: [Setter; 7] = [
        Packer::padding,
        Packer::extrude,
        Packer::border,
        Packer::align,
        Packer::multiple_of,
        Packer::mip_levels,
        |packer, side| packer.max_size(side, side),
    ];
    for set in setters {
        for value in [u32::MAX, 1 << 31, 1 << 20] {
            assert_eq!(
                set(squares(2, 3), value).pack().unwrap_err().kind(),
                ErrorKind::Options
            );
        }
    }
    for set in [
        Packer::align,
        Packer::multiple_of,
        Packer::max_pages,
        |packer, side| packer.max_size(side, 8),
    ] as [Setter; 4]
    {
        assert_eq!(
            set(squares(2, 3), 0).pack().unwrap_err().kind(),
            ErrorKind::Options
        );
    }
    assert_fails(squares(1, 3).jobs(0), &["`jobs` is 0"]);
    assert_fails(squares(1, 3).name("../up"), &["\"../up\"", "`name`"]);
    assert_eq!(
        page_sizes(squares(1, 3).trim(true).trim_margin(u32::MAX)),
        [Size::new(3, 3)]
    );
}

#[test]
fn each_limit_names_its_option() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    for (packer, option) in [
        (scratch.packer().max_image_side(3), "max_image_side"),
        (scratch.packer().max_total_pixels(31), "max_total_pixels"),
        (scratch.packer().max_sprites(1), "max_sprites"),
        (
            scratch
                .packer()
                .max_sprites(20)
                .rule(Rule::new("*").grid(Grid::cell_size(1, 1))),
            "max_sprites",
        ),
        (scratch.packer().max_file_size(10), "max_file_size"),
        (
            scratch.packer().max_size(65_536, 65_536).fixed_size(true),
            "max_total_pixels",
        ),
    ] {
        let error = packer.pack().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        assert_mentions(error, &[option]);
    }
}

#[test]
fn nothing_to_pack_is_an_error() {
    assert_fails(Packer::empty(), &["no sprites"]);
    assert_fails(packer_of([("a", solid(0, 3, RED))]), &["a: has no pixels"]);
    assert_fails(
        packer_of([("a", solid(2, 2, CLEAR))])
            .rule(Rule::new("a").grid(Grid::count(2, 1).skip_empty(true))),
        &["nothing to pack"],
    );
}
