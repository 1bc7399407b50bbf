//! The functions that give an atlas's other scales and its maps.

use super::code::Code;
use super::module::Module;
use super::tables::{page_set_function, page_set_list, write_bytes_function};
use crate::atlas::PageSetFiles;

/// Each set has a function of its own, so that the linker drops the pages of those that are unused.
pub(super) fn write(code: &mut Code, module: &Module<'_>) {
    for (index, set) in module.page_sets.iter().enumerate() {
        let PageSetFiles {
            scale,
            map,
            file_names,
        } = set;
        let what = map.map_or("colour".into(), |suffix| format!("`{suffix}`"));
        code.lines(&format!(
            "\n/// The {what} pages at scale {scale}.\n#[allow(dead_code)]\n#[must_use]"
        ));
        code.nest(
            format_args!("pub const fn {}() -> PageSet {{", page_set_function(set)),
            "}",
            |code| {
                let bytes = match (module.embed, index) {
                    (false, _) => "|_| &[]",
                    (true, 0) => "page_bytes",
                    (true, _) => {
                        write_bytes_function(code, "fn bytes", file_names);
                        "bytes"
                    }
                };
                let scale = scale.0 as f32;
                code.line("#[allow(clippy::unreadable_literal, clippy::approx_constant)]");
                code.line(format_args!(
                    "PageSet::new({scale:?}, {map:?}, &{file_names:?}, {bytes})"
                ));
            },
        );
    }
    if !module.page_sets.is_empty() {
        let all = page_set_list(module.page_sets.iter());
        code.lines(&format!(
            "
/// Every scale and map. A game that calls this links the pages of them all.
#[allow(dead_code)]
#[must_use]
pub const fn page_sets() -> &'static [PageSet] {{
    {all}
}}"
        ));
    }
}
