//! The functions that give an atlas's other scales and its maps.

use super::code::Code;
use super::module::Module;
use super::tables::{bundle_function, call_list, page_set_function, write_bytes_function};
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
    let colours = module.page_sets.iter().filter(|set| set.map.is_none());
    for (index, set) in colours.take(module.bundles.len()).enumerate() {
        write_bundled(code, set, index);
    }
    if !module.page_sets.is_empty() {
        let all = call_list(module.page_sets.iter().map(page_set_function));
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

fn write_bundled(code: &mut Code, set: &PageSetFiles<'_>, bundle: usize) {
    let PageSetFiles {
        scale, file_names, ..
    } = set;
    let (function, number) = (bundle_function(set), scale.0 as f32);
    code.lines(&format!(
        "
/// The colours and maps at scale {scale}, as a bundle, for `BakedAtlas::with_page_sets`.
#[allow(dead_code, clippy::unreadable_literal, clippy::approx_constant)]
#[must_use]
pub const fn {function}() -> PageSet {{
    PageSet::new({number:?}, None, &{file_names:?}, |_| &[]).with_bundle(__bundles::file_{bundle})
}}"
    ));
}
