//! How the time grows with the number of sprites and falls with the number of threads.

use std::error::Error;

use rayon::ThreadPoolBuilder;
use spritebake::layout::{Effort, LayoutError, Options};

use crate::sets::Set;
use crate::{Time, ours, timed};

const RUNS: usize = 25;

pub fn report(sets: &[Set], options: &Options) -> Result<(), Box<dyn Error>> {
    let mut options = options.clone();
    options.effort = Effort::Normal;
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    // The pools take turns, so that a machine whose speed drifts treats them alike.
    let quickest = |set: &Set| -> Result<[Time; 2], LayoutError> {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            for (pool, times) in pools.iter().zip(&mut times) {
                let (pages, time) = timed(|| pool.install(|| ours(&set.sizes, &options)));
                pages?;
                times.push(time);
            }
        }
        Ok(times.map(|times| {
            times
                .into_iter()
                .min_by_key(|time| time.wall)
                .unwrap_or_default()
        }))
    };

    println!(
        "| Normal effort, best of {RUNS} | CPU s | wall s, 1 thread | wall s, 2 threads | speed-up | cores busy |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for set in sets
        .iter()
        .chain(&[5_000, 50_000].map(|count| Set::uniform(count, 8, 64)))
    {
        let [one, two] = quickest(set)?;
        // On shared cores each runs slower while the other is busy, which this figure leaves out.
        let busy = two.cpu.div_duration_f64(two.wall);
        let [cpu, one, two] = [one.cpu, one.wall, two.wall].map(|time| time.as_secs_f64());
        println!(
            "| {} | {cpu:.3} | {one:.3} | {two:.3} | {:.2} | {busy:.2} |",
            set.name,
            one / two
        );
    }
    Ok(())
}
