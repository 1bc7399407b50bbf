//! The search for one page: breed styles and sizes, then rework the end of the best attempt.
//!
//! It runs in rounds. In each, a fixed number of lanes start from the same state with their own
//! random numbers and an equal count of steps, and are then merged in lane order. So threads stay
//! evenly loaded and cannot affect the result.

use std::sync::Arc;

use rayon::prelude::*;

use super::attempt::{Attempt, Problem};
use super::catalogue::Catalogue;
use super::fill::Move;
use super::random::Random;
use super::style::Style;
use super::targets::Targets;
use crate::layout::rules::Cost;
use crate::runtime::Size;

/// What starting a fill costs, in steps.
const SETUP: usize = 6;
const LANES: usize = 4;
const POOL: usize = 8;
/// The steps for each item beyond which a fresh hunt gains more than a longer one.
const PATIENCE: usize = 400;
const MOST_RESTARTS: usize = 64;
const MOST_EXPLORING_ROUNDS: usize = 16;
const MOST_REWORKING_ROUNDS: usize = 12;
const SHORTEST_ENDING: usize = 16;

#[derive(Clone, Copy)]
enum Goal<'a> {
    /// Get as much as possible into this room.
    Fill(Size),
    /// Get everything into the cheapest of these.
    Shrink(&'a Targets<'a>),
}

#[derive(Clone)]
pub(super) struct Hunt<'a> {
    problem: &'a Problem<'a>,
    goal: Goal<'a>,
    random: Random,
    may_transpose: bool,
    /// The attempts with the least loss, best first.
    pool: Vec<Arc<Attempt>>,
    /// The cheapest attempt that holds everything.
    winner: Option<Arc<Attempt>>,
    /// The cost to beat.
    cost: Cost,
    /// Nothing better is possible.
    done: bool,
    steps: usize,
}

impl<'a> Hunt<'a> {
    /// The attempt that gets the most into `room`.
    pub fn fill(problem: &'a Problem<'a>, room: Size, budget: usize) -> Arc<Attempt> {
        let anything = Cost {
            charged: u64::MAX,
            tie: 0,
        };
        let mut hunt = Self::new(problem, Goal::Fill(room), anything, 0);
        hunt.try_style(Style::PLAIN, room);
        // Nothing beats a grid for a single shape.
        if problem.catalogue().shapes.len() > 1 {
            hunt.run(budget);
        }
        hunt.winner.unwrap_or_else(|| hunt.pool.swap_remove(0))
    }

    /// The cheapest attempt that holds everything for less than `cost`.
    pub fn shrink(
        problem: &'a Problem<'a>,
        targets: &'a Targets<'a>,
        cost: Cost,
        budget: usize,
    ) -> Option<Arc<Attempt>> {
        let restarts =
            (budget / ((problem.catalogue().count + 20) * PATIENCE)).clamp(1, MOST_RESTARTS);
        // Rows put like frames side by side, which makes a PNG about a tenth smaller. So columns
        // are tried only with steps to spare, or where far more items share a width than a height.
        let Catalogue {
            widths, heights, ..
        } = problem.catalogue();
        let may_transpose = restarts > 1 || widths.lengths.len() * 3 < heights.lengths.len() * 2;
        let hunts = (0..restarts as u64).into_par_iter().map(|seed| {
            let mut hunt = Self::new(problem, Goal::Shrink(targets), cost, seed);
            hunt.may_transpose = may_transpose;
            hunt.check_bound();
            hunt.run(budget / restarts);
            hunt
        });
        hunts
            .collect::<Vec<_>>()
            .into_iter()
            .min_by_key(|hunt| hunt.cost)?
            .winner
    }

    fn new(problem: &'a Problem<'a>, goal: Goal<'a>, cost: Cost, seed: u64) -> Self {
        Self {
            problem,
            goal,
            random: Random::new(seed),
            may_transpose: true,
            pool: Vec::new(),
            winner: None,
            cost,
            done: false,
            steps: 0,
        }
    }

    /// Spends two fifths of the budget exploring, or more for a few items, and the rest on ever
    /// shorter endings.
    fn run(&mut self, budget: usize) {
        let moves = self
            .pool
            .first()
            .map_or(self.problem.catalogue().count, |lead| lead.moves.len());
        let fill_per_lane = LANES * (moves + SETUP);
        let exploring = budget * (40 + 1100 / (moves + 20)) / 100;
        let rounds = (exploring / (2 * fill_per_lane)).clamp(1, MOST_EXPLORING_ROUNDS);
        for _ in 0..rounds {
            self.round(|lane| lane.explore(exploring / (rounds * LANES)));
        }

        let reworking = budget.saturating_sub(self.steps);
        let rounds = (reworking / fill_per_lane).clamp(1, MOST_REWORKING_ROUNDS);
        let mut share = 850;
        for _ in 0..rounds {
            self.round(|lane| lane.rework(share, reworking / (rounds * LANES)));
            share = share * 4 / 5;
        }
    }

    fn round(&mut self, work: impl Fn(&mut Self) + Sync) {
        if self.done {
            return;
        }
        let mut lanes: Vec<Self> = (0..LANES)
            .map(|_| Self {
                random: self.random.fork(),
                steps: 0,
                ..self.clone()
            })
            .collect();
        lanes.par_iter_mut().for_each(&work);
        let cost = self.cost;
        for lane in lanes {
            self.steps += lane.steps;
            self.done |= lane.done;
            if lane.cost < self.cost {
                (self.cost, self.winner) = (lane.cost, lane.winner);
            }
            for attempt in lane.pool {
                self.admit(attempt);
            }
        }
        if self.cost < cost {
            self.check_bound();
        }
    }

    fn check_bound(&mut self) {
        if let Goal::Shrink(targets) = self.goal {
            self.done |= targets.any(false, self.cost, &mut self.random).is_none();
        }
    }

    /// Tries new styles and widths, and variations on those in the pool.
    fn explore(&mut self, quota: usize) {
        while !self.done && self.steps <= quota {
            let parent = (!self.pool.is_empty() && self.random.chance(70)).then(|| {
                let rank = self
                    .random
                    .below(self.pool.len())
                    .min(self.random.below(self.pool.len()));
                (self.pool[rank].style, self.pool[rank].room.width)
            });
            let style = match parent {
                Some((style, _)) => style.mutated(&mut self.random),
                None => Style::random(&mut self.random, self.may_transpose),
            };
            let style = style.shaken(self.problem.catalogue().count, &mut self.random);
            match self.pick_room(style.transposed, parent.map(|(_, width)| width)) {
                Some(room) => self.try_style(style, room),
                None => self.done = true,
            }
        }
    }

    /// A room that would beat the winner, often about as wide as the parent's; none if there is none.
    fn pick_room(&mut self, transposed: bool, parent_width: Option<u32>) -> Option<Size> {
        let targets = match self.goal {
            Goal::Fill(room) => return Some(if transposed { room.turned() } else { room }),
            Goal::Shrink(targets) => targets,
        };
        for tries in 0..8 {
            let width = match parent_width {
                Some(width) if tries == 0 && self.random.chance(50) => width,
                Some(width) if self.random.chance(45) => {
                    (width + self.random.below(17) as u32).saturating_sub(8)
                }
                _ => targets.random_width(transposed, &mut self.random),
            };
            let bold = self.bold_cost();
            let room = targets
                .tallest(width, transposed, bold)
                .or_else(|| targets.tallest(width, transposed, self.cost));
            self.steps += 2;
            if room.is_some() {
                return room;
            }
        }
        self.steps += 50;
        targets.any(transposed, self.cost, &mut self.random)
    }

    /// The cost to beat, less up to a quarter of its waste. Aiming low gets there in fewer fills.
    fn bold_cost(&mut self) -> Cost {
        let waste = self
            .cost
            .charged
            .saturating_sub(self.problem.catalogue().area);
        Cost {
            charged: self.cost.charged - waste * self.random.below(25) as u64 / 100,
            ..self.cost
        }
    }

    fn try_style(&mut self, style: Style, room: Size) {
        let tolerance = self.pool.get(POOL - 1).map_or(u64::MAX, |worst| worst.loss);
        let (attempt, steps) =
            self.problem
                .attempt(style, room, Vec::new(), tolerance, &mut self.random);
        self.steps += steps + SETUP;
        if let Some(attempt) = attempt {
            self.record(attempt);
        }
    }

    /// Keeps the start of the leading attempt and tries other endings, of `share` thousandths of
    /// its moves.
    fn rework(&mut self, share: usize, quota: usize) {
        while !self.done && self.steps < quota {
            let Some(mut lead) = self.lead() else {
                return self.explore(quota);
            };
            let ending = (lead.moves.len() * share / 1000).max(SHORTEST_ENDING);
            let kept = lead.moves.len().saturating_sub(ending);
            let start = self
                .problem
                .start(lead.style.transposed, lead.room, &lead.moves[..kept]);
            self.steps += kept / 4;
            let mut moves = Vec::new();
            while lead.left_over > 0 && !self.done {
                let style = lead.style.mutated(&mut self.random);
                let style = style.shaken(self.problem.catalogue().count, &mut self.random);
                let mut fill = start.clone();
                moves.clear();
                let finished = fill.finish(&style, &mut self.random, lead.loss, &mut moves);
                self.steps += fill.steps() + SETUP;
                let loss = self.problem.loss(&fill, lead.room);
                if finished && loss < lead.loss {
                    let moves = [&lead.moves[..kept], &moves].concat();
                    lead = self.record(Attempt {
                        style,
                        room: lead.room,
                        moves,
                        left_over: fill.stock.area,
                        loss,
                    });
                }
                if self.steps >= quota {
                    return;
                }
            }
        }
    }

    /// The most promising attempt at a room that would beat the winner. If the best in the pool is
    /// at no such room, a smaller one is started with as many of its moves as still fit.
    fn lead(&mut self) -> Option<Arc<Attempt>> {
        let best = self.pool.first()?.clone();
        let Goal::Shrink(targets) = self.goal else {
            return Some(best);
        };
        if self.cost_of(best.room) < self.cost {
            return Some(best);
        }
        let transposed = best.style.transposed;
        let bold = self.bold_cost();
        let lower = targets.tallest(best.room.width, transposed, bold);
        let narrower = targets
            .tallest(best.room.height, !transposed, bold)
            .map(Size::turned);
        let kept = |room: Size| {
            let is_clear =
                |end: usize, new: u32, old: u32| new == old || end < new.min(old) as usize;
            let fits = |step: &&Move| {
                is_clear(step.x + step.width, room.width, best.room.width)
                    && is_clear(step.y + step.height, room.height, best.room.height)
            };
            best.moves.iter().take_while(fits).count()
        };
        let choice = [lower, narrower]
            .into_iter()
            .flatten()
            .map(|room| (room, kept(room)))
            .max_by_key(|&(_, kept)| kept);
        let open = self
            .pool
            .iter()
            .find(|attempt| self.cost_of(attempt.room) < self.cost)
            .cloned();
        let Some((room, kept)) = choice else {
            return open;
        };
        let (attempt, steps) = self.problem.attempt(
            best.style,
            room,
            best.moves[..kept].to_vec(),
            u64::MAX,
            &mut self.random,
        );
        self.steps += steps + SETUP;
        let attempt = self.record(attempt?);
        Some(
            open.filter(|open| open.loss < attempt.loss)
                .unwrap_or(attempt),
        )
    }

    fn cost_of(&self, room: Size) -> Cost {
        self.problem.rules.cost_of_room(room)
    }

    fn record(&mut self, attempt: Attempt) -> Arc<Attempt> {
        let attempt = Arc::new(attempt);
        if attempt.left_over == 0 {
            let cost = self.problem.cost(&attempt);
            if cost < self.cost {
                (self.cost, self.winner) = (cost, Some(attempt.clone()));
            }
        }
        if let Goal::Fill(_) = self.goal {
            self.done |= attempt.left_over == 0 || attempt.loss == 0;
        }
        self.admit(attempt.clone());
        attempt
    }

    /// To stay varied, the pool holds one attempt for each room, or if the room is fixed, each loss.
    fn admit(&mut self, attempt: Arc<Attempt>) {
        let is_shrinking = matches!(self.goal, Goal::Shrink(_));
        let is_rival = |other: &Arc<Attempt>| {
            other.room == attempt.room
                && other.style.transposed == attempt.style.transposed
                && (is_shrinking || other.loss == attempt.loss)
        };
        if let Some(rival) = self.pool.iter().position(is_rival) {
            if self.pool[rival].loss <= attempt.loss {
                return;
            }
            self.pool.remove(rival);
        }
        let rank = self
            .pool
            .partition_point(|other| other.loss <= attempt.loss);
        self.pool.insert(rank, attempt);
        self.pool.truncate(POOL);
    }
}
