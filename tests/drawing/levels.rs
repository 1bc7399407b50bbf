//! What a level editor stores: flip bits, tile numbers and paths.

use spritebake::{
    AlphaMode, Atlas, Frame, Insets, NineSlice, Point, Rect, RectF, Size, Transform, natural_order,
};

use crate::oracle::{Packed, ROTATIONS, numbered, pixels_of};
use crate::raster::Bitmap;

#[test]
fn tiled_flips_swap_the_axes_first_and_keep_the_tile_in_its_cell() {
    let (size, kept) = (Size::new(5, 3), Rect::new(1, 0, 3, 2));
    for (bits, rotation) in (0..32_u32).flat_map(|bits| ROTATIONS.map(|it| (bits, it))) {
        let [diagonal, flip_y, flip_x, is_y_up, is_sliced] =
            [1, 2, 4, 8, 16].map(|it| bits & it != 0);
        let packed = Packed::new(numbered(size, kept), kept, rotation, Point::new(1, 1));
        let sliced = packed
            .frame
            .with_nine_slice(NineSlice::new(Insets::new(2, 1, 1, 1)));
        let frame = if is_sliced { sliced } else { packed.frame };
        let cell = if diagonal { size.turned() } else { size };
        let filling = Transform::filling(Rect::at(Point::default(), cell).to_f32());
        let transform = filling.tiled_flips(bits << 29 | 17);
        let transform = if is_y_up { transform.y_up() } else { transform };
        let mut screen = Bitmap::filled(cell, 0);
        for (piece, transform) in frame.pieces(transform) {
            screen.draw(&packed.page, &piece.quad(transform));
        }
        for (column, row) in pixels_of(cell) {
            let x = if flip_x {
                cell.width - 1 - column
            } else {
                column
            };
            let y = if flip_y == is_y_up {
                row
            } else {
                cell.height - 1 - row
            };
            let (x, y) = if diagonal { (y, x) } else { (x, y) };
            let expected = packed.sprite.sample(x.into(), y.into());
            assert_eq!(screen.sample(column.into(), row.into()), expected, "{bits}");
            assert!(frame.hit(transform, [column as f32 + 0.5, row as f32 + 0.5]));
        }
    }
}

#[test]
fn ldtk_has_x_in_its_low_bit() {
    let cell = Transform::filling(RectF::new(0.0, 0.0, 8.0, 8.0));
    let expected = [
        cell,
        cell.flip_x(true),
        cell.flip_y(true),
        cell.flip_x(true).flip_y(true),
    ];
    assert_eq!([0, 1, 2, 3].map(|bits| cell.ldtk_flips(bits)), expected);
}

fn with_atlas(check: impl FnOnce(Atlas<'_>)) {
    let mut names = Vec::from_iter(
        "door tiles/door ui/panel v1.2 ground ground/0 ground/1 ground/01 ground/3 ground/10 \
         ground/x/2 ground2/2 Ground/2"
            .split(' '),
    );
    names.sort_by(|a, b| natural_order(a, b));
    let frames = Vec::from_iter(
        names
            .iter()
            .map(|name| Frame::new(name, 0, Rect::default())),
    );
    check(Atlas::new(&[], &frames, &[], AlphaMode::Straight));
}

#[test]
fn cells_keep_their_numbers_where_some_are_missing() {
    with_atlas(|atlas| {
        let grid = atlas.grid("ground").unwrap();
        let names = [0, 1, 2, 3, 10, usize::MAX].map(|at| grid.cell(at).map_or("", |it| it.name()));
        assert_eq!(
            names,
            ["ground/0", "ground/1", "", "ground/3", "ground/10", ""]
        );
        assert_eq!(grid.tiled_cell(0xf000_0000 | 8, 5), atlas.get("ground/3"));
        assert_eq!([0, 4].map(|gid| grid.tiled_cell(gid, 5)), [None; 2]);
        assert_eq!(
            ["tiles", "groun", "door"].map(|name| atlas.grid(name)),
            [None; 3]
        );
    });
}

#[test]
fn a_path_finds_the_longest_name_that_it_ends_in() {
    with_atlas(|atlas| {
        for (path, expected) in [
            ("../art/tiles/door.png", Some("tiles/door")),
            (r"C:\game\art\tiles\door.PNG", Some("tiles/door")),
            ("../art/door.aseprite", Some("door")),
            (
                &(r"far\".repeat(200) + r"tiles\door.png"),
                Some("tiles/door"),
            ),
            ("door", Some("door")),
            ("art/ui/panel.9.png", Some("ui/panel")),
            ("./v1.2.png", Some("v1.2")),
            ("trapdoor.png", None),
            ("panel.png", Some("ui/panel")),
            ("", None),
        ] {
            assert_eq!(
                atlas.get_by_path(path).map(|it| it.name()),
                expected,
                "{path}"
            );
        }
        assert_eq!(
            atlas.grid_by_path(r"..\art\ground.png").unwrap().name(),
            "ground"
        );
        assert_eq!(atlas.grid_by_path("art/tiles.png"), None);
    });
}
