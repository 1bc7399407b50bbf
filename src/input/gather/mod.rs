//! Finds the files and the rules, and hashes each file.
//!
//! That is all that a run with unchanged inputs does.

mod companions;
mod extensions;
mod folder;
mod font_twins;
mod fonts;
mod gatherer;
mod inputs;
mod job;
mod level_files;
mod named_source;
mod richness;
mod roles;
mod select;
mod sheets;
mod stems;
mod walk;

pub(crate) use gatherer::gather;
pub(crate) use inputs::{Inputs, Work};
pub(crate) use job::{Content, Input, Job};
pub(crate) use named_source::NamedSource;
pub(crate) use richness::rank_of_type;
pub(crate) use select::check_limits;
pub(crate) use sheets::DefaultCut;
