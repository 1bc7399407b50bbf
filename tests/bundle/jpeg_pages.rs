//! Bundles whose section of JPEG pages is wrong, though the checksum is right.

use spritebake::{Bundle, BundleError, Packer, Rule};

use crate::forge::{content, seal};
use crate::jpeg::photo;

/// The content of a bundle whose two pages are JPEGs, and where the first one's number is in it.
fn sound() -> (Vec<u8>, usize) {
    let (sea, sky) = (photo(9, 9, 1), photo(16, 8, 2));
    let packer = Packer::empty()
        .name("a")
        .file_bytes("sea.jpg", &sea)
        .file_bytes("sky.jpg", sky);
    let packed = packer.rule(Rule::new("*").standalone(true)).pack().unwrap();
    let content = content(packed.file("a.bin").unwrap());
    let tag = content.windows(4).position(|it| it == b"Jpeg").unwrap();
    // The section's length and the file's take two bytes each.
    assert_eq!(content[tag + 6], 0);
    assert!(content[tag + 9..].starts_with(&sea));
    (content, tag + 6)
}

fn reason(content: &[u8]) -> &'static str {
    match Bundle::decode(&seal(content)) {
        Err(BundleError::Corrupt { reason }) => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_jpeg_must_name_a_page_of_its_own_and_have_its_size() {
    let (sound, number) = sound();
    for (page, expected) in [(1, "two JPEGs"), (2, "does not exist")] {
        let mut wrong = sound.clone();
        wrong[number] = page;
        assert!(reason(&wrong).contains(expected));
    }
    let mut huge = sound.clone();
    let frame_header = number
        + huge[number..]
            .windows(2)
            .position(|it| it == b"\xff\xc0")
            .unwrap();
    huge[frame_header + 5..][..4].fill(0xff);
    assert!(reason(&huge).contains("page's size"));
}

#[test]
fn damage_inside_a_jpeg_gives_an_error_or_a_page_of_the_right_size() {
    let (sound, number) = sound();
    let mut refused = 0;
    for at in number + 3..number + 650 {
        let mut damaged = sound.clone();
        damaged[at] ^= 0x5b;
        match Bundle::decode_page(&seal(&damaged), 0) {
            Ok(page) => assert_eq!(page.rgba().len(), 9 * 9 * 4),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 20, "{refused}");
}
