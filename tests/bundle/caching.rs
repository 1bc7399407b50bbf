//! Neither the cache nor the number of threads shows in a bundle.

use std::fs;

use fastrand::Rng;
use spritebake::{Compression, Format, Packer, Rule};

use crate::make::{draw, random_sprites};

/// Each edit runs on the cache that the unedited sprites left, so a cache key that leaves out
/// what the edit changes gives stale bytes.
#[test]
fn a_warm_cache_gives_the_bytes_of_a_cold_run() {
    // Flat sprites of equal area have the same bytes, so only their size tells them apart.
    let flat = |colour, width, height| draw(width, height, |_, _| [colour, 0, 0, 255]);
    let unedited = |packer: Packer| packer.sprite("extra", flat(1, 6, 4));
    let edits: [&dyn Fn(Packer) -> Packer; 7] = [
        &unedited,
        &|packer| unedited(packer).padding(6).extrude(3),
        &|packer| unedited(packer).rotate(true),
        &|packer| unedited(packer).bleed(false),
        &|packer| unedited(packer).rule(Rule::new("art/sprite_2").data(true)),
        &|packer| packer.sprite("extra", flat(2, 6, 4)),
        &|packer| packer.sprite("extra", flat(1, 4, 6)),
    ];
    let (cache, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    // Only `pack_to` uses a cache.
    let warm = |packer: Packer| {
        packer.cache(&cache).jobs(3).pack_to(&out).unwrap();
        fs::read(out.path().join("sprites.bin")).unwrap()
    };
    for &compression in Compression::ALL {
        let sprites = || {
            random_sprites(&mut Rng::with_seed(3), 5, 16)
                .formats([Format::Bundle])
                .compression(compression)
        };
        for (number, edit) in edits.iter().enumerate() {
            warm(unedited(sprites()));
            let cold = edit(sprites()).jobs(1).pack().unwrap();
            assert!(
                warm(edit(sprites())) == cold.file("sprites.bin").unwrap(),
                "edit {number} with {compression:?}"
            );
        }
    }
    assert!(fs::read_dir(&cache).unwrap().next().is_some());
}
