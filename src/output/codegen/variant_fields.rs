//! The fields of a folder's `Variant`.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::code::Quoted;
use super::facings::{self, FacingsConstant};
use super::tree::{Constant, Kind, Tree};
use crate::atlas::{AtlasData, name};
use crate::host::{Error, ErrorKind, Result, some_of};
use crate::output::identifier;
use crate::output::identifier::{Case, Claim};
use crate::runtime::FrameGrid;

pub(super) struct Field {
    pub identifier: String,
    pub comment: String,
    pub kind: Kind,
    /// Whether it is the `Facings` of that kind.
    pub is_facings: bool,
    /// For each subfolder, how its module refers to the constant.
    pub values: Vec<String>,
}

/// The constants in a subfolder and below it, by their kinds and their names from there.
type Members<'a> = BTreeMap<(Kind, &'a str), &'a Constant<'a>>;

/// One for each constant in the subfolders of `folder`. It fails unless they all hold the same names.
///
/// Skins may differ in their glyphs and in how many numbered cells or frames they have. So glyphs get
/// no field, and a number gets one only if every subfolder has it.
pub(super) fn held_fields<'a>(
    tree: &'a Tree<'a>,
    data: &AtlasData,
    folder: usize,
    file_of: impl Fn(&Constant<'_>) -> &'a Path,
) -> Result<Vec<Field>> {
    let (name, children) = (tree.folders[folder].name, &tree.folders[folder].children);
    let mut values = Vec::from_iter(children.iter().map(|&child| members(tree, child)));
    let mut all: Members<'_> = values
        .iter()
        .rev()
        .flatten()
        .map(|(key, it)| (*key, *it))
        .collect();
    all.retain(|key, constant| {
        let is_numbered = FrameGrid::number_in(name::split(constant.name).1).is_some();
        constant.kind != Kind::Frame
            || !data.is_glyph(constant.index)
                && (!is_numbered || values.iter().all(|own| own.contains_key(key)))
    });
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
    let (identifiers, clash) = identifier::distinct(&claims, Case::Lower);
    if let Some(clash) = clash {
        let (first, second) = (claims[clash.first].name, claims[clash.second].name);
        let message = format!(
            "{first:?} and {second:?} in the variants of {name:?} would both be the field `{}`; rename one",
            identifiers[clash.first]
        );
        return Err(Error::new(ErrorKind::Name, message));
    }
    let field = |(key @ &(kind, name), identifier): (&(Kind, &str), String)| Field {
        identifier,
        comment: format!("The {} {}", kind.noun(), Quoted(name)),
        kind,
        is_facings: false,
        values: (children.iter().zip(&values))
            .map(|(&child, own)| tree.path_from(child, own[key]))
            .collect(),
    };
    Ok(all.keys().zip(identifiers).map(field).collect())
}

/// The field `anim`, if each subfolder has an animation of its own name, as a GIF or a strip has.
pub(super) fn namesake_fields(tree: &Tree<'_>, folder: usize) -> impl Iterator<Item = Field> {
    let constants = tree.folders[folder]
        .constants
        .iter()
        .map(|&at| &tree.constants[at]);
    let animations: HashMap<_, _> = constants
        .filter(|it| it.kind == Kind::Animation)
        .map(|it| (it.name, it))
        .collect();
    let value =
        |&child: &usize| Some(tree.path_from(child, animations.get(tree.folders[child].name)?));
    let values = tree.folders[folder]
        .children
        .iter()
        .map(value)
        .collect::<Option<_>>();
    values.into_iter().map(|values| Field {
        identifier: "anim".to_owned(),
        comment: "The animation that has the variant's own name".to_owned(),
        kind: Kind::Animation,
        is_facings: false,
        values,
    })
}

/// One for each `_FACINGS` constant that every subfolder has. That of the subfolder's own name, as
/// a sheet whose lanes are directions has, is the field `facings`.
pub(super) fn facings_fields(
    tree: &Tree<'_>,
    all: &[FacingsConstant<'_>],
    folder: usize,
) -> impl Iterator<Item = Field> {
    let children = &tree.folders[folder].children;
    let beside: HashMap<_, _> = facings::in_folder(all, folder)
        .iter()
        .map(|it| (&*it.name, it))
        .collect();
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for &child in children {
        let own = beside.get(tree.folders[child].name).map(|&it| ("", it));
        let held = folders_from(tree, child).flat_map(|at| facings::in_folder(all, at));
        for (name, constant) in held
            .map(|it| (tree.name_below(child, &it.name), it))
            .chain(own)
        {
            let path = tree.path_between(child, constant.folder) + &constant.identifier;
            by_name.entry((name, constant.kind)).or_default().push(path);
        }
    }
    by_name.retain(|_, values| values.len() == children.len());
    by_name.into_iter().map(|((name, kind), values)| Field {
        identifier: facings::identifier_for(name).to_ascii_lowercase(),
        comment: match name {
            "" => format!("The variant's own {} in each direction", kind.noun()),
            _ => format!("The {} {} in each direction", kind.noun(), Quoted(name)),
        },
        kind,
        is_facings: true,
        values,
    })
}

fn members<'a>(tree: &'a Tree<'a>, subfolder: usize) -> Members<'a> {
    let places = folders_from(tree, subfolder).flat_map(|at| &tree.folders[at].constants);
    let constants = places.map(|&at| &tree.constants[at]);
    constants
        .map(|it| ((it.kind, tree.name_below(subfolder, it.name)), it))
        .collect()
}

/// `folder` and all below it.
fn folders_from(tree: &Tree<'_>, folder: usize) -> impl Iterator<Item = usize> {
    let mut pending = vec![folder];
    std::iter::from_fn(move || {
        pending
            .pop()
            .inspect(|&at| pending.extend(&tree.folders[at].children))
    })
}
