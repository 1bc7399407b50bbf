//! Cuts a part into the cells of a grid, and finds its lanes.
//!
//! The cells of an animated file are numbered frame after frame, and each lane goes on through all
//! the frames.

use super::part::{Lane, Part, check_steps, crop};
use crate::atlas::{CollectVec, name};
use crate::host::{Limits, Result, counted};
use crate::input::gather::NamedSource;
use crate::options::rules::{Cells, Grid, LaneKind, Lanes};

pub(super) fn cut_grid(
    source: &NamedSource,
    part: Part,
    grid: &Grid,
    limits: &Limits,
) -> Result<Part> {
    let refuse = |cause: String| match part.name.as_str() {
        "" => source.bad_input(cause),
        name => source.bad_input(format_args!("in {name:?}: {cause}")),
    };
    let size = part.cels[0].image.size();
    if part.cels.iter().any(|cel| cel.image.size() != size) {
        return Err(refuse(
            "its frames differ in size, so no `grid` fits them all".into(),
        ));
    }
    let cells = grid.cells(size).map_err(refuse)?;
    let (frames, count) = (part.cels.len(), cells.columns() * cells.rows());
    limits.check_sprites(&source.source.path, frames.saturating_mul(count))?;
    check_steps(source, part.steps().saturating_mul(count), limits)?;

    // Runs divide the frames of a file that is only one cell large.
    let lanes_divide_frames =
        count == 1 && grid.lanes().is_some_and(|it| it.kind == LaneKind::Runs);
    let in_frame = match grid.lanes() {
        Some(lanes) if lanes_divide_frames => runs(lanes, frames).map_err(refuse)?,
        Some(lanes) => lanes_of(lanes, &cells).map_err(refuse)?,
        // Each cell of an animated file moves by itself.
        None if frames > 1 && count > 1 => (0..count)
            .map(|cell| Lane {
                name: cell.to_string(),
                cels: vec![cell],
            })
            .collect_vec(),
        None => Vec::new(),
    };

    let all_cells =
        (part.cels.iter()).flat_map(|cel| (0..count).map(|at| crop(cel, cells.rect(at))));
    let timing = part
        .timing
        .iter()
        .flat_map(|it| std::iter::repeat_n(it, count));
    let mut cut = Part {
        name: part.name.clone(),
        cels: all_cells.collect_vec(),
        is_numbered: true,
        animations: Vec::new(),
        timing: timing.cloned().collect_vec(),
        lanes: Vec::new(),
    };
    let through = |lane: &Lane, frames: &[usize]| {
        let cels = frames
            .iter()
            .map(|frame| lane.cels.iter().map(move |cell| frame * count + cell));
        cels.flatten().collect_vec()
    };
    // The lanes take the place of the animation of a file without tags.
    let tags = part.animations.into_iter();
    for tag in tags.filter(|it| in_frame.is_empty() || !it.data.name.is_empty()) {
        if count == 1 {
            cut.animations.push(tag);
            continue;
        }
        for lane in &in_frame {
            let name = format!("{}_{}", tag.data.name, lane.name);
            let mut own = cut.animation(name, through(lane, &tag.data.frames));
            (own.data.direction, own.data.repeat) = (tag.data.direction, tag.data.repeat);
            cut.animations.push(own);
        }
    }
    let all_frames = Vec::from_iter(0..frames);
    let whole = |lane: &Lane| Lane {
        name: lane.name.clone(),
        cels: if lanes_divide_frames {
            lane.cels.clone()
        } else {
            through(lane, &all_frames)
        },
    };
    cut.lanes = in_frame.iter().map(whole).collect_vec();
    Ok(cut)
}

/// The lanes of one frame. The error is the cause, without the file.
fn lanes_of(lanes: &Lanes, cells: &Cells) -> Result<Vec<Lane>, String> {
    let (columns, rows) = (cells.columns(), cells.rows());
    let expect = |count: usize| {
        let (noun, key) = (lanes.kind.noun(), lanes.kind.key());
        if count == lanes.names.len() {
            return Ok(());
        }
        let hint = match lanes.kind {
            LaneKind::Rows if lanes.names.len() == columns => ", or call them `columns`",
            LaneKind::Columns if lanes.names.len() == rows => ", or call them `rows`",
            _ => "",
        };
        Err(format!(
            "has {} of cells, but its `{key}` give {}; give one for each, or \"\" for a {noun} that is no animation{hint}",
            counted(count, noun),
            counted(lanes.names.len(), "name"),
        ))
    };
    match lanes.kind {
        LaneKind::Runs => runs(lanes, columns * rows),
        LaneKind::Rows => expect(rows).and_then(|()| runs(lanes, columns * rows)),
        LaneKind::Columns => expect(columns).map(|()| {
            named(lanes, |column| {
                (0..rows).map(|row| row * columns + column).collect_vec()
            })
        }),
    }
}

fn runs(lanes: &Lanes, cells: usize) -> Result<Vec<Lane>, String> {
    let count = lanes.names.len();
    if !cells.is_multiple_of(count) {
        return Err(format!(
            "has {}, which do not divide into {count} `runs` of equal length",
            counted(cells, "cell")
        ));
    }
    let length = cells / count;
    Ok(named(lanes, |run| {
        (run * length..(run + 1) * length).collect_vec()
    }))
}

/// Those of `lanes` that have a name.
fn named(lanes: &Lanes, cels_of: impl Fn(usize) -> Vec<usize>) -> Vec<Lane> {
    let named = lanes
        .names
        .iter()
        .enumerate()
        .filter(|(_, name)| !name.is_empty());
    let lane = |(index, name): (usize, &String)| Lane {
        name: name::normalise(name),
        cels: cels_of(index),
    };
    named.map(lane).collect_vec()
}
