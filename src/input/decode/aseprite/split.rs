//! The parts that rules split a document into: its layers, its slices, or each slice of each layer.
//!
//! Every part has all the document's frames and tags. A layer keeps the whole canvas as its
//! untrimmed size, so the layers line up when they are drawn at one position.

use super::blend::BlendMode;
use super::chunks::{Chunks, Frame};
use super::layer::full_name;
use crate::atlas::{CollectVec, name};
use crate::host::{Limits, Warning, WarningKind};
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
    pub warnings: Vec<Warning>,
}

/// A layer or a slice.
pub(super) struct Part {
    /// Its index among the document's layers or slices. `None` stands for the whole.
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
        .collect_vec();
    names.join("/")
}

fn layer_parts(
    file: &Chunks<'_>,
    size: Size,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Part>, Cause> {
    let mut parts = Vec::new();
    for (index, layer) in file
        .layers
        .iter()
        .enumerate()
        .filter(|(_, layer)| layer.shows_pixels())
    {
        let name = short_enough(full_name(&file.layers, index), "layer")?;
        let mut own_and_groups = layer.groups.iter().chain([&index]);
        if own_and_groups.any(|&index| !matches!(file.layers[index].mode, BlendMode::Normal)) {
            warnings.push(
                WarningKind::BlendMode
                    .says(format!(
                        "the layer {name:?} has a blend mode, which its sprites cannot carry; \
                 blend it when you draw it, or merge it down"
                    ))
                    .about(&name),
            );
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
        warnings.push(WarningKind::ZIndex.says(format!(
            "a cel in frame {} has a z-index, which split layers cannot carry; \
             change the order when you draw them",
            frame + 1
        )));
    }
    with_distinct_names(parts, "layer", warnings)
}

fn slice_parts(file: &Chunks<'_>, warnings: &mut Vec<Warning>) -> Result<Vec<Part>, Cause> {
    let mut parts = Vec::new();
    for (index, slice) in file.slices.iter().enumerate() {
        let Some(size) = slice.largest_size() else {
            let name = &slice.name;
            warnings.push(
                WarningKind::EmptySlice
                    .says(format!(
                        "the slice {name:?} is empty, so it gives no sprite; delete it"
                    ))
                    .about(name),
            );
            continue;
        };
        let name = short_enough(name::normalise(&slice.name), "slice")?;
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
    with_distinct_names(parts, "slice", warnings)
}

/// Checks the names of layers or slices, and numbers those that the editor let share one.
fn with_distinct_names(
    mut parts: Vec<Part>,
    noun: &str,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Part>, Cause> {
    for Part { name, .. } in &parts {
        if let Some(fault) = name::fault(name) {
            return Err(unusable(noun, name, fault));
        }
    }
    let mut names = parts.iter().map(|part| part.name.clone()).collect_vec();
    for index in name::number_repeats(&mut names, '_') {
        let (name, unique) = (&parts[index].name, &names[index]);
        let message = format!(
            "more than one {noun} is called {name:?}, so one becomes {unique:?}; rename it"
        );
        warnings.push(WarningKind::RepeatedName.says(message).about(unique));
        parts[index].name.clone_from(unique);
    }
    Ok(parts)
}

/// A layer's name holds those of all its groups, so it is checked before the next one is made.
fn short_enough(name: String, noun: &str) -> Result<String, Cause> {
    match name.len() <= MAX_NAME_BYTES {
        true => Ok(name),
        false => Err(unusable(noun, &name, "it is too long")),
    }
}

fn unusable(noun: &str, name: &str, fault: &str) -> Cause {
    Cause::UnmetRule(format!(
        "the {noun} {name:?} cannot give its name to a sprite, since {fault}; rename it"
    ))
}
