//! The drawings that a source's sprites are scaled from, and the sprites' sizes that follow.

use super::image::union;
use super::read::{CelInfo, ReadSource, SourceImages, Zoom, read};
use super::select::NamedSource;
use super::sprite::Sprite;
use crate::atlas::Scaling;
use crate::cache::{Cache, Digest};
use crate::error::{Error, ErrorKind, Result, counted};
use crate::runtime::{Rect, Size};
use crate::scale::Scale;
use crate::settings::{PageSetId, PageSetPlan, Plan};

/// The pixels of one source's sprites.
pub(crate) enum SourcePixels<'a> {
    /// They go onto the pages as they are.
    Plain(SourceImages<'a>),
    /// They are scaled, or go onto several sets of pages. The first drawing is the source's own.
    Drawings(Vec<Drawing<'a>>),
}

/// One rendition of all of a source's cels: their colours or one of their maps, at some scale.
pub(crate) struct Drawing<'a> {
    pub map: Option<usize>,
    /// Its pixels for each pixel that the sprite has at scale 1.
    pub density: Scale,
    pub images: SourceImages<'a>,
    /// In the order of their numbers.
    cels: Vec<CelShape>,
}

struct CelShape {
    number: u32,
    size: Size,
    visible: Option<Rect>,
}

fn shapes(cels: &[CelInfo]) -> Vec<CelShape> {
    let shape = |cel: &CelInfo| CelShape {
        number: cel.number,
        size: cel.size,
        visible: cel.visible,
    };
    cels.iter().map(shape).collect()
}

/// Whether the source's pixels go onto one set of pages, at the size that they have.
pub(super) fn is_plain(source: &NamedSource, plan: &PageSetPlan) -> bool {
    !plan.has_several()
        && source.companions.is_empty()
        && density(source, plan).0 == plan.density(0)
}

/// `cels` are those of `source`, and `images` their pixels.
pub(super) fn pixels_of<'a>(
    source: &'a NamedSource,
    cels: &[CelInfo],
    images: SourceImages<'a>,
    plan: &Plan,
    cache: &Cache,
) -> Result<SourcePixels<'a>> {
    if is_plain(source, &plan.page_sets) {
        return Ok(SourcePixels::Plain(images));
    }
    let own = Drawing {
        map: None,
        density: density(source, &plan.page_sets),
        images,
        cels: shapes(cels),
    };
    let others = read_others(source, &own, plan, cache)?;
    Ok(SourcePixels::Drawings(
        [own].into_iter().chain(others).collect(),
    ))
}

/// The pixels of `source` for each pixel that its sprites have at scale 1.
pub(super) fn density(source: &NamedSource, plan: &PageSetPlan) -> Scale {
    let drawn_at = source.source.scale.unwrap_or(if source.is_svg() {
        Scale::ONE
    } else {
        plan.art_scale
    });
    Scale(drawn_at.0 / source.rules.file.scale.unwrap_or(Scale::ONE).0)
}

/// Reads the source's companions. An SVG file is also drawn afresh for each resolution.
fn read_others<'a>(
    source: &'a NamedSource,
    main: &Drawing<'a>,
    plan: &Plan,
    cache: &Cache,
) -> Result<Vec<Drawing<'a>>> {
    let (sets, main_density, plan_digest) = (
        &plan.page_sets,
        main.density,
        Digest::of("drawing").value(&plan.read),
    );
    let companions = source
        .companions
        .iter()
        .map(|each| (each.map, &each.source));
    let mut drawings = Vec::new();
    for (map, file) in [(None, source)].into_iter().chain(companions) {
        // A map without a scale in its name is drawn at its sprite's.
        let own = match file.source.scale {
            None if map.is_some() => main_density,
            _ => density(file, sets),
        };
        let resolutions =
            (0..sets.resolutions.len()).map(|resolution| Scale(sets.density(resolution)));
        let redrawn = resolutions.filter(|density| {
            file.is_svg()
                && !density.is_near(own)
                && has_whole_cells(source, main, density.0 / main_density.0)
        });
        let is_main = std::ptr::eq(file, source);
        for density in redrawn.chain((!is_main).then_some(own)) {
            if let Some(fault) = &file.fault {
                return Err(fault.clone());
            }
            let zoom = Zoom {
                svg: Scale(density.0 / own.0),
                grid: Scale(density.0 / main_density.0),
                is_map: map.is_some(),
            };
            let ReadSource {
                contents, images, ..
            } = read(file, Some(zoom), plan, plan_digest, cache)?;
            let drawing = Drawing {
                map,
                density,
                images,
                cels: shapes(&contents.cels),
            };
            check_match(&drawing, file, main, source, zoom.grid)?;
            drawings.push(drawing);
        }
    }
    Ok(drawings)
}

/// Whether a drawing `zoom` times as large as `main` could be cut by the source's grid, if it has one.
fn has_whole_cells(source: &NamedSource, main: &Drawing<'_>, zoom: f64) -> bool {
    let mut grid_and_cell = source.rules.file.grid.iter().zip(&main.cels);
    grid_and_cell.all(|(rule, cel)| rule.grid.is_whole_at(cel.size, zoom))
}

/// `zoom` is how much larger the drawing should be than `main`.
fn check_match(
    drawing: &Drawing<'_>,
    file: &NamedSource,
    main: &Drawing<'_>,
    source: &NamedSource,
    zoom: Scale,
) -> Result<()> {
    let label = &source.source.label;
    let mismatch = |own: String, wanted: String| -> Error {
        file.bad_input(format_args!(
            "{own}, but to go with {label:?} it must {wanted}"
        ))
    };
    for cel in &main.cels {
        let Some(place) = drawing.place_of(cel.number) else {
            let count = main.cels.last().map_or(0, |last| last.number as usize + 1);
            return Err(mismatch(
                format!("has {}", counted(drawing.cels.len(), "frame")),
                format!("have {count}"),
            ));
        };
        let size = drawing.cels[place].size;
        // Whoever drew another scale had to round, by a pixel of the smaller drawing at most.
        let slack = if zoom == Scale::ONE {
            0.5
        } else {
            zoom.0.max(1.0)
        };
        let is_off =
            |own: u32, main: u32| (f64::from(own) - f64::from(main) * zoom.0).abs() >= slack;
        if is_off(size.width, cel.size.width) || is_off(size.height, cel.size.height) {
            return Err(mismatch(
                format!("is {size}"),
                format!("be {}", scaled(cel.size, zoom.0)),
            ));
        }
    }
    if drawing.cels.len() > main.cels.len() && source.rules.file.grid.is_none() {
        let [own, wanted] = [drawing, main].map(|each| each.cels.len());
        return Err(mismatch(
            format!("has {}", counted(own, "frame")),
            format!("have {wanted}"),
        ));
    }
    Ok(())
}

impl Drawing<'_> {
    /// The number of each cel.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        self.cels.iter().map(|cel| cel.number).collect()
    }

    /// The place among its images of the cel with this number.
    fn place_of(&self, number: u32) -> Option<usize> {
        self.cels
            .binary_search_by_key(&number, |cel| cel.number)
            .ok()
    }
}

/// The place of the drawing from which a set of pages is best made: the smallest that need not be
/// enlarged, or else the largest. A later one wins a tie.
pub(crate) fn best_for(
    drawings: &[Drawing<'_>],
    set: PageSetId,
    plan: &PageSetPlan,
) -> Option<usize> {
    let wanted = Scale(plan.density(set.resolution));
    let cost = |&place: &usize| {
        let density = drawings[place].density;
        match density.0 / wanted.0 {
            _ if density.is_near(wanted) => 0,
            larger @ 1.0.. => (larger * 1e3) as u64,
            smaller => u64::MAX / 2 + (1e3 / smaller) as u64,
        }
    };
    let places = (0..drawings.len()).rev();
    places
        .filter(|&place| drawings[place].map == set.map)
        .min_by_key(cost)
}

/// Measures `sprite` in the pixels of the first resolution. `drawings` start with its own file's.
pub(super) fn fit_to_pages(
    sprite: &mut Sprite<'_>,
    drawings: &[Drawing<'_>],
    plan: &Plan,
) -> Result<()> {
    let sets = &plan.page_sets;
    let factor_of = |drawing: &Drawing<'_>| sets.density(0) / drawing.density.0;
    let number = drawings[0].cels[sprite.image.cel].number;
    let (mut size, mut visible) = (Size::default(), None);
    for (place, drawing) in drawings.iter().enumerate() {
        let Some(cel) = drawing.place_of(number).map(|cel| &drawing.cels[cel]) else {
            continue;
        };
        let own = scaled(cel.size, factor_of(drawing));
        size = Size::new(size.width.max(own.width), size.height.max(own.height));

        let uses = || {
            sets.all()
                .filter(|&set| best_for(drawings, set, sets) == Some(place))
        };
        // A glow may reach past the outline, but a map that fills its canvas only backs the sprite.
        let counts = |rect: &Rect| {
            drawing
                .map
                .is_none_or(|map| !sets.maps[map].is_normal && rect.size() != cel.size)
        };
        if let Some(rect) = cel
            .visible
            .filter(counts)
            .filter(|_| uses().next().is_some())
        {
            // Enlarging smoothly spreads a pixel half way into its neighbours.
            let is_enlarged = uses().any(|set| sets.density(set.resolution) > drawing.density.0);
            let spread = if is_enlarged && sprite.rules.is_smooth(sets.resample) {
                0.5
            } else {
                0.0
            };
            let own = covering(rect, spread, factor_of(drawing), own);
            visible = Some(visible.map_or(own, |other| union(own, other)));
        }
    }
    let padded = Size::new(
        size.width.next_multiple_of(sets.unit),
        size.height.next_multiple_of(sets.unit),
    );
    let longest = plan.read.limits.max_image_side;
    let largest = sets.largest().ratio.of_size(size);
    if largest != sprite.size && largest.width.max(largest.height) > longest {
        let message = format!(
            "would be {largest} once scaled, but the limit is {longest} a side; raise `max_image_side`"
        );
        return Err(Error::at(ErrorKind::Limit, sprite.path(), message));
    }
    sprite.meta = sprite.meta.scaled(Scaling {
        from: sprite.size,
        to: padded,
        factor: factor_of(&drawings[0]),
        unit: sets.unit,
    });
    (sprite.size, sprite.visible) = (padded, visible);
    Ok(())
}

/// Rounded up, except for the noise in a factor such as a third.
fn scaled(size: Size, factor: f64) -> Size {
    let side = |side: u32| (f64::from(side) * factor - 1e-3).ceil().clamp(1.0, 1e9) as u32;
    Size::new(side(size.width), side(size.height))
}

/// The pixels that `rect`, grown by `spread` and then scaled, touches in a sprite of `size`.
fn covering(rect: Rect, spread: f64, factor: f64, size: Size) -> Rect {
    let start =
        |edge: u32, side: u32| (((f64::from(edge) - spread) * factor + 1e-3) as u32).min(side - 1);
    let end = |edge: u32, side: u32| {
        (((f64::from(edge) + spread) * factor - 1e-3).ceil() as u32).min(side)
    };
    let (x, y) = (start(rect.x, size.width), start(rect.y, size.height));
    Rect::new(
        x,
        y,
        end(rect.right(), size.width).max(x + 1) - x,
        end(rect.bottom(), size.height).max(y + 1) - y,
    )
}
