//! The scales and the maps that an atlas comes in. Each pair of them has a set of pages, and all
//! the sets share one layout.

use super::options::PageSetSettings;
use super::per_set::{PageSetId, PerSet};
use crate::atlas::{CollectVec, Ratio, Resample, Scale, common_multiple};
use crate::host::{Error, Result};
use crate::runtime::Size;

/// Every size is rounded up to the unit, so a larger one would waste more than sharing saves.
const LARGEST_UNIT: u32 = 16;
const MOST_SCALES: usize = 16;
const MOST_MAPS: usize = 16;

#[derive(Clone, Hash)]
pub(crate) struct PageSetPlan {
    /// Frames and the layout are in the pixels of the first, which is 1 if that is among them.
    pub resolutions: Vec<Resolution>,
    pub maps: Vec<MapPlan>,
    /// Positions and sizes are multiples of this, so that they are whole in every resolution.
    pub unit: u32,
    pub art_scale: Scale,
    pub resample: Resample,
    /// Whether a file called `hero@2x.png` is `hero` at scale 2.
    pub reads_scale_suffixes: bool,
}

/// The atlas at one scale.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Resolution {
    pub scale: Scale,
    pub ratio: Ratio,
}

#[derive(Clone, Hash)]
pub(crate) struct MapPlan {
    pub suffix: String,
    pub is_normal: bool,
}

impl PageSetPlan {
    /// `maps` are the suffixes of the maps other than the normal map.
    pub(crate) fn new(settings: &PageSetSettings, maps: &[String]) -> Result<Self> {
        let PageSetSettings {
            scales,
            art_scale,
            resample,
            normal_map,
        } = settings;
        let reads_scale_suffixes = scales.is_some() || art_scale.is_some();
        let art_scale = art_scale.unwrap_or(Scale::ONE);
        art_scale.check("art_scale").map_err(Error::options)?;
        let resolutions =
            resolutions(scales.as_deref().unwrap_or(&[Scale::ONE])).map_err(Error::options)?;
        let denominators = resolutions
            .iter()
            .map(|resolution| resolution.ratio.denominator);
        Ok(Self {
            unit: denominators.fold(1, common_multiple),
            resolutions,
            maps: map_plans(normal_map.as_ref(), maps).map_err(Error::options)?,
            art_scale,
            resample: resample.unwrap_or_default(),
            reads_scale_suffixes,
        })
    }

    /// Every set: each resolution's colours, and then its maps.
    pub(crate) fn all(&self) -> impl Iterator<Item = PageSetId> {
        let each_resolution = 1 + self.maps.len();
        (0..self.resolutions.len() * each_resolution).map(move |index| PageSetId {
            resolution: index / each_resolution,
            map: (index % each_resolution).checked_sub(1),
            index,
        })
    }

    pub(crate) fn for_each_set<T>(&self, value: impl FnMut(PageSetId) -> T) -> PerSet<T> {
        PerSet(self.all().map(value).collect_vec())
    }

    /// The suffix of the map that `set` holds, unless it holds the colours.
    pub(crate) fn suffix(&self, set: PageSetId) -> Option<&str> {
        set.map.map(|map| &*self.maps[map].suffix)
    }

    pub(crate) fn has_several(&self) -> bool {
        self.resolutions.len() > 1 || !self.maps.is_empty()
    }

    /// The pixels that a resolution has for each pixel at scale 1. A scale written as 0.333 is a third.
    pub(crate) fn density(&self, resolution: usize) -> f64 {
        self.resolutions[0].scale.0 * self.resolutions[resolution].ratio.value()
    }

    /// The resolution at which `max_size` holds.
    pub(crate) fn largest(&self) -> Resolution {
        let larger = |a: Resolution, &b: &Resolution| if b.scale.0 > a.scale.0 { b } else { a };
        self.resolutions.iter().fold(self.resolutions[0], larger)
    }

    /// The pixels in all sets together, where the first has `pixels`.
    pub(crate) fn pixels_in_all(&self, pixels: u64) -> u64 {
        let each = self
            .all()
            .map(|set| self.resolutions[set.resolution].ratio.value().powi(2));
        (pixels as f64 * each.sum::<f64>()) as u64
    }

    pub(crate) fn holds_normals(&self, set: PageSetId) -> bool {
        set.map.is_some_and(|map| self.maps[map].is_normal)
    }
}

impl Resolution {
    /// For a message: what `size`, in the first resolution's pixels, comes to in this one.
    pub(crate) fn describe(self, size: Size) -> String {
        match (self.ratio.of_size(size), self.scale) {
            (size, Scale::ONE) => size.to_string(),
            (size, scale) => format!("{size} at scale {scale}"),
        }
    }

    /// The stem of its files, in the atlas `name`.
    pub(crate) fn stem(self, name: &str) -> String {
        match self.scale {
            Scale::ONE => name.to_owned(),
            scale => format!("{name}@{scale}x"),
        }
    }
}

fn resolutions(given: &[Scale]) -> Result<Vec<Resolution>, String> {
    if !(1..=MOST_SCALES).contains(&given.len()) {
        return Err(format!("`scales` must hold 1 to {MOST_SCALES} scales"));
    }
    let mut scales: Vec<Scale> = Vec::new();
    for scale in given
        .iter()
        .filter(|scale| **scale == Scale::ONE)
        .chain(given)
    {
        scale.check("scales")?;
        if !scales.iter().any(|known| known.is_near(*scale)) {
            scales.push(*scale);
        }
    }
    // For each unit, the nearest scales that it allows.
    let nearest = |unit: u32| -> Vec<Resolution> {
        let steps =
            |scale: &Scale| (scale.0 / scales[0].0 * f64::from(unit)).round().max(1.0) as u32;
        (scales.iter())
            .map(|scale| Resolution {
                scale: *scale,
                ratio: Ratio::new(steps(scale), unit),
            })
            .collect_vec()
    };
    let exact = |resolution: &Resolution| Scale(scales[0].0 * resolution.ratio.value());
    let candidates = (1..=LARGEST_UNIT).map(nearest).collect_vec();
    let is_exact = |resolutions: &&Vec<Resolution>| {
        resolutions
            .iter()
            .all(|each| exact(each).is_near(each.scale))
    };
    if let Some(resolutions) = candidates.iter().find(is_exact) {
        return Ok(resolutions.clone());
    }
    let error = |resolutions: &&Vec<Resolution>| {
        let each = resolutions
            .iter()
            .map(|each| (exact(each).0 / each.scale.0 - 1.0).abs());
        (each.fold(0.0, f64::max) * 1e6) as u64
    };
    let best = candidates.iter().min_by_key(error).into_iter().flatten();
    let list = |scales: Vec<Scale>| scales.iter().map(Scale::to_string).collect_vec().join(", ");
    let rounded = best.map(|each| Scale((exact(each).0 * 1e4).round() / 1e4));
    Err(format!(
        "the `scales` {} cannot share a layout, since no grid of up to {LARGEST_UNIT} pixels is whole in all of them; try {}",
        list(scales.clone()),
        list(rounded.collect_vec()),
    ))
}

fn map_plans(normal: Option<&String>, others: &[String]) -> Result<Vec<MapPlan>, String> {
    let mut maps: Vec<MapPlan> = Vec::new();
    for suffix in normal.into_iter().chain(others) {
        let is_allowed =
            |character: char| character.is_ascii_alphanumeric() || "_-.".contains(character);
        let has_letter = suffix.contains(|character: char| character.is_ascii_alphabetic());
        if !has_letter || suffix.len() > 32 || !suffix.chars().all(is_allowed) {
            return Err(format!(
                "{suffix:?} cannot be the suffix of a map; give one such as \"_n\", of up to 32 letters, digits, _ - and ."
            ));
        }
        // They become parts of file names and of identifiers.
        let word = |suffix: &str| suffix.replace(['_', '-', '.'], "").to_ascii_lowercase();
        match maps.iter().find(|map| word(&map.suffix) == word(suffix)) {
            Some(known) if known.suffix == *suffix && !known.is_normal => {}
            Some(known) => {
                return Err(format!(
                    "the maps {:?} and {suffix:?} are too alike; change one suffix",
                    known.suffix
                ));
            }
            None => maps.push(MapPlan {
                suffix: suffix.clone(),
                is_normal: normal == Some(suffix),
            }),
        }
    }
    if maps.len() > MOST_MAPS {
        return Err(format!("there may be at most {MOST_MAPS} maps"));
    }
    Ok(maps)
}
