//! What can be asked about one page: how much fits on it, and how small it can be.

use super::super::rules::{Draft, Rules};
use super::attempt::Problem;
use super::hunt::Hunt;
use super::random::Random;
use super::style::Style;
use super::targets::Targets;
use crate::runtime::Size;

/// The steps that a search may take.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    steps: u64,
    /// The steps for each pair of items, which is the limit for small sets.
    per_pair: u64,
}

impl Budget {
    pub fn new(effort: super::super::Effort) -> Self {
        use super::super::Effort;
        let tenths = match effort {
            Effort::Fast => 1,
            Effort::Normal => 10,
            Effort::Best => 300,
        };
        Self {
            steps: 22_000 * tenths,
            per_pair: 5 * tenths,
        }
    }

    /// This budget times `part` over `whole`.
    pub fn share(self, part: u64, whole: u64) -> Self {
        let steps = u128::from(self.steps) * u128::from(part) / u128::from(whole.max(1));
        Self {
            steps: steps as u64,
            ..self
        }
    }

    fn steps(self, problem: &Problem) -> usize {
        let count = problem.catalogue().count as u64;
        let kinds = problem.catalogue().shapes.len() as u64;
        self.steps.min(count * count.min(kinds * 5) * self.per_pair) as usize
    }
}

/// Gets as much as it can onto the largest page, required items first.
pub(super) fn fill(rules: &Rules, required: &[usize], optional: &[usize], budget: Budget) -> Draft {
    let problem = Problem::new(rules, required, optional);
    problem.draft(&Hunt::fill(
        &problem,
        rules.room(rules.limit),
        budget.steps(&problem),
    ))
}

/// Moves the items of `draft` to a cheaper page if it finds one.
pub(super) fn shrink(rules: &Rules, draft: &mut Draft, budget: Budget) {
    if rules.options.fixed_size {
        return;
    }
    let mut items: Vec<usize> = draft.iter().map(|spot| spot.item).collect();
    items.sort_unstable();
    let problem = Problem::new(rules, &items, &[]);
    let steps = budget.steps(&problem);
    if rules.options.power_of_two {
        let cost = rules.cost(rules.page_of(draft));
        for room in Targets::new(rules, problem.catalogue(), cost).all(cost) {
            let page = rules.page_for(room);
            let elongation = page.width.max(page.height) / page.width.min(page.height);
            let attempt = Hunt::fill(
                &problem,
                room,
                if elongation <= 2 {
                    steps / 2
                } else {
                    steps / 16
                },
            );
            if attempt.left_over == 0 {
                *draft = problem.draft(&attempt);
                break;
            }
        }
        return;
    }
    let mut cost = rules.cost(rules.page_of(draft));
    // A fill of a roughly square page gives the hunt a close cost to beat.
    let limit = rules.room(rules.limit);
    let widest = problem.catalogue().widths.longest as u64;
    let width = (problem.catalogue().area.isqrt() * 21 / 20)
        .max(widest)
        .min(limit.width.into());
    let room = Size::new(width as u32, limit.height);
    let (square, _) = problem.attempt(
        Style::plain(),
        room,
        Vec::new(),
        u64::MAX,
        &mut Random::new(0),
    );
    let mut best = square
        .filter(|square| square.left_over == 0)
        .and_then(|square| {
            let square_cost = rules.cost(rules.page_for(problem.extent(&square)));
            (square_cost < cost).then(|| {
                cost = square_cost;
                square.into()
            })
        });
    let targets = Targets::new(rules, problem.catalogue(), cost);
    best = Hunt::shrink(&problem, &targets, cost, steps).or(best);
    if let Some(best) = best {
        *draft = problem.draft(&best);
    }
}
