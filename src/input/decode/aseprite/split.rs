//! The parts that rules split a document into: its layers, its slices, or each slice of each layer.
//!
//! Every part has all the document's frames and tags. A layer keeps the whole canvas as its
//! untrimmed size, so the layers line up when they are drawn at one position.

use std::collections::HashMap;

use super::blend::BlendMode;
use super::chunks::{Chunks, Frame};
use super::layer::full_name;
use crate::atlas::name;
use crate::host::Limits;
use crate::input::decode::cause::Cause;
use crate::input::decode::dimensions::Dimensions;
use crate::options::rules::{FileRules, Slices};
use crate::runtime::Size;

/// Every frame of a part repeats its name, so names must be short.
const MAX_NAME_BYTES: usize = 255;

pub(super) struct Split {
    /// If layers are not split, this is one part without an index or a name.
    pub layers: Vec<Part>,
    /// Likewise if slices are not sprites.
    pub slices: Vec<Part>,
    pub warnings: Vec<String>,
}

/// A layer or a slice.
pub(super) struct Part {
    /// Its place among the document's layers or slices. `None` stands for the whole.
    pub index: Option<usize>,
    pub name: String,
    /// No sprite of it is wider or higher than this.
    pub size: Size,
}

impl Split {
    pub(super) fn new(file: &Chunks<'_>, canvas: Size, rules: &FileRules) -> Result<Self, Cause> {
        let whole = || Part {
            index: None,
            name: String::new(),
            size: canvas,
        };
        let mut warnings = Vec::new();
        let layers = if rules.split_layers == Some(true) {
            layer_parts(file, canvas, &mut warnings)?
        } else {
            vec![whole()]
        };
        let slices = match rules.slices.unwrap_or_default() {
            Slices::Sprites => slice_parts(file, &mut warnings)?,
            Slices::Boxes => vec![whole()],
        };
        Ok(Self {
            layers,
            slices,
            warnings,
        })
    }

    /// Each layer with each slice, in the order that their cels have in the document.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&Part, &Part)> {
        (self.layers.iter()).flat_map(|layer| self.slices.iter().map(move |slice| (layer, slice)))
    }

    pub(super) fn count(&self) -> usize {
        self.layers.len().saturating_mul(self.slices.len())
    }

    /// The pixels of all parts, in a document of `frames` frames.
    pub(super) fn pixels(&self, frames: usize) -> u64 {
        let areas = self.slices.iter().map(|slice| slice.size.area());
        (areas.fold(0, u64::saturating_add))
            .saturating_mul(self.layers.len() as u64 * frames as u64)
    }

    pub(super) fn check(&self, document: Dimensions, limits: Limits) -> Result<(), Cause> {
        for slice in &self.slices {
            Dimensions::still(slice.size).check(limits)?;
        }
        let (sprites, limit) = (
            self.count().saturating_mul(document.frames),
            limits.max_sprites,
        );
        if sprites > limit {
            return Err(Cause::SplitIntoTooManySprites { sprites, limit });
        }
        // Each layer is painted on a whole canvas, even if only its slices are kept.
        let painted = document.pixels().saturating_mul(self.layers.len() as u64);
        let (pixels, limit) = (
            self.pixels(document.frames).max(painted),
            limits.max_total_pixels,
        );
        if pixels > limit {
            return Err(Cause::SplitIntoTooManyPixels { pixels, limit });
        }
        Ok(())
    }
}

/// Those of `names` that are not empty, with `/` between them.
pub(super) fn joined(names: &[&str]) -> String {
    let names: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !name.is_empty())
        .collect();
    names.join("/")
}

fn layer_parts(
    file: &Chunks<'_>,
    size: Size,
    warnings: &mut Vec<String>,
) -> Result<Vec<Part>, Cause> {
    let (mut parts, mut namer) = (Vec::new(), Namer::new("layer"));
    for (index, layer) in file
        .layers
        .iter()
        .enumerate()
        .filter(|(_, layer)| layer.shows_pixels())
    {
        let name = namer.unique(full_name(&file.layers, index), warnings)?;
        let mut own_and_groups = layer.groups.iter().chain([&index]);
        if own_and_groups.any(|&index| !matches!(file.layers[index].mode, BlendMode::Normal)) {
            warnings.push(format!(
                "the layer {name:?} has a blend mode, which its sprites cannot carry; \
                 blend it when you draw it, or merge it down"
            ));
        }
        parts.push(Part {
            index: Some(index),
            name,
            size,
        });
    }
    if parts.is_empty() {
        let message = "it has no visible layer for `split_layers`; name some with `layers`";
        return Err(Cause::UnmetRule(message.into()));
    }
    let has_z_index = |frame: &Frame<'_>| frame.cels.iter().any(|cel| cel.z_index != 0);
    if let Some(frame) = file.frames.iter().position(has_z_index) {
        warnings.push(format!(
            "a cel in frame {} has a z-index, which split layers cannot carry; \
             change the order when you draw them",
            frame + 1
        ));
    }
    Ok(parts)
}

fn slice_parts(file: &Chunks<'_>, warnings: &mut Vec<String>) -> Result<Vec<Part>, Cause> {
    let (mut parts, mut namer) = (Vec::new(), Namer::new("slice"));
    for (index, slice) in file.slices.iter().enumerate() {
        let Some(size) = slice.largest_size() else {
            let name = &slice.name;
            warnings.push(format!(
                "the slice {name:?} is empty, so it gives no sprite; delete it"
            ));
            continue;
        };
        let name = namer.unique(name::normalise(&slice.name), warnings)?;
        parts.push(Part {
            index: Some(index),
            name,
            size,
        });
    }
    if parts.is_empty() {
        let message = "it has no slices to make sprites of; add some, or set `slices` to \"boxes\"";
        return Err(Cause::UnmetRule(message.into()));
    }
    Ok(parts)
}

/// Names layers or slices, which the editor allows to share a name.
struct Namer {
    /// "layer" or "slice".
    noun: &'static str,
    /// Each name that is taken, with the last number that was put after it.
    taken: HashMap<String, usize>,
}

impl Namer {
    fn new(noun: &'static str) -> Self {
        Self {
            noun,
            taken: HashMap::new(),
        }
    }

    fn unique(&mut self, name: String, warnings: &mut Vec<String>) -> Result<String, Cause> {
        let noun = self.noun;
        let too_long = (name.len() > MAX_NAME_BYTES).then_some("it is too long");
        if let Some(fault) = too_long.or_else(|| name::fault(&name)) {
            return Err(Cause::UnmetRule(format!(
                "the {noun} {name:?} cannot give its name to a sprite, since {fault}; rename it"
            )));
        }
        let mut unique = name.clone();
        while self.taken.contains_key(&unique) {
            let number = self.taken.entry(name.clone()).or_insert(1);
            *number += 1;
            unique = format!("{name}_{number}");
        }
        if unique != name {
            warnings.push(format!(
                "more than one {noun} is called {name:?}, so one becomes {unique:?}; rename it"
            ));
        }
        self.taken.insert(unique.clone(), 1);
        Ok(unique)
    }
}
