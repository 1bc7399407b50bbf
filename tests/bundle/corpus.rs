//! Size ceilings on real art, a few per cent above what the codecs reach.

use spritebake::{Compression, Effort, Packer};

use crate::make::{asset, exact_bundle};

/// The layout hardly bears on the size, so no time goes into it.
#[track_caller]
fn assert_at_most(set: &str, compression: Compression, kilobytes: usize) {
    let packer = Packer::new(asset("../shared/corpus").join(set)).effort(Effort::Fast);
    let length = exact_bundle(packer.trim(true).max_size(4096, 4096), compression).len();
    assert!(length <= kilobytes * 1000, "{set} takes {length} bytes");
}

#[test]
#[ignore = "needs ../shared"]
fn small_stays_under_its_ceilings() {
    for (set, kilobytes) in [
        ("tanks", 28),
        ("platformer", 405),
        ("drakes", 380),
        ("dungeon", 625),
        ("creatures", 4750),
    ] {
        assert_at_most(set, Compression::Small, kilobytes);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn smallest_stays_under_its_ceilings() {
    for (set, kilobytes) in [
        ("tanks", 17),
        ("platformer", 275),
        ("drakes", 210),
        ("dungeon", 450),
        ("creatures", 3000),
    ] {
        assert_at_most(set, Compression::Smallest, kilobytes);
    }
}
