//! A folder's `Variant`: a struct with a field for each thing that its subfolders hold, and a value
//! for each subfolder.

use std::collections::HashSet;
use std::path::Path;

use super::code::{Code, list};
use super::facings::FacingsConstant;
use super::tree::{Constant, Tree};
use super::variant_fields::{Field, facings_fields, held_fields, namesake_fields};
use crate::atlas::{AtlasData, name};
use crate::host::{Error, Result};

pub(super) struct VariantStruct {
    folder: usize,
    fields: Vec<Field>,
}

impl VariantStruct {
    /// Fails unless all the subfolders hold the same names. `file_of` serves the messages.
    pub(super) fn new<'a>(
        tree: &'a Tree<'a>,
        data: &AtlasData,
        facings: &[FacingsConstant<'_>],
        folder: usize,
        file_of: impl Fn(&Constant<'_>) -> &'a Path,
    ) -> Result<Self> {
        let (name, children) = (tree.folders[folder].name, &tree.folders[folder].children);
        if children.is_empty() {
            return Err(Error::options(format_args!(
                "`variants` names the folder {name:?}, which has no subfolders; \
                 give each variant one, or make them with a `name` rule"
            )));
        }
        let (facings, turned) = facings_fields(tree, facings, folder);
        let mut fields = held_fields(tree, data, folder, &turned, file_of)?;
        let mut taken: HashSet<_> = fields.iter().map(|it| it.identifier.clone()).collect();
        let further = namesake_fields(tree, folder).chain(facings);
        fields.extend(further.filter(|it| taken.insert(it.identifier.clone())));
        if fields.is_empty() {
            return Err(Error::options(format_args!(
                "`variants` names the folder {name:?}, but its subfolders have no name in common"
            )));
        }
        Ok(Self { folder, fields })
    }

    /// Writes what belongs in the module of `folder`: the struct, one of its values, or nothing.
    pub(super) fn write_part_in(&self, code: &mut Code, tree: &Tree<'_>, folder: usize) {
        if folder == self.folder {
            self.write_struct(code, tree);
        } else if let Ok(index) = tree.folders[self.folder].children.binary_search(&folder) {
            self.write_value(code, tree.folders[folder].name, index);
        }
    }

    fn write_struct(&self, code: &mut Code, tree: &Tree<'_>) {
        code.lines(
            "
/// What each subfolder of this folder holds, so that one piece of code serves them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(dead_code, clippy::pub_underscore_fields, clippy::struct_field_names)]",
        );
        code.nest("pub struct Variant {", "}", |code| {
            code.line("__name: &'static str,");
            for field in &self.fields {
                let item = field.kind.type_name();
                code.uses(&[item]);
                code.line(format_args!("/// {}.", field.comment));
                if field.is_facings {
                    code.uses(&["Facings"]);
                    code.line(format_args!(
                        "pub {}: Facings<{item}<'static>>,",
                        field.identifier
                    ));
                } else {
                    code.line(format_args!("pub {}: {item}<'static>,", field.identifier));
                }
            }
        });
        let children = tree.folders[self.folder].children.iter();
        let values =
            list(children.map(|&at| format!("*{}::variant()", tree.folders[at].identifier)));
        code.lines(&format!(
            "
#[allow(dead_code, clippy::used_underscore_binding)]
impl Variant {{
    /// The variant whose subfolder is called `name`.
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {{
        variants().iter().find(|variant| variant.__name == name)
    }}

    /// The last part of its subfolder's name.
    #[must_use]
    pub const fn name(&self) -> &'static str {{
        self.__name
    }}
}}

/// A variant for each subfolder, in natural name order.
#[allow(dead_code)]
#[must_use]
pub const fn variants() -> &'static [Variant] {{
    const {{ &[{values}] }}
}}"
        ));
    }

    fn write_value(&self, code: &mut Code, subfolder: &str, index: usize) {
        code.lines("\n/// This folder as one of its parent's variants.");
        // The sprite `1` is both the field and the constant `_1`.
        code.lines("#[allow(clippy::redundant_field_names, clippy::too_many_lines)]\n#[must_use]");
        code.nest(
            "pub const fn variant() -> &'static super::Variant {",
            "}",
            |code| {
                code.nest("&super::Variant {", "}", |code| {
                    let name = name::split(subfolder).1;
                    code.line(format_args!("__name: {name:?},"));
                    for Field {
                        identifier, values, ..
                    } in &self.fields
                    {
                        code.line(format_args!("{identifier}: {},", values[index]));
                    }
                });
            },
        );
    }
}
