//! Neither the cache nor the number of threads shows in a bundle.

use fastrand::Rng;
use spritebake::{Compression, Format, Packer, Rule};

use crate::make::{art, random_sprites};

#[test]
fn a_warm_cache_gives_the_bytes_of_a_cold_run() {
    let cache = tempfile::tempdir().unwrap();
    let extra = |seed, width, height| art(&mut Rng::with_seed(seed), width, height);
    let edits: [&dyn Fn(Packer) -> Packer; 8] = [
        &|packer| packer,
        &|packer| packer.padding(6).extrude(3),
        &|packer| packer.rotate(true),
        &|packer| packer.bleed(false),
        &|packer| packer.rule(Rule::new("art/sprite_2").data(true)),
        &|packer| packer.sprite("extra", extra(1, 6, 4)),
        &|packer| packer.sprite("extra", extra(2, 6, 4)),
        &|packer| packer.sprite("extra", extra(2, 4, 6)),
    ];
    let bytes = |packer: Packer| packer.pack().unwrap().file("sprites.bin").unwrap().to_vec();
    for &compression in Compression::ALL {
        for edit in edits {
            let packer = || {
                let sprites = random_sprites(&mut Rng::with_seed(3), 5, 16);
                edit(sprites)
                    .formats([Format::Bundle])
                    .compression(compression)
            };
            assert_eq!(
                bytes(packer().cache(&cache).jobs(3)),
                bytes(packer().jobs(1))
            );
        }
    }
}
