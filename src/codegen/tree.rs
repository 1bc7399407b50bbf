//! Sorts frames and animations into modules, and finds names that want one identifier.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::model::Module;
use crate::error::{Error, ErrorKind, Result};
use crate::identifier::{self, ANIMATION_SUFFIX};
use crate::name;

/// Far deeper than any art folder, and shallow enough for recursion here and in rustc.
const MAX_DEPTH: usize = 64;

pub(super) struct Tree<'a> {
    pub folders: Vec<Folder<'a>>,
    /// In the atlas's order.
    pub frames: Vec<Constant>,
    pub animations: Vec<Constant>,
}

#[derive(Default)]
pub(super) struct Folder<'a> {
    pub name: &'a str,
    pub identifier: String,
    /// The way from the root, such as `hero::`.
    pub path: String,
    pub depth: usize,
    parent: Option<usize>,
    pub children: Vec<usize>,
    pub frames: Vec<usize>,
    pub animations: Vec<usize>,
    /// The frames in it and below it, which natural order keeps together.
    pub all_frames: Range<usize>,
}

pub(super) struct Constant {
    /// The way from the root, such as `hero::IDLE`.
    pub path: String,
}

/// Who has an identifier.
#[derive(Clone, Copy)]
struct Owner<'a> {
    kind: &'static str,
    name: &'a str,
    file: &'a Path,
}

struct Builder<'a> {
    folders: Vec<Folder<'a>>,
    by_name: HashMap<&'a str, usize>,
    owners: HashMap<String, Owner<'a>>,
    errors: Vec<Error>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(module: &Module<'a>) -> Result<Self> {
        let mut builder = Builder {
            folders: vec![Folder::default()],
            by_name: HashMap::from([("", 0)]),
            owners: HashMap::with_capacity(module.sources.len() * 2),
            errors: Vec::new(),
        };
        let (mut frames, mut animations) = (Vec::new(), Vec::new());
        for (index, frame) in module.atlas.frames().iter().enumerate() {
            let owner = Owner {
                kind: "sprite",
                name: frame.name(),
                file: module.sources[index].path,
            };
            let folder = builder.folder(name::split(owner.name).0, owner.file, 0)?;
            frames.push(builder.constant(folder, owner, ""));
            builder.folders[folder].frames.push(index);
            let mut above = Some(folder);
            while let Some(folder) = above {
                let Folder {
                    all_frames, parent, ..
                } = &mut builder.folders[folder];
                *all_frames = if all_frames.end == 0 {
                    index
                } else {
                    all_frames.start
                }..index + 1;
                above = *parent;
            }
        }
        for (index, animation) in module.atlas.animations().iter().enumerate() {
            let file = module.sources[animation.frames()[0].index()].path;
            let owner = Owner {
                kind: "animation",
                name: animation.name(),
                file,
            };
            let folder = builder.folder(name::split(owner.name).0, file, 0)?;
            animations.push(builder.constant(folder, owner, ANIMATION_SUFFIX));
            builder.folders[folder].animations.push(index);
        }
        Error::gather(builder.errors)?;
        Ok(Self {
            folders: builder.folders,
            frames,
            animations,
        })
    }

    pub(super) fn root(&self) -> &Folder<'a> {
        &self.folders[0]
    }
}

impl<'a> Builder<'a> {
    /// Finds or makes a folder that has `below` more folders between it and `file`.
    fn folder(&mut self, name: &'a str, file: &'a Path, below: usize) -> Result<usize> {
        if let Some(&known) = self.by_name.get(name) {
            return Ok(known);
        }
        let too_deep = || {
            Error::at(
                ErrorKind::Name,
                file,
                format_args!("is more than {MAX_DEPTH} folders deep"),
            )
        };
        if below >= MAX_DEPTH {
            return Err(too_deep());
        }
        let (above, last) = name::split(name);
        let parent = self.folder(above, file, below + 1)?;
        let (index, depth) = (self.folders.len(), self.folders[parent].depth + 1);
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let identifier = identifier::module(last);
        let path = format!("{}{identifier}::", self.folders[parent].path);
        self.claim(
            &path,
            Owner {
                kind: "folder",
                name,
                file,
            },
        );
        self.folders[parent].children.push(index);
        self.folders.push(Folder {
            name,
            identifier,
            path,
            depth,
            parent: Some(parent),
            ..Folder::default()
        });
        self.by_name.insert(name, index);
        Ok(index)
    }

    fn constant(&mut self, folder: usize, owner: Owner<'a>, suffix: &str) -> Constant {
        let path = self.folders[folder].path.clone()
            + &identifier::constant(name::split(owner.name).1)
            + suffix;
        self.claim(&path, owner);
        Constant { path }
    }

    fn claim(&mut self, path: &str, owner: Owner<'a>) {
        if let Some(first) = self.owners.insert(path.to_owned(), owner) {
            let message = format!(
                "its {} {:?} and the {} {:?} of {} would both be `{}` in Rust; rename one, or pack it with a `name` rule",
                first.kind,
                first.name,
                owner.kind,
                owner.name,
                owner.file.display(),
                path.trim_end_matches(':'),
            );
            self.errors
                .push(Error::at(ErrorKind::Name, first.file, message));
        }
    }
}
