//! Files that were cut short or changed.

use fastrand::Rng;
use spritebake::bundle::Limits;
use spritebake::{Bundle, BundleError, Compression};

use crate::by_hand::with_every_section;
use crate::forge::{content, seal};
use crate::make::{exact_bundle, random_sprites};

fn small_files() -> impl Iterator<Item = Vec<u8>> {
    let sprites = || random_sprites(&mut Rng::with_seed(2), 4, 6);
    Compression::ALL
        .iter()
        .map(move |&compression| exact_bundle(sprites(), compression))
        .chain([with_every_section()])
}

#[test]
fn every_truncation_is_reported_as_one() {
    for file in small_files() {
        for cut in 0..file.len() {
            let expected = BundleError::Truncated {
                length: cut as u64,
                expected: if cut < 26 { 26 } else { file.len() as u64 },
            };
            assert_eq!(Bundle::decode(&file[..cut]).unwrap_err(), expected);
            assert_eq!(Bundle::decode_atlas(&file[..cut]).unwrap_err(), expected);
        }
    }
}

#[test]
fn every_change_of_one_byte_is_noticed() {
    for mut file in small_files() {
        for at in 0..file.len() {
            for change in 1..=255 {
                file[at] ^= change;
                assert!(Bundle::decode(&file).is_err(), "byte {at} ^ {change}");
                file[at] ^= change;
            }
        }
    }
}

#[test]
fn a_change_under_a_fresh_checksum_gives_an_error_or_whole_pages() {
    let (rng, limits) = (
        &mut Rng::with_seed(0),
        Limits::default().max_pixels(1 << 12),
    );
    for file in small_files() {
        assert_eq!(seal(&content(&file)), file);
        let mut decoded = 0;
        for at in 0..content(&file).len() {
            let mut changed = content(&file);
            changed[at] ^= rng.u8(1..);
            if let Ok(bundle) = Bundle::decode_with_limits(&seal(&changed), &limits) {
                decoded += 1;
                for frame in bundle.frames() {
                    for piece in frame.stored_pieces() {
                        assert!(piece.rect().is_inside(bundle.pages()[piece.page()].size()));
                    }
                }
            }
        }
        assert!(
            decoded > 0,
            "no changed file reached the check of its pages"
        );
    }
}

#[test]
fn bytes_after_the_end_are_an_error() {
    for file in small_files() {
        for longer in [
            [&file[..], &[0]].concat(),
            seal(&[content(&file), vec![0]].concat()),
        ] {
            assert!(matches!(
                Bundle::decode(&longer),
                Err(BundleError::Corrupt { .. })
            ));
        }
    }
}

#[test]
fn a_newer_version_says_to_update_whatever_follows() {
    let file = b"\x89SPRBAKE\x03";
    assert!(Bundle::is_bundle(file));
    let error = Bundle::decode(file).unwrap_err();
    assert_eq!(error, BundleError::NewerVersion { version: 3 });
    assert!(error.to_string().contains("update spritebake"));
}

#[test]
fn a_png_is_not_a_bundle() {
    let png = b"\x89PNG\r\n\x1a\n";
    assert!(!Bundle::is_bundle(png));
    assert_eq!(Bundle::decode(png).unwrap_err(), BundleError::NotABundle);
}
