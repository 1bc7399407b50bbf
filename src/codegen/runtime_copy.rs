//! The generated module's own copy of the runtime, taken from this crate's source.

use super::code::Code;

const ROOT: &str = include_str!("../runtime/mod.rs");

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../runtime/", $name, ".rs")))),*] };
}

/// Each module's name and source.
const FILES: &[(&str, &str)] = files!(
    "animation" "atlas" "atlas_id" "attributes" "engines" "font" "frame" "geometry" "grid" "hit" "id"
    "nine_slice" "order" "parts" "play_events" "playhead" "quad" "shape" "timeline" "transform"
);

/// Exports what the runtime exports, from the copy or from the library.
pub(super) fn write_exports(code: &mut Code, shared_types: bool) {
    for export in ROOT.split("pub use self::").skip(1) {
        let Some((module, names)) = export.split_once("::") else {
            continue;
        };
        let from = if shared_types {
            "::spritebake".into()
        } else {
            format!("self::__runtime::{module}")
        };
        code.lines(&format!(
            "#[allow(unused_imports)]\npub use {from}::{}",
            names.trim_end()
        ));
    }
}

pub(super) fn write_types(code: &mut Code) {
    code.lines("\n// A copy of spritebake's runtime, so that this file needs no dependency.\n#[allow(dead_code)]");
    code.nest("mod __runtime {", "}", |code| {
        for (name, source) in FILES {
            code.nest(format_args!("pub(super) mod {name} {{"), "}", |code| {
                code.lines(source)
            });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_runtime_file_is_copied_and_can_stand_alone() {
        let declared: Vec<_> = ROOT
            .lines()
            .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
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
