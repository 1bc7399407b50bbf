//! The `_FACINGS` constants, each for the animations or stills whose names differ only in a direction.

use std::collections::HashSet;

use super::code::{Code, Quoted, list};
use super::tree::{Constant, Kind, ROOT, Tree};
use crate::atlas::{AtlasData, CollectVec, OwnedAtlas, direction_words, sort};
use crate::host::counted;
use crate::output::identifier;
use crate::runtime::Facing;

const SUFFIX: &str = "FACINGS";
const SEPARATORS: [char; 5] = ['_', '-', ' ', '.', '/'];

pub(super) struct FacingsConstant<'a> {
    /// What the names of its members have in common, such as `hero/walk`.
    pub name: String,
    pub folder: usize,
    pub identifier: String,
    /// That of its members.
    pub kind: Kind,
    pub members: Vec<(Facing, &'a Constant<'a>)>,
}

/// A `_FACINGS` constant, as the preview shows it.
pub(crate) struct FacingsPath {
    /// Such as `hero::WALK_FACINGS`.
    pub constant: String,
    pub is_animated: bool,
    /// Each with its index among the atlas's animations, or else among its frames.
    pub members: Vec<(Facing, usize)>,
}

pub(crate) fn facings_paths(atlas: &OwnedAtlas) -> Vec<FacingsPath> {
    let tree = Tree::new(atlas.atlas());
    let path = |it: FacingsConstant<'_>| FacingsPath {
        constant: tree.path_to(it.folder).to_owned() + &it.identifier,
        is_animated: it.kind == Kind::Animation,
        members: (it.members.iter().map(|(facing, of)| (*facing, of.index))).collect_vec(),
    };
    let all = find_all(&tree, atlas.data(), &[]);
    all.into_iter().map(path).collect_vec()
}

/// By their folders. One whose identifier is taken is left out, so that it renames nothing.
/// In the folders `with_variants` one direction is enough, since another skin may have more.
pub(super) fn find_all<'a>(
    tree: &'a Tree<'a>,
    data: &AtlasData,
    with_variants: &[usize],
) -> Vec<FacingsConstant<'a>> {
    let is_animated = data.is_animated();
    let mut all = Vec::new();
    for constant in &tree.constants {
        // The numbered frames of an animation turn with it.
        let is_step = || is_animated[constant.index] && is_numbered(constant.name);
        let is_member = match constant.kind {
            Kind::Frame => !is_step() && !data.is_glyph(constant.index),
            Kind::Animation => true,
            Kind::Font | Kind::TileMap => false,
        };
        for word in is_member
            .then(|| direction_words::find(constant.name))
            .into_iter()
            .flatten()
        {
            let (before, after) = (
                &constant.name[..word.range.start],
                &constant.name[word.range.end..],
            );
            let name = joined(before, after);
            let folder = folder_for(tree, constant, before, &name);
            all.push(FacingsConstant {
                name,
                folder,
                identifier: String::new(),
                kind: constant.kind,
                members: vec![(word.facing, constant)],
            });
        }
    }
    // Animations come before stills of the same name.
    sort::by(&mut all, |a, b| {
        (a.folder, &a.name, b.kind, a.members[0].0).cmp(&(
            b.folder,
            &b.name,
            a.kind,
            b.members[0].0,
        ))
    });
    all.dedup_by(|later, first| {
        let is_same =
            (later.folder, &later.name, later.kind) == (first.folder, &first.name, first.kind);
        if is_same && first.members.iter().all(|it| it.0 != later.members[0].0) {
            first.members.append(&mut later.members);
        }
        is_same
    });

    let taken = tree
        .constants
        .iter()
        .filter(|it| it.identifier.ends_with(SUFFIX));
    let mut taken: HashSet<_> = taken.map(|it| (it.folder, it.identifier.clone())).collect();
    all.retain_mut(|it| {
        let mut upwards = tree.upwards_from(it.folder);
        (it.members.len() > 1 || upwards.any(|at| with_variants.contains(&at))) && {
            it.identifier = identifier_for(tree.name_below(it.folder, &it.name));
            taken.insert((it.folder, it.identifier.clone()))
        }
    });
    all
}

/// `name` is what is left below the folder, which may be nothing.
pub(super) fn identifier_for(name: &str) -> String {
    match name {
        "" => SUFFIX.to_owned(),
        _ => format!("{}_{SUFFIX}", identifier::constant(name)),
    }
}

/// Those of `all` that lie directly in `folder`.
pub(super) fn in_folder<'f, 'a>(
    all: &'f [FacingsConstant<'a>],
    folder: usize,
) -> &'f [FacingsConstant<'a>] {
    &all[all.partition_point(|it| it.folder < folder)
        ..all.partition_point(|it| it.folder <= folder)]
}

/// Whether `name` ends in a number, or in a number and a direction.
fn is_numbered(name: &str) -> bool {
    let name = direction_words::split_last(name).map_or(name, |(start, _)| start);
    name.trim_end_matches(')')
        .ends_with(|it: char| it.is_ascii_digit())
}

/// The two ends of a name as one, with one of the separators that stood round its direction.
fn joined(before: &str, after: &str) -> String {
    let (start, end) = (
        before.trim_end_matches(SEPARATORS),
        after.trim_start_matches(SEPARATORS),
    );
    let is_in_folder = before.ends_with('/') || after.starts_with('/');
    match (start, end) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{start}{}{end}", if is_in_folder { '/' } else { '_' }),
    }
}

/// The deepest folder that holds every direction of `member`, and that `name` lies below.
fn folder_for(tree: &Tree<'_>, member: &Constant<'_>, before: &str, name: &str) -> usize {
    let lies_in = |text: &str, folder| {
        text.strip_prefix(folder)
            .is_some_and(|it| it.starts_with('/'))
    };
    let holds_both = |&at: &usize| {
        let folder = tree.folders[at].name;
        lies_in(before, folder) && lies_in(name, folder)
    };
    tree.upwards_from(member.folder)
        .find(holds_both)
        .unwrap_or(ROOT)
}

impl FacingsConstant<'_> {
    pub(super) fn write(&self, code: &mut Code, tree: &Tree<'_>) {
        code.uses(&["Facing", "Facings", self.kind.type_name()]);
        let (noun, count) = (self.kind.noun(), counted(self.members.len(), "direction"));
        match self.name.as_str() {
            "" => code.line(format_args!("/// One {noun} in {count}.")),
            name => code.line(format_args!("/// The {noun} {}, in {count}.", Quoted(name))),
        }
        if self.folder == ROOT {
            code.line("#[allow(dead_code)]");
        }
        let mut pairs = self.members.iter().map(|(facing, member)| {
            format!(
                "(Facing::{facing:?}, {})",
                tree.path_from(self.folder, member)
            )
        });
        let (identifier, item) = (&self.identifier, self.kind.type_name());
        let open = format!("pub const {identifier}: Facings<{item}<'static>> = Facings::new(");
        code.nest(open, ");", |code| {
            code.line(format_args!("&{},", pairs.next().unwrap_or_default()));
            code.line(format_args!("&[{}],", list(pairs)));
        });
    }
}
