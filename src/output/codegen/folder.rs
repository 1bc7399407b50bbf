//! A folder as a module.

use super::code::{Code, Quoted, count};
use super::facings::FacingsConstant;
use super::ids::IdEnum;
use super::module::Module;
use super::tree::{Kind, ROOT, Tree};
use super::variants::VariantStruct;
use super::{animation, facings, font, frame, tile_map};
use crate::runtime::FrameGrid;

/// Writes the contents of folders.
pub(super) struct Folders<'a> {
    pub module: &'a Module<'a>,
    pub tree: &'a Tree<'a>,
    pub ids: Vec<IdEnum>,
    /// In the order of their folders.
    pub facings: &'a [FacingsConstant<'a>],
    pub variants: Vec<VariantStruct>,
}

impl Folders<'_> {
    pub(super) fn write(&self, code: &mut Code, folder: usize) {
        let Self { module, tree, .. } = self;
        self.write_lists(code, folder);
        if folder != ROOT {
            self.write_grid(code, folder);
        }
        for id in self.ids.iter().filter(|id| id.folder == folder) {
            id.write(code, tree, module.types.serde);
        }
        for variant in &self.variants {
            variant.write_part_in(code, tree, folder);
        }
        for &constant in &tree.folders[folder].constants {
            let constant = &tree.constants[constant];
            code.blank();
            match constant.kind {
                Kind::Frame => frame::write(code, module, constant),
                Kind::Animation => animation::write(code, module, tree, constant),
                Kind::Font => font::write(code, module, tree, constant),
                Kind::TileMap => tile_map::write(code, module, tree, constant),
            }
        }
        for facings in facings::in_folder(self.facings, folder) {
            code.blank();
            facings.write(code, tree);
        }
        for &child in &tree.folders[folder].children {
            let name = Quoted(tree.folders[child].name);
            code.blank();
            code.line(format_args!("/// The sprites in {name}."));
            if folder == ROOT {
                code.line("#[allow(dead_code, unused_imports, clippy::module_inception)]");
            }
            let open = format!("pub mod {} {{", tree.folders[child].identifier);
            code.module(open, &tree.root_from(child), |code| self.write(code, child));
        }
    }

    fn write_lists(&self, code: &mut Code, folder: usize) {
        let (root, all) = (self.tree.root_from(folder), &self.tree.folders[folder]);
        for (list, kind, range) in [
            ("frames", Kind::Frame, &all.frames),
            ("animations", Kind::Animation, &all.animations),
        ] {
            let (item, start, end) = (kind.type_name(), count(range.start), count(range.end));
            code.uses(&[item]);
            code.blank();
            code.line(format_args!(
                "/// The {list} in this folder and below it, in natural name order."
            ));
            if folder == ROOT {
                code.line("#[allow(dead_code)]");
            }
            code.line("#[must_use]");
            let open = format!("pub const fn {list}() -> &'static [{item}<'static>] {{");
            code.nest(open, "}", |code| match range.is_empty() {
                true => code.line("&[]"),
                false => code.line(format_args!("{root}__tables::{list}({start}, {end})")),
            });
        }
    }

    /// A folder is a grid if it has frames that are named by a number alone.
    fn write_grid(&self, code: &mut Code, folder: usize) {
        let (tree, name) = (self.tree, self.tree.folders[folder].name);
        let constants = tree.folders[folder].constants.iter();
        let mut frames = (constants.map(|&at| &tree.constants[at]))
            .filter(|constant| constant.kind == Kind::Frame);
        if !frames.any(|it| FrameGrid::number_in(tree.name_below(folder, it.name)).is_some()) {
            return;
        }
        code.uses(&["FrameGrid"]);
        code.lines(&format!(
            "
/// The numbered frames in this folder.
#[must_use]
pub const fn grid() -> FrameGrid<'static> {{
    FrameGrid::new({name:?}, frames())
}}

/// The frame with this number. A grid counts its cells from 0 in reading order.
#[must_use]
pub fn cell(number: usize) -> Option<Frame<'static>> {{
    grid().cell(number)
}}"
        ));
    }
}
