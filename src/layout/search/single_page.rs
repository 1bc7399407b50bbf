//! Operations on one page: filling it with as much as fits, and making it smaller.

use std::sync::Arc;

use super::attempt::{Attempt, Problem};
use super::budget::Budget;
use super::heuristic::Heuristic;
use super::page_search::PageSearch;
use super::random::Random;
use super::room_sizes::RoomSizes;
use crate::atlas::CollectVec;
use crate::layout::constraints::{Constraints, Cost, Draft};
use crate::runtime::Size;

/// Gets as much as it can onto the largest page, required items first.
pub(super) fn fill(
    constraints: &Constraints,
    required: &[usize],
    optional: &[usize],
    budget: Budget,
) -> Draft {
    let problem = Problem::new(constraints, required, optional);
    problem.draft(&fill_page(&problem, constraints.limit, budget))
}

/// Gets all of `items` onto the largest page, if it can.
pub(super) fn fit(constraints: &Constraints, items: &[usize], budget: Budget) -> Option<Draft> {
    Some(fill(constraints, items, &[], budget)).filter(|draft| draft.len() == items.len())
}

/// Moves the items of `draft` to a cheaper page if it finds one.
pub(super) fn shrink(constraints: &Constraints, draft: &mut Draft, budget: Budget) {
    if constraints.options.fixed_size || draft.len() == 1 {
        return;
    }
    let mut items: Vec<usize> = draft.iter().map(|entry| entry.item).collect_vec();
    items.sort_unstable();
    let problem = Problem::new(constraints, &items, &[]);
    let cost = constraints.cost(constraints.page_of(draft));
    let best = if constraints.options.power_of_two {
        smallest_power_of_two(&problem, cost, budget)
    } else {
        smallest_free_size(&problem, cost, budget)
    };
    if let Some(best) = best {
        *draft = problem.draft(&best);
    }
}

fn fill_page(problem: &Problem, page: Size, budget: Budget) -> Arc<Attempt> {
    PageSearch::fill(
        problem,
        problem.constraints.room(page),
        budget.steps(problem.table()),
    )
}

/// Tries the sizes in ascending order. Each gets the same search as it would if it were the maximum
/// size, so raising the maximum never gives a worse page.
fn smallest_power_of_two(problem: &Problem, cost: Cost, budget: Budget) -> Option<Arc<Attempt>> {
    let pages = RoomSizes::new(problem.constraints, problem.table(), cost).pages(cost);
    let mut attempts = pages.into_iter().map(|page| {
        let is_strip = page.width > 2 * page.height || page.height > 2 * page.width;
        fill_page(
            problem,
            page,
            budget.share(1, if is_strip { 24 } else { Budget::FIT }),
        )
    });
    attempts.find(|attempt| attempt.left_over == 0)
}

fn smallest_free_size(problem: &Problem, cost: Cost, budget: Budget) -> Option<Arc<Attempt>> {
    let (constraints, table) = (problem.constraints, problem.table());
    // One fill of a roughly square page gives the search a good cost to beat from the start.
    let limit = constraints.room(constraints.limit);
    let width = (table.area.isqrt() * 21 / 20).max(table.widths.longest as u64);
    let room = Size::new(width.min(limit.width.into()) as u32, limit.height);
    let (square, _) = problem.attempt(
        Heuristic::PLAIN,
        room,
        Vec::new(),
        u64::MAX,
        &mut Random::new(0),
    );
    let square = square.filter(|square| square.left_over == 0 && problem.cost(square) < cost);
    let cost = square.as_ref().map_or(cost, |square| problem.cost(square));
    let sizes = RoomSizes::new(constraints, table, cost);
    PageSearch::shrink(problem, &sizes, cost, budget.steps(table)).or(square.map(Arc::new))
}
