//! Work on all the threads of the current pool.
//!
//! Each chain of rayon's iterators is compiled anew for its types, which unoptimised comes to some
//! 50 kB of code in every user's build script. These functions share one such chain.

use rayon::prelude::*;

/// `work` on each of `items`. The results are in their order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // Plain loops, since iterator adapters would be compiled anew for each caller too.
    let mut tasks = Vec::new();
    for item in items {
        tasks.push(Task::Waiting(item, &work));
    }
    let mut erased = Vec::<&mut dyn Run>::with_capacity(tasks.len());
    for task in &mut tasks {
        erased.push(task);
    }
    run_all(&mut erased);
    let mut results = Vec::with_capacity(tasks.len());
    for task in tasks {
        results.push(task.into_result());
    }
    results
}

/// Both at once.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    fn call<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    let (mut first, mut second) = (Task::Waiting(first, &call), Task::Waiting(second, &call));
    run_all(&mut [&mut first, &mut second]);
    (first.into_result(), second.into_result())
}

enum Task<'w, T, R, F> {
    Waiting(T, &'w F),
    Running,
    Done(R),
}

trait Run: Send {
    fn run(&mut self);
}

impl<T: Send, R: Send, F: Fn(T) -> R + Sync> Run for Task<'_, T, R, F> {
    fn run(&mut self) {
        if let Self::Waiting(item, work) = std::mem::replace(self, Self::Running) {
            *self = Self::Done(work(item));
        }
    }
}

impl<T, R, F> Task<'_, T, R, F> {
    fn into_result(self) -> R {
        match self {
            Self::Done(result) => result,
            Self::Waiting(..) | Self::Running => unreachable!("`run_all` has finished every task"),
        }
    }
}

fn run_all(tasks: &mut [&mut dyn Run]) {
    // A few tasks are each worth a turn of their own, since they may be long and unequal.
    let batch = tasks.len() / 64 + 1;
    tasks
        .par_iter_mut()
        .with_max_len(batch)
        .for_each(|task| task.run());
}
