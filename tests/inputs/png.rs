//! PNG in each colour type and depth.

use crate::make::png::{GREY, GREY_ALPHA, INDEXED, RGB, RGBA, chunk, file, header, row};
use crate::packed::{BLACK, CLEAR, RED, assert_refused, cels, packer, still};

fn linear_gamma() -> Vec<u8> {
    chunk(b"gAMA", &100_000_u32.to_be_bytes())
}

fn red() -> Vec<u8> {
    file(&[header(1, 1, 8, RGBA), row(&RED)])
}

#[test]
fn grey_keeps_its_value_whatever_the_gamma() {
    for gamma in [Vec::new(), linear_gamma()] {
        let grey = file(&[header(1, 1, 8, GREY), gamma, row(&[128])]);
        assert_eq!(still(&grey), [[128, 128, 128, 255]]);
    }
}

#[test]
fn grey_and_rgba_files_share_a_page() {
    let grey = file(&[header(1, 1, 8, GREY_ALPHA), row(&[70, 200])]);
    let packed = packer("a.png", &grey)
        .file_bytes("b.png", red())
        .pack()
        .unwrap();
    assert_eq!(cels(&packed), [[[70, 70, 70, 200]], [RED]]);
}

#[test]
fn sixteen_bit_samples_become_the_nearest_eight_bit_ones() {
    let pixel = |colour, samples: &[u8]| still(&file(&[header(1, 1, 16, colour), row(samples)]))[0];
    assert_eq!(pixel(RGBA, &[0x80; 8]), [128; 4]);
    assert_eq!(
        pixel(RGB, &[0, 0xff, 0xff, 0, 0xff, 0xff]),
        [1, 254, 255, 255]
    );
    assert_eq!(pixel(GREY, &[0x12, 0x34]), [0x12, 0x12, 0x12, 255]);
    assert_eq!(pixel(GREY_ALPHA, &[9, 9, 7, 7]), [9, 9, 9, 7]);
}

#[test]
fn palette_colours_are_unchanged_at_every_depth() {
    for (depth, indices) in [(1, &[0x40][..]), (2, &[0x10]), (4, &[1]), (8, &[0, 1])] {
        let indexed = file(&[
            header(2, 1, depth, INDEXED),
            linear_gamma(),
            chunk(b"PLTE", &[10, 20, 30, 200, 100, 50]),
            chunk(b"tRNS", &[128]),
            row(indices),
        ]);
        assert_eq!(still(&indexed), [[10, 20, 30, 128], [200, 100, 50, 255]]);
    }
}

#[test]
fn an_index_past_the_palette_is_black() {
    let indexed = file(&[
        header(1, 1, 8, INDEXED),
        chunk(b"PLTE", &[1, 2, 3]),
        row(&[9]),
    ]);
    assert_eq!(still(&indexed), [BLACK]);
}

#[test]
fn a_transparent_colour_is_honoured() {
    let key = chunk(b"tRNS", &[0, 1, 0, 2, 0, 3]);
    let keyed = file(&[header(2, 1, 8, RGB), key, row(&[1, 2, 3, 255, 0, 0])]);
    assert_eq!(still(&keyed), [CLEAR, RED]);
}

#[test]
fn the_tail_of_the_file_does_not_matter() {
    assert_eq!(
        still(&[red(), b"left by an editor".to_vec()].concat()),
        [RED]
    );
    assert_eq!(still(&red()[..red().len() - 12]), [RED]);
}

#[test]
fn broken_metadata_does_no_harm() {
    let mut comment = chunk(b"tEXt", b"no separator");
    *comment.last_mut().unwrap() ^= 1;
    let profile = chunk(b"iCCP", b"sRGB\0\0not deflated");
    assert_eq!(
        still(&file(&[header(1, 1, 8, RGBA), comment, profile, row(&RED)])),
        [RED]
    );
}

#[test]
fn damage_to_any_chunk_that_makes_pixels_is_noticed() {
    let chunks = [
        header(1, 1, 8, INDEXED),
        chunk(b"PLTE", &[1, 2, 3]),
        chunk(b"tRNS", &[9]),
        row(&[0]),
    ];
    for (damaged, name) in ["IHDR", "PLTE", "tRNS", "IDAT"].into_iter().enumerate() {
        let mut chunks = chunks.clone();
        *chunks[damaged].last_mut().unwrap() ^= 1;
        assert_refused(
            &file(&chunks),
            &[&format!("its {name} chunk fails its checksum")],
        );
    }
}

#[test]
fn missing_rows_are_noticed() {
    assert_refused(&file(&[header(1, 2, 8, RGBA), row(&RED)]), &["damaged"]);
}

/// The `png` crate would panic on this.
#[test]
fn a_palette_may_end_within_a_colour() {
    let chunks = [header(1, 1, 4, INDEXED), chunk(b"PLTE", &[1; 4]), row(&[0])];
    assert_eq!(still(&file(&chunks)), [[1, 1, 1, 255]]);
}

#[test]
fn an_indexed_file_needs_a_palette() {
    assert_refused(
        &file(&[header(1, 1, 8, INDEXED), row(&[0])]),
        &["no palette"],
    );
}

#[test]
fn the_transparent_index_may_lie_past_the_palette() {
    for (depth, indices) in [(1, &[0x40][..]), (2, &[0x30]), (4, &[0x0f]), (8, &[0, 255])] {
        for surplus in [0, 300] {
            let mut alphas = vec![255; (1 << depth) + surplus];
            alphas[(1 << depth) - 1] = 0;
            let indexed = file(&[
                header(2, 1, depth, INDEXED),
                chunk(b"PLTE", &RED[..3]),
                chunk(b"tRNS", &alphas),
                row(indices),
            ]);
            assert_eq!(still(&indexed), [RED, CLEAR], "depth {depth}");
        }
    }
}
