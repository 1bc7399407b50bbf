//! The village, under random options.

use fastrand::Rng;
use spritebake::{Bundle, Compression, Format, Packer, Texture};

use crate::village;

fn with_random_options(packer: Packer, random: &mut Rng) -> Packer {
    let scales: [&[f64]; 3] = [&[1.0], &[1.0, 2.0], &[1.0, 0.5]];
    let textures = [
        Texture::Png,
        Texture::Png8,
        Texture::Ktx2Rgba8,
        Texture::Ktx2Bc3,
    ];
    let (texture, side) = (random.choice(textures).unwrap(), random.u32(96..256));
    let is_ktx2 = matches!(texture, Texture::Ktx2Rgba8 | Texture::Ktx2Bc3);
    let packer = match random.bool() {
        true => packer.normal_map("_n"),
        false => packer,
    };
    packer
        .trim(random.bool())
        .rotate(random.bool())
        .dice(random.bool())
        .dice_price(random.u32(1..20))
        .outline([0, 6][random.usize(..2)])
        .dedupe(random.bool())
        .power_of_two(random.bool())
        .max_size(side, side)
        .scales(random.choice(scales).unwrap().iter().copied())
        .compression(*random.choice(Compression::ALL).unwrap())
        .texture(texture)
        .supercompress(is_ktx2 && random.bool())
        .format(Format::Preview)
}

#[test]
fn all_comes_back_and_neither_the_cache_nor_the_threads_change_a_byte() {
    for seed in 0..8 {
        println!("seed {seed}");
        let (mut random, scratch) = (Rng::with_seed(seed.into()), village::art(seed + 1));
        let packer = with_random_options(village::packer(&scratch), &mut random);
        let cached = packer.clone().cache(scratch.path("cache")).jobs(4);
        cached.pack().unwrap();

        scratch.draw("art/npc.png", &village::npc(seed));
        let packed = packer.jobs(1).pack().unwrap();
        assert!(cached.pack().unwrap().files() == packed.files());
        let bundle = Bundle::decode(packed.file("art.bin").unwrap()).unwrap();
        assert_eq!(bundle.atlas(), packed.atlas());
        village::assert_is_whole(&bundle, seed);
    }
}
