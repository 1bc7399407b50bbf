//! A tile map as a constant.

use super::code::{Code, Quoted, count};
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
    // Clippy takes a zero before a digit for a slip.
    code.line("#[allow(clippy::octal_escapes)]");
    code.nest(open, "}", |code| {
        code.nest("let bytes: &[u8] = match index {", "};", |code| {
            for (index, map) in maps.iter().enumerate() {
                code.line(format_args!(
                    "{} => {},",
                    count(index),
                    byte_string(&map.bytes)
                ));
            }
            code.line("_ => &[],");
        });
        code.line("TileMap::new(name, bytes, &FRAMES, &ANIMATIONS)");
    });
}

/// The shortest literal for `bytes`, since rustc's time goes by its length. Index loops, since
/// there are millions.
fn byte_string(bytes: &[u8]) -> String {
    let spellings: [Vec<u8>; 256] = std::array::from_fn(|byte| match byte as u8 {
        0 => b"\\0".to_vec(),
        other => other.escape_ascii().collect(),
    });
    let spellings = spellings.each_ref().map(Vec::as_slice);
    let mut buffer = vec![0; 4 * bytes.len()];
    let (text, mut length, mut at) = (&mut buffer[..], 0, 0);
    while at < bytes.len() {
        let mut rest = spellings[bytes[at] as usize];
        while let [first, ref later @ ..] = *rest {
            (text[length], length, rest) = (first, length + 1, later);
        }
        at += 1;
    }
    format!(
        "b\"{}\"",
        str::from_utf8(&text[..length]).unwrap_or_default()
    )
}
