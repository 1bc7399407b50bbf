//! A folder's `Variant`: a struct with a field for each thing that its subfolders hold, and a value
//! for each subfolder.

use std::collections::BTreeMap;
use std::path::Path;

use super::code::{Code, Quoted, list};
use super::tree::{Constant, Kind, Tree};
use crate::atlas::{AtlasData, name};
use crate::host::{Error, ErrorKind, Result, some_of};
use crate::output::identifier;
use crate::output::identifier::{Case, Claim};
use crate::runtime::FrameGrid;

pub(super) struct VariantStruct<'a> {
    folder: usize,
    fields: Vec<String>,
    /// For each subfolder, what it holds. All have the same keys, one for each field.
    values: Vec<Members<'a>>,
}

/// The constants in a subfolder and below it, by their kinds and their names from there.
type Members<'a> = BTreeMap<(Kind, &'a str), &'a Constant<'a>>;

impl<'a> VariantStruct<'a> {
    /// Fails unless all the subfolders hold the same names. `file_of` serves the messages.
    pub(super) fn new(
        tree: &'a Tree<'a>,
        data: &AtlasData,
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
        let mut values = Vec::from_iter(children.iter().map(|&child| members(tree, child)));
        let is_field = field_test(data);
        let all: Members<'_> = values
            .iter()
            .rev()
            .flatten()
            .filter(|(_, constant)| is_field(constant))
            .map(|(k, v)| (*k, *v))
            .collect();
        for own in &mut values {
            own.retain(|key, _| all.contains_key(key));
        }
        Error::gather(children.iter().zip(&values).filter_map(|(&child, own)| {
            let mut lacking = all.iter().filter(|(key, _)| !own.contains_key(key));
            let (&(kind, first), example) = lacking.next()?;
            let more = match all.len() - own.len() {
                1 => String::new(),
                _ => format!(
                    ", and also {}",
                    some_of(Vec::from_iter(lacking.map(|((_, name), _)| name)).into_iter())
                ),
            };
            let message = format!(
                "gives the {noun} {:?}, but the variant {:?} lacks the {noun} {first:?}{more}; \
                 every subfolder of {name:?} must hold the same names",
                example.name,
                tree.folders[child].name,
                noun = kind.noun(),
            );
            Some(Error::at(ErrorKind::Name, file_of(example), message))
        }))?;

        let claims = Vec::from_iter(all.keys().map(|&(kind, name)| Claim {
            name,
            suffix: kind.suffix(),
        }));
        let (fields, clash) = identifier::distinct(&claims, Case::Lower);
        if let Some(clash) = clash {
            let (first, second) = (claims[clash.first].name, claims[clash.second].name);
            let message = format!(
                "{first:?} and {second:?} in the variants of {name:?} would both be the field `{}`; rename one",
                fields[clash.first]
            );
            return Err(Error::new(ErrorKind::Name, message));
        }
        Ok(Self {
            folder,
            fields,
            values,
        })
    }

    /// Writes what belongs in the module of `folder`: the struct, one of its values, or nothing.
    pub(super) fn write_part_in(&self, code: &mut Code, tree: &Tree<'_>, folder: usize) {
        if folder == self.folder {
            self.write_struct(code, tree);
        } else if let Ok(index) = tree.folders[self.folder].children.binary_search(&folder) {
            self.write_value(code, tree, folder, &self.values[index]);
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
            for (&(kind, name), field) in self.values[0].keys().zip(&self.fields) {
                code.uses(&[kind.type_name()]);
                code.line(format_args!("/// The {} {}.", kind.noun(), Quoted(name)));
                code.line(format_args!("pub {field}: {}<'static>,", kind.type_name()));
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

    fn write_value(&self, code: &mut Code, tree: &Tree<'_>, folder: usize, members: &Members<'_>) {
        code.lines("\n/// This folder as one of its parent's variants.");
        // The sprite `1` is both the field and the constant `_1`.
        code.lines("#[allow(clippy::redundant_field_names, clippy::too_many_lines)]\n#[must_use]");
        code.nest(
            "pub const fn variant() -> &'static super::Variant {",
            "}",
            |code| {
                code.nest("&super::Variant {", "}", |code| {
                    let name = name::split(tree.folders[folder].name).1;
                    code.line(format_args!("__name: {name:?},"));
                    for (field, constant) in self.fields.iter().zip(members.values()) {
                        code.line(format_args!(
                            "{field}: {},",
                            tree.path_from(folder, constant)
                        ));
                    }
                });
            },
        );
    }
}

/// Tells whether a constant calls for a field. Glyphs do not, and nor do an animation's frames that
/// are named by a number alone. Those are used through their fonts and animations, and how many
/// there are may differ.
fn field_test(data: &AtlasData) -> impl Fn(&Constant<'_>) -> bool {
    let mut is_animated = vec![false; data.frames.len()];
    for &frame in data.animations.iter().flat_map(|it| &it.frames) {
        is_animated[frame] = true;
    }
    move |constant| {
        let is_numbered = FrameGrid::number_in(name::split(constant.name).1).is_some();
        constant.kind != Kind::Frame
            || !(data.is_glyph(constant.index) || (is_numbered && is_animated[constant.index]))
    }
}

fn members<'a>(tree: &'a Tree<'a>, subfolder: usize) -> Members<'a> {
    let (mut members, mut pending) = (Members::new(), vec![subfolder]);
    while let Some(folder) = pending.pop() {
        pending.extend(&tree.folders[folder].children);
        for constant in tree.folders[folder]
            .constants
            .iter()
            .map(|&at| &tree.constants[at])
        {
            let name = tree.name_below(subfolder, constant.name);
            members.insert((constant.kind, name), constant);
        }
    }
    members
}
