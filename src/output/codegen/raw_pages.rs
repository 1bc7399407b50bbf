//! The part of the module that describes raw pages.

use super::code::Code;
use super::module::Module;
use crate::output::texture::{mask_file, palette_file};

/// Writes `raw_pages()`, if the module has embedded raw pages.
pub(super) fn write(code: &mut Code, module: &Module<'_>) {
    let Some(format) = module.embedded_raw_format() else {
        return;
    };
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
}
