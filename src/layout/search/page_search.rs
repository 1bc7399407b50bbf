//! The search for one page. It first tries many heuristics and room sizes, mutating the best so
//! far. Then it keeps the start of the best attempt and tries other endings.
//!
//! It runs in rounds. In each, a fixed number of workers start from the same state, with their own
//! random numbers and an equal number of steps, and their results are merged in order. So threads
//! stay evenly loaded, and their number cannot affect the result.
//!
//! No one heuristic suits all art, so the search tries many. Each attempt fills a page just smaller than
//! the best so far, and failures are ranked by the area that they leave empty. The first part of the
//! budget mutates the heuristics and page widths of the eight best attempts. The rest goes on the best
//! one, keeping more and more of its first placements and trying other ways to finish it.
//!
//! Rows come before columns, since deflate finds repeats only within a few rows, and similar frames
//! compress about a tenth better side by side. A large page whose size is free is filled in columns only
//! at `best` effort, if the widths agree far more than the heights, or if `max_size` needs it.

use std::sync::Arc;

use super::attempt::{Attempt, Problem};
use super::fill::Move;
use super::heuristic::Heuristic;
use super::random::Random;
use super::room_sizes::RoomSizes;
use super::shapes::ShapeTable;
use crate::atlas::CollectVec;
use crate::host::parallel;
use crate::layout::constraints::Cost;
use crate::runtime::Size;

/// What starting a fill costs, in steps.
const SETUP_STEPS: usize = 6;
const WORKERS: usize = 4;
/// How many of the best attempts are kept to mutate.
const POOL_SIZE: usize = 8;
/// The steps for each item beyond which restarting the search gains more than continuing it.
const STEPS_BEFORE_RESTART: usize = 400;
const MOST_RESTARTS: usize = 64;
const MOST_EXPLORING_ROUNDS: usize = 16;
const MOST_RETRYING_ROUNDS: usize = 12;
const SHORTEST_ENDING: usize = 16;

#[derive(Clone, Copy)]
enum Goal<'a> {
    /// Get as much as possible into this room.
    Fill(Size),
    /// Get everything into the cheapest of these.
    Shrink(&'a RoomSizes<'a>),
}

#[derive(Clone)]
pub(super) struct PageSearch<'a> {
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
    /// Whether it is known that nothing better is possible.
    done: bool,
    steps: usize,
}

impl<'a> PageSearch<'a> {
    /// The attempt that gets the most into `room`.
    pub fn fill(problem: &'a Problem<'a>, room: Size, budget: usize) -> Arc<Attempt> {
        let anything = Cost {
            charged: u64::MAX,
            tie: 0,
        };
        let mut search = Self::new(problem, Goal::Fill(room), anything, 0);
        search.try_heuristic(Heuristic::PLAIN, room);
        // Nothing beats a grid for a single shape.
        if problem.table().shapes.len() > 1 {
            search.run(budget);
        }
        search.winner.unwrap_or_else(|| search.pool.swap_remove(0))
    }

    /// The cheapest attempt that holds everything for less than `cost`.
    pub fn shrink(
        problem: &'a Problem<'a>,
        sizes: &'a RoomSizes<'a>,
        cost: Cost,
        budget: usize,
    ) -> Option<Arc<Attempt>> {
        let restarts = (budget / ((problem.table().count + 20) * STEPS_BEFORE_RESTART))
            .clamp(1, MOST_RESTARTS);
        // Rows put like frames side by side, which makes a PNG about a tenth smaller. So columns
        // are tried only with steps to spare, or where far more items share a width than a height.
        let ShapeTable {
            widths, heights, ..
        } = problem.table();
        let may_transpose = restarts > 1 || widths.lengths.len() * 3 < heights.lengths.len() * 2;
        let searches = parallel::map(0..restarts as u64, |seed| {
            let mut search = Self::new(problem, Goal::Shrink(sizes), cost, seed);
            search.may_transpose = may_transpose;
            search.check_bound();
            search.run(budget / restarts);
            search
        });
        searches
            .into_iter()
            .min_by_key(|search| search.cost)?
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

    /// Spends two fifths of the budget exploring, or more if the items are few, and the rest on
    /// retrying ever shorter endings.
    fn run(&mut self, budget: usize) {
        let moves = self
            .pool
            .first()
            .map_or(self.problem.table().count, |leader| leader.moves.len());
        let fill_per_worker = WORKERS * (moves + SETUP_STEPS);
        let exploring = budget * (40 + 1100 / (moves + 20)) / 100;
        let rounds = (exploring / (2 * fill_per_worker)).clamp(1, MOST_EXPLORING_ROUNDS);
        for _ in 0..rounds {
            self.round(|worker| worker.explore(exploring / (rounds * WORKERS)));
        }

        let retrying = budget.saturating_sub(self.steps);
        let rounds = (retrying / fill_per_worker).clamp(1, MOST_RETRYING_ROUNDS);
        let mut share = 850;
        for _ in 0..rounds {
            self.round(|worker| worker.retry_endings(share, retrying / (rounds * WORKERS)));
            share = share * 4 / 5;
        }
    }

    /// Runs `work` on each worker's copy of the search, and merges the results.
    fn round(&mut self, work: impl Fn(&mut Self) + Sync) {
        if self.done {
            return;
        }
        let mut workers: Vec<Self> = (0..WORKERS)
            .map(|_| Self {
                random: self.random.fork(),
                steps: 0,
                ..self.clone()
            })
            .collect_vec();
        parallel::map(&mut workers, &work);
        let cost = self.cost;
        for worker in workers {
            self.steps += worker.steps;
            self.done |= worker.done;
            if worker.cost < self.cost {
                (self.cost, self.winner) = (worker.cost, worker.winner);
            }
            for attempt in worker.pool {
                self.add_to_pool(attempt);
            }
        }
        if self.cost < cost {
            self.check_bound();
        }
    }

    /// Ends the search if no room is left that could beat the winner.
    fn check_bound(&mut self) {
        if let Goal::Shrink(sizes) = self.goal {
            self.done |= sizes.any(false, self.cost, &mut self.random).is_none();
        }
    }

    /// Tries new heuristics and widths, and mutations of those in the pool.
    fn explore(&mut self, quota: usize) {
        while !self.done && self.steps <= quota {
            let parent = (!self.pool.is_empty() && self.random.chance(70)).then(|| {
                let rank = self
                    .random
                    .below(self.pool.len())
                    .min(self.random.below(self.pool.len()));
                (self.pool[rank].heuristic, self.pool[rank].room.width)
            });
            let heuristic = match parent {
                Some((heuristic, _)) => heuristic.mutated(&mut self.random),
                None => Heuristic::random(&mut self.random, self.may_transpose),
            };
            let heuristic = heuristic.with_noise(self.problem.table().count, &mut self.random);
            match self.pick_room(heuristic.transposed, parent.map(|(_, width)| width)) {
                Some(room) => self.try_heuristic(heuristic, room),
                None => self.done = true,
            }
        }
    }

    /// Picks a room that would beat the winner, often about as wide as the parent's. Returns `None`
    /// if no such room exists.
    fn pick_room(&mut self, transposed: bool, parent_width: Option<u32>) -> Option<Size> {
        let sizes = match self.goal {
            Goal::Fill(room) => return Some(if transposed { room.turned() } else { room }),
            Goal::Shrink(sizes) => sizes,
        };
        for tries in 0..8 {
            let width = match parent_width {
                Some(width) if tries == 0 && self.random.chance(50) => width,
                Some(width) if self.random.chance(45) => {
                    (width + self.random.below(17) as u32).saturating_sub(8)
                }
                _ => sizes.random_width(transposed, &mut self.random),
            };
            let target = self.target_cost();
            let room = sizes
                .tallest(width, transposed, target)
                .or_else(|| sizes.tallest(width, transposed, self.cost));
            self.steps += 2;
            if room.is_some() {
                return room;
            }
        }
        self.steps += 50;
        sizes.any(transposed, self.cost, &mut self.random)
    }

    /// The cost to beat, lowered by up to a quarter of its waste. Aiming lower than necessary
    /// reaches a good page in fewer fills.
    fn target_cost(&mut self) -> Cost {
        let waste = self.cost.charged.saturating_sub(self.problem.table().area);
        Cost {
            charged: self.cost.charged - waste * self.random.below(25) as u64 / 100,
            ..self.cost
        }
    }

    fn try_heuristic(&mut self, heuristic: Heuristic, room: Size) {
        let tolerance = self
            .pool
            .get(POOL_SIZE - 1)
            .map_or(u64::MAX, |worst| worst.loss);
        let (attempt, steps) =
            self.problem
                .attempt(heuristic, room, Vec::new(), tolerance, &mut self.random);
        self.steps += steps + SETUP_STEPS;
        if let Some(attempt) = attempt {
            self.record(attempt);
        }
    }

    /// Keeps the start of the leading attempt and tries other endings. An ending is `share`
    /// thousandths of its moves.
    fn retry_endings(&mut self, share: usize, quota: usize) {
        while !self.done && self.steps < quota {
            let Some(mut leader) = self.leader() else {
                return self.explore(quota);
            };
            let ending = (leader.moves.len() * share / 1000).max(SHORTEST_ENDING);
            let kept = leader.moves.len().saturating_sub(ending);
            let start = self.problem.start(
                leader.heuristic.transposed,
                leader.room,
                &leader.moves[..kept],
            );
            self.steps += kept / 4;
            let mut moves = Vec::new();
            while leader.left_over > 0 && !self.done {
                let heuristic = leader.heuristic.mutated(&mut self.random);
                let heuristic = heuristic.with_noise(self.problem.table().count, &mut self.random);
                let mut fill = start.clone();
                moves.clear();
                let finished = fill.finish(&heuristic, &mut self.random, leader.loss, &mut moves);
                self.steps += fill.steps() + SETUP_STEPS;
                let loss = self.problem.loss(&fill, leader.room);
                if finished && loss < leader.loss {
                    let moves = [&leader.moves[..kept], &moves].concat();
                    leader = self.record(Attempt {
                        heuristic,
                        room: leader.room,
                        moves,
                        left_over: fill.remaining.area,
                        loss,
                    });
                }
                if self.steps >= quota {
                    return;
                }
            }
        }
    }

    /// The most promising attempt whose room would beat the winner. If the best in the pool has too
    /// large a room, this starts a smaller one with as many of its moves as still fit.
    fn leader(&mut self) -> Option<Arc<Attempt>> {
        let best = self.pool.first()?.clone();
        let Goal::Shrink(sizes) = self.goal else {
            return Some(best);
        };
        if self.cost_of(best.room) < self.cost {
            return Some(best);
        }
        let transposed = best.heuristic.transposed;
        let target = self.target_cost();
        let lower = sizes.tallest(best.room.width, transposed, target);
        let narrower = sizes
            .tallest(best.room.height, !transposed, target)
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
            best.heuristic,
            room,
            best.moves[..kept].to_vec(),
            u64::MAX,
            &mut self.random,
        );
        self.steps += steps + SETUP_STEPS;
        let attempt = self.record(attempt?);
        Some(
            open.filter(|open| open.loss < attempt.loss)
                .unwrap_or(attempt),
        )
    }

    fn cost_of(&self, room: Size) -> Cost {
        self.problem.constraints.cost_of_room(room)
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
        self.add_to_pool(attempt.clone());
        attempt
    }

    /// Adds an attempt to the pool if it is good enough. To stay varied, the pool holds only one
    /// attempt for each room, or for each loss if the room is fixed.
    fn add_to_pool(&mut self, attempt: Arc<Attempt>) {
        let is_shrinking = matches!(self.goal, Goal::Shrink(_));
        let is_rival = |other: &Arc<Attempt>| {
            other.room == attempt.room
                && other.heuristic.transposed == attempt.heuristic.transposed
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
        self.pool.truncate(POOL_SIZE);
    }
}
