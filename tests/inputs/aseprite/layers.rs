//! How layers are composed.

use crate::make::aseprite::{CHILD, Cel, GROUP, Header, LAYER, Layer, on};
use crate::packed::{
    BLUE, CLEAR, GREEN, RED, Rgba, assert_refused, assert_says, cels, failure, pack, packer, still,
};

fn pixel(chunks: &[Vec<u8>]) -> Rgba {
    still(&Header::rgba(1, 1).with(chunks))[0]
}

fn isolated(chunks: &[Vec<u8>]) -> Rgba {
    let header = Header {
        isolates_groups: true,
        ..Header::rgba(1, 1)
    };
    still(&header.with(chunks))[0]
}

#[test]
fn hidden_and_reference_layers_do_not_show() {
    for (flags, expected) in [(1, BLUE), (0, RED), (1 | 64, RED)] {
        let top = Layer { flags, ..LAYER };
        assert_eq!(
            pixel(&[
                LAYER.chunk(),
                top.chunk(),
                on(1).row(&[BLUE]),
                on(0).row(&[RED])
            ]),
            expected
        );
    }
}

#[test]
fn a_hidden_group_hides_only_what_is_in_it() {
    let layers = [
        Layer { flags: 0, ..GROUP },
        Layer { level: 1, ..GROUP },
        Layer { level: 2, ..LAYER },
        LAYER,
    ];
    let cels = [on(2).row(&[RED, RED]), on(3).row(&[GREEN])];
    let file = Header::rgba(2, 1).with(&[&layers.map(Layer::chunk)[..], &cels].concat());
    assert_eq!(still(&file), [GREEN, CLEAR]);
}

#[test]
fn a_document_with_nothing_visible_gives_a_warning() {
    let packed = pack(&Header::rgba(1, 1).with(&[Layer { flags: 0, ..LAYER }.chunk()]));
    assert_says(&format!("{:?}", packed.warnings()), &["no visible layer"]);
}

#[test]
fn the_opacities_of_layer_and_cel_multiply() {
    let (layer, cel) = (
        Layer {
            opacity: 128,
            ..LAYER
        },
        Cel {
            opacity: 128,
            ..on(0)
        },
    );
    assert_eq!(pixel(&[layer.chunk(), cel.row(&[RED])]), [255, 0, 0, 64]);
}

#[test]
fn a_group_has_an_opacity_only_where_groups_are_composed_alone() {
    let group = Layer {
        opacity: 128,
        ..GROUP
    };
    let chunks = [
        group.chunk(),
        CHILD.chunk(),
        CHILD.chunk(),
        on(1).row(&[RED]),
        on(2).row(&[BLUE]),
    ];
    assert_eq!(pixel(&chunks), BLUE);
    assert_eq!(isolated(&chunks), [0, 0, 255, 128]);
}

#[test]
fn a_blend_mode_stays_inside_a_group_that_is_composed_alone() {
    let addition = Layer { blend: 16, ..CHILD };
    let chunks = [
        LAYER.chunk(),
        GROUP.chunk(),
        addition.chunk(),
        on(0).row(&[RED]),
        on(2).row(&[BLUE]),
    ];
    assert_eq!(pixel(&chunks), [255, 0, 255, 255]);
    assert_eq!(isolated(&chunks), BLUE);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers() {
    for (z_indices, on_top) in [
        ([0, 0, 0], BLUE),
        ([1, 0, 0], BLUE),
        ([2, 0, 0], RED),
        ([0, 0, -1], GREEN),
        ([0, 1, 0], GREEN),
    ] {
        let mut chunks = vec![LAYER.chunk(); 3];
        for ((layer, z_index), colour) in (0..).zip(z_indices).zip([RED, GREEN, BLUE]) {
            chunks.push(
                Cel {
                    z_index,
                    ..on(layer)
                }
                .row(&[colour]),
            );
        }
        assert_eq!(
            [pixel(&chunks), isolated(&chunks)],
            [on_top; 2],
            "{z_indices:?}"
        );
    }
}

#[test]
fn the_background_is_painted_first_whatever_the_z_indexes() {
    let background = Layer {
        flags: 1 | 8,
        ..LAYER
    };
    for (below, above) in [(0, -1), (5, 0)] {
        let chunks = [
            background.chunk(),
            LAYER.chunk(),
            Cel {
                z_index: below,
                ..on(0)
            }
            .row(&[BLUE]),
            Cel {
                z_index: above,
                ..on(1)
            }
            .row(&[RED]),
        ];
        assert_eq!([pixel(&chunks), isolated(&chunks)], [RED; 2]);
    }
}

#[test]
fn each_blend_mode_gives_its_colour() {
    let expected: [[u8; 3]; 19] = [
        [60, 130, 180],  // normal
        [47, 51, 28],    // multiply
        [213, 179, 192], // screen
        [171, 102, 56],  // overlay
        [60, 100, 40],   // darken
        [200, 130, 180], // lighten
        [255, 204, 136], // colour dodge
        [21, 0, 0],      // colour burn
        [94, 103, 129],  // hard light
        [177, 101, 65],  // soft light
        [140, 30, 140],  // difference
        [166, 128, 164], // exclusion
        [50, 144, 210],  // hue
        [180, 105, 60],  // saturation
        [68, 138, 188],  // colour
        [191, 91, 31],   // luminosity
        [255, 230, 220], // addition
        [140, 0, 0],     // subtract
        [255, 196, 57],  // divide
    ];
    for (blend, [red, green, blue]) in (0..).zip(expected) {
        let file = Header::rgba(2, 1).with(&[
            LAYER.chunk(),
            Layer { blend, ..LAYER }.chunk(),
            on(0).row(&[[200, 100, 40, 255]]),
            on(1).row(&[[60, 130, 180, 255]; 2]),
        ]);
        assert_eq!(
            still(&file),
            [[red, green, blue, 255], [60, 130, 180, 255]],
            "mode {blend}"
        );
    }
}

#[test]
fn an_unknown_blend_mode_is_not_guessed_at() {
    let file = Header::rgba(1, 1).with(&[Layer { blend: 19, ..LAYER }.chunk()]);
    assert_refused(&file, &["\"layer\"", "blend mode 19"]);
}

#[test]
fn a_linked_cel_repeats_an_earlier_one() {
    let frames = [
        vec![LAYER.chunk(), on(0).row(&[RED])],
        vec![on(0).uncompressed(GREEN)],
        vec![on(0).link(0)],
        vec![],
        vec![on(0).link(1)],
    ];
    let packed = pack(&Header::rgba(1, 1).with_frames(&frames));
    assert_eq!(cels(&packed), [[RED], [GREEN], [RED], [CLEAR], [GREEN]]);
}

#[test]
fn references_to_nothing_are_damage() {
    let header = Header::rgba(1, 1);
    assert_refused(
        &header.with(&[LAYER.chunk(), on(0).link(0)]),
        &["missing cel"],
    );
    assert_refused(&header.with(&[on(4).row(&[RED])]), &["missing layer"]);
}

#[test]
fn layers_count_towards_the_pixel_limit() {
    let header = Header::rgba(1, 1);
    let huge = header.with(&[LAYER.chunk(), on(0).samples(65_535, 65_535, &RED)]);
    let mut frames = vec![vec![on(0).link(0)]; 100];
    frames[0] = vec![LAYER.chunk(), on(0).row(&[RED; 100])];
    for file in [huge, header.with_frames(&frames)] {
        let message = failure(packer("art.aseprite", &file).max_total_pixels(1000));
        assert_says(&message, &["layers", "max_total_pixels"]);
    }
}

#[test]
fn groups_cannot_nest_without_end() {
    let groups: Vec<_> = (0..1000)
        .map(|level| Layer { level, ..GROUP }.chunk())
        .collect();
    assert_refused(&Header::rgba(1, 1).with(&groups), &["more than 64 groups"]);
}

#[test]
fn a_cel_is_within_the_limits_however_small_the_canvas() {
    let file = Header::rgba(1, 1).with(&[LAYER.chunk(), on(0).samples(65_535, 65_535, &RED)]);
    assert_says(
        &failure(packer("art.aseprite", &file)),
        &["65535x65535", "max_image_side"],
    );
}
