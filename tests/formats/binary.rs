//! ByteSprite, `.spr` and `.ssa`, byte for byte.

use std::io::{Read, Write};
use std::time::Duration;

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use spritebake::format::{AnimationEntry, Descriptor, Format, Region};
use spritebake::{Direction, Image, Repeat, Size};

use crate::fixtures::{
    assert_mentions, blank_page, fixture, plain, read, read_back, read_error, upright, write,
    written_text,
};

/// Sprite `a` covers a 2x1 image of opaque red and half-transparent blue.
const BYTESPRITE: &str = "0001 0001 61 0000000000000000 0000000000000000 4000000000000000 \
    3ff0000000000000 00 4000000000000000 3ff0000000000000 ffff0000 800000ff";

/// Sheet `ui` is 64x32, and sprite `a` is 8x4 at 2,0.
const SPR: &str = "02 7569 40000000 20000000 01000000 01 61 02000000 00000000 08000000 04000000";

fn hex(digits: &str) -> Vec<u8> {
    let digits = digits.replace(' ', "");
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn inflated_bytesprite(descriptor: &Descriptor) -> Vec<u8> {
    let file = write(descriptor, Format::ByteSprite)
        .unwrap()
        .files
        .remove(0);
    assert_eq!(file.name, "ui.ms");
    let mut bytes = Vec::new();
    ZlibDecoder::new(&*file.bytes)
        .read_to_end(&mut bytes)
        .unwrap();
    bytes
}

#[test]
fn the_bytesprite_vector_is_read_and_written_exactly() {
    let descriptor = read(deflated(&hex(BYTESPRITE)));
    assert_eq!(descriptor.format, Some(Format::ByteSprite));
    assert_eq!(descriptor.frames[0].name, "a");
    assert_eq!(descriptor.frames[0].rect, Region::new(0.0, 0.0, 2.0, 1.0));
    let pixels = descriptor.pages[0].pixels.as_ref().unwrap();
    assert_eq!(pixels.rgba(), [255, 0, 0, 255, 0, 0, 255, 128]);
    assert_eq!(inflated_bytesprite(&descriptor), hex(BYTESPRITE));
}

#[test]
fn bytesprite_pixels_run_down_the_columns() {
    let mut descriptor = plain(&[]);
    let rgba = (0..6).flat_map(|red| [red, 0, 0, 255]).collect();
    descriptor.pages[0].pixels = Image::from_rgba(Size::new(3, 2), rgba);
    let bytes = inflated_bytesprite(&descriptor);
    let reds: Vec<_> = bytes[18..].chunks(4).map(|argb| argb[1]).collect();
    assert_eq!(reds, [0, 3, 1, 4, 2, 5]);
}

#[test]
fn fractions_survive_sparrow_to_bytesprite_and_back() {
    let frame = r#"x="0.25" y="1" width="10.1" height="2.5" frameX="-0.05" frameY="0" frameWidth="12.3" frameHeight="4""#;
    let mut descriptor = read(format!(
        "<TextureAtlas><SubTexture name='a' {frame}/></TextureAtlas>"
    ));
    descriptor.pages[0] = blank_page(16);
    let inflated = read_back(&write(&descriptor, Format::ByteSprite).unwrap());
    assert_mentions(&written_text(&inflated, Format::Sparrow), &[frame]);
}

#[test]
fn a_bytesprite_frame_of_size_zero_means_untrimmed() {
    let flagged = BYTESPRITE.replace(" 00 ", &format!(" ff {} ", "00".repeat(32)));
    assert_eq!(read(deflated(&hex(&flagged))).frames[0].trim, None);
}

#[test]
fn bytesprite_refuses_what_it_cannot_hold_and_warns_of_what_it_drops() {
    let refusal = |descriptor| {
        write(&descriptor, Format::ByteSprite)
            .unwrap_err()
            .to_string()
    };
    assert_mentions(
        &refusal(fixture("sparrow.xml")),
        &["\"gem\" is turned", "repack"],
    );
    assert_mentions(
        &refusal(upright(fixture("sparrow.xml"))),
        &["needs its pixels"],
    );
    assert_mentions(
        &refusal(plain(&vec!["a"; 32_768])),
        &["32768 frames", "32,767"],
    );
    assert_mentions(&refusal(plain(&[&"é".repeat(16_384)])), &["32,767 bytes"]);

    let mut descriptor = upright(fixture("sparrow.xml"));
    descriptor.pages[0] = blank_page(64);
    descriptor.frames[1].name = "R&D".to_owned();
    let warnings = write(&descriptor, Format::ByteSprite).unwrap().warnings;
    assert_mentions(&warnings[0], &["drops pivots", "\"gem\""]);
    assert_mentions(&warnings[1], &["original ByteSprite library", "\"R&D\""]);
}

#[test]
fn false_numbers_in_a_bytesprite_file_are_errors() {
    let image = "00 4000000000000000 3ff0000000000000 ffff";
    for (old, new, cause) in [
        ("0001 0001", "8001 0001", "-32767 as the number of sprites"),
        ("0001 61", "ffff 61", "-1 as the length of a name"),
        ("0001 61", "0001 ff", "not UTF-8"),
        ("61 0000", "61 7ff8", "the position NaN"),
        (
            image,
            "00 3ff8000000000000 3ff0000000000000 ffff",
            "1.5 by 1 as",
        ),
        (
            image,
            "00 c000000000000000 3ff0000000000000 ffff",
            "-2 by 1 as",
        ),
        (
            image,
            "00 41d0000000000000 41d0000000000000 ffff",
            "over the limit",
        ),
        (
            image,
            "00 40d0000000000000 40d0000000000000 ffff",
            "cut short in the pixels",
        ),
        ("800000ff", "800000ff00", "more pixels than its 2x1 image"),
    ] {
        assert_mentions(
            &read_error(deflated(&hex(&BYTESPRITE.replace(old, new)))),
            &[cause],
        );
    }
}

#[test]
fn no_truncation_or_changed_byte_of_a_bytesprite_file_is_misread() {
    let file = deflated(&hex(BYTESPRITE));
    let sound = read(&file);
    for at in 0..file.len() {
        assert!(Descriptor::read(&file[..at]).is_err(), "cut at {at}");
        for byte in 0..=255 {
            let mut changed = file.clone();
            changed[at] = byte;
            // Deflate has spare bits, so a change may mean nothing.
            assert!(
                Descriptor::read(&changed)
                    .ok()
                    .is_none_or(|read| read == sound)
            );
        }
    }
}

#[test]
fn the_spr_vector_is_read_and_written_exactly() {
    let descriptor = read(hex(SPR));
    assert_eq!(descriptor.format, Some(Format::Spr));
    assert_eq!(descriptor.pages[0].size, Some(Size::new(64, 32)));
    assert_eq!(descriptor.pages[0].image.as_deref(), Some("ui.png"));
    assert_eq!(descriptor.frames[0].rect, Region::new(2.0, 0.0, 8.0, 4.0));

    let bytes = |format| write(&descriptor, format).unwrap().files.remove(0).bytes;
    assert_eq!(
        bytes(Format::Spr),
        hex(&SPR.replace("02 7569", "06 75692e737072"))
    );
    assert_eq!(bytes(Format::Ssa), hex(&format!("{SPR} 00000000")));
    for end in 0..hex(SPR).len() {
        assert!(Descriptor::read(&hex(SPR)[..end]).is_err(), "cut at {end}");
    }
}

#[test]
fn ssa_animations_are_checked() {
    let ssa = |seconds: &str, frame: &str| {
        hex(&format!("{SPR} 01000000 01 77 {seconds} 01000000 {frame}"))
    };
    assert_eq!(
        read(ssa("0000803e", "00000000")).animations[0].durations,
        [Duration::from_millis(250)]
    );
    assert_mentions(
        &read_error(ssa("0000803e", "01000000")),
        &["no sprite number 1, which \"w\" shows"],
    );
    assert_mentions(&read_error(ssa("0000c07f", "00000000")), &["NaN seconds"]);
}

#[test]
fn ssa_spells_out_a_direction_and_warns_of_the_timing_that_it_loses() {
    let mut descriptor = plain(&["a", "b", "c"]);
    let mut animation = AnimationEntry::new("walk", vec![0, 1, 2]);
    animation.direction = Direction::PingPongReverse;
    animation.repeat = Repeat::Times(2);
    animation.durations[0] *= 4;
    descriptor.animations.push(animation);
    let written = write(&descriptor, Format::Ssa).unwrap();
    assert_mentions(&written.warnings.join("\n"), &["averages", "repeat counts"]);
    let animation = &read_back(&written).animations[0];
    assert_eq!(animation.frames, [2, 1, 0, 1]);
    assert_eq!(animation.durations[0], Duration::from_millis(200));
}
