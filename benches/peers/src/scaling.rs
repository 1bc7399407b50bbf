//! How the time grows with the number of sprites and falls with the number of threads.

use std::error::Error;

use rayon::ThreadPoolBuilder;
use spritebake::layout::{Effort, Options};

use crate::sets::Set;
use crate::{Time, ours, timed};

const RUNS: usize = 5;

pub fn report(sets: &[Set], options: &Options) -> Result<(), Box<dyn Error>> {
    let mut options = options.clone();
    options.effort = Effort::Normal;
    let quickest = |set: &Set, threads: usize| -> Result<Time, Box<dyn Error>> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let (pages, time) = timed(|| pool.install(|| ours(&set.sizes, &options)));
            pages?;
            times.push(time);
        }
        Ok(times
            .into_iter()
            .min_by_key(|time| time.wall)
            .unwrap_or_default())
    };

    println!(
        "| Normal effort, best of {RUNS} | CPU s | wall s, 1 thread | wall s, 2 threads | speed-up |"
    );
    println!("|---|--:|--:|--:|--:|");
    for set in sets
        .iter()
        .chain(&[5_000, 50_000].map(|count| Set::uniform(count, 8, 64)))
    {
        let (one, two) = (quickest(set, 1)?, quickest(set, 2)?);
        let [cpu, one, two] = [one.cpu, one.wall, two.wall].map(|time| time.as_secs_f64());
        println!(
            "| {} | {cpu:.3} | {one:.3} | {two:.3} | {:.2} |",
            set.name,
            one / two
        );
    }
    Ok(())
}
