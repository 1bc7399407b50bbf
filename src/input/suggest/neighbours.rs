//! Lets the files of a folder settle each other's doubts, since they tend to be cut alike.

use std::collections::HashMap;

use super::stills::Still;
use crate::atlas::{CollectVec, name};
use crate::shapes::sheet::{GridGuess, Odds};

/// How many times more likely a reading becomes if very many files of the same size all have it.
const SWAY_OF_SAME_SIZE: f64 = 1000.0;
/// The same for the files of any size, which speak only for grids. A strip among plain images is
/// as common as a strip among strips.
const SWAY_OF_FOLDER: f64 = 10.0;

/// A folder, and the width and height of some files in it, or `None` for all its files.
type Group<'a> = (&'a str, Option<(u32, u32)>);

/// What each file of a group says when it is read alone.
#[derive(Default)]
struct Poll {
    votes: HashMap<Option<GridGuess>, usize>,
    voters: usize,
}

impl Poll {
    /// The share of the group that has this `reading`, without the vote of the file that asks.
    fn support(&self, reading: Option<GridGuess>, own: Option<GridGuess>) -> f64 {
        let votes = self.votes.get(&reading).copied().unwrap_or(0) - usize::from(reading == own);
        votes as f64 / self.voters as f64
    }
}

/// The grid of each file, if it has one.
pub(super) fn agreed_grids(files: &[(&Still<'_>, &Odds)]) -> Vec<Option<GridGuess>> {
    let mut polls = HashMap::<Group<'_>, Poll>::new();
    for (still, odds) in files {
        for group in groups_of(still) {
            let poll = polls.entry(group).or_default();
            *poll.votes.entry(odds.best()).or_default() += 1;
            poll.voters += 1;
        }
    }
    let agreed = |&(still, odds): &(&Still<'_>, &Odds)| {
        let [same_size, folder] = groups_of(still).map(|group| &polls[&group]);
        let (own, mut odds) = (odds.best(), odds.clone());
        odds.update(&|reading| SWAY_OF_SAME_SIZE.powf(same_size.support(reading, own)));
        odds.update(&|reading| match reading {
            Some(_) => SWAY_OF_FOLDER.powf(folder.support(reading, own)),
            None => 1.0,
        });
        odds.best()
    };
    files.iter().map(agreed).collect_vec()
}

fn groups_of<'a>(still: &Still<'a>) -> [Group<'a>; 2] {
    let (folder, size) = (name::split(still.path).0, still.size);
    [(folder, Some((size.width, size.height))), (folder, None)]
}
