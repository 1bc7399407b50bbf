//! Sorts an atlas's frames, animations, fonts and maps into modules, and gives each its identifier.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use crate::atlas::{CollectVec, name};
use crate::output::identifier;
use crate::output::identifier::{ANIMATION_SUFFIX, Case, Claim, Clash, FONT_SUFFIX, MAP_SUFFIX};
use crate::runtime::Atlas;

/// The place of the top folder in [`Tree::folders`].
pub(super) const ROOT: usize = 0;

pub(super) struct Tree<'a> {
    /// Each comes after its parent.
    pub folders: Vec<Folder<'a>>,
    /// The frames, the animations, the fonts and the maps, each in the atlas's order.
    pub constants: Vec<Constant<'a>>,
    /// Two constants that have one identifier, as those of a repeated name do.
    pub constant_clash: Option<Clash>,
    pub folder_clash: Option<Clash>,
}

#[derive(Default)]
pub(super) struct Folder<'a> {
    /// The whole name, such as `hero/hats`.
    pub name: &'a str,
    pub identifier: String,
    pub depth: usize,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// Those that lie directly in it.
    pub constants: Vec<usize>,
    /// The atlas's frames in it and below it, which natural order keeps together.
    pub frames: Range<usize>,
    pub animations: Range<usize>,
    /// Made when it is first needed, so that a very deep name costs only linear memory.
    path: OnceCell<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Kind {
    Frame,
    Animation,
    Font,
    TileMap,
}

impl Kind {
    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::Frame => "",
            Self::Animation => ANIMATION_SUFFIX,
            Self::Font => FONT_SUFFIX,
            Self::TileMap => MAP_SUFFIX,
        }
    }

    /// What messages call it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Frame => "sprite",
            Self::Animation => "animation",
            Self::Font => "font",
            Self::TileMap => "map",
        }
    }

    pub(super) fn type_name(self) -> &'static str {
        match self {
            Self::Frame => "Frame",
            Self::Animation => "Animation",
            Self::Font => "BitmapFont",
            Self::TileMap => "TileMap",
        }
    }
}

pub(super) struct Constant<'a> {
    pub kind: Kind,
    /// Its index in the atlas's list of its kind.
    pub index: usize,
    pub name: &'a str,
    pub folder: usize,
    pub identifier: String,
}

/// The path of each constant in the generated module, such as `hero::IDLE`, in the atlas's order.
pub(crate) struct ConstantPaths {
    pub frames: Vec<String>,
    pub animations: Vec<String>,
    pub fonts: Vec<String>,
    pub tile_maps: Vec<String>,
}

pub(crate) fn constant_paths(atlas: Atlas<'_>) -> ConstantPaths {
    let tree = Tree::new(atlas);
    let paths = |kind| {
        let constants = tree.constants.iter().filter(|it| it.kind == kind);
        constants.map(|it| tree.path_from(ROOT, it)).collect_vec()
    };
    ConstantPaths {
        frames: paths(Kind::Frame),
        animations: paths(Kind::Animation),
        fonts: paths(Kind::Font),
        tile_maps: paths(Kind::TileMap),
    }
}

impl<'a> Tree<'a> {
    pub(super) fn new(atlas: Atlas<'a>) -> Self {
        let mut tree = Self {
            folders: vec![Folder::default()],
            constants: Vec::with_capacity(atlas.frames().len()),
            constant_clash: None,
            folder_clash: None,
        };
        let mut known = HashMap::new();
        for (index, frame) in atlas.frames().iter().enumerate() {
            tree.add(Kind::Frame, index, frame.name(), &mut known);
        }
        for (index, animation) in atlas.animations().iter().enumerate() {
            tree.add(Kind::Animation, index, animation.name(), &mut known);
        }
        for (index, font) in atlas.fonts().iter().enumerate() {
            tree.add(Kind::Font, index, font.name(), &mut known);
        }
        for (index, map) in atlas.tile_maps().iter().enumerate() {
            tree.add(Kind::TileMap, index, map.name(), &mut known);
        }
        for folder in 0..tree.folders.len() {
            tree.name_contents(folder);
        }
        tree
    }

    /// `known` finds a folder by its parent and the last part of its name.
    fn add(
        &mut self,
        kind: Kind,
        index: usize,
        name: &'a str,
        known: &mut HashMap<(usize, &'a str), usize>,
    ) {
        let folder_name = name::split(name).0;
        let folder = match self.constants.last() {
            Some(last) if self.folders[last.folder].name == folder_name => last.folder,
            _ => self.find_or_make(folder_name, known),
        };
        self.folders[folder].constants.push(self.constants.len());
        self.constants.push(Constant {
            kind,
            index,
            name,
            folder,
            identifier: String::new(),
        });
        let mut above = Some(folder);
        while let Some(folder) = above {
            let folder = &mut self.folders[folder];
            let range = match kind {
                Kind::Frame => &mut folder.frames,
                Kind::Animation => &mut folder.animations,
                Kind::Font | Kind::TileMap => return,
            };
            *range = if range.end == 0 { index } else { range.start }..index + 1;
            above = folder.parent;
        }
    }

    fn find_or_make(
        &mut self,
        name: &'a str,
        known: &mut HashMap<(usize, &'a str), usize>,
    ) -> usize {
        let (mut parent, mut start) = (ROOT, 0);
        for part in name.split_terminator('/') {
            let end = start + part.len();
            parent = *known.entry((parent, part)).or_insert_with(|| {
                let made = self.folders.len();
                self.folders[parent].children.push(made);
                self.folders.push(Folder {
                    name: &name[..end],
                    depth: self.folders[parent].depth + 1,
                    parent: Some(parent),
                    ..Folder::default()
                });
                made
            });
            start = end + 1;
        }
        parent
    }

    /// Gives identifiers to the constants and the modules directly in `folder`.
    fn name_contents(&mut self, folder: usize) {
        let claim = |name, suffix| Claim {
            name: name::split(name).1,
            suffix,
        };
        let among = |places: &[usize], clash: Clash| Clash {
            first: places[clash.first],
            second: places[clash.second],
        };
        let places = &self.folders[folder].constants;
        let constants = places.iter().map(|&at| &self.constants[at]);
        let claims = constants
            .map(|it| claim(it.name, it.kind.suffix()))
            .collect_vec();
        let (identifiers, clash) = identifier::distinct(&claims, Case::Upper);
        self.constant_clash = (self.constant_clash).or(clash.map(|it| among(places, it)));
        for (&at, identifier) in places.iter().zip(identifiers) {
            self.constants[at].identifier = identifier;
        }

        let places = self.folders[folder].children.clone();
        let claims = places
            .iter()
            .map(|&at| claim(self.folders[at].name, ""))
            .collect_vec();
        let (identifiers, clash) = identifier::distinct(&claims, Case::Lower);
        self.folder_clash = self.folder_clash.or(clash.map(|it| among(&places, it)));
        for (at, identifier) in places.into_iter().zip(identifiers) {
            self.folders[at].identifier = identifier;
        }
    }

    /// The constant of the atlas's frame at `index`.
    pub(super) fn frame(&self, index: usize) -> &Constant<'a> {
        &self.constants[index]
    }

    /// `folder`, and then each that it lies in.
    pub(super) fn upwards_from(&self, folder: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(folder), |&at| self.folders[at].parent)
    }

    /// The way from the top to `folder`, such as `hero::`.
    pub(super) fn path_to(&self, folder: usize) -> &str {
        self.folders[folder].path.get_or_init(|| {
            let upwards = self.upwards_from(folder);
            let mut parts = upwards.map(|at| &self.folders[at].identifier).collect_vec();
            parts.pop();
            parts.iter().rev().flat_map(|part| [part, "::"]).collect()
        })
    }

    /// The way from `folder` to the top, such as `super::`.
    pub(super) fn root_from(&self, folder: usize) -> String {
        "super::".repeat(self.folders[folder].depth)
    }

    /// How code in the module of `folder` refers to `constant`.
    pub(super) fn path_from(&self, folder: usize, constant: &Constant<'_>) -> String {
        self.path_between(folder, constant.folder) + &constant.identifier
    }

    /// The way from the module of one folder into that of another.
    pub(super) fn path_between(&self, from: usize, to: usize) -> String {
        let path = self.path_to(to);
        match path.strip_prefix(self.path_to(from)) {
            Some(below) => below.to_owned(),
            None => self.root_from(from) + path,
        }
    }

    /// The part of `name` that follows the name of `folder`, which it lies in or below.
    pub(super) fn name_below<'n>(&self, folder: usize, name: &'n str) -> &'n str {
        match self.folders[folder].name.len() {
            0 => name,
            length => &name[length + 1..],
        }
    }
}
