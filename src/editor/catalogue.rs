//! What one run has loaded, with the names and the rules by which each thing is reached.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::atlas::name;
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode::{DecodeOptions, decode};
use crate::input::gather::{Inputs, NamedSource};
use crate::input::load::{AnimationOrigin, LoadedSprites, Sprite, SpriteAnimation, density};
use crate::options::rules::{Grid, MatchedRules, RulePlace};
use crate::options::settings::Plan;
use crate::pixels::Image;

/// The sprites and the animations are in the atlas's order.
#[derive(Default)]
pub(super) struct Catalogue {
    pub places: Vec<RulePlace>,
    pub files: Vec<Item<ArtFile>>,
    pub sprites: Vec<Item<FromFile>>,
    pub animations: Vec<Item<Steps>>,
}

pub(super) struct Item<T> {
    pub name: String,
    /// A pattern that matches any of these reaches it.
    pub names: Vec<String>,
    /// Indexes into the places, in rising order of precedence.
    pub rules: Vec<usize>,
    pub details: T,
}

pub(super) struct FromFile {
    /// An index into the catalogue's files.
    pub file: usize,
}

pub(super) struct Steps {
    /// Indexes into the catalogue's sprites.
    pub frames: Vec<usize>,
    /// Whether an artist timed any. Only a rule that names the animation overrides that.
    pub is_timed: bool,
}

pub(super) struct ArtFile {
    /// What the names of its cells, regions and animations start with.
    pub sheet_name: String,
    /// The atlas's pixels for each of the file's, in which rules are written.
    pub scale: f64,
    /// Whether a rule can cut it. That is not so for a font, or for a sheet that a descriptor cuts.
    can_be_cut: bool,
    /// The grid that its name or a tileset gives it.
    pub declared_grid: Option<Grid>,
    path: PathBuf,
    pub digest: Digest,
    rules: MatchedRules,
    limits: Limits,
}

fn item<T>(name: &str, names: Vec<&str>, rules: &MatchedRules, details: T) -> Item<T> {
    Item {
        name: name.to_owned(),
        names: names.into_iter().chain([name]).map(str::to_owned).collect(),
        rules: rules.indexes(),
        details,
    }
}

impl Catalogue {
    pub(super) fn of(inputs: &Inputs, loaded: &LoadedSprites<'_>, plan: &Plan) -> Self {
        let mut all = Self {
            places: inputs.rules.places(),
            ..Self::default()
        };
        let mut file_indexes = HashMap::new();
        for Sprite {
            name,
            origin,
            rules,
            ..
        } in &loaded.sprites
        {
            let file = *file_indexes
                .entry(&origin.source.full_name)
                .or_insert_with(|| {
                    all.files.push(file_item(origin, plan));
                    all.files.len() - 1
                });
            all.sprites
                .push(item(name, origin.file_names(), rules, FromFile { file }));
        }
        for animation in &loaded.animations {
            for &frame in &animation.data.frames {
                all.sprites[frame].names.push(animation.data.name.clone());
            }
            all.animations
                .push(animation_item(animation, &loaded.sprites));
        }
        all
    }
}

fn file_item(source: &NamedSource, plan: &Plan) -> Item<ArtFile> {
    let file = ArtFile {
        sheet_name: source.name.clone(),
        scale: plan.page_sets.density(0) / density(source, &plan.page_sets).0,
        can_be_cut: source.is_image() && source.grid_font().is_none(),
        declared_grid: source.declared_grid.clone(),
        path: source.source.path.clone(),
        digest: source.digest,
        rules: source.rules.clone(),
        limits: plan.read.limits,
    };
    item(
        &source.source.full_name,
        source.file_names(),
        &source.rules,
        file,
    )
}

fn animation_item(animation: &SpriteAnimation<'_>, sprites: &[Sprite<'_>]) -> Item<Steps> {
    let first = &sprites[animation.data.frames[0]];
    let of_entry = (animation.entry).map(|entry| name::join(&first.origin.name, &entry.name));
    let mut names = match animation.origin {
        AnimationOrigin::Rule => Vec::new(),
        AnimationOrigin::Numbering => [first.origin.file_names(), vec![&first.name]].concat(),
        _ => first.origin.file_names(),
    };
    names.extend(of_entry.as_deref());
    let steps = Steps {
        frames: animation.data.frames.clone(),
        is_timed: animation.is_timed.contains(&true),
    };
    item(&animation.data.name, names, &animation.rules, steps)
}

impl ArtFile {
    /// Each of its frames, uncut.
    pub(super) fn pictures(&self) -> Result<Vec<Image>> {
        if !self.can_be_cut {
            return Err(Error::at(
                ErrorKind::BadInput,
                &self.path,
                "is a font, or is cut by its descriptor, so no grid or region applies",
            ));
        }
        let options = DecodeOptions {
            rules: &self.rules.file,
            svg_scale: Some(1.0),
            reads_profile: false,
            stand_ins: &[],
            limits: self.limits,
        };
        let bytes = self.limits.read(&self.path)?;
        let document = decode(&bytes, options).map_err(|cause| cause.at(&self.path))?;
        Ok(document.cels.into_iter().map(|cel| cel.image).collect())
    }
}
