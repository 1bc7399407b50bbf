//! Colour profiles in every type of file.

use image::ImageFormat;
use spritebake::{Packer, Rule};

use crate::make::png::{self, GREY, GREY_ALPHA, INDEXED, RGB, RGBA, chunk, header, row};
use crate::make::{encode, gif, icc, picture, webp, zlib};
use crate::packed::{
    BLACK, CLEAR, RED, Rgba, assert_says, cels, distance, fixture, pack, packer, still,
};

/// An orange in Display P3, and the same in sRGB according to Little CMS.
const STORED: Rgba = [200, 100, 50, 255];
const SEEN: Rgba = [215, 93, 31, 255];

const WHITE: Rgba = [255; 4];

fn iccp(profile: &[u8]) -> Vec<u8> {
    chunk(b"iCCP", &[b"name\0\0", &zlib(profile)[..]].concat())
}

fn png_with(chunks: &[Vec<u8>], pixels: &[Rgba]) -> Vec<u8> {
    let header = header(pixels.len() as u32, 1, 8, RGBA);
    png::file(&[header, chunks.concat(), row(pixels.as_flattened())])
}

fn p3_png(pixels: &[Rgba]) -> Vec<u8> {
    png_with(&[iccp(&icc::display_p3())], pixels)
}

/// The profile is put into two segments, of which the second comes first.
fn jpeg_with(profile: &[u8], file: &[u8]) -> Vec<u8> {
    let segment = |number, part: &[u8]| {
        let length = (part.len() as u16 + 16).to_be_bytes();
        [
            &[0xff, 0xe2][..],
            &length,
            b"ICC_PROFILE\0",
            &[number, 2],
            part,
        ]
        .concat()
    };
    let (start, end) = profile.split_at(100);
    [&file[..2], &segment(2, end), &segment(1, start), &file[2..]].concat()
}

#[track_caller]
fn assert_near(found: &[Rgba], expected: &[Rgba], tolerance: u8) {
    assert!(
        distance(found, expected) <= tolerance,
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn a_png_is_converted_and_keeps_its_alpha_and_its_greys() {
    let faint = |[red, green, blue, _]: Rgba| [red, green, blue, 9];
    let greys = [BLACK, [77, 77, 77, 255], WHITE];
    assert_eq!(
        still(&p3_png(&[STORED, faint(STORED)])),
        [SEEN, faint(SEEN)]
    );
    assert_eq!(still(&p3_png(&greys)), greys);

    let (profile, palette) = (iccp(&icc::display_p3()), chunk(b"PLTE", &STORED[..3]));
    let indexed = png::file(&[header(1, 1, 8, INDEXED), profile, palette, row(&[0])]);
    assert_eq!(still(&indexed), [SEEN]);
}

#[test]
fn code_points_come_before_a_profile_unless_they_are_unknown() {
    let with = |points: [u8; 4], pixel| {
        let chunks = [iccp(&icc::display_p3()), chunk(b"cICP", &points)];
        still(&png_with(&chunks, &[pixel]))
    };
    assert_eq!(with([1, 13, 0, 1], STORED), [STORED]);
    assert_eq!(with([2, 2, 0, 1], STORED), [SEEN]);
    assert_eq!(
        still(&png_with(&[chunk(b"cICP", &[12, 13, 0, 1])], &[STORED])),
        [SEEN]
    );
    assert_eq!(with([1, 13, 0, 0], [235, 16, 16, 255]), [RED]);
    // In a picture of high dynamic range, this is white paper.
    assert_eq!(with([9, 16, 0, 1], [148, 148, 148, 255]), [WHITE]);
}

#[test]
fn every_frame_of_an_animation_is_converted() {
    let apng = png::file(&[
        header(1, 1, 8, RGBA),
        iccp(&icc::display_p3()),
        png::animation(2, 0),
        png::frame(0, 0, 1, [1, 10], 0, 0),
        row(&WHITE),
        png::frame(1, 0, 1, [1, 10], 0, 0),
        png::frame_row(2, &STORED),
    ]);
    assert_eq!(cels(&pack(&apng)), [[WHITE], [SEEN]]);

    let [first, second] = [WHITE, STORED].map(|pixel| webp::frame(0, &[pixel], 100, 0));
    let webp = webp::file(
        1,
        0,
        &[webp::chunk(b"ICCP", &icc::display_p3()), first, second],
    );
    assert_eq!(cels(&pack(&webp)), [[WHITE], [SEEN]]);
}

#[test]
fn jpeg_gif_and_bmp_are_converted() {
    let profile = icc::display_p3();
    let jpeg = encode(&picture(1, &[STORED]).to_rgb8().into(), ImageFormat::Jpeg);
    assert_near(&still(&jpeg_with(&profile, &jpeg)), &[SEEN], 4);

    let mut block = b"!\xff\x0bICCRGBG1012".to_vec();
    for part in profile.chunks(255).chain([&[][..]]) {
        block.extend([&[part.len() as u8], part].concat());
    }
    let mut gif = gif::file(1, 1, &[block, gif::frame(0, &[1], 0, gif::KEEP)]);
    gif[16..19].copy_from_slice(&STORED[..3]);
    assert_eq!(still(&gif), [SEEN]);

    let mut fields = [0_u32; 34];
    fields[2..7].copy_from_slice(&[138, 124, 1, 1, 24 << 16 | 1]);
    fields[17] = u32::from_be_bytes(*b"MBED");
    fields[31..33].copy_from_slice(&[128, profile.len() as u32]);
    let fields = fields.map(u32::to_le_bytes).concat();
    let bmp = [b"BM", &fields[..], &[50, 100, 200, 0], &profile].concat();
    assert_eq!(still(&bmp), [SEEN]);
}

#[cfg(feature = "aseprite")]
#[test]
fn an_aseprite_file_is_converted() {
    use crate::make::aseprite::{Header, LAYER, icc_profile, on};
    let chunks = [
        icc_profile(&icc::display_p3()),
        LAYER.chunk(),
        on(0).row(&[STORED]),
    ];
    assert_eq!(still(&Header::rgba(1, 1).with(&chunks)), [SEEN]);
}

#[test]
fn a_grey_profile_is_applied_to_greys_only() {
    let linear = iccp(&icc::grey(icc::linear_curve()));
    let grey = png::file(&[header(1, 1, 8, GREY), linear.clone(), row(&[128])]);
    assert_eq!(still(&grey), [[188, 188, 188, 255]]);

    let packed = pack(&png_with(&[linear], &[STORED]));
    assert_eq!(cels(&packed), [[STORED]]);
    assert_says(
        &packed.warnings().join("\n"),
        &["art.png", "another kind of pixels"],
    );
}

#[test]
fn a_profile_with_a_plain_gamma_keeps_black() {
    let profile = iccp(&icc::rgb(icc::SRGB_PRIMARIES, &icc::gamma_curve(1.8)));
    let file = png_with(&[profile], &[BLACK, [0, 128, 255, 255]]);
    assert_eq!(still(&file), [BLACK, [0, 146, 255, 255]]);
}

#[test]
fn sixteen_bit_shadows_keep_their_detail() {
    // Narrowed first, this amount of light would be 0.
    let linear = iccp(&icc::rgb(icc::SRGB_PRIMARIES, &icc::linear_curve()));
    let deep = |colour, samples: &[u8]| {
        still(&png::file(&[
            header(1, 1, 16, colour),
            linear.clone(),
            row(samples),
        ]))
    };
    assert_eq!(deep(RGB, &[0, 100, 128, 0, 255, 255]), [[5, 188, 255, 255]]);
    assert_eq!(deep(GREY_ALPHA, &[0, 100, 128, 128]), [[5, 5, 5, 128]]);
}

#[test]
fn profiles_that_are_tables_convert_inks_and_colours() {
    let grey = [119, 119, 119, 255];
    let file = fixture("white-and-cyan.jpg");
    let pixels = still(&jpeg_with(&icc::greying_table(4), &file));
    // The darkest that a press can print is shown as black.
    assert_near(&[pixels[0], pixels[15]], &[WHITE, BLACK], 5);

    let file = png_with(&[iccp(&icc::greying_table(3))], &[BLACK, RED]);
    assert_near(&still(&file), &[WHITE, grey], 3);
}

#[test]
fn a_profile_of_srgb_changes_no_byte() {
    let pixels = Vec::from_iter((0..=255).flat_map(|n| [[n, 255, 0, 255], [0, n, !n, 255]]));
    for curve in [icc::srgb_curve(), icc::sampled_srgb_curve()] {
        let packed = pack(&png_with(
            &[iccp(&icc::rgb(icc::SRGB_PRIMARIES, &curve))],
            &pixels,
        ));
        assert_eq!(cels(&packed)[0], pixels);
        assert!(packed.warnings().is_empty());
    }
}

#[test]
fn the_colour_key_is_a_stored_value() {
    let keyed = |[red, green, blue, _]: Rgba| {
        let rule = Rule::new("a").colour_key([red, green, blue]);
        cels(
            &packer("a.png", &p3_png(&[STORED, WHITE]))
                .rule(rule)
                .pack()
                .unwrap(),
        )
    };
    assert_eq!(keyed(STORED), [[CLEAR, WHITE]]);
    assert_eq!(keyed(SEEN), [[SEEN, WHITE]]);
}

#[test]
fn a_nine_patch_is_converted_inside_its_marks() {
    let file = encode(
        &picture(
            3,
            &[[CLEAR, BLACK, CLEAR], [BLACK, STORED, CLEAR], [CLEAR; 3]].concat(),
        ),
        ImageFormat::Png,
    );
    let (start, rest) = file.split_at(33);
    let file = [start, &iccp(&icc::display_p3()), rest].concat();
    assert_eq!(cels(&packer("a.9.png", &file).pack().unwrap()), [[SEEN]]);
}

#[test]
fn data_maps_and_a_rule_keep_the_stored_values() {
    let (art, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for name in ["a.png", "a_n.png"] {
        std::fs::write(art.path().join(name), p3_png(&[STORED])).unwrap();
    }
    // The runs share a cache.
    let first_pixel = |rule: Rule, page: &str| {
        let packer = Packer::new(art.path()).name("art").padding(0).map("_n");
        packer.rule(rule).pack_to(out.path()).unwrap();
        let page = image::open(out.path().join(page)).unwrap();
        page.to_rgba8().get_pixel(0, 0).0
    };
    let rule = || Rule::new("a");
    assert_eq!(first_pixel(rule().colour_profile(true), "art.png"), SEEN);
    assert_eq!(
        first_pixel(rule().colour_profile(true), "art_n.png"),
        STORED
    );
    assert_eq!(first_pixel(rule().colour_profile(false), "art.png"), STORED);
    assert_eq!(first_pixel(rule().data(true), "art.png"), STORED);
}

#[test]
fn the_frames_of_a_sheet_in_the_folder_are_converted() {
    let art = tempfile::tempdir().unwrap();
    let descriptor = r#"<TextureAtlas imagePath="a.png">
        <SubTexture name="b" x="1" y="0" width="1" height="1"/></TextureAtlas>"#;
    std::fs::write(art.path().join("a.xml"), descriptor).unwrap();
    std::fs::write(art.path().join("a.png"), p3_png(&[WHITE, STORED])).unwrap();
    let cut = |rule: Rule| {
        let packer = Packer::new(art.path()).name("art").rule(rule.sheet(true));
        cels(&packer.pack().unwrap())
    };
    assert_eq!(cut(Rule::new("a")), [[SEEN]]);
    assert_eq!(cut(Rule::new("a").colour_profile(false)), [[STORED]]);
}

#[test]
fn a_broken_profile_is_a_warning() {
    let whole = icc::display_p3();
    let no_colours = icc::rgb([[0.0; 3]; 3], &icc::srgb_curve());
    for profile in [&[][..], &whole[..140], &whole[..300], &no_colours] {
        let packed = pack(&png_with(&[iccp(profile)], &[STORED]));
        assert_eq!(cels(&packed), [[STORED]]);
        assert_says(
            &packed.warnings().join("\n"),
            &["art.png", "colour profile is damaged"],
        );
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut profile = whole.clone();
        profile[random.usize(..whole.len())] = random.u8(..);
        assert_eq!(still(&png_with(&[iccp(&profile)], &[STORED]))[0][3], 255);
    }
}
