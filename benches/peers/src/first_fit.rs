//! First fit beside the brute force that defines it.

use std::error::Error;

use spritebake::layout::{Item, Options, Strategy, pack};

use crate::canvas::scan;
use crate::sets::Set;
use crate::timed;

pub fn report(sets: &[Set], options: &Options) -> Result<(), Box<dyn Error>> {
    let mut options = options.clone();
    options.strategy = Strategy::FirstFit;
    println!("| CPU s | scan | first fit | times quicker |");
    println!("|---|--:|--:|--:|");
    for set in sets {
        let items: Vec<Item> = set.sizes.iter().copied().map(Item::new).collect();
        let (layout, ours) = timed(|| pack(&items, &options));
        let found = layout?.placements.into_iter();
        let (scanned, theirs) = timed(|| scan(&items, &options));
        if !found
            .map(|at| (at.page, at.position, at.rotated))
            .eq(scanned)
        {
            return Err(format!("{}: first fit and the scan disagree", set.name).into());
        }
        let [ours, theirs] = [ours, theirs].map(|time| time.cpu.as_secs_f64());
        println!(
            "| {} | {theirs:.3} | {ours:.4} | {:.0} |",
            set.name,
            theirs / ours
        );
    }
    Ok(())
}
