//! The generated module's own copy of the runtime, taken from this crate's source.

use super::code::Code;
use super::module::Module;

const ROOT: &str = include_str!("../runtime/mod.rs");

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../runtime/", $name, ".rs")))),*] };
}

/// Each module's name and source.
const FILES: &[(&str, &str)] = files!(
    "animation" "atlas" "atlas_id" "attributes" "baked" "engines" "font" "frame" "geometry" "grid" "hit" "id"
    "nine_slice" "order" "packed" "page_set" "parts" "play_events" "playhead" "quad" "shape" "timeline" "transform"
);

/// What only a module with raw pages needs besides: a file, and its exports.
const RAW_FILE: (&str, &str) = ("raw", include_str!("../raw.rs"));
const RAW_EXPORTS: &str = "pub use self::raw::{RawFormat, RawPage};";

/// The comment in [`ROOT`] below which the exports are not for games.
const INTERNAL_MARK: &str = "// Only generated code uses these";

/// One of the runtime's `pub use` items.
struct Export {
    file: &'static str,
    /// One name, or several in braces.
    names: &'static str,
    is_for_games: bool,
}

fn exports(module: &Module<'_>) -> Vec<Export> {
    let (for_games, internal) = ROOT.split_once(INTERNAL_MARK).unwrap_or((ROOT, ""));
    let raw = module.embedded_raw_format().map_or("", |_| RAW_EXPORTS);
    let mut exports = Vec::new();
    for (source, is_for_games) in [(for_games, true), (raw, true), (internal, false)] {
        for item in source.split("pub use self::").skip(1) {
            if let Some((file, names)) = item.trim_end().trim_end_matches(';').split_once("::") {
                exports.push(Export {
                    file,
                    names,
                    is_for_games,
                });
            }
        }
    }
    exports
}

/// Brings in what the runtime exports, from the copy or from the library.
pub(super) fn write_exports(code: &mut Code, module: &Module<'_>) {
    for export in exports(module) {
        let visibility = if export.is_for_games { "pub " } else { "" };
        code.lines(&format!(
            "#[allow(unused_imports)]\n{visibility}use self::__runtime::{};",
            export.names
        ));
    }
}

pub(super) fn write_types(code: &mut Code, module: &Module<'_>) {
    code.lines(
        "
// The runtime comes in by a glob, so that `include_atlas!` can put another in its place.
#[allow(unused_imports, clippy::wildcard_imports)]
use self::__default::*;
#[allow(dead_code, unused_imports)]",
    );
    code.nest("mod __default {", "}", |code| {
        if module.shared_types {
            return code.line("pub(super) use ::spritebake as __runtime;");
        }
        code.line("// A copy of spritebake's, so that this file needs no dependency.");
        code.nest("pub(super) mod __runtime {", "}", |code| {
            for Export { file, names, .. } in exports(module) {
                code.lines(&format!("pub use self::{file}::{names};"));
            }
            let raw = module.embedded_raw_format().map(|_| RAW_FILE);
            for (name, source) in FILES.iter().copied().chain(raw) {
                code.nest(format_args!("mod {name} {{"), "}", |code| {
                    code.lines(source)
                });
            }
        });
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
