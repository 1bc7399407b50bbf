//! What rules do to the timing that an artist set in a file.

use std::time::Duration;

use spritebake::{Packed, Packer, Rule};

use crate::make::gif::{self, KEEP};
use crate::packed::packer;

/// `hero/blink` has frames of 500, 40 and 250 ms, and `hero/walk` is two numbered files.
fn hero() -> Packer {
    let frame = |colour, hundredths| gif::frame(0, &[colour], hundredths, KEEP);
    let still = |colour| gif::file(1, 1, &[frame(colour, 0)]);
    let blink = gif::file(1, 1, &[frame(1, 50), frame(2, 4), frame(3, 25)]);
    packer("hero/blink.gif", &blink)
        .file_bytes("hero/walk_1.gif", still(1))
        .file_bytes("hero/walk_2.gif", still(2))
}

fn with(rules: impl IntoIterator<Item = Rule>) -> Packed {
    rules.into_iter().fold(hero(), Packer::rule).pack().unwrap()
}

fn milliseconds(packed: &Packed, animation: &str) -> Vec<u128> {
    let durations = packed.atlas().animation(animation).unwrap().durations();
    durations.iter().map(Duration::as_millis).collect()
}

#[test]
fn a_wildcard_or_a_folder_times_only_what_no_artist_has() {
    for pattern in ["hero/**", "hero", "hero/", "*", "*.gif"] {
        let packed = with([Rule::new(pattern).fps(20.0)]);
        assert_eq!(milliseconds(&packed, "hero/blink"), [500, 40, 250]);
        assert_eq!(milliseconds(&packed, "hero/walk"), [50, 50]);
        assert_eq!(packed.warnings(), [""; 0]);
    }
    let idle = with([Rule::new("bl*").fps(20.0)]).warnings().concat();
    assert!(
        idle.contains("only animations that their files time"),
        "{idle}"
    );
}

#[test]
fn a_rule_that_names_the_file_or_the_animation_retimes_it() {
    for pattern in [
        "blink",
        "blink.gif",
        "hero/blink",
        "*/blink",
        "{blink,wink}",
    ] {
        let packed = with([Rule::new(pattern).fps(5.0), Rule::new("**").fps(20.0)]);
        assert_eq!(milliseconds(&packed, "hero/blink"), [200; 3], "{pattern}");
        assert_eq!(packed.warnings(), [""; 0]);
    }
}

#[test]
fn listed_frames_keep_their_durations_unless_the_list_has_its_own() {
    let list = || Rule::new("mix").frames(["hero/blink/2", "hero/walk_1", "hero/blink/0"]);
    assert_eq!(milliseconds(&with([list()]), "mix"), [250, 100, 500]);
    let under_wildcard = with([list(), Rule::new("*").fps(20.0)]);
    assert_eq!(milliseconds(&under_wildcard, "mix"), [250, 50, 500]);
    assert_eq!(milliseconds(&with([list().fps(5.0)]), "mix"), [200; 3]);
}
