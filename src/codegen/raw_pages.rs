//! The part of the module that describes raw pages.

use super::code::Code;
use super::module::Module;
use crate::texture::{mask_file, palette_file};

const TYPES: &str = include_str!("../raw.rs");

/// Writes `raw_pages()` and the types that it returns. Modules without embedded raw pages have
/// neither.
pub(super) fn write(code: &mut Code, module: &Module<'_>) {
    let Some(format) = module.raw_format.filter(|_| module.embed) else {
        return;
    };
    let from = if module.shared_types {
        "::spritebake"
    } else {
        "self::__raw"
    };
    code.lines("\n#[allow(unused_imports)]");
    code.line(format_args!("pub use {from}::{{RawFormat, RawPage}};"));
    code.lines(
        "
/// The bytes, stride, palette and mask of each page, in the order of `Frame::page`.
#[allow(dead_code)]
#[must_use]
pub const fn raw_pages() -> &'static [RawPage<'static>] {
    const { &[",
    );
    for page in module.atlas.atlas().pages() {
        let (file, size) = (page.file_name(), page.size());
        let (width, height) = (size.width, size.height);
        let companion = if format.is_indexed() {
            format!(".with_palette(include_bytes!({:?}))", palette_file(file))
        } else if format.has_alpha() {
            String::new()
        } else {
            format!(".with_mask(include_bytes!({:?}))", mask_file(file))
        };
        code.line(format_args!(
            "        RawPage::new(RawFormat::{format:?}, {width}, {height}, include_bytes!({file:?})){companion},"
        ));
    }
    code.lines("    ] }\n}");
    if !module.shared_types {
        code.lines("\n#[allow(dead_code)]");
        code.nest(format_args!("mod __raw {{"), "}", |code| code.lines(TYPES));
    }
}
