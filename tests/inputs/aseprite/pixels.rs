//! Colour modes, cels off the canvas, and tilemaps.

use crate::make::aseprite::{
    Cel, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Header, LAYER, Layer, TILEMAP, on, palette, rgb_palette,
    tileset,
};
use crate::packed::{
    BLACK, BLUE, CLEAR, GREEN, RED, assert_refused, assert_says, cels, pack, still,
};

const INDEXED: Header = Header {
    width: 2,
    height: 1,
    depth: 8,
    isolates_groups: false,
    transparent_index: 1,
    pixel_shape: [0, 0],
};

#[test]
fn a_grey_document_has_value_and_alpha() {
    let header = Header {
        depth: 16,
        ..Header::rgba(1, 1)
    };
    let file = header.with(&[LAYER.chunk(), on(0).samples(1, 1, &[70, 200])]);
    assert_eq!(still(&file), [[70, 70, 70, 200]]);
}

#[test]
fn the_transparent_index_has_a_colour_only_on_the_background() {
    for (flags, expected) in [(1, CLEAR), (1 | 8, GREEN)] {
        let layer = Layer { flags, ..LAYER };
        let chunks = [
            palette(&[RED, GREEN]),
            layer.chunk(),
            on(0).samples(2, 1, &[0, 1]),
        ];
        assert_eq!(still(&INDEXED.with(&chunks)), [RED, expected]);
    }
}

#[test]
fn a_palette_holds_until_a_frame_changes_it() {
    let frames = [
        vec![
            rgb_palette(&[[255, 0, 0]]),
            LAYER.chunk(),
            on(0).samples(1, 1, &[0]),
        ],
        vec![on(0).link(0)],
        vec![
            palette(&[[0, 0, 255, 9]]),
            rgb_palette(&[[0, 0, 255]]),
            on(0).link(0),
        ],
    ];
    let packed = pack(&INDEXED.with_frames(&frames));
    assert_eq!(
        cels(&packed),
        [[RED, CLEAR], [RED, CLEAR], [[0, 0, 255, 9], CLEAR]]
    );
}

#[test]
fn what_lies_off_the_canvas_is_cut() {
    let square = [RED, GREEN, BLUE, BLACK];
    for (x, y, expected) in [
        (-1, -1, BLACK),
        (0, -1, BLUE),
        (0, 0, RED),
        (1, 0, CLEAR),
        (i16::MIN, i16::MAX, CLEAR),
    ] {
        let cel = Cel { x, y, ..on(0) };
        let header = Header::rgba(1, 1);
        let image = header.with(&[LAYER.chunk(), cel.samples(2, 2, square.as_flattened())]);
        let map = header.with(&[
            tileset(Some(&[[CLEAR; 4], square])),
            TILEMAP.chunk(),
            cel.tiles(&[1]),
        ]);
        assert_eq!([still(&image), still(&map)], [[expected]; 2]);
    }
}

#[test]
fn tiles_flip_diagonally_and_then_along_the_axes() {
    let tiles = tileset(Some(&[[CLEAR; 4], [RED, GREEN, BLUE, BLACK]]));
    for (entry, expected) in [
        (1, [RED, GREEN, BLUE, BLACK]),
        (1 | FLIP_X, [GREEN, RED, BLACK, BLUE]),
        (1 | FLIP_Y, [BLUE, BLACK, RED, GREEN]),
        (1 | FLIP_DIAGONAL, [RED, BLUE, GREEN, BLACK]),
        (1 | FLIP_DIAGONAL | FLIP_X, [BLUE, RED, BLACK, GREEN]),
        (0, [CLEAR; 4]),
        (-1, [CLEAR; 4]),
    ] {
        let cel = Cel { x: -2, ..on(0) }.tiles(&[0, entry]);
        let file = Header::rgba(2, 2).with(&[tiles.clone(), TILEMAP.chunk(), cel]);
        assert_eq!(still(&file), expected, "{entry:x}");
    }
}

#[test]
fn a_tileset_in_another_file_is_an_error() {
    let file = Header::rgba(2, 2).with(&[tileset(None), TILEMAP.chunk(), on(0).tiles(&[1])]);
    assert_refused(&file, &["tileset is in another file"]);
}

#[test]
fn a_cel_with_too_few_pixels_is_damage() {
    let file = Header::rgba(2, 2).with(&[LAYER.chunk(), on(0).samples(2, 2, &RED)]);
    assert_refused(&file, &["Aseprite file is damaged"]);
}

#[test]
fn oblong_pixels_give_a_warning() {
    let header = Header {
        pixel_shape: [2, 1],
        ..Header::rgba(1, 1)
    };
    let packed = pack(&header.with(&[LAYER.chunk(), on(0).row(&[RED])]));
    assert_says(&format!("{:?}", packed.warnings()), &["2:1"]);
}
