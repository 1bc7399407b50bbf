//! The drawings that a source's sprites are scaled from: its own, and those of its companions.

use std::collections::HashSet;
use std::path::Path;

use super::attributes::Attributes;
use super::budget::Budget;
use super::pairing::{Mismatch, pair};
use super::read::{CelInfo, Contents, ReadSource, SourceImages, Zoom, read};
use super::sprite::{FileAnimation, Sprite};
use crate::atlas::{CollectVec, FrameMeta, Scale, name};
use crate::host::cache::{Cache, Digest};
use crate::host::{Result, Warning, WarningKind, some_of};
use crate::input::gather::NamedSource;
use crate::options::settings::{PageSetId, PageSetPlan, Plan};
use crate::runtime::{Rect, Size};

/// The pixels of one source's sprites.
pub(crate) enum SourcePixels<'a> {
    /// They go onto the pages as they are.
    Plain(SourceImages<'a>),
    /// They are scaled, or go onto several sets of pages. The first drawing is the source's own.
    Drawings(Vec<Drawing<'a>>),
}

/// One rendition of all of a source's cels: their colours or one of their maps, at some scale.
pub(crate) struct Drawing<'a> {
    /// The file that it is read from.
    pub source: &'a NamedSource,
    /// An index into the source's [`files`](NamedSource::files).
    pub(super) file: usize,
    pub map: Option<usize>,
    /// Its pixels for each pixel that the sprite has at scale 1.
    pub density: Scale,
    pub images: SourceImages<'a>,
    /// One for each of the source's cels. A map need not have every layer or slice.
    pub cels: Vec<Option<DrawnCel>>,
}

pub(crate) struct DrawnCel {
    /// An index into the drawing's images.
    pub image: usize,
    /// Whether scaling may mix its pixels. That is set once the sprite's rules are known.
    pub is_smooth: bool,
    /// As in [`CelInfo::is_on_black`].
    pub is_on_black: bool,
    pub size: Size,
    /// The box round what trimming must keep of it.
    pub visible: Option<Rect>,
    /// What the file declares, if it is a companion that holds colours.
    pub(super) declared: Option<Attributes>,
}

/// A warning about a source or one of its companions.
pub(super) struct FileWarning<'a> {
    pub file: &'a NamedSource,
    pub warning: Warning,
}

/// Whether the source's pixels go onto one set of pages, at the size that they have.
pub(super) fn is_plain(source: &NamedSource, plan: &PageSetPlan) -> bool {
    !plan.has_several()
        && source.companions.is_empty()
        && density(source, plan).0 == plan.density(0)
}

/// The pixels of `source` for each pixel that its sprites have at scale 1.
pub(crate) fn density(source: &NamedSource, plan: &PageSetPlan) -> Scale {
    density_of_file(source, 0, plan)
}

/// Likewise for the file at `index` among those of `source`.
pub(super) fn density_of_file(source: &NamedSource, index: usize, plan: &PageSetPlan) -> Scale {
    // Its numbers are rounded only once if it is drawn for the first resolution.
    if source.is_typeface() {
        return Scale(plan.density(0));
    }
    let file = source.files().nth(index).unwrap_or(source);
    let drawn_at = match file.source.scale.or(source.source.scale) {
        Some(scale) => scale,
        // A map without a scale in its name is drawn at its sprite's.
        None if source.is_svg() => Scale::ONE,
        None => plan.art_scale,
    };
    Scale(drawn_at.0 / file.rules.file.scale.unwrap_or(Scale::ONE).0)
}

/// The files that `sources` have as companions, and not just as spares.
pub(super) fn preferred_companions<'a>(
    sources: impl Iterator<Item = &'a NamedSource> + Clone,
) -> HashSet<&'a Path> {
    let companions = sources.flat_map(|source| &source.companions);
    // Paths are slow to hash, and only a spare is ever looked up.
    if companions.clone().all(|each| each.spares.is_empty()) {
        return HashSet::new();
    }
    companions.map(|each| &*each.source.source.path).collect()
}

/// Reads the drawings of one source.
pub(super) struct DrawingReader<'a, 'r> {
    pub source: &'a NamedSource,
    pub contents: &'r Contents,
    /// The [`preferred_companions`] of all sources. A spare here may be packed for a twin.
    pub in_use: &'r HashSet<&'a Path>,
    pub plan: &'r Plan,
    pub cache: &'r Cache,
    pub budget: &'r Budget,
    pub warnings: &'r mut Vec<FileWarning<'a>>,
}

impl<'a> DrawingReader<'a, '_> {
    /// `images` are those of the source itself.
    pub(super) fn read(mut self, images: SourceImages<'a>) -> Result<SourcePixels<'a>> {
        let (source, sets) = (self.source, &self.plan.page_sets);
        if is_plain(source, sets) {
            return Ok(SourcePixels::Plain(images));
        }
        let cels = self.contents.cels.iter().enumerate();
        let mut drawings = vec![Drawing {
            source,
            file: 0,
            map: None,
            density: density(source, sets),
            images,
            cels: (cels.map(|(index, cel)| Some(DrawnCel::new(index, cel)))).collect_vec(),
        }];
        for (index, file) in source.files().enumerate() {
            let own = density_of_file(source, index, sets);
            for resolution in (0..sets.resolutions.len()).filter(|_| file.is_vector()) {
                let density = Scale(sets.density(resolution));
                if !density.is_near(own) && self.has_whole_cells(density) {
                    let read = self.read_file(file, index, density)?;
                    drawings.push(self.drawing(read, index, density, &mut Vec::new())?);
                }
            }
            if index > 0 {
                let mut read = self.read_companion(index, own)?;
                let (file, mut warnings) = (read.source, read.contents.warnings.split_off(0));
                drawings.push(self.drawing(read, index, own, &mut warnings)?);
                let warnings = warnings.into_iter();
                (self.warnings).extend(warnings.map(|warning| FileWarning { file, warning }));
            }
        }
        Ok(SourcePixels::Drawings(drawings))
    }

    fn map_of(&self, index: usize) -> Option<usize> {
        self.source.companions[index.checked_sub(1)?].map
    }

    /// Whether the source's grid, if it has one, could cut a drawing of this density.
    fn has_whole_cells(&self, wanted: Scale) -> bool {
        let zoom = wanted.0 / density(self.source, &self.plan.page_sets).0;
        let grid = self
            .source
            .grid()
            .or(self.source.grid_font().map(|font| &font.grid));
        let mut grid_and_cell = grid.into_iter().zip(&self.contents.cels);
        grid_and_cell.all(|(grid, cel)| grid.is_whole_at(cel.size, zoom))
    }

    /// `file` is the one at `index` among the source's, or a spare for it.
    fn read_file(
        &self,
        file: &'a NamedSource,
        index: usize,
        density: Scale,
    ) -> Result<ReadSource<'a>> {
        if let Some(fault) = &file.fault {
            return Err(fault.clone());
        }
        let (sets, map) = (&self.plan.page_sets, self.map_of(index));
        // A cut is in the pixels of the first file that its rule reaches.
        let mut files = self.source.files();
        let gridded = files.position(|it| {
            it.grid() == file.grid() && it.rules.file.regions == file.rules.file.regions
        });
        let relative_to = |index| Scale(density.0 / density_of_file(self.source, index, sets).0);
        let zoom = Zoom {
            vector: relative_to(index),
            grid: relative_to(gridded.unwrap_or(index)),
            is_map: map.is_some(),
            is_normal_map: map.is_some_and(|map| sets.maps[map].is_normal),
        };
        let plan_digest = Digest::of("drawing").value(&self.plan.read);
        read(file, Some(zoom), self.plan, plan_digest, self.cache)
    }

    /// Reads the companion at `index`, and warns of each of its spares that shows something else.
    /// One that shows the same, and has attributes where the companion has none, takes its place.
    fn read_companion(&mut self, index: usize, density: Scale) -> Result<ReadSource<'a>> {
        let companion = &self.source.companions[index - 1];
        let mut chosen = self.read_file(&companion.source, index, density)?;
        let has_attributes = |read: &ReadSource<'_>| {
            (read.contents.cels.iter()).any(|cel| cel.meta != FrameMeta::default())
        };
        for spare in &companion.spares {
            if self.in_use.contains(&*spare.source.path) {
                continue;
            }
            let picture = Some(chosen.picture_digest(self.plan, self.cache)?);
            match self.read_file(spare, index, density) {
                Ok(read) if read.picture_digest(self.plan, self.cache).ok() == picture => {
                    if has_attributes(&read) && !has_attributes(&chosen) {
                        chosen = read;
                    }
                }
                _ => self.warnings.push(FileWarning {
                    file: spare,
                    warning: WarningKind::DifferingTwin.says(format!(
                        "differs from {:?} beside it, which is packed instead; `exclude` the one that you do not want",
                        name::split(&chosen.source.source.label).1
                    )),
                }),
            }
        }
        Ok(chosen)
    }

    /// Pairs the cels of `read` with the source's, and checks that they fit.
    fn drawing(
        &self,
        read: ReadSource<'a>,
        index: usize,
        own_density: Scale,
        warnings: &mut Vec<Warning>,
    ) -> Result<Drawing<'a>> {
        let (sets, map) = (&self.plan.page_sets, self.map_of(index));
        let label = &self.source.source.label;
        let refuse = |Mismatch { found, wanted }| {
            let cause = format_args!("{found}, but to go with {label:?} it must {wanted}");
            read.source.bad_input(cause)
        };
        let quoted = |names: &[&str]| some_of(names.iter().map(|name| format!("{name:?}")));
        let pairing = pair(self.contents, &read.contents).map_err(refuse)?;
        let parts = match self.contents.font {
            Some(_) => "glyphs",
            None => "layers and slices",
        };
        if map.is_none() && !pairing.missing.is_empty() {
            return Err(refuse(Mismatch {
                found: format!("has no {}", quoted(&pairing.missing)),
                wanted: format!("have all the {parts} of that file"),
            }));
        }
        // The other drawings of a grid font keep their blank cells.
        if !pairing.unused.is_empty() && self.source.grid_font().is_none() {
            warnings.push(WarningKind::UnusedParts.says(format!(
                "has {parts} that {label:?} lacks, so they are left out: {}; \
                 give them the names that they have there",
                quoted(&pairing.unused)
            )));
        }

        let lost = first_not_in(&read.contents.animations, &self.contents.animations);
        if let Some(lost) = lost.filter(|name| !pairing.unused.contains(name)) {
            let message = format!(
                "has the tag or cue {lost:?}, but all scales and maps play as {label:?} does; add it there"
            );
            warnings.push(WarningKind::LostTiming.says(message));
        }

        let zoom = Scale(own_density.0 / density(self.source, sets).0);
        let drawn = |image: usize, main: &CelInfo| {
            let cel = &read.contents.cels[image];
            check_size(cel.size, main.size, zoom).map_err(refuse)?;
            let declares = map.is_none()
                && index > 0
                && cel.meta != FrameMeta::default()
                && self.contents.font.is_none();
            if declares {
                self.budget
                    .spend(cel.meta.marks.cost(), &read.source.source.path)?;
            }
            Ok(DrawnCel {
                declared: declares.then(|| Attributes {
                    meta: cel.meta.clone(),
                    size: cel.size,
                    density: own_density,
                }),
                ..DrawnCel::new(image, cel)
            })
        };
        let pairs = pairing.indexes.iter().zip(&self.contents.cels);
        let cels = pairs.map(|(image, main)| image.map(|image| drawn(image, main)).transpose());
        Ok(Drawing {
            cels: cels.collect::<Result<_>>()?,
            source: read.source,
            file: index,
            map,
            density: own_density,
            images: read.images,
        })
    }
}

/// The name of a tag or a cue that `animations` have and `others` lack.
fn first_not_in<'a>(animations: &'a [FileAnimation], others: &[FileAnimation]) -> Option<&'a str> {
    fn names(animations: &[FileAnimation]) -> impl Iterator<Item = &str> {
        let drawn = animations
            .iter()
            .filter(|it| it.is_timed)
            .map(|it| &it.data);
        let cues = drawn.clone().flat_map(|it| &it.cues).map(|cue| &*cue.name);
        drawn.map(|it| name::split(&it.name).1).chain(cues)
    }
    let known: HashSet<_> = names(others).collect();
    names(animations).find(|name| !name.is_empty() && !known.contains(name))
}

impl DrawnCel {
    fn new(image: usize, cel: &CelInfo) -> Self {
        Self {
            image,
            is_smooth: false,
            is_on_black: cel.is_on_black,
            size: cel.size,
            visible: cel.visible,
            declared: None,
        }
    }
}

/// `zoom` is how much larger `size` should be than `main`.
fn check_size(size: Size, main: Size, zoom: Scale) -> Result<(), Mismatch> {
    // Whoever drew another scale had to round, by a pixel of the smaller drawing at most.
    let slack = match zoom {
        Scale::ONE => 0.5,
        Scale(zoom) => zoom.max(1.0),
    };
    let is_off = |own: u32, main: u32| (f64::from(own) - f64::from(main) * zoom.0).abs() >= slack;
    if is_off(size.width, main.width) || is_off(size.height, main.height) {
        return Err(Mismatch {
            found: format!("is {size}"),
            wanted: format!("be {}", scaled(main, zoom.0)),
        });
    }
    Ok(())
}

/// The index of the drawing from which a set of pages is best made: the smallest that need not be
/// enlarged, or else the largest. A later one wins a tie.
pub(crate) fn best_for(
    drawings: &[Drawing<'_>],
    set: PageSetId,
    plan: &PageSetPlan,
) -> Option<usize> {
    let wanted = Scale(plan.density(set.resolution));
    let cost = |&index: &usize| {
        let density = drawings[index].density;
        match density.0 / wanted.0 {
            _ if density.is_near(wanted) => 0,
            larger @ 1.0.. => (larger * 1e3) as u64,
            smaller => u64::MAX / 2 + (1e3 / smaller) as u64,
        }
    };
    let places = (0..drawings.len()).rev();
    places
        .filter(|&index| drawings[index].map == set.map)
        .min_by_key(cost)
}

/// Rounded up, except for the noise in a factor such as a third.
pub(crate) fn scaled(size: Size, factor: f64) -> Size {
    let side = |side: u32| (f64::from(side) * factor - 1e-3).ceil().clamp(1.0, 1e9) as u32;
    Size::new(side(size.width), side(size.height))
}

/// The sprite's cel in each drawing that has one, with that drawing's index.
pub(crate) fn cels_of<'d, 'a>(
    sprite: &Sprite<'_>,
    drawings: &'d [Drawing<'a>],
) -> impl Iterator<Item = (usize, &'d Drawing<'a>, &'d DrawnCel)> + use<'d, 'a> {
    let cel = sprite.image.cel;
    let drawings = drawings.iter().enumerate();
    drawings.filter_map(move |(index, drawing)| Some((index, drawing, drawing.cels[cel].as_ref()?)))
}
