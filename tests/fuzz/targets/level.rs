//! A Tiled map or an LDtk project, packed with one small tileset, and any bytes as a baked map.

#![no_main]

mod scratch;

use std::time::Duration;

use spritebake::{Effort, Format, Packer, RectF, TileMap, Vec2};

const TILES: &[u8] = include_bytes!("../../../test-assets/platformer/tiles.png");
const TILESET: &[u8] = include_bytes!("../../../test-assets/platformer/tiles.tsx");

fn look_at(map: TileMap<'_>) {
    for layer in map.layers().take(8) {
        let (x, y) = layer.cell_at(Vec2::new(20.0, 20.0));
        std::hint::black_box((
            layer.cell(x, y),
            layer.cell_area(x, y),
            layer.solids().take(9).count(),
        ));
        std::hint::black_box(
            layer
                .tiles(RectF::new(-9.0, 3.0, 99.0, 99.0), Duration::from_secs(1))
                .take(99)
                .count(),
        );
        std::hint::black_box(format!(
            "{:?}",
            layer
                .objects()
                .next()
                .map(|it| (it.shape(), it.properties(), it.frame()))
        ));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    look_at(TileMap::new("any", bytes, &[], &[]));

    let is_ldtk = bytes.windows(6).any(|word| word == b"\"defs\"");
    let file = if is_ldtk { "level.ldtk" } else { "level.tmx" };
    scratch::write(file, bytes);
    scratch::write("tiles.tsx", TILESET);
    let packer = Packer::new(scratch::write("tiles.png", TILES))
        .name("all")
        .include("tiles.*")
        .include(file);
    let packer = packer
        .levels(true)
        .jobs(1)
        .effort(Effort::Fast)
        .formats([Format::Bundle]);
    if let Ok(packed) = packer.max_total_pixels(1 << 16).max_sprites(256).pack() {
        packed.atlas().tile_maps().iter().copied().for_each(look_at);
    }
});
