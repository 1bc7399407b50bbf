//! Options as the user gave them, in calls and files, and the plan that they resolve into.

mod dice;
mod file;
mod formats;
mod given;
mod kept;
mod layout;
mod options;
mod output;
mod page_sets;
mod per_set;
mod plan;
mod templates;

pub(crate) use dice::DicePlan;
pub(crate) use file::SettingsFile;
pub(crate) use given::{Environment, Settings};
pub(crate) use layout::LayoutPlan;
pub(crate) use options::{
    layout_setters, limit_setters, output_setters, page_set_setters, sprite_setters,
    texture_setters,
};
pub(crate) use output::OutputPlan;
pub(crate) use page_sets::PageSetPlan;
pub(crate) use per_set::{PageSetId, PerSet};
pub(crate) use plan::{AlphaHandling, Plan, ReadPlan};
