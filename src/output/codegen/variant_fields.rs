//! The fields of a folder's `Variant`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::code::Quoted;
use super::facings::{self, FacingsConstant};
use super::tree::{Constant, Kind, Tree};
use crate::atlas::{AtlasData, CollectVec, name, sort};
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
/// Skins may differ in their glyphs, in how many numbered frames they have, and in their directions,
/// which are the constants in `turned`. So glyphs get no field, and the others only if all have them.
pub(super) fn held_fields<'a>(
    tree: &'a Tree<'a>,
    data: &AtlasData,
    folder: usize,
    turned: &HashSet<(Kind, usize)>,
    file_of: impl Fn(&Constant<'_>) -> &'a Path,
) -> Result<Vec<Field>> {
    let (name, children) = (tree.folders[folder].name, &tree.folders[folder].children);
    let values = children
        .iter()
        .map(|&child| members(tree, child))
        .collect_vec();
    let mut all = Members::new();
    for (key, &constant) in values.iter().rev().flatten() {
        let is_frame = constant.kind == Kind::Frame;
        let is_optional = turned.contains(&(constant.kind, constant.index))
            || is_frame && FrameGrid::number_in(name::split(constant.name).1).is_some();
        let is_common = || values.iter().all(|own| own.contains_key(key));
        if !(is_frame && data.is_glyph(constant.index))
            && (!is_optional || all.contains_key(key) || is_common())
        {
            all.insert(*key, constant);
        }
    }
    check_for_stranger(tree, folder, &values, &file_of)?;
    Error::gather(children.iter().zip(&values).filter_map(|(&child, own)| {
        let mut lacking = all.iter().filter(|(key, _)| !own.contains_key(key));
        let (&(kind, first), example) = lacking.next()?;
        let more = match lacking.clone().count() {
            0 => String::new(),
            _ => format!(
                ", and also {}",
                some_of(lacking.map(|((_, name), _)| name).collect_vec().into_iter())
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

    let claims = all
        .keys()
        .map(|&(kind, name)| Claim {
            name,
            suffix: kind.suffix(),
        })
        .collect_vec();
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
            .collect_vec(),
    };
    Ok(all.keys().zip(identifiers).map(field).collect_vec())
}

/// Fails if a subfolder has sprites of its own and no animation where others share some, as a
/// folder of portraits among skins has.
fn check_for_stranger<'a>(
    tree: &Tree<'_>,
    folder: usize,
    values: &[Members<'_>],
    file_of: &dyn Fn(&Constant<'_>) -> &'a Path,
) -> Result<()> {
    let has_animation_of = |own: &Members<'_>, other: &Members<'_>| {
        other
            .keys()
            .any(|key| key.0 == Kind::Animation && own.contains_key(key))
    };
    let Some(usual) = values
        .windows(2)
        .find(|pair| has_animation_of(&pair[0], &pair[1]))
    else {
        return Ok(());
    };
    let mut all = tree.folders[folder].children.iter().zip(values);
    let is_stranger = |own: &Members<'_>| {
        own.keys().all(|key| key.0 != Kind::Animation)
            && own.keys().any(|key| !usual[0].contains_key(key))
    };
    let Some((&child, own)) = all.find(|(_, own)| is_stranger(own)) else {
        return Ok(());
    };
    let message = format!(
        "lies in {:?}, which has none of the animations of the other variants of {:?}; \
         if that is no variant, `exclude` it or move it with a `name` rule",
        tree.folders[child].name, tree.folders[folder].name
    );
    let file = own.values().next().map_or(Path::new(""), |it| file_of(it));
    Err(Error::at(ErrorKind::Name, file, message))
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
/// It also gives the kind and index of each constant in them.
pub(super) fn facings_fields(
    tree: &Tree<'_>,
    all: &[FacingsConstant<'_>],
    folder: usize,
) -> (Vec<Field>, HashSet<(Kind, usize)>) {
    let (children, mut found) = (&tree.folders[folder].children, Vec::new());
    for constant in facings::in_folder(all, folder) {
        let namesake = children
            .iter()
            .find(|&&it| tree.folders[it].name == constant.name);
        found.extend(namesake.map(|&child| ("", child, constant)));
    }
    for &child in children {
        for constant in folders_from(tree, child).flat_map(|at| facings::in_folder(all, at)) {
            found.push((tree.name_below(child, &constant.name), child, constant));
        }
    }
    sort::by_key(&mut found, |&(name, child, constant)| {
        (name, constant.kind, child)
    });

    let (mut fields, mut turned) = (Vec::new(), HashSet::new());
    let alike = found.chunk_by(|a, b| (a.0, a.2.kind) == (b.0, b.2.kind));
    for each in alike.filter(|each| each.len() == children.len()) {
        let (name, kind, mut values) = (each[0].0, each[0].2.kind, Vec::new());
        for &(_, child, constant) in each {
            values.push(tree.path_between(child, constant.folder) + &constant.identifier);
            turned.extend(constant.members.iter().map(|(_, it)| (kind, it.index)));
        }
        fields.push(Field {
            identifier: facings::identifier_for(name).to_ascii_lowercase(),
            comment: match name {
                "" => format!("The variant's own {} in each direction", kind.noun()),
                _ => format!("The {} {} in each direction", kind.noun(), Quoted(name)),
            },
            kind,
            is_facings: true,
            values,
        });
    }
    (fields, turned)
}

fn members<'a>(tree: &'a Tree<'a>, subfolder: usize) -> Members<'a> {
    let mut members = Members::new();
    for &at in folders_from(tree, subfolder).flat_map(|at| &tree.folders[at].constants) {
        let constant = &tree.constants[at];
        members.insert(
            (constant.kind, tree.name_below(subfolder, constant.name)),
            constant,
        );
    }
    members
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
