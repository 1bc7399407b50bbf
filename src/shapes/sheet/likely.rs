//! Weighs every grid that could lie over an image.

use super::clues;
use super::division::{Division, Gaps};
use super::grid_guess::GridGuess;
use super::ink::Ink;
use super::name_hints::NameHints;
use super::profile::Profile;
use crate::atlas::CollectVec;
use crate::pixels::Image;

/// Further grids are too unlikely for any neighbouring file to speak for them.
const MAX_GRIDS: usize = 8;

/// The ways to read an image, each with a weight that is in proportion to its chance. `None` is
/// the reading that it is no grid.
#[derive(Clone, Debug)]
pub(crate) struct Odds(Vec<(Option<GridGuess>, f64)>);

impl Odds {
    /// The grid that is more likely than all other readings together.
    pub(crate) fn best(&self) -> Option<GridGuess> {
        let total: f64 = self.0.iter().map(|(_, weight)| weight).sum();
        self.0.iter().find(|(_, weight)| *weight > total / 2.0)?.0
    }

    /// Takes in other evidence, which says how many times more likely each reading is.
    pub(crate) fn update(&mut self, factor: &dyn Fn(Option<GridGuess>) -> f64) {
        for (reading, weight) in &mut self.0 {
            *weight *= factor(*reading);
        }
    }
}

/// A division of one axis, with what that axis says of it.
struct Scored {
    division: Division,
    score: f32,
    parts_ink: bool,
}

/// `name` is that of the image's file, without its folder.
pub(crate) fn likely_grids(image: &Image, name: &str) -> Odds {
    if image.size().area() == 0 {
        return Odds(Vec::new());
    }
    let (ink, hints) = (&Ink::of(image), NameHints::new(name));
    let (columns, rows) = (&Profile::of_columns(ink), &Profile::of_rows(ink));
    let mut readings = Vec::new();
    for gaps in Gaps::USUAL {
        let downs = scored(rows, gaps);
        for across in scored(columns, gaps) {
            for down in downs.iter().filter(|it| it.parts_ink || across.parts_ink) {
                let (x, y) = (across.division, down.division);
                let together = clues::score(&clues::of_cells(x, y)) + hints.score(x, y);
                let weight = f64::from(across.score + down.score + together).exp();
                let place = readings.partition_point(|&(_, other)| other >= weight);
                readings.insert(place, (Some(grid(x, y)), weight));
                readings.truncate(MAX_GRIDS);
            }
        }
    }
    readings.push((None, 1.0));
    Odds(readings)
}

fn scored(profile: &Profile, gaps: Gaps) -> Vec<Scored> {
    let score = |division| Scored {
        division,
        score: clues::score(&clues::of_axis(profile, division)),
        parts_ink: !division.cuts(profile).is_empty(),
    };
    let divisions = Division::all(profile, gaps);
    divisions.into_iter().map(score).collect_vec()
}

fn grid(across: Division, down: Division) -> GridGuess {
    GridGuess {
        cell_width: across.cell as u32,
        cell_height: down.cell as u32,
        margin: across.gaps.margin as u32,
        spacing: across.gaps.spacing as u32,
        has_spare: across.has_spare || down.has_spare,
    }
}
