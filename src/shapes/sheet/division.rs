//! The ways to divide one axis into equal lanes.
//!
//! ```text
//! | margin | cell | spacing | cell | spacing | cell | margin or spare |
//!          |<--- pitch ---->^ cut            ^ cut
//! ```

use std::ops::Range;

use super::profile::Profile;
use crate::atlas::CollectVec;

const MIN_CELL: usize = 5;
/// So many of the divisions that leave spare lines are worth a closer look.
const MAX_WITH_SPARE: usize = 12;

/// The room round the cells. A `grid` rule has the same on both axes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gaps {
    pub margin: usize,
    pub spacing: usize,
}

impl Gaps {
    pub(super) const NONE: Self = Self::new(0, 0);

    /// Those that editors and exporters make.
    pub(super) const USUAL: [Self; 9] = [
        Self::NONE,
        Self::new(0, 1),
        Self::new(1, 1),
        Self::new(0, 2),
        Self::new(1, 2),
        Self::new(2, 2),
        Self::new(0, 4),
        Self::new(2, 4),
        Self::new(4, 4),
    ];

    const fn new(margin: usize, spacing: usize) -> Self {
        Self { margin, spacing }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Division {
    pub cell: usize,
    pub count: usize,
    pub gaps: Gaps,
    pub has_spare: bool,
}

impl Division {
    /// Those that lose no ink and have these `gaps`. One of them may have a single lane.
    pub(super) fn all(profile: &Profile, gaps: Gaps) -> Vec<Self> {
        let room = (profile.length + gaps.spacing).saturating_sub(2 * gaps.margin);
        let (mut exact, mut with_spare) = (Vec::new(), Vec::new());
        for pitch in (MIN_CELL + gaps.spacing).min(room.max(gaps.spacing + 1))..=room {
            let division = Self {
                cell: pitch - gaps.spacing,
                count: room / pitch,
                gaps,
                has_spare: !room.is_multiple_of(pitch),
            };
            if !division.has_spare && division.has_flat_gaps(profile) {
                exact.push(division);
            } else if gaps == Gaps::NONE && division.may_leave_spare(profile) {
                let drift = division.drift(profile);
                let place = with_spare.partition_point(|&(other, _)| other <= drift);
                with_spare.insert(place, (drift, division));
                with_spare.truncate(MAX_WITH_SPARE);
            }
        }
        exact.extend(with_spare.iter().map(|&(_, division)| division));
        exact
    }

    pub(super) fn pitch(self) -> usize {
        self.cell + self.gaps.spacing
    }

    /// The lines of a lane's cells.
    pub(super) fn lane(self, number: usize) -> Range<usize> {
        let start = self.gaps.margin + number * self.pitch();
        start..start + self.cell
    }

    pub(super) fn inked_lanes(self, profile: &Profile) -> Vec<Range<usize>> {
        let lanes = (0..self.count).map(|number| self.lane(number));
        lanes.filter(|lane| profile.ink(lane) > 0.0).collect_vec()
    }

    /// The boundaries at which lanes start, where there is ink both before and after.
    pub(super) fn cuts(self, profile: &Profile) -> Vec<usize> {
        let starts = (1..self.count).map(|number| self.lane(number).start);
        let Range { start, end } = profile.inked;
        starts.filter(|&cut| start < cut && cut < end).collect_vec()
    }

    /// How far the ink moves within its cell from lane to lane, as a share of the cell.
    pub(super) fn drift(self, profile: &Profile) -> f32 {
        let lanes = self.inked_lanes(profile);
        let mut moved = 0.0;
        for pair in lanes.windows(2) {
            moved += (profile.centre(&pair[0]) - profile.centre(&pair[1])).abs();
        }
        moved / (lanes.len().max(2) - 1) as f32
    }

    fn has_flat_gaps(self, profile: &Profile) -> bool {
        let mut gap_start = 0;
        for number in 0..self.count {
            let lane = self.lane(number);
            if profile.is_flat[gap_start..lane.start].contains(&false) {
                return false;
            }
            gap_start = lane.end;
        }
        !profile.is_flat[gap_start..].contains(&false)
    }

    /// Any pitch fits if lines may be left over, so these must be blank and the cuts good.
    fn may_leave_spare(self, profile: &Profile) -> bool {
        if self.count * self.cell < profile.inked.end {
            return false;
        }
        let cuts = self.cuts(profile);
        let crossed: f32 = cuts.iter().map(|&cut| profile.crossing[cut]).sum();
        crossed < 0.4 * cuts.len() as f32
    }
}
