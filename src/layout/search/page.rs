//! What can be asked about one page: how much fits on it, and how small it can be.

use std::sync::Arc;

use super::attempt::{Attempt, Problem};
use super::budget::Budget;
use super::hunt::Hunt;
use super::random::Random;
use super::style::Style;
use super::targets::Targets;
use crate::layout::rules::{Cost, Draft, Rules};
use crate::runtime::Size;

/// Gets as much as it can onto the largest page, required items first.
pub(super) fn fill(rules: &Rules, required: &[usize], optional: &[usize], budget: Budget) -> Draft {
    let problem = Problem::new(rules, required, optional);
    problem.draft(&fill_page(&problem, rules.limit, budget))
}

/// Gets all of `items` onto the largest page, if it can.
pub(super) fn fit(rules: &Rules, items: &[usize], budget: Budget) -> Option<Draft> {
    Some(fill(rules, items, &[], budget)).filter(|draft| draft.len() == items.len())
}

/// Moves the items of `draft` to a cheaper page if it finds one.
pub(super) fn shrink(rules: &Rules, draft: &mut Draft, budget: Budget) {
    if rules.options.fixed_size || draft.len() == 1 {
        return;
    }
    let mut items: Vec<usize> = draft.iter().map(|spot| spot.item).collect();
    items.sort_unstable();
    let problem = Problem::new(rules, &items, &[]);
    let cost = rules.cost(rules.page_of(draft));
    let best = if rules.options.power_of_two {
        smallest_power_of_two(&problem, cost, budget)
    } else {
        smallest_free_size(&problem, cost, budget)
    };
    if let Some(best) = best {
        *draft = problem.draft(&best);
    }
}

fn fill_page(problem: &Problem, page: Size, budget: Budget) -> Arc<Attempt> {
    Hunt::fill(
        problem,
        problem.rules.room(page),
        budget.steps(problem.catalogue()),
    )
}

/// Tries each size just as it is tried when it is the limit, so a larger limit loses nothing.
fn smallest_power_of_two(problem: &Problem, cost: Cost, budget: Budget) -> Option<Arc<Attempt>> {
    let pages = Targets::new(problem.rules, problem.catalogue(), cost).pages(cost);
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
    let (rules, catalogue) = (problem.rules, problem.catalogue());
    // One fill of a roughly square page gives the hunt a close cost to beat.
    let limit = rules.room(rules.limit);
    let width = (catalogue.area.isqrt() * 21 / 20).max(catalogue.widths.longest as u64);
    let room = Size::new(width.min(limit.width.into()) as u32, limit.height);
    let (square, _) = problem.attempt(
        Style::PLAIN,
        room,
        Vec::new(),
        u64::MAX,
        &mut Random::new(0),
    );
    let square = square.filter(|square| square.left_over == 0 && problem.cost(square) < cost);
    let cost = square.as_ref().map_or(cost, |square| problem.cost(square));
    let targets = Targets::new(rules, catalogue, cost);
    Hunt::shrink(problem, &targets, cost, budget.steps(catalogue)).or(square.map(Arc::new))
}
