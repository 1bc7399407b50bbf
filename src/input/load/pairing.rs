//! Finds, for each cel of a sprite's file, the cel of a companion that goes with it.

use std::collections::HashMap;
use std::ops::Range;

use super::read::{Contents, SourceKind};
use crate::atlas::CollectVec;
use crate::host::counted;

pub(super) struct Pairing<'c> {
    /// For each of the sprite's cels, an index into the companion's.
    pub indexes: Vec<Option<usize>>,
    /// The layers or slices that only the sprite's file has.
    pub missing: Vec<&'c str>,
    /// Those that only the companion has.
    pub unused: Vec<&'c str>,
}

/// The end of "it ..., but to go with the sprite it must ...".
pub(super) struct Mismatch {
    pub found: String,
    pub wanted: String,
}

/// Layers and slices go by their names, and frames and cells by their numbers.
pub(super) fn pair<'c>(main: &'c Contents, other: &'c Contents) -> Result<Pairing<'c>, Mismatch> {
    match (parts(main), parts(other)) {
        (Some(main), Some(other)) => by_name(&main, &other),
        _ => by_number(main, other),
    }
}

/// A layer or a slice, with the indexes of its frames.
type Part<'c> = (&'c str, Range<usize>);

/// It is `None` unless the file was split.
fn parts(contents: &Contents) -> Option<Vec<Part<'_>>> {
    let mut parts = Vec::<Part<'_>>::new();
    for (index, cel) in contents.cels.iter().enumerate() {
        let name = match (cel.name.as_deref()?, contents.kind) {
            (numbered, SourceKind::Animated) => numbered.rsplit_once('/')?.0,
            (name, _) => name,
        };
        match parts.last_mut() {
            Some((last, frames)) if *last == name => frames.end += 1,
            _ => parts.push((name, index..index + 1)),
        }
    }
    Some(parts)
}

fn by_name<'c>(main: &[Part<'c>], other: &[Part<'c>]) -> Result<Pairing<'c>, Mismatch> {
    let mut unpaired: HashMap<_, _> = other.iter().cloned().collect();
    let (mut indexes, mut missing) = (Vec::new(), Vec::new());
    for (name, frames) in main {
        match unpaired.remove(name) {
            Some(own) if own.len() == frames.len() => indexes.extend(own.map(Some)),
            Some(own) => return Err(Mismatch::in_frames(own.len(), frames.len())),
            None => {
                indexes.resize(frames.end, None);
                missing.push(*name);
            }
        }
    }
    let names = other.iter().map(|(name, _)| *name);
    Ok(Pairing {
        indexes,
        missing,
        unused: names
            .filter(|name| unpaired.contains_key(name))
            .collect_vec(),
    })
}

fn by_number<'c>(main: &Contents, other: &Contents) -> Result<Pairing<'c>, Mismatch> {
    let index_of = |number| other.cels.binary_search_by_key(&number, |cel| cel.number);
    let indexes = main
        .cels
        .iter()
        .map(|cel| index_of(cel.number).ok())
        .collect_vec();
    // A grid may have skipped the sprite's last cells.
    let has_too_many = other.cels.len() > main.cels.len() && main.kind != SourceKind::GridCells;
    if has_too_many || indexes.contains(&None) {
        let wanted = main.cels.last().map_or(0, |last| last.number as usize + 1);
        return Err(Mismatch::in_frames(other.cels.len(), wanted));
    }
    Ok(Pairing {
        indexes,
        missing: Vec::new(),
        unused: Vec::new(),
    })
}

impl Mismatch {
    fn in_frames(found: usize, wanted: usize) -> Self {
        Self {
            found: format!("has {}", counted(found, "frame")),
            wanted: format!("have {wanted}"),
        }
    }
}
