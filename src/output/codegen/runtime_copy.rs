//! The generated module's own copy of the runtime, taken from this crate's source.

use super::code::Code;
use super::module::Module;

const ROOT: &str = include_str!("../../runtime/mod.rs");

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../runtime/", $name, ".rs")))),*] };
}

/// Each module's name and source.
const FILES: &[(&str, &str)] = files!(
    "animation" "atlas" "atlas_id" "attributes" "baked" "engines" "facing" "font" "frame"
    "frame_or_animation" "geometry" "grid" "hit" "id" "lineup" "lookup" "map_cells" "map_lattice"
    "map_layer" "map_level" "map_object" "map_properties" "map_records" "map_tiles" "marks"
    "nine_slice" "order" "packed" "page_set" "parts" "pen" "play_events" "playhead" "quad" "raw"
    "shape" "storage" "text" "tile_map" "tiling" "timeline" "transform" "words"
);

/// What a module passes on to its game. A game may import these with `use sprites::*`, beside its
/// own names and its engine's. So a new one must be unlikely to be taken: `BitmapFont`, not `Font`.
const FOR_GAMES: &str = "\
AlphaMode, Animation, AnimationCue, Atlas, AtlasId, BakedAtlas, BevyParams, BitmapFont,
BitmapGlyph, BitmapText, Direction, Facing, Facings, Flip, Frame, FrameGrid, FrameMesh,
FrameOrAnimation, FrameOutline, FrameVertex, GgezParams, Insets, LineAlign, MacroquadParams,
NamedBox, NamedPoint, NineSlice, Page, PageSet, Patch, Pivot, PlacedBox, PlayEvent, PlayEvents,
Playhead, Point, Quad, Rect, RectF, Repeat, Rotation, Size, SpriteBatchParams, TextAnchor,
TileMap, Transform, UnknownSpriteName, Vec2, natural_order,";

/// What it passes on too if it has maps.
const FOR_MAPS: &str = "\
MapCell, MapLayer, MapObject, MapOrientation, MapPoints, MapProperties, MapShape, MapTile, MapValue,
PlacedTile,";

/// What only the generated code uses.
const FOR_CONSTANTS: &str =
    "FrameMarks, FrameMask, FramePiece, FrameShape, KerningPair, packed_frame";

/// Brings in the runtime's types, from the library or from a copy.
pub(super) fn write(code: &mut Code, module: &Module<'_>) {
    let has_raw_pages = module.embedded_raw_format().is_some();
    let has_maps = !module.atlas.data().tile_maps.is_empty();
    // A game compiles no code that its atlas has no use for.
    let is_wanted = |file: &str| {
        (has_raw_pages || !file.starts_with("raw")) && (has_maps || !file.starts_with("map_"))
    };
    code.lines("\n#[allow(unused_imports)]");
    code.nest("pub use self::__runtime::{", "};", |code| {
        code.lines(FOR_GAMES);
        if has_maps {
            code.lines(FOR_MAPS);
        }
        if has_raw_pages {
            code.line("RawFormat, RawPage,");
        }
    });
    code.lines(&format!(
        "#[allow(unused_imports)]
use self::__runtime::{{{FOR_CONSTANTS}}};

// These come in by a glob, so that `include_atlas!` can put the library's types in their place.
#[allow(unused_imports, clippy::wildcard_imports)]
use self::__default::*;
#[allow(dead_code, unused_imports, unused_macros)]"
    ));
    code.nest("mod __default {", "}", |code| {
        if module.shared_types {
            return code.line("pub(super) use ::spritebake as __runtime;");
        }
        code.lines(
            "pub(super) mod __macros {
    macro_rules! compile {
        ($($code:tt)*) => { $($code)* };
    }
    pub(crate) use compile as __unless_shared;
}",
        );
        code.lines(
            "
// A copy of spritebake's types, so that this file needs no dependency.
// Under `include_atlas!` it is not compiled.",
        );
        code.nest("pub(super) mod __runtime {", "}", |code| {
            code.line("use super::super::__macros::__unless_shared;");
            code.nest("__unless_shared! {", "}", |code| {
                write_copy(code, &is_wanted)
            });
        });
    });
}

fn write_copy(code: &mut Code, is_wanted: &dyn Fn(&str) -> bool) {
    for export in ROOT
        .split("pub use self::")
        .skip(1)
        .filter(|it| is_wanted(it))
    {
        code.lines(&format!("pub use self::{}", export.trim_end()));
    }
    code.line("pub const __READ_TABLES: Option<fn(&'static [u8]) -> Atlas<'static>> = None;");
    for (name, source) in FILES.iter().filter(|(name, _)| is_wanted(name)) {
        code.nest(format_args!("mod {name} {{"), "}", |code| {
            code.lines(source)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_runtime_file_is_copied_and_can_stand_alone() {
        let declared: Vec<_> = ROOT
            .lines()
            .filter_map(|line| {
                line.trim_start_matches("pub(crate) ")
                    .strip_prefix("mod ")?
                    .strip_suffix(';')
            })
            .collect();
        assert_eq!(
            declared,
            FILES.iter().map(|(name, _)| *name).collect::<Vec<_>>()
        );
        for (name, source) in FILES {
            for banned in [
                "crate::",
                "cfg(",
                "std::",
                "unsafe",
                "```\n/// let",
                "```rust",
            ] {
                assert!(!source.contains(banned), "{name} holds {banned}");
            }
        }
    }
}
