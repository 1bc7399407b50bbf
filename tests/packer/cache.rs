//! The cache can only ever change how long a run takes.

use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use spritebake::{Compression, Format, Packer};

use crate::support::*;

const HIDDEN: &str = "out/.art.spritebake-cache";

#[track_caller]
fn assert_warm_equals_cold(scratch: &Scratch, packer: &Packer) {
    let out = scratch.path("out");
    let (warm, cold) = (
        packer.clone().cache(&out).pack_to(&out).unwrap(),
        packer.pack().unwrap(),
    );
    // An output that a test has tampered with is moved aside, which only a run on disk can say.
    let about_the_art = warm
        .warnings
        .iter()
        .filter(|warning| !warning.contains("was moved to"));
    assert!(about_the_art.eq(cold.warnings()), "{:?}", warm.warnings);
    assert!(
        contents(&out)
            == cold
                .files()
                .iter()
                .map(|file| (file.name.clone(), file.bytes.clone()))
                .collect()
    );
}

fn change_option(packer: Packer, rng: &mut Rng) -> Packer {
    match rng.u8(..12) {
        0 => packer.trim(rng.bool()),
        1 => packer.rotate(rng.bool()),
        2 => packer.bleed(rng.bool()),
        3 => packer.padding(rng.u32(..4)),
        4 => packer.extrude(rng.u32(..3)),
        5 => packer.max_size(rng.u32(24..80), 48),
        6 => packer.trim_threshold(rng.u8(..3)).trim_margin(rng.u32(..2)),
        7 => packer.premultiply(rng.bool()),
        8 => packer.compression(*rng.choice(Compression::ALL).unwrap()),
        9 => packer.thumbnails(rng.bool()).embed(rng.bool()),
        10 => packer.dedupe(rng.bool()),
        _ => packer.formats([
            Format::Rust,
            Format::Bundle,
            *rng.choice(&[Format::Json, Format::Sparrow, Format::Preview])
                .unwrap(),
        ]),
    }
}

fn damage(file: &std::path::Path, rng: &mut Rng) {
    let mut bytes = fs::read(file).unwrap_or_else(|_| vec![0]);
    let at = rng.usize(..=bytes.len());
    match bytes.get_mut(at).filter(|_| rng.bool()) {
        Some(byte) => *byte ^= 1 << rng.u8(..8),
        None => bytes.truncate(at),
    }
    fs::write(file, bytes).unwrap();
}

#[test]
fn any_sequence_of_edits_gives_what_a_cold_run_gives() {
    const RULES: [&str; 5] = [
        "",
        r#""pivot": "top""#,
        r#""shared_trim": true"#,
        r#""data": true"#,
        r#""fps": 3, "name": "x/{}""#,
    ];
    for seed in 0..4 {
        let (mut rng, scratch) = (Rng::with_seed(seed), Scratch::with(&["art/always.png"]));
        let mut packer = scratch.packer();
        assert_warm_equals_cold(&scratch, &packer);
        for _ in 0..30 {
            let [one, other] = [(); 2].map(|()| {
                scratch.path(format!(
                    "art/{}_{}.png",
                    rng.choice(["run", "hit"]).unwrap(),
                    rng.u8(..4)
                ))
            });
            match rng.u8(..11) {
                0..=2 => scratch.draw(one, &random_sprite(&mut rng)),
                3 => _ = fs::rename(one, other),
                4 => _ = fs::remove_file(one),
                5 | 6 => packer = change_option(packer, &mut rng),
                7 => scratch.write(
                    "art/spritebake.json",
                    format!(
                        r#"{{"rules": {{"match": "run_*", {}}}}}"#,
                        rng.choice(RULES).unwrap()
                    ),
                ),
                8 => damage(&scratch.path("out/art.bin"), &mut rng),
                9 => damage(
                    &scratch
                        .path(HIDDEN)
                        .join(rng.choice(["cache", "stamp"]).unwrap()),
                    &mut rng,
                ),
                _ => {}
            }
            assert_warm_equals_cold(&scratch, &packer);
        }
    }
}

#[test]
fn a_damaged_cache_only_costs_time() {
    let (mut rng, scratch) = (
        Rng::with_seed(0),
        Scratch::with(&["art/a_1.png", "art/a_2.png"]),
    );
    assert_warm_equals_cold(&scratch, &scratch.packer());
    for _ in 0..40 {
        damage(&scratch.path(HIDDEN).join("cache"), &mut rng);
        damage(&scratch.path(HIDDEN).join("stamp"), &mut rng);
        assert_warm_equals_cold(&scratch, &scratch.packer());
    }
}

#[test]
fn everything_about_a_file_survives_the_cache() {
    let scratch = Scratch::new();
    scratch.write(
        "art/panel.9.png",
        include_bytes!("../../test-assets/sprites/ui/panel.9.png"),
    );
    if cfg!(feature = "aseprite") {
        scratch.write(
            "art/hero.aseprite",
            include_bytes!("../../test-assets/inputs/hero.aseprite"),
        );
    }
    for border in [0, 1] {
        assert_warm_equals_cold(&scratch, &scratch.packer().trim(true).border(border));
    }
}

#[test]
fn a_file_replaced_by_one_of_the_same_size_and_date_is_noticed() {
    let scratch = Scratch::new();
    for colour in [RED, BLUE] {
        let mut bytes = png(&solid(4, 4, colour));
        bytes.resize(400, 0);
        scratch.write("art/a.png", bytes);
        File::options()
            .write(true)
            .open(scratch.path("art/a.png"))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        assert_warm_equals_cold(&scratch, &scratch.packer());
    }
}

#[test]
fn an_unchanged_run_does_no_work_and_still_warns() {
    let (scratch, worked) = (
        Scratch::with(&["art/a1.png", "art/a01.png"]),
        Arc::new(AtomicBool::new(false)),
    );
    let flag = Arc::clone(&worked);
    let packer = scratch
        .packer()
        .cache(scratch.path("cache"))
        .on_progress(move |_| flag.store(true, Ordering::Relaxed));
    let first = packer.pack_to(scratch.path("out")).unwrap();
    assert!(worked.swap(false, Ordering::Relaxed) && first.warnings.len() == 1);
    assert_eq!(packer.pack_to(scratch.path("out")).unwrap(), first);
    assert!(!worked.load(Ordering::Relaxed));
}

#[test]
fn entries_of_sprites_that_are_gone_are_dropped() {
    let scratch = Scratch::with(&["art/a.png"]);
    let cache_size = || {
        assert_warm_equals_cold(&scratch, &scratch.packer());
        scratch.read(format!("{HIDDEN}/cache")).len()
    };
    let before = cache_size();
    scratch.draw("art/big.png", &unique(50, 50, 0));
    assert!(cache_size() > before + 10_000);
    fs::remove_file(scratch.path("art/big.png")).unwrap();
    assert_eq!(cache_size(), before);
}

#[test]
fn an_excluded_file_that_decides_what_its_neighbour_is_counts() {
    let scratch = Scratch::with(&["art/walk.8.png"]);
    // This is too small to be a nine-patch.
    scratch.draw("art/walk.9.png", &unique(2, 2, 1));
    let packer = scratch
        .packer()
        .exclude("walk.8")
        .cache(scratch.path("out"));
    packer.pack_to(scratch.path("out")).unwrap();
    fs::remove_file(scratch.path("art/walk.8.png")).unwrap();
    assert_mentions(
        packer.pack_to(scratch.path("out")).unwrap_err(),
        &["walk.9.png"],
    );
}

#[test]
fn packing_in_memory_uses_the_cache_and_writes_nothing_else() {
    let scratch = Scratch::with(&["art/a.png", "art/b.png"]);
    let cached = scratch.packer().cache(scratch.path("out"));
    let entries = || scratch.read(format!("{HIDDEN}/cache"));
    cached.pack().unwrap();
    let before = entries();
    scratch.draw("art/a.png", &unique(5, 3, 7));
    assert!(cached.pack().unwrap().files() == scratch.packer().pack().unwrap().files());
    assert!(entries() != before && file_names(scratch.path("out")).is_empty());
}
