//! Animated GIF, APNG and WebP.

use spritebake::{Packed, Repeat};

use crate::make::gif::{self, KEEP};
use crate::make::{png, webp};
use crate::packed::{
    BLUE, CLEAR, GREEN, RED, assert_refused, cels, distance, fixture, milliseconds, pack,
};

const HALF_BLUE: [u8; 4] = [0, 0, 255, 128];
const HALF_BLUE_ON_RED: [u8; 4] = [127, 0, 128, 255];

fn repeat(packed: &Packed) -> Repeat {
    packed.atlas().animation("art").unwrap().repeat()
}

#[test]
fn gif_frames_build_on_each_other() {
    let frames = [
        gif::frame(0, &[1, 1, 1], 5, KEEP),
        gif::frame(1, &[2, 0], 5, gif::RESTORE),
        gif::frame(2, &[3], 5, gif::CLEAR_AFTER),
        gif::frame(0, &[2], 5, KEEP),
    ];
    assert_eq!(
        cels(&pack(&gif::file(3, 1, &frames))),
        [
            [RED, RED, RED],
            [RED, GREEN, RED],
            [RED, RED, BLUE],
            [GREEN, RED, CLEAR]
        ]
    );
}

#[test]
fn gif_delays_below_twenty_milliseconds_are_a_tenth_of_a_second() {
    let frames = [0, 1, 2, 250].map(|delay| gif::frame(0, &[1], delay, KEEP));
    let packed = pack(&gif::file(1, 1, &frames));
    assert_eq!(milliseconds(&packed, "art"), [100, 100, 20, 2500]);
}

#[test]
fn a_gif_counts_the_plays_after_the_first() {
    for (block, expected) in [
        (Vec::new(), Repeat::Times(1)),
        (gif::looping(0), Repeat::Forever),
        (gif::looping(2), Repeat::Times(3)),
    ] {
        let blocks = [
            block,
            gif::frame(0, &[1], 5, KEEP),
            gif::frame(0, &[2], 5, KEEP),
        ];
        assert_eq!(repeat(&pack(&gif::file(1, 1, &blocks))), expected);
    }
}

#[test]
fn a_blank_frame_keeps_its_place_and_time() {
    let frames = [(1, 3), (0, 4), (2, 5)]
        .map(|(index, delay)| gif::frame(0, &[index], delay, gif::CLEAR_AFTER));
    let packed = pack(&gif::file(1, 1, &frames));
    assert_eq!(cels(&packed), [[RED], [CLEAR], [GREEN]]);
    assert_eq!(milliseconds(&packed, "art"), [30, 40, 50]);
}

#[test]
fn a_gif_canvas_grows_for_its_first_frame_and_cuts_off_the_others() {
    let frames = [
        gif::frame(0, &[1, 1], 5, KEEP),
        gif::frame(1, &[2, 3], 5, KEEP),
        gif::frame(7, &[3], 5, KEEP),
    ];
    assert_eq!(
        cels(&pack(&gif::file(0, 0, &frames))),
        [[RED, RED], [RED, GREEN], [RED, GREEN]]
    );
}

#[test]
fn a_gif_needs_no_trailer() {
    let mut file = gif::file(1, 1, &[gif::frame(0, &[3], 5, KEEP)]);
    file.pop();
    assert_eq!(cels(&pack(&file)), [[BLUE]]);
}

#[test]
fn apng_frames_blend_and_dispose() {
    let packed = pack(&png::file(&[
        png::header(2, 1, 8, png::RGBA),
        png::animation(4, 3),
        png::frame(0, 0, 2, [1, 50], 0, 0),
        png::row([RED, RED].as_flattened()),
        png::frame(1, 1, 1, [7, 0], 2, 1),
        png::frame_row(2, &HALF_BLUE),
        png::frame(3, 0, 1, [0, 1], 1, 0),
        png::frame_row(4, &HALF_BLUE),
        png::frame(5, 1, 1, [1, 100], 0, 1),
        png::frame_row(6, &CLEAR),
    ]));
    assert_eq!(
        cels(&packed),
        [
            [RED, RED],
            [RED, HALF_BLUE_ON_RED],
            [HALF_BLUE, RED],
            [CLEAR, RED]
        ]
    );
    assert_eq!(milliseconds(&packed, "art"), [20, 70, 100, 10]);
    assert_eq!(repeat(&packed), Repeat::Times(3));
}

#[test]
fn an_apng_may_describe_its_first_frame_before_the_animation() {
    let mut chunks = vec![
        png::header(1, 1, 8, png::RGBA),
        png::frame(0, 0, 1, [1, 50], 0, 0),
        png::animation(2, 0),
        png::row(&RED),
        png::frame(1, 0, 1, [1, 25], 0, 0),
        png::frame_row(2, &BLUE),
    ];
    let packed = pack(&png::file(&chunks));
    assert_eq!(cels(&packed), [[RED], [BLUE]]);
    assert_eq!(milliseconds(&packed, "art"), [20, 40]);

    // Without `acTL` it is a still.
    chunks.remove(2);
    assert_eq!(cels(&pack(&png::file(&chunks))), [[RED]]);
}

fn sixteen_bit_apng_with_a_cover(claimed_frames: u32) -> Vec<u8> {
    png::file(&[
        png::header(1, 1, 16, png::RGB),
        png::animation(claimed_frames, 0),
        png::row(&[255, 255, 0, 0, 0, 0]),
        png::frame(0, 0, 1, [1, 10], 0, 0),
        png::frame_row(1, &[0, 0, 255, 255, 0, 0]),
        png::frame(2, 0, 1, [1, 10], 0, 0),
        png::frame_row(3, &[0, 0, 0, 0, 255, 255]),
    ])
}

#[test]
fn the_cover_of_an_apng_is_not_one_of_its_frames() {
    let packed = pack(&sixteen_bit_apng_with_a_cover(2));
    assert_eq!(cels(&packed), [[GREEN], [BLUE]]);
    assert_eq!(repeat(&packed), Repeat::Forever);
}

#[test]
fn an_apng_that_has_lost_frames_is_refused() {
    assert_refused(&sixteen_bit_apng_with_a_cover(3), &["cut short"]);
}

#[test]
fn webp_frames_blend_and_dispose_on_a_transparent_canvas() {
    let frames = [
        webp::frame(0, &[RED, RED, RED], 16, 0),
        webp::frame(2, &[HALF_BLUE, GREEN], 0, webp::CLEAR_AFTER),
        webp::frame(0, &[HALF_BLUE], 1000, webp::REPLACE),
    ];
    let packed = pack(&webp::file(4, 0, &frames));
    assert_eq!(
        cels(&packed),
        [
            [RED, RED, RED, CLEAR],
            [RED, RED, HALF_BLUE_ON_RED, GREEN],
            [HALF_BLUE, RED, CLEAR, CLEAR]
        ]
    );
    assert_eq!(milliseconds(&packed, "art"), [16, 100, 1000]);
    assert_eq!(repeat(&packed), Repeat::Forever);
}

#[test]
fn a_webp_canvas_is_transparent_even_if_alpha_is_not_declared() {
    let frames = [0, 2].map(|x| webp::frame(x, &[RED], 16, webp::CLEAR_AFTER));
    let mut file = webp::file(3, 0, &frames);
    const FLAGS: usize = 20;
    file[FLAGS] &= !0x10;
    assert_eq!(
        cels(&pack(&file)),
        [[RED, CLEAR, CLEAR], [CLEAR, CLEAR, RED]]
    );
}

#[test]
fn a_lossy_webp_keeps_its_alpha() {
    let packed = pack(&fixture("lossy.webp"));
    let at_sides: Vec<_> = cels(&packed)
        .iter()
        .flat_map(|cel| [cel[4], cel[28]])
        .collect();
    assert!(
        distance(
            &at_sides,
            &[[200, 40, 40, 255], CLEAR, CLEAR, [40, 40, 200, 128]]
        ) < 8
    );
    assert_eq!(milliseconds(&packed, "art"), [40, 70]);
    assert_eq!(repeat(&packed), Repeat::Times(2));
}
