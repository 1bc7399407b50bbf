//! Cuts a file's pictures by `regions` and `grid`, and makes the animations of its lanes and of
//! the rules' `animations`.

mod cut_up;
mod entries;
mod grid;
mod part;
mod regions;
mod tiles;

pub(super) use cut_up::{Pictures, cut_up};
pub(super) use tiles::cut_tiles;
