//! A tile map as a constant.

use super::code::{Code, Literal, Quoted, count};
use super::module::Module;
use super::tree::{Constant, Tree};

pub(super) fn write(
    code: &mut Code,
    module: &Module<'_>,
    tree: &Tree<'_>,
    constant: &Constant<'_>,
) {
    let map = module.atlas.atlas().tile_maps()[constant.index];
    let (name, index) = (constant.name, count(constant.index));
    code.uses(&["TileMap"]);
    code.line(format_args!(
        "/// The map {}, of {} px. From back to front, its layers are:",
        Quoted(name),
        map.size()
    ));
    code.line("///");
    for layer in map.layers() {
        code.line(format_args!("/// - {}", Quoted(layer.path())));
    }
    code.line(format_args!(
        "pub const {}: TileMap<'static> = {}__tables::tile_map({name:?}, {index});",
        constant.identifier,
        tree.root_from(constant.folder),
    ));
}

/// The bytes of each map are one literal, which costs rustc little however many cells it has.
pub(super) fn write_table(code: &mut Code, module: &Module<'_>) {
    let maps = &module.atlas.data().tile_maps;
    code.uses(&["TileMap"]);
    code.blank();
    let open =
        "pub(super) const fn tile_map(name: &'static str, index: usize) -> TileMap<'static> {";
    code.nest(open, "}", |code| {
        code.nest("let bytes: &[u8] = match index {", "};", |code| {
            for (index, map) in maps.iter().enumerate() {
                code.line(format_args!(
                    "{} => {},",
                    count(index),
                    Literal(&map.bytes[..])
                ));
            }
            code.line("_ => &[],");
        });
        code.line("TileMap::new(name, bytes, &FRAMES, &ANIMATIONS)");
    });
}
